// One run's trace or picture. The bytes are laid out by Preview.pack in previews.py.

const { TRACE, BARS, PARTICLES, PICTURE, SPACE_TIME, PHASES, DOTS, NOTHING } = atlas.styles;
const CHANNEL_COLOURS = ["#2b4c8c", "#c4572e", "#2e8b6a", "#8a4f9e", "#a08420", "#555555"];
const previewLines = element("previews").textContent.split("\n");
const upTo = (count) => Array.from({ length: count }, (_, i) => i);

function previewOf(row) {
  const bytes = bytesOf(previewLines[row]);
  const [code, rows, columns, first, step] = new Float64Array(bytes.buffer, 0, 5);
  const start = bytes.length - rows * columns;
  const [style, labelStart] = [code % 16, start - Math.floor(code / 16)];
  const labels = JSON.parse(new TextDecoder().decode(bytes.subarray(labelStart, start)) || "{}");
  const limits = new Float64Array(bytes.buffer, 40, (labelStart - 40) / 8);
  const [low, high] = [limits.slice(0, limits.length / 2), limits.slice(limits.length / 2)];
  const value = (i, j) => {
    const share = bytes[start + i * columns + j] / 255;
    return low[j % low.length] * (1 - share) + high[j % low.length] * share;
  };
  return {
    style, columns, low, high, labels,
    times: upTo(rows).map((i) => first + i * step),
    column: (j) => upTo(rows).map((i) => value(i, j)),
    grid: () => upTo(rows).map((i) => upTo(columns).map((j) => value(i, j))),
  };
}

// Never so tight that rounding noise fills the plot.
function roomyRange(low, high) {
  const margin = Math.max(0.06 * (high - low), 1e-4 * Math.abs(high), 1e-12 * (high === low));
  return [low - margin, high + margin];
}

const columnName = (preview, j, unnamed) => preview.labels.names?.[j] ?? atlas.channels?.[j] ?? unnamed;
const timeTitle = (preview) => axisTitle(preview.labels.time ?? "sample");
const channelAxis = (preview, j) => ({
  ...AXIS, title: axisTitle(columnName(preview, j, `channel ${j}`)),
  range: roomyRange(preview.low[j], preview.high[j]), nticks: 4,
});
const colourBar = (title) => ({ thickness: 8, outlinewidth: 0, xpad: 4, title: { text: plain(title), side: "right" } });

function traceFigure(preview) {
  const layout = { xaxis: { ...AXIS, title: timeTitle(preview), anchor: "free", position: 0 } };
  const traces = upTo(preview.columns).map((j) => {
    const suffix = j ? j + 1 : "";
    const top = 1 - j / preview.columns;
    layout[`yaxis${suffix}`] = { ...channelAxis(preview, j), domain: [top - 0.9 / preview.columns, top] };
    return {
      x: preview.times, y: preview.column(j), yaxis: `y${suffix}`,
      mode: preview.times.length > 1 ? "lines" : "markers", line: { width: 1.2, color: CHANNEL_COLOURS[j] },
    };
  });
  return { traces, layout };
}

function portraitFigure(preview) {
  const up = Math.min(preview.columns - 1, 2);
  const [x, y] = [preview.column(0), preview.column(up)];
  return {
    traces: [
      { x, y, mode: "lines", line: { width: 1, color: CHANNEL_COLOURS[0], shape: "spline" } },
      { x: x.slice(-1), y: y.slice(-1), mode: "markers", marker: { color: CHANNEL_COLOURS[1] } },
    ],
    layout: { xaxis: channelAxis(preview, 0), yaxis: channelAxis(preview, up) },
  };
}

const namedTicks = (names) => ({ tickvals: upTo(names.length), ticktext: names.map((name) => plain(clipped(name, 24))) });

function barsFigure(preview) {
  const y = preview.grid().flat();
  const few = y.length <= 12;
  const { names } = preview.labels;
  const xaxis = names ? { ...AXIS, ...namedTicks(names) } : { ...AXIS, title: axisTitle("entry"), dtick: few ? 1 : undefined };
  return {
    traces: [{ type: "bar", y, texttemplate: few ? "%{y:.3~g}" : "", marker: { color: CHANNEL_COLOURS[0] } }],
    layout: { xaxis, yaxis: { ...AXIS } },
  };
}

function particlesFigure(preview, { small }) {
  const marker = { size: small ? 6 : 8, color: CHANNEL_COLOURS[0] };
  const axis = (j, unnamed) => ({ ...AXIS, title: axisTitle(columnName(preview, j, unnamed)) });
  if (preview.labels.depth) {
    Object.assign(marker, {
      color: preview.column(2), colorscale: atlas.colourScales.cividis,
      showscale: !small, colorbar: colourBar(columnName(preview, 2, "z")),
    });
  } else if (preview.columns > 2) {
    const turn = 2 * Math.PI;
    Object.assign(marker, {
      color: preview.column(2).map((angle) => ((angle % turn) + turn) % turn),
      cmin: 0, cmax: turn, colorscale: atlas.colourScales.hsv, showscale: !small,
      colorbar: colourBar(columnName(preview, 2, "angle")),
    });
  }
  return {
    traces: [{ x: preview.column(0), y: preview.column(1), mode: "markers", marker }],
    layout: { xaxis: axis(0, "x"), yaxis: { ...axis(1, "y"), scaleanchor: "x" } },
  };
}

function dotsFigure(preview, { small }) {
  const { names, rows } = preview.labels;
  const [x, y] = [preview.column(0), preview.column(1)];
  const marker = { size: small ? 2 : 4, color: CHANNEL_COLOURS[0] };
  return {
    traces: [{ x, y, mode: "markers", marker }],
    layout: {
      xaxis: { ...AXIS, title: axisTitle(names[0]) },
      yaxis: { ...AXIS, ...(rows ? namedTicks(rows) : { title: axisTitle(names[1]) }) },
      annotations: x.length ? [] : [{ text: "no events", showarrow: false, xref: "paper", yref: "paper" }],
    },
  };
}

function pictureFigure(preview, { small, ownScale }) {
  const cyclic = preview.style === PHASES;
  const own = roomyRange(preview.low[0], preview.high[0]);
  const [zmin, zmax] = cyclic ? [-Math.PI, Math.PI] : ownScale || !atlas.sharedScale ? own : atlas.sharedScale;
  const trace = {
    type: "heatmap", z: preview.grid(), zmin, zmax, showscale: !small,
    colorscale: atlas.colourScales[cyclic ? "twilight" : "cividis"],
    colorbar: colourBar(cyclic ? "phase from the first oscillator" : preview.labels.colour ?? ""),
  };
  if (preview.style === PICTURE) {
    const bare = { visible: false, constrain: "domain" };
    return {
      traces: [{ ...trace, zsmooth: preview.labels.states ? false : "best" }],
      layout: { xaxis: bare, yaxis: { ...bare, scaleanchor: "x", autorange: "reversed" } },
    };
  }
  return {
    traces: [{ ...trace, x: preview.times, transpose: true }],
    layout: {
      xaxis: { ...AXIS, title: timeTitle(preview) },
      yaxis: { ...AXIS, title: axisTitle(cyclic ? "oscillator" : preview.labels.across ?? "place"), showticklabels: false, ticks: "" },
    },
  };
}

const FIGURES = {
  [TRACE]: traceFigure, [BARS]: barsFigure, [PARTICLES]: particlesFigure, [DOTS]: dotsFigure,
  [PICTURE]: pictureFigure, [SPACE_TIME]: pictureFigure, [PHASES]: pictureFigure,
};
const hasPortrait = (preview) => preview.style === TRACE && preview.columns > 1;

async function drawPreview(target, preview, options) {
  target.hidden = preview.style === NOTHING;
  if (target.hidden) return;
  const figure = options.portrait && hasPortrait(preview) ? portraitFigure : FIGURES[preview.style];
  const { traces, layout } = figure(preview, options);
  if (options.small) for (const axis of Object.values(layout)) axis.visible = false;
  const margin = options.small ? { l: 2, r: 2, t: 2, b: 2 } : { l: 10, r: 10, t: 6, b: 10 };
  await Plotly.react(
    target,
    traces.map((trace) => ({ ...trace, hoverinfo: "skip" })),
    { ...layout, margin, font: { ...FONT, size: 11 }, showlegend: false },
    { ...CONFIG, displayModeBar: false, staticPlot: Boolean(options.small) },
  );
}

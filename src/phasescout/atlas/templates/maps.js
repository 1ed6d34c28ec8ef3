// A map of all runs in two scales of the reader's choice.

// WebGL takes a while to start, and some machines have none.
const MOST_WITHOUT_WEBGL = 3000;
const TRACE_TYPE =
  atlas.ids.length > MOST_WITHOUT_WEBGL && document.createElement("canvas").getContext("webgl") ? "scattergl" : "scatter";
const MARKER_SIZE = Math.max(3, Math.min(10, 200 / Math.sqrt(atlas.ids.length)));
const MAP_CONFIG = { ...CONFIG, modeBarButtons: [["zoom2d", "pan2d", "lasso2d", "resetScale2d", "toImage"]] };

function fillChoices(select, offered = () => true) {
  const groups = new Map();
  atlas.scales.forEach((scale, index) => {
    if (!offered(scale)) return;
    if (!groups.has(scale.group)) {
      groups.set(scale.group, Object.assign(document.createElement("optgroup"), { label: scale.group }));
    }
    groups.get(scale.group).append(new Option(scale.name, index));
  });
  select.append(...groups.values());
}

// Runs that share a whole number or a choice are drawn a little apart. Failed runs have no behaviour, and
// lie in a row below the others unless neither scale can place them.
function positions(index, other) {
  const { values, discrete } = atlas.scales[index];
  if (discrete) return Float64Array.from(values, (value, row) => value + 0.6 * (noise(row, index) - 0.5));
  if (!atlas.scales[other].limits) return values;
  const known = values.filter((value) => !Number.isNaN(value));
  const low = known.reduce((a, b) => Math.min(a, b), known[0] ?? 0);
  const high = known.reduce((a, b) => Math.max(a, b), low);
  return values.map((value) => (Number.isNaN(value) ? low - 0.08 * (high - low || 1) : value));
}

const noise = (row, index) => Math.abs(Math.sin(12.9898 * row + 78.233 * index) * 43758.5453) % 1;
const onAxis = (scale, value) => (scale.log ? Math.log10(value) : value);

function axisOf(scale) {
  const axis = { ...AXIS, title: axisTitle(scale.name), type: scale.log ? "log" : "linear" };
  if (scale.limits) {
    const [low, high] = scale.limits.map((limit) => onAxis(scale, limit));
    axis.range = [low - 0.012 * (high - low), high + 0.012 * (high - low)];
    if (scale.discrete && high - low < 10) axis.dtick = 1;
    if (scale.log && high - low > 2) axis.dtick = Math.ceil((high - low) / 8);
  }
  if (scale.choices.length) {
    axis.tickmode = "array";
    axis.tickvals = upTo(scale.choices.length);
    axis.ticktext = scale.choices.map((choice) => plain(clipped(choice, 24)));
  }
  return axis;
}

// The predicted phases, as an image behind the runs, when the map shows the knobs that they depend on.
function backdropImages(x, y) {
  if (!atlas.backdrop || x === y) return [];
  const { scales, shape, labels } = atlas.backdrop;
  const shown = [x, y].filter((index) => atlas.scales[index].limits);
  if (shown.length !== scales.length || !shown.every((index) => scales.includes(index))) return [];
  const cells = (index) => shape[scales.indexOf(index)] ?? 1;
  const stride = (index) => (index === scales[0] ? (shape[1] ?? 1) : 1);
  // Several pixels to a cell, or the browser would blur the edges between a few choices.
  const [wide, tall] = [x, y].map((index) => Math.ceil(400 / cells(index)));
  const canvas = Object.assign(document.createElement("canvas"), { width: wide * cells(x), height: tall * cells(y) });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  for (let i = 0; i < cells(x); i++) {
    for (let j = 0; j < cells(y); j++) {
      context.fillStyle = atlas.regions[labels[i * stride(x) + j * stride(y)]]?.colour ?? "white";
      context.fillRect(i * wide, canvas.height - (j + 1) * tall, wide, tall);
    }
  }
  const [across, up] = [x, y].map((index) => {
    const scale = atlas.scales[index];
    return scale.limits?.map((limit) => onAxis(scale, limit));
  });
  const [[left, right], [bottom, top]] = [across ?? [0, 1], up ?? [0, 1]];
  return [{
    source: canvas.toDataURL(), sizing: "stretch", layer: "below", opacity: 0.22,
    xref: across ? "x" : "paper", x: left, sizex: right - left,
    yref: up ? "y" : "paper", y: top, sizey: top - bottom,
  }];
}

class RunMap {
  // `view` is shared by the maps: the run on show, the highlighted rows, and the scale that colours them.
  constructor(name, view, changed) {
    const panel = element(name);
    this.plot = panel.querySelector(".plot");
    this.view = view;
    this.changed = changed;
    this.selects = [".x", ".y"].map((axis) => panel.querySelector(axis));
    this.selects.forEach((select, axis) => {
      fillChoices(select);
      select.value = atlas.axes[name][axis];
      select.addEventListener("change", () => this.place().draw());
    });
    this.place();
  }

  async start() {
    await this.draw();
    const rowOf = (point) => rowsOf[point.curveNumber][point.pointIndex];
    this.plot.on("plotly_click", ({ points }) => this.changed({ row: rowOf(points[0]) }));
    this.plot.on("plotly_selected", (event) => {
      if (event?.lassoPoints) this.changed({ phase: null, highlighted: new Set(event.points.map(rowOf)) });
    });
    for (const event of ["plotly_deselect", "plotly_doubleclick"]) {
      this.plot.on(event, () => this.view.highlighted && this.changed({ phase: null, highlighted: null }));
    }
  }

  // All that depends on the choice of axes alone.
  place() {
    const [x, y] = this.selects.map((select) => Number(select.value));
    this.scales = [atlas.scales[x], atlas.scales[y]];
    this.places = [positions(x, y), positions(y, x)];
    this.images = backdropImages(x, y);
    this.revision = `${x} ${y}`;
    this.traces = rowsOf.map((rows) => ({
      type: TRACE_TYPE, mode: "markers", hoverinfo: "text", unselected: { marker: { opacity: 0.07 } },
      x: Float64Array.from(rows, (row) => this.places[0][row]),
      y: Float64Array.from(rows, (row) => this.places[1][row]),
      hovertext: rows.map((row) => this.hoverText(row)),
    }));
    return this;
  }

  hoverText(row) {
    const label = atlas.labels[row];
    const { name, description } = atlas.regions[label];
    const lines = [
      `Run ${atlas.ids[row]} · ${name}`,
      label === atlas.failure ? reasonOf(row) : description,
      ...this.scales.map((scale) => `${clipped(scale.name, 40)} = ${valueText(scale, row, 4)}`),
    ];
    return lines.map((line) => plain(clipped(line, 56))).join("<br>");
  }

  marker(label) {
    const { colour, symbol } = atlas.regions[label];
    const scale = atlas.scales[this.view.colour];
    const marker = { size: MARKER_SIZE, symbol, color: colour, opacity: 0.9, line: { width: 0 } };
    if (!scale || label === atlas.failure) return marker;
    return { ...marker, color: rowsOf[label].map((row) => scale.values[row]), coloraxis: "coloraxis" };
  }

  // A numbered badge above each representative, and a frame around the run on show.
  annotations() {
    const at = (row) => {
      const [x, y] = this.scales.map((scale, axis) => onAxis(scale, this.places[axis][row]));
      return { x, y, showarrow: false, visible: !Number.isNaN(x + y), text: " ", width: 12, height: 12 };
    };
    const badges = atlas.regions.slice(0, atlas.failure).map(({ representative, colour }, phase) => ({
      ...at(representative), text: String(phase), font: { size: 11 }, width: 15, yshift: 16,
      bgcolor: "white", bordercolor: colour, borderwidth: 1.5,
    }));
    const frame = [["white", 4, 10], [INK, 2, 12]].map(([bordercolor, borderwidth, side]) => ({
      ...at(this.view.row), bordercolor, borderwidth, borderpad: 0, width: side, height: side,
    }));
    return [...badges, ...frame];
  }

  moveFrame() {
    return Plotly.relayout(this.plot, { annotations: this.annotations() });
  }

  draw() {
    const { highlighted, colour } = this.view;
    const traces = this.traces.map((trace, label) => ({
      ...trace,
      marker: this.marker(label),
      selectedpoints: highlighted && upTo(rowsOf[label].length).filter((i) => highlighted.has(rowsOf[label][i])),
    }));
    const layout = {
      xaxis: axisOf(this.scales[0]), yaxis: axisOf(this.scales[1]),
      images: colour === "" ? this.images : [], annotations: this.annotations(),
      coloraxis: { colorscale: atlas.colourScales.cividis, colorbar: colourBar("") },
      font: FONT, margin: { l: 10, r: 8, t: 24, b: 10 }, showlegend: false, hovermode: "closest",
      hoverlabel: { bgcolor: "white", font: FONT, align: "left" },
      uirevision: this.revision, selectionrevision: ++this.view.draws,
    };
    return Plotly.react(this.plot, traces, layout, MAP_CONFIG);
  }
}

// The atlas's data, and what all plots share. A "row" counts finished runs; a run's id is atlas.ids[row].

const element = (id) => document.getElementById(id);

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const ARRAYS = { i4: Int32Array, f4: Float32Array, f8: Float64Array };
const atlas = JSON.parse(element("atlas-data").textContent, (_, value) =>
  value?.base64 === undefined ? value : new ARRAYS[value.dtype](bytesOf(value.base64).buffer),
);
const rowsOf = atlas.regions.map(() => []);
atlas.labels.forEach((label, row) => rowsOf[label].push(row));

// Plotly reads its labels as HTML.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const clipped = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const reasonOf = (row) => atlas.reasonTexts[atlas.reasons[row]];

function valueText(scale, row, digits) {
  const value = scale.values[row];
  if (scale.choices.length) return scale.choices[value];
  if (scale.discrete) return String(value);
  return Number.isNaN(value) ? "none" : String(Number(value.toPrecision(digits)));
}

const INK = "#1d2330";
const FONT = { family: "system-ui, sans-serif", size: 12, color: INK };
const AXIS = {
  showgrid: false, zeroline: false, showline: true, linecolor: "#9aa1ae", ticks: "outside", ticklen: 3,
  automargin: true, exponentformat: "power",
};
const CONFIG = { responsive: true, displaylogo: false, typesetMath: false, showTips: false };
const axisTitle = (name) => ({ text: plain(clipped(name, 60)), standoff: 6 });

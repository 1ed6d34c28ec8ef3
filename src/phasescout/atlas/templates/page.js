// The panel for one run, the cards, the scores, and the links between them and the maps.

const cards = [...document.querySelectorAll(".card")];
const sliders = [...document.querySelectorAll(".score input")];
const view = { row: firstRow(), phase: null, highlighted: null, colour: "", draws: 0 };
const maps = ["parameters", "behaviour"].map((name) => new RunMap(name, view, change));

// The largest phase in which there is something to see.
function firstRow() {
  const rows = atlas.regions.slice(0, atlas.failure).map(({ representative }) => representative);
  const varies = ({ low, high }) => low.every((value, j) => high[j] - value > 0.01 * Math.abs(value));
  return rows.find((row) => varies(previewOf(row))) ?? rows[0] ?? 0;
}

function change(changes) {
  Object.assign(view, changes);
  const onlyRow = Object.keys(changes).every((key) => key === "row");
  for (const map of maps) onlyRow ? map.moveFrame() : map.draw();
  cards.forEach((card, label) => card.querySelector(".show").setAttribute("aria-pressed", label === view.phase));
  if ("row" in changes) showRun();
}

function textElement(tag, textContent, className = "") {
  return Object.assign(document.createElement(tag), { textContent, className });
}

function showRun() {
  const { row } = view;
  const [id, label] = [atlas.ids[row], atlas.labels[row]];
  const region = atlas.regions[label];
  const failed = label === atlas.failure;
  const repeat = id in atlas.repeats ? ` · repeats ${atlas.repeats[id]}` : "";
  element("run").style.setProperty("--colour", region.colour);
  element("run-name").textContent = `Run ${id} · ${region.name}${repeat}`;
  element("run-description").textContent = failed ? reasonOf(row) : region.description;
  element("run-values").replaceChildren(
    ...atlas.scales.flatMap((scale) => {
      const isKnob = scale.group === "Parameters";
      if (!isKnob && (failed || scale.group !== "Order parameters")) return [];
      const digits = !isKnob ? 3 : scale.values instanceof Float64Array ? 10 : 7;
      const kind = isKnob ? "knob" : "";
      return [textElement("dt", scale.name, kind), textElement("dd", valueText(scale, row, digits), kind)];
    }),
  );
  const preview = previewOf(row);
  element("view-choice").hidden = !hasPortrait(preview);
  element("scale-choice").hidden = ![PICTURE, SPACE_TIME].includes(preview.style);
  const options = { portrait: element("view").value === "portrait", ownScale: element("own-scale").checked };
  return drawPreview(element("run-preview"), preview, options);
}

function togglePhase(label) {
  if (view.phase === label) return change({ phase: null, highlighted: null });
  const row = atlas.regions[label].representative ?? rowsOf[label][0];
  change({ phase: label, highlighted: new Set(rowsOf[label]), row });
  document.querySelector("main").scrollIntoView({ behavior: "smooth", block: "nearest" });
}

function showScores() {
  for (const slider of sliders) slider.nextElementSibling.textContent = slider.value;
  const button = element("save-scores");
  button.disabled = sliders.every((slider) => slider.valueAsNumber === 0);
  button.textContent = button.disabled ? "Score one phase above 0" : "Save scores";
}

// A line for each good run: the phases' numbers change as a study grows, and the runs' ids do not.
function saveScores() {
  const good = upTo(atlas.ids.length).filter((row) => atlas.labels[row] !== atlas.failure);
  const lines = good.map((row, i) => {
    const phase = atlas.labels[row];
    return [atlas.ids[row], phase, sliders[phase].value, atlas.checks[i]].join(",");
  });
  const file = new Blob([["id,phase,score,check", ...lines, ""].join("\n")], { type: "text/csv" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "scores.csv" }).click();
}

// A card's picture is drawn when it first comes into sight.
const thumbnails = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    thumbnails.unobserve(target);
    const { representative } = atlas.regions[target.closest(".card").dataset.label];
    drawPreview(target, previewOf(representative), { small: true, portrait: true });
  }
}, { rootMargin: "300px" });

async function start() {
  fillChoices(element("colour"), (scale) => !scale.choices.length);
  element("colour").addEventListener("change", ({ target }) => change({ colour: target.value }));
  for (const id of ["view", "own-scale"]) element(id).addEventListener("change", showRun);
  element("save-scores")?.addEventListener("click", saveScores);
  cards.forEach((card, label) => {
    card.addEventListener("click", ({ target }) => target.closest(".score") || togglePhase(label));
  });
  for (const slider of sliders) slider.addEventListener("input", showScores);
  await Promise.all([...maps.map((map) => map.start()), showRun()]);
  for (const thumbnail of document.querySelectorAll(".thumbnail")) thumbnails.observe(thumbnail);
  document.body.dataset.ready = "";
}

start();

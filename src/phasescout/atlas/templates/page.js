// The panel for one run, the cards, the scores, and the links between them and the maps.

const cards = [...document.querySelectorAll(".card")];
const view = { row: atlas.regions[0].representative ?? 0, phase: null, highlighted: null, colour: "", draws: 0 };
const maps = ["parameters", "behaviour"].map((name) => new RunMap(name, view, change));

function change(changes) {
  Object.assign(view, changes);
  const onlyRow = Object.keys(changes).every((key) => key === "row");
  for (const map of maps) onlyRow ? map.moveRing() : map.draw();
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

function setScore(label, score) {
  atlas.scores.phases.find(({ phase }) => phase === label).score = score;
  cards[label].querySelector("output").textContent = score;
  const button = element("save-scores");
  button.disabled = atlas.scores.phases.every((phase) => phase.score === 0);
  button.textContent = button.disabled ? "Score one phase above 0" : "Save scores";
}

function saveScores() {
  const file = new Blob([JSON.stringify(atlas.scores)], { type: "application/json" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "scores.json" }).click();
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
    card.querySelector("input")?.addEventListener("input", ({ target }) => setScore(label, target.valueAsNumber));
  });
  await Promise.all([...maps.map((map) => map.start()), showRun()]);
  for (const thumbnail of document.querySelectorAll(".thumbnail")) thumbnails.observe(thumbnail);
  document.body.dataset.ready = "";
}

start();

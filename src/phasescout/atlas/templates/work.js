// The reader's scores and edits: kept by the browser over a reload, and saved as the file that the study takes.

const noWork = () => ({ edits: [], scores: {}, isSaved: true });
const WORK_KEY = `phasescout ${atlas.key}`;

// A browser may refuse storage, as in a frame or under strict settings.
function keptWork() {
  try {
    return JSON.parse(localStorage.getItem(WORK_KEY)) ?? noWork();
  } catch {
    return noWork();
  }
}

let work = keptWork();
let phases = new Phases(work.edits);
const scoreOf = (phase) => work.scores[phase.number] ?? phase.score;
const askBeforeLeaving = (event) => work.isSaved || event.preventDefault();

function changeWork(changes) {
  work = { ...work, isSaved: false, ...changes };
  try {
    localStorage.setItem(WORK_KEY, JSON.stringify(work));
  } catch {
    addEventListener("beforeunload", askBeforeLeaving);
  }
  if (changes.edits) phases = new Phases(work.edits);
  showWork();
  if (changes.edits) showPhases();
}

function addEdit(edit) {
  const inherited = edit.action === "split" && { [phases.nextNumber]: work.scores[edit.number] };
  changeWork({ edits: [...work.edits, edit], scores: { ...work.scores, ...inherited } });
}

function editText({ action, number, numbers, name, by, at }) {
  if (action === "merge") return `merge phases ${numbers.join(" and ")}`;
  if (action === "split") return `split phase ${number} by ${atlas.scales[by].name} at ${valueText(atlas.scales[by], at)}`;
  return name ? `rename phase ${number} to “${name}”` : `remove the name of phase ${number}`;
}

function showWork() {
  const scored = phases.good.filter(({ number }) => work.scores[number] !== undefined);
  const item = (textContent) => made("li", { textContent });
  const acceptsNone = phases.good.every((phase) => scoreOf(phase) === 0);
  element("work").hidden = !work.edits.length && !scored.length;
  element("work-state").textContent = work.isSaved ? "Saved, for the study to take." : "Not saved yet.";
  element("edits").replaceChildren(...work.edits.map((edit) => item(editText(edit))));
  element("scores").replaceChildren(...scored.map((phase) => item(`give phase ${phase.number} the score ${scoreOf(phase)}`)));
  element("undo").hidden = !work.edits.length;
  element("as-found").hidden = work.edits.every(({ action }) => action === "rename");
  Object.assign(element("save-scores"), {
    disabled: acceptsNone, textContent: acceptsNone ? "Score one phase above 0" : "Save scores and edits",
  });
}

// A line for each good run: the phases' numbers change as a study grows, and the runs' ids do not.
// study/edit_columns.py reads the columns of the edits.
function saveWork() {
  const header = ["id", "phase", "score", "check", ...work.edits.map((_, i) => `edit ${atlas.editCount + i + 1}`)];
  const lines = ALL_ROWS.filter((row) => !hasFailed(row)).map((row, i) => [
    atlas.ids[row], phases.labels[row], scoreOf(phases.of(row)), atlas.checks[i], ...phases.columns.map((cellOf) => cellOf(row)),
  ]);
  saveTable("scores.csv", [header, ...lines]);
  changeWork({ isSaved: true });
}

function startWork() {
  element("save-scores").addEventListener("click", saveWork);
  element("undo").addEventListener("click", () => changeWork({ edits: work.edits.slice(0, -1) }));
  element("discard").addEventListener("click", () => confirm("Discard the scores and edits made on this page?") && changeWork(noWork()));
  // Two tabs of one page would otherwise overwrite each other's work.
  addEventListener("storage", ({ key }) => key === WORK_KEY && changeWork(keptWork()));
  showWork();
}

// The progress screen: families against tiers, the commonest mistakes, and the progress file.
import { levelIn } from "./adapt.js";
import { TIERS, course, familyNamed, problemsIn, variantsOf } from "./course.js";
import { byId, confirmThen, counted, element, fill, showCard, stamp } from "./dom.js";
import { BadProgress, mergeProgress, parseProgress, recordOf } from "./progress.js";
import { changeProgress, eraseProgress, loadProgress } from "./storage.js";

const MISTAKES_SHOWN = 5;
const LARGEST_FILE = 5_000_000;
const STANDINGS = { new: "not tried", missed: "to revisit", solved: "solved" };

function tally(progress, problems) {
  const records = problems.map((problem) => recordOf(progress, problem.id));
  const total = (name) => records.reduce((sum, record) => sum + record[name], 0);
  const isMissed = records.some((record) => record.wait !== null);
  const standing = !total("asked") ? "new" : isMissed ? "missed" : "solved";
  return { asked: total("asked"), solved: total("solved"), standing };
}

function mapCell(progress, family, tier, choose) {
  const problems = problemsIn({ family: family.name, tier });
  if (!problems.length) return element("td");
  const { asked, solved, standing } = tally(progress, problems);
  const count = asked ? `${solved}/${asked}` : "";
  const isLevel = family.name in progress.families && levelIn(progress, family.name) === tier;
  const button = element("button", { className: `cell ${standing}` }, count);
  const words = [family.title, TIERS[tier - 1], count, STANDINGS[standing], isLevel && "your tier"];
  button.setAttribute("aria-label", words.filter(Boolean).join(", "));
  button.classList.toggle("level", isLevel);
  button.onclick = () => choose(family.name, tier);
  return element("td", {}, button);
}

function mapRow(progress, family, choose) {
  const name = element(family.card ? "button" : "span", { innerHTML: family.heading });
  if (family.card) Object.assign(name, { className: "link", onclick: () => showCard(family.name) });
  const cells = TIERS.map((_, index) => mapCell(progress, family, index + 1, choose));
  return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
}

/** A family's problems share their mistakes, so the counts are pooled. */
function commonestMistakes(progress) {
  const pooled = new Map();
  for (const { id, family } of course.problems) {
    for (const [name, count] of Object.entries(recordOf(progress, id).mistakes)) {
      const so = pooled.get(`${family}/${name}`) ?? { id, family, name, count: 0 };
      pooled.set(`${family}/${name}`, { ...so, count: so.count + count });
    }
  }
  return [...pooled.values()].sort((a, b) => b.count - a.count).slice(0, MISTAKES_SHOWN);
}

async function mistakeItem({ id, family, name, count }) {
  const view = stamp("mistake");
  const parts = (await variantsOf(id)).flatMap((variant) => variant.parts);
  const known = parts.flatMap((part) => part.key.mistakes).find((one) => one.name === name);
  view.count.textContent = `${count}×`;
  view.family.innerHTML = familyNamed(family).heading;
  if (known) fill(view.explanation, known.explanation);
  else view.explanation.textContent = name.replaceAll("-", " ");
  return view.root;
}

/** `choose` is called with the family and tier of a cell that the student picks. */
export async function showProgress(choose) {
  const progress = loadProgress();
  const { asked, solved } = tally(progress, course.problems);
  byId("summary").textContent = asked
    ? `You have solved ${solved} of ${counted(asked, "question")}.`
    : "Nothing answered yet.";
  byId("map").replaceChildren(...course.families.map((one) => mapRow(progress, one, choose)));
  const items = await Promise.all(commonestMistakes(progress).map(mistakeItem));
  byId("mistakes").replaceChildren(...items);
  byId("no-mistakes").hidden = items.length > 0;
}

function saveFile() {
  const file = new Blob([JSON.stringify(loadProgress(), null, 1)], { type: "application/json" });
  const href = URL.createObjectURL(file);
  element("a", { href, download: "quizgen-progress.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function loadFile(file) {
  try {
    if (file.size > LARGEST_FILE) throw new BadProgress("it is over 5 MB");
    const loaded = parseProgress(await file.text());
    changeProgress((progress) => mergeProgress(progress, loaded));
    return `${file.name} was added to your progress.`;
  } catch (error) {
    const why = error instanceof BadProgress ? error.message : "the browser could not open it";
    return `${file.name} was not loaded: ${why}.`;
  }
}

export function startProgress(choose) {
  const report = async (message) => {
    await showProgress(choose);
    byId("file-status").textContent = message;
  };
  byId("save").onclick = saveFile;
  byId("load").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    if (target.files.length) await report(await loadFile(target.files[0]));
    target.value = "";
  };
  byId("erase").onclick = () =>
    confirmThen("Erase the progress of every practice page in this browser?", "Erase", () => {
      eraseProgress();
      report("Your progress was erased.");
    });
}

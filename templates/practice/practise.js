// The practice screen: one question after another.
import { SUCCESS, TROUBLE, levelIn, nextProblem } from "./adapt.js";
import { noteMistake, noteResult, takeVariant } from "./adapt.js";
import { isBegun, newAttempt, scoreOf } from "./attempt.js";
import { problemNamed, tiersOf, variantsOf } from "./course.js";
import { byId } from "./dom.js";
import { questionView } from "./question-view.js";
import { changeProgress, loadProgress, sharedWork } from "./storage.js";

const PROBLEMS_REMEMBERED = 60;

const practiceWork = sharedWork("practice", ({ attempt }) => [attempt], takeUpPractice);
let practice = null;
let onScreen = null;

async function takeUpPractice(latest, [variant]) {
  practice = latest ?? { wanted: { family: "", tier: 0 }, recent: [] };
  showWanted();
  if (variant) showAttempt(practice.attempt, variant);
  else await askNext();
}

/** Adds to the student's progress each mistake that this attempt has not yet shown. */
export function recordMistakes(attempt) {
  for (const state of attempt.parts) {
    const name = state.result?.mistake;
    if (!name || state.mistakes.includes(name)) continue;
    state.mistakes.push(name);
    changeProgress((progress) => noteMistake(progress, attempt.id, name));
  }
}

function recordAttempt(attempt, variant) {
  if (attempt.isRecorded || !isBegun(attempt)) return;
  const problem = problemNamed(attempt.id);
  const score = scoreOf(attempt, variant);
  const before = levelIn(loadProgress(), problem.family);
  changeProgress((progress) => noteResult(progress, problem, score));
  const move = practice.wanted.tier ? 0 : levelIn(loadProgress(), problem.family) - before;
  attempt.isRecorded = true;
  attempt.verdict = verdictOn(score, move);
}

function verdictOn(score, move) {
  if (score >= SUCCESS) return move > 0 ? "Solved. You move up a tier." : "Solved.";
  const opening = score >= TROUBLE ? "Nearly there." : move < 0 ? "Down a tier for now." : "";
  return `${opening} This problem will come back later.`.trim();
}

function showAttempt(attempt, variant) {
  const changed = () => {
    if (!practiceWork.isCurrent()) return;
    recordMistakes(attempt);
    if (attempt.parts.every((state) => state.isDone)) recordAttempt(attempt, variant);
    if (byId("verdict").textContent !== (attempt.verdict ?? "")) {
      byId("verdict").textContent = attempt.verdict ?? "";
    }
    byId("next").textContent = isBegun(attempt) ? "Next question" : "Skip";
    byId("next").className = attempt.isRecorded ? "primary" : "";
    practiceWork.keep(practice);
  };
  const minutes = `About ${problemNamed(attempt.id).minutes} min`;
  const note = attempt.isReturn ? `${minutes} · Another go at one you missed` : minutes;
  const view = questionView(attempt, variant, { note, changed });
  onScreen = { attempt, variant, view };
  byId("question").replaceChildren(view.root);
  changed();
}

async function askNext() {
  if (!practiceWork.isCurrent()) return;
  if (onScreen) recordAttempt(onScreen.attempt, onScreen.variant);
  const recent = practice.recent.map(problemNamed);
  const { problem, isReturn } = nextProblem(loadProgress(), practice.wanted, recent);
  const request = (practice.recent = [...practice.recent, problem.id].slice(-PROBLEMS_REMEMBERED));
  const variants = await variantsOf(problem.id);
  if (request !== practice.recent) return; // The student has since asked for another.
  changeProgress((progress) => {
    const variant = takeVariant(progress, problem.id, variants);
    practice.attempt = { ...newAttempt(problem.id, variant), isReturn };
  });
  showAttempt(practice.attempt, variants.find(({ face }) => face === practice.attempt.face));
}

function showWanted() {
  const { family, tier } = practice.wanted;
  byId("topic").value = family;
  byId("tier").value = tier;
  for (const option of byId("tier").options) {
    option.disabled = option.value !== "0" && !tiersOf(family).includes(Number(option.value));
  }
}

/** Asks from this family and tier. With no family it takes all, and with no tier it adapts. */
export function practise(family, tier) {
  practice.wanted = { family, tier: tiersOf(family).includes(tier) ? tier : 0 };
  showWanted();
  return askNext();
}

export function focusQuestion() {
  onScreen.view.title.focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

export async function startPractice() {
  const chosen = () => practise(byId("topic").value, Number(byId("tier").value));
  byId("topic").onchange = chosen;
  byId("tier").onchange = chosen;
  byId("next").onclick = () => askNext().then(focusQuestion);
  await practiceWork.open();
}

// A sitting of the mock exam as data: dealing it, and marking it at the end.
import { lowest, noteResult, takeVariant } from "./adapt.js";
import { newAttempt, tryReply, weightedMean } from "./attempt.js";
import { course, problemNamed, variantsOf } from "./course.js";
import { Unreadable } from "./numbers.js";
import { recordMistakes } from "./practise.js";
import { isByHand } from "./replies.js";
import { changeProgress } from "./storage.js";

const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

export const isAnswered = (state) => [state.reply, state.strokes].flat().some((box) => box.trim());
export const pointsIn = (attempt) => sumOf(attempt.points);
export const earnedIn = (attempt) =>
  sumOf(attempt.parts.map((state, index) => (state.result?.credit ?? 0) * attempt.points[index]));
export const totalsOf = ({ attempts }) => ({
  points: sumOf(attempts.map(earnedIn)),
  outOf: sumOf(attempts.map(pointsIn)),
});

/** Fills each place from its own problems, with as few problems and families twice as can be. */
export async function dealSitting() {
  const attempts = [];
  for (const place of course.mock.places) {
    const met = attempts.map(({ id }) => problemNamed(id));
    const repeats = (problem) =>
      sumOf(met.map((one) => (one === problem ? 100 : Number(one.family === problem.family))));
    const { id } = lowest(Object.keys(place).map(problemNamed), repeats);
    const variants = await variantsOf(id);
    changeProgress((progress) => {
      attempts.push({ ...newAttempt(id, takeVariant(progress, id, variants)), points: place[id] });
    });
  }
  const at = Date.now();
  return { at, deadline: at + course.mock.minutes * 60_000, attempts, place: 0, isOver: false };
}

function markPart(part, state) {
  state.isShown = true;
  if (isByHand(part.key)) return;
  try {
    state.result = tryReply(part, state, 0);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    state.result = { credit: 0, unreadable: error.message };
  }
  state.isDone = true;
}

/** Marks every part that a machine can, and learns from the questions that were tried. */
export function markSitting(sitting, variants) {
  sitting.isOver = true;
  sitting.attempts.forEach((attempt, index) => {
    attempt.parts.forEach((state, at) => markPart(variants[index].parts[at], state));
    recordMistakes(attempt);
    if (!attempt.parts.some((state) => state.tries)) return;
    const weights = attempt.parts.map((state, at) => (state.isDone ? attempt.points[at] : 0));
    const score = weightedMean(attempt.parts.map((state) => state.score), weights);
    changeProgress((progress) => noteResult(progress, problemNamed(attempt.id), score));
  });
}

/** Called again whenever the student marks a written part. */
export function recordSitting(sitting) {
  const record = { at: sitting.at, title: course.title, ...totalsOf(sitting) };
  changeProgress((progress) => {
    progress.mocks = [...progress.mocks.filter(({ at }) => at !== sitting.at), record];
  });
}

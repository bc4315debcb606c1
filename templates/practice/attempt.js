// One go at one question, as plain data, and what it was worth.
import { variantsOf } from "./course.js";
import { mark } from "./marking.js";
import { isByHand } from "./replies.js";

const AFTER_A_MISTAKE = 0.5;
const AFTER_OPENING_HINTS = 0.75;

export function newAttempt(id, variant) {
  const parts = variant.parts.map(() => ({
    reply: "",
    ticks: [],
    strokes: [],
    checked: null,
    result: null,
    mistakes: [],
    tries: 0,
    hints: 0,
    score: 0,
    own: 1,
    isShown: false,
    isDone: false,
  }));
  return { id, face: variant.face, hints: 0, parts, isRecorded: false };
}

export async function variantIn(attempt) {
  return (await variantsOf(attempt.id)).find((variant) => variant.face === attempt.face);
}

/** Marks the reply. An unreadable one throws, and an empty or repeated one costs no try. */
export function tryReply(part, state, openingHints) {
  const result = mark(part.key, state.reply);
  const reply = JSON.stringify(state.reply);
  if (result.isEmpty || reply === state.checked) return result;
  // A second pick from a short list shows nothing.
  const retry = part.key.options && typeof part.key.answer === "string" ? 0 : AFTER_A_MISTAKE;
  const worth = (state.tries ? retry : 1) * unaided(part, state, openingHints);
  state.score = Math.max(state.score, result.credit * worth);
  state.tries += 1;
  return Object.assign(state, { result, checked: reply, isDone: result.credit === 1 }).result;
}

/** Opens the answer. A part marked by hand then waits for the student's own marks. */
export function giveUp(part, state, openingHints) {
  const own = unaided(part, state, openingHints);
  Object.assign(state, { own, isShown: true, isDone: !isByHand(part.key) });
}

export function markByRubric(part, state) {
  const weights = part.key.rubric.map((criterion) => criterion.weight);
  const credit = weightedMean(weights.map((_, i) => Number(state.ticks.includes(i))), weights);
  const score = credit * state.own;
  Object.assign(state, { result: { credit, mistake: null }, score, tries: 1, isDone: true });
}

/** The share of the work that was the student's own. The last step gives the answer. */
function unaided(part, state, openingHints) {
  return (1 - state.hints / (part.steps.length || 1)) * (openingHints ? AFTER_OPENING_HINTS : 1);
}

export function weightedMean(values, weights) {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return values.reduce((sum, value, index) => sum + value * weights[index], 0) / total;
}

export function scoreOf(attempt, variant) {
  const weights = variant.parts.map((part) => part.key.weight);
  return weightedMean(attempt.parts.map((state) => state.score), weights);
}

export const isBegun = (attempt) => attempt.parts.some((state) => state.tries || state.isShown);

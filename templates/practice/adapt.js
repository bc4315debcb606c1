// Learning from a result, and choosing what to ask next.
import { problemsIn, tiersOf } from "./course.js";
import { recordOf } from "./progress.js";

export const SUCCESS = 0.85;
export const TROUBLE = 0.5;
const QUESTIONS_BEFORE_RETURN = 3;
const RUN_IN_A_FAMILY = 3;
const FACES_REMEMBERED = 200;

const ownRecord = (progress, id) => (progress.problems[id] = recordOf(progress, id));

/** The item with the lowest rank. Chance settles a tie. */
export function lowest(items, rank) {
  const ranks = items.map((item) => rank(item)); // Once each: a rank may read the clock.
  const least = Math.min(...ranks);
  const tied = items.filter((_, index) => ranks[index] === least);
  return tied[Math.floor(Math.random() * tied.length)];
}

/** The tier of this page that is nearest to the one that the student has reached. */
export function levelIn(progress, family) {
  const reached = progress.families[family]?.tier ?? 1;
  return lowest(tiersOf(family), (tier) => Math.abs(tier - reached + 0.1));
}

export function noteMistake(progress, id, name) {
  const { mistakes } = ownRecord(progress, id);
  mistakes[name] = (mistakes[name] ?? 0) + 1;
}

export function noteResult(progress, problem, score) {
  for (const other of Object.values(progress.problems)) if (other.wait) other.wait -= 1;
  const record = ownRecord(progress, problem.id);
  record.asked += 1;
  record.solved += Number(score >= SUCCESS);
  record.wait = score >= SUCCESS ? null : QUESTIONS_BEFORE_RETURN;
  record.last = Date.now();
  const tiers = tiersOf(problem.family);
  // Another page may have taken the student to a tier that this one lacks.
  let tier = progress.families[problem.family]?.tier ?? tiers[0];
  if (score >= SUCCESS) {
    tier = Math.max(tier, tiers.find((one) => one > problem.tier) ?? problem.tier);
  } else if (score < TROUBLE) {
    tier = Math.min(tier, tiers.findLast((one) => one < problem.tier) ?? problem.tier);
  }
  progress.families[problem.family] = { tier, last: record.last };
}

/** A variant not yet met, or else the one met longest ago. It is noted as seen. */
export function takeVariant(progress, id, variants) {
  const record = ownRecord(progress, id);
  const variant = lowest(variants, ({ face }) => record.seen.indexOf(face));
  const earlier = record.seen.filter((face) => face !== variant.face);
  record.seen = [...earlier, variant.face].slice(-FACES_REMEMBERED);
  return variant;
}

/** `wanted` is the student's choice of family and tier; `recent` holds the last problems. */
export function nextProblem(progress, wanted, recent) {
  // A problem that was only skipped has no result to date it.
  const lateness = (problem) => {
    const place = recent.lastIndexOf(problem);
    return place < 0 ? recordOf(progress, problem.id).last : Date.now() + place + 1;
  };
  const offered = problemsIn(wanted);
  const due = offered.filter((p) => recordOf(progress, p.id).wait === 0 && !isJustAsked(p, recent));
  if (due.length) return { problem: lowest(due, lateness), isReturn: true };
  const family = nextFamily(progress, offered, recent);
  const tier = wanted.tier || levelIn(progress, family);
  return { problem: lowest(problemsIn({ family, tier }), lateness), isReturn: false };
}

const isJustAsked = (problem, recent) => recent.slice(-QUESTIONS_BEFORE_RETURN).includes(problem);

/** A few questions in one family, then on to the one left longest. */
function nextFamily(progress, offered, recent) {
  const families = [...new Set(offered.map((problem) => problem.family))];
  const met = recent.map((problem) => problem.family);
  const run = met.length - 1 - met.findLastIndex((family) => family !== met.at(-1));
  if (run < RUN_IN_A_FAMILY && families.includes(met.at(-1))) return met.at(-1);
  return lowest(families, (family) =>
    met.includes(family)
      ? Date.now() + met.lastIndexOf(family) + 1
      : (progress.families[family]?.last ?? 0),
  );
}

// The student's progress as data: its format, and how two copies join.

export const FORMAT = "quizgen-progress";
export const VERSION = 1;

export class BadProgress extends Error {}

// With no prototype, any name is safe as a key.
const table = (entries = []) => Object.assign(Object.create(null), Object.fromEntries(entries));
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

export function noProgress() {
  return { format: FORMAT, version: VERSION, problems: table(), families: table(), mocks: [] };
}

export function recordOf(progress, id) {
  const blank = { asked: 0, solved: 0, wait: null, last: 0, seen: [], mistakes: table() };
  return progress.problems[id] ?? blank;
}

function isProblemRecord({ asked, solved, wait, last, seen, mistakes }) {
  return (
    isTable(mistakes) &&
    Array.isArray(seen) &&
    [asked, solved, last, wait === null ? 0 : wait, ...Object.values(mistakes)].every(isCount)
  );
}

const isFamilyRecord = ({ tier, last }) => [1, 2, 3, 4, 5].includes(tier) && isCount(last);
const isMockRecord = ({ at, points, outOf }) =>
  isCount(at) && [points, outOf].every(Number.isFinite);

export function parseProgress(text) {
  let data;
  try {
    data = JSON.parse(text);
  } catch {
    throw new BadProgress("it is not a progress file, or it is damaged or cut short");
  }
  if (data?.format !== FORMAT) throw new BadProgress("it is not a progress file");
  if (!isCount(data.version) || data.version < 1) throw new BadProgress("it has no format version");
  if (data.version > VERSION) {
    throw new BadProgress(`it has format version ${data.version}, which needs a newer page`);
  }
  const checks = { problems: isProblemRecord, families: isFamilyRecord, mocks: isMockRecord };
  for (const [section, isSound] of Object.entries(checks)) {
    const isShaped = section === "mocks" ? Array.isArray : isTable;
    if (!isShaped(data[section])) throw new BadProgress(`its “${section}” section is damaged`);
    const bad = Object.entries(data[section]).find(([, one]) => !isTable(one) || !isSound(one));
    if (bad) throw new BadProgress(`the entry “${bad[0]}” of its ${section} is damaged`);
  }
  const problems = Object.entries(data.problems).map(([id, record]) => [
    id,
    { ...record, mistakes: table(Object.entries(record.mistakes)) },
  ]);
  return { ...data, problems: table(problems), families: table(Object.entries(data.families)) };
}

/** Adds `other` to `progress`. Counts take the greater, so loading twice changes nothing. */
export function mergeProgress(progress, other) {
  for (const [id, theirs] of Object.entries(other.problems)) {
    const ours = recordOf(progress, id);
    const names = Object.keys({ ...ours.mistakes, ...theirs.mistakes });
    const most = (name) => [name, Math.max(ours.mistakes[name] ?? 0, theirs.mistakes[name] ?? 0)];
    progress.problems[id] = {
      ...(theirs.last > ours.last ? theirs : ours),
      asked: Math.max(ours.asked, theirs.asked),
      solved: Math.max(ours.solved, theirs.solved),
      seen: [...new Set([...theirs.seen, ...ours.seen])],
      mistakes: table(names.map(most)),
    };
  }
  for (const [name, theirs] of Object.entries(other.families)) {
    if (theirs.last > (progress.families[name]?.last ?? -1)) progress.families[name] = theirs;
  }
  const mocks = new Map([...other.mocks, ...progress.mocks].map((mock) => [mock.at, mock]));
  progress.mocks = [...mocks.values()].sort((a, b) => a.at - b.at);
}

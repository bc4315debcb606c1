// Reading a reply into the form of its part's answer. It mirrors `read` in quizgen/parts/kinds.
import { readExpression } from "./grammar.js";
import { PERCENT, Unreadable, isInside, readQuantity, scaled } from "./numbers.js";
import { tidy, withoutMarkup } from "./numbers.js";
import { speltOut, withoutLabel } from "./words.js";

const LONGEST_REPLY = 4000;
const GAPS = ["", "-", "_"];
const NOTHING = ["none", "{}", "∅"];
const BRACKETED = /[([<⟨]([^()[\]<>⟨⟩]*)[)\]>⟩]/g;
const NOT_ASKING = new RegExp(
  `(?:[0-9][ $\\\\,]*|\\b(?:not|nicht|pas|no|non|não) [^.?!]{0,20})(?:${PERCENT.source})|percentil`,
  "g",
);
const ITEM_AND_LABEL = /([0-9]+)[ .:=)>→-]*([a-z]+|[_-])[ ,;]*/g;

export const isByHand = (part) => part.kind === "written" || part.kind === "drawing";
/** Whether the key compares a reply with lists of texts, whatever its kind. */
export const hasSpellings = (part) => Boolean(part.accept?.right);
export const askedCells = (rows) => rows.flat().filter((cell) => cell !== null);

/** Each thing that the reply may mean: none if it is empty, two where a comma is in doubt. */
export function readReply(part, typed) {
  if (isByHand(part)) throw new Unreadable("this part is marked by hand");
  const boxes = [typed].flat();
  if (boxes.join("").length > LONGEST_REPLY) {
    throw new Unreadable("it is over 4,000 characters long");
  }
  if (boxes.every((box) => GAPS.includes(tidy(box)))) return [];
  if (hasSpellings(part)) return [boxes.join(" ")];
  // Capitals matter in a unit, a variable and an option, so those are not tidied first.
  const asTyped = boxes.join("; ").trim().replaceAll("\n", "; ").replace(/^[; ]+|[; ]+$/g, "");
  if (part.kind === "number") return readOneNumber(part, asTyped);
  if (part.kind === "choice") return readChoice(part, asTyped);
  if (part.kind === "expression") return [readExpression(asTyped, part.accept)];
  if (typeof typed === "string") {
    const text = tidy(typed.replaceAll("\n", "; ")).replace(/^[; ]+|[; ]+$/g, "");
    return READERS[part.kind](part, text);
  }
  const filled = boxes.map((box) => tidy(box) || "-");
  if (part.kind === "table") return readCells(part, filled);
  return READERS[part.kind](part, filled.join("; "));
}

/** Whether `85%` means 85 or 0.85, as quizgen/parts/targets.py sets out. */
function inScaleOfKey(part, numbers, accepted) {
  if (PERCENT.test(tidy(part.unit ?? ""))) return numbers.map((one) => scaled(one, true));
  const marked = [...numbers.keys()].filter((at) => numbers[at].isPercent);
  const isLarge = marked.some((at) => accepted[at].some(([low, high]) => low > 1 || high < -1));
  const isNamed = PERCENT.test(tidy(part.prompt).replace(NOT_ASKING, ""));
  const inPercent = isLarge && !part.unit;
  for (const at of marked) {
    const [isRight, wouldBe] = [inPercent, !inPercent].map((way) =>
      scaled(numbers[at], way).some((value) => accepted[at].some((ends) => isInside(value, ends))),
    );
    if (isRight !== wouldBe && (wouldBe || (isNamed && !inPercent))) {
      throw new Unreadable(
        "its % sign can be read in two ways that earn different marks: leave it out, and " +
          "write 50% as 50 if a percentage is asked for, or else as 0.5",
      );
    }
  }
  return numbers.map((one) => scaled(one, inPercent));
}

const quantityIn = (part, text) =>
  readQuantity(withoutLabel(withoutMarkup(text), part.label), part);

function readOneNumber(part, text) {
  return inScaleOfKey(part, [quantityIn(part, text)], [[part.accept]])[0];
}

/** The numbers of a list. A comma before a space always separates. */
function splitList(text, commasSeparate) {
  const closed = text.replace(/ (?=[%/])/g, "").replaceAll("/ ", "/");
  return closed.split(commasSeparate ? /[ ;|,]/ : /,? |[;|]/).filter(Boolean);
}

function splitInto(count, text) {
  const pieces = splitList(text, false);
  return pieces.length === count ? pieces : splitList(text, true);
}

function readTable(part, text) {
  return readCells(part, splitInto(askedCells(part.answer).length, text.replace(/[[\]()]/g, " ")));
}

/** The list with its doubtful commas all read one way, then all the other. */
function bothWays(numbers) {
  const ways = numbers.some((readings) => readings.length > 1) ? [0, -1] : [0];
  return ways.map((which) => numbers.map((readings) => readings.at(which)));
}

function readCells(part, texts) {
  const count = askedCells(part.answer).length;
  if (texts.length !== count) {
    throw new Unreadable(`it needs ${count} numbers, row by row, with - for an empty box`);
  }
  const gap = { values: [null] };
  const numbers = texts.map((text) => (GAPS.includes(text) ? gap : quantityIn(part, text)));
  return bothWays(inScaleOfKey(part, numbers, askedCells(part.accept).map((ends) => [ends])));
}

/** The options that a list of labels stands for: `A, C`, `a c` or `AC`. */
function namesIn(part, text) {
  const byLabel = new Map(part.options.map(({ label, name }) => [label.toLowerCase(), name]));
  const labels = [...byLabel.keys()].sort();
  let words = text.split(/[ ,;.&+/|<>→()[\]{}]+/).filter((word) => word && word !== "and");
  if (labels.every((label) => label.length === 1)) words = [...words.join("")];
  if (!words.length || words.some((word) => !byLabel.has(word) && !GAPS.includes(word))) {
    throw new Unreadable(`its options are ${labels.join(", ").toUpperCase()}`);
  }
  return words.map((word) => byLabel.get(word) ?? null);
}

function readChoice(part, typed) {
  const [{ options }, text] = [part, tidy(typed)];
  if (options.every((option) => text !== option.label.toLowerCase())) {
    const named =
      options.find((option) => text === `${option.label.toLowerCase()}: ${tidy(option.text)}`) ??
      options[speltOut(typed, options.map((option) => option.text))];
    if (named) return [named.name];
  }
  const [ticked] = readMultiple(part, text);
  return [ticked.length === 1 ? ticked[0] : ticked];
}

function readMultiple(part, text) {
  const names = NOTHING.includes(text) ? [] : namesIn(part, text).filter(Boolean);
  if (new Set(names).size < names.length) throw new Unreadable("it gives an option twice");
  return [names];
}

function readBoxes(part, text, count) {
  let names = namesIn(part, text);
  if (names.length !== count && names.includes(null)) {
    names = namesIn(part, text.replace(/([a-z])-(?=[a-z])/g, "$1 ").replaceAll("->", " "));
  }
  if (names.length !== count) {
    throw new Unreadable(`it needs ${count} letters, in order, with - for an empty box`);
  }
  return names;
}

function readMatching(part, text) {
  const { items } = part;
  const paired = (names) => [Object.fromEntries(items.map(({ name }, i) => [name, names[i]]))];
  if (!/^[0-9]/.test(text)) return paired(readBoxes(part, text, items.length));
  const pairs = [...text.matchAll(ITEM_AND_LABEL)].map((found) => found.slice(1));
  const labels = new Map(pairs);
  const isStray = ([item]) => items.every(({ label }) => label !== item);
  if (text.replace(ITEM_AND_LABEL, "") || labels.size < pairs.length || pairs.some(isStray)) {
    throw new Unreadable(`it needs one letter for each of the items 1 to ${items.length}`);
  }
  return paired(items.map(({ label }) => readBoxes(part, labels.get(label) ?? "-", 1)[0]));
}

function readTuples(part, typed) {
  if (NOTHING.includes(typed)) return [[]];
  const text = typed.replace(/[{}$]|\band\b/g, " ").trim();
  const known = [...part.answer, ...part.mistakes.flatMap((mistake) => mistake.answer)];
  const groups = [...text.matchAll(BRACKETED)].map((found) => found[1]);
  if (groups.length && /[^ ,;]/.test(text.replace(BRACKETED, ""))) {
    throw new Unreadable("it needs each tuple in brackets, such as (1, 2), (3, 4)");
  }
  const width = known[0]?.length ?? (groups.length ? splitList(groups[0], true).length : 1);
  if (width === 1) {
    return readSingles(part, groups.join("; ") || text, known.flat().every(Number.isInteger));
  }
  const rows = (groups.length ? groups : text.split(";")).map((row) => splitInto(width, row));
  if (rows.some((row) => row.length !== width)) {
    throw new Unreadable(`it needs ${width} numbers in each pair of brackets`);
  }
  return tupleReadings(part, rows);
}

/** `1,5` is two numbers where whole ones are asked for. Elsewhere it may be one. */
function readSingles(part, text, areWhole) {
  const ways = text.includes(";") ? [false] : areWhole ? [true] : [true, false];
  const possible = ways
    .map((commasSeparate) => splitList(text, commasSeparate))
    .filter((list) => list.length && list.every((piece) => !/,.*,/.test(piece)));
  if (!possible.length) throw new Unreadable("it needs a list of numbers, such as 1, 2, 3");
  return possible.flatMap((list) => tupleReadings(part, list.map((piece) => [piece])));
}

function tupleReadings(part, rows) {
  const columns = rows[0].map((_, at) => {
    const ranges = part.answer.map((one) => [one[at], one[at]]);
    const column = rows.map((row) => quantityIn(part, row[at]));
    return inScaleOfKey(part, column, column.map(() => ranges));
  });
  const ways = bothWays(rows.flatMap((_, at) => columns.map((column) => column[at])));
  return ways.map((numbers) => rows.map((row) => numbers.splice(0, row.length)));
}

const READERS = {
  table: readTable,
  multiple: readMultiple,
  ordering: (part, text) => [readBoxes(part, text, part.answer.length)],
  matching: readMatching,
  tuples: readTuples,
};

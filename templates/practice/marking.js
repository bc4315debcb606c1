// Comparing a reply with the key that Python worked out. It mirrors quizgen/parts/kinds,
// and tests/marking_cases.json tests both.
import { readExpression } from "./grammar.js";
import { Unreadable, asFloat, isInside } from "./numbers.js";
import { askedCells, hasSpellings, readReply } from "./replies.js";
import { areEquivalent } from "./values.js";
import { isAmong } from "./words.js";

/** The credit from 0 to 1, the name of any mistake, and which of several boxes are right. */
export function mark(part, typed) {
  const readings = readReply(part, typed);
  if (!readings.length) return { credit: 0, mistake: null, boxes: null, isEmpty: true };
  const credits = new Set(readings.map((reading) => creditFor(part, part.answer, reading)));
  if (credits.size > 1) {
    throw new Unreadable(
      "its comma can be read in two ways that earn different marks: write decimals with a " +
        "point, and thousands with no comma",
    );
  }
  const [credit] = credits;
  const mistake = credit < 1 && readings.map((one) => mistakeIn(part, one)).find(Boolean);
  return { credit, mistake: mistake?.name ?? null, boxes: rightBoxes(part, readings[0]) };
}

function rightBoxes(part, reply) {
  if (part.kind === "table") return askedCells(part.accept).map((e, i) => isInside(reply[i], e));
  if (part.kind === "matching") return part.items.map((i) => reply[i.name] === part.answer[i.name]);
  return null;
}

function creditFor(part, answer, reply) {
  if (hasSpellings(part)) return Number(isAmong(reply, part.accept.right, part.accept));
  switch (part.kind) {
    case "number":
      return Number(isInside(reply, part.accept));
    case "expression":
      return Number(areEquivalent(readExpression(answer, part.accept), reply, part.accept));
    case "table":
    case "matching": {
      const boxes = rightBoxes(part, reply);
      return boxes.filter(Boolean).length / boxes.length;
    }
    case "multiple":
      return netShare(reply, answer);
    case "tuples":
      return netShare(reply.map((one) => String(one.map(asFloat))), answer.map(String));
    default:
      return Number(JSON.stringify(reply) === JSON.stringify(answer));
  }
}

/** Each wrong member cancels a right one. */
function netShare(given, right) {
  if (!right.length) return Number(!given.length);
  const net = [...new Set(given)].reduce((sum, one) => sum + (right.includes(one) ? 1 : -1), 0);
  return Math.max(net, 0) / right.length;
}

/** The first mistake that gives this reply, or failing that the first that was ticked. */
function mistakeIn(part, reply) {
  const isTicked = ({ name, answer }) =>
    part.kind === "multiple" && answer.length === 1 && answer[0] === name && reply.includes(name);
  return part.mistakes.find((one) => leadsTo(part, one, reply)) ?? part.mistakes.find(isTicked);
}

function leadsTo(part, { name, answer, ranges }, reply) {
  if (hasSpellings(part)) return isAmong(reply, part.accept.wrong[name], part.accept);
  switch (part.kind) {
    case "number":
      return isInside(reply, ranges?.[0] ?? [answer, answer]);
    case "table": {
      const ends = ranges ?? askedCells(answer).map((cell) => [cell, cell]);
      return reply.every((cell, index) => isInside(cell, ends[index]));
    }
    case "matching": {
      // A mistake may speak of only some of the items.
      const isWithin = (pairs) => Object.entries(answer).every(([item, to]) => pairs[item] === to);
      return isWithin(reply) && !isWithin(part.answer);
    }
    default:
      return creditFor(part, answer, reply) === 1;
  }
}

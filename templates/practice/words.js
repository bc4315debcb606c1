// Printed words as a keyboard gives them. It mirrors quizgen/parts/replies/words.py.
import { Unreadable, tidy } from "./numbers.js";
import { spelt } from "./tokens.js";

const spaced = (text) => text.replace(/\s+/g, " ").trim();

/** With subscripts and superscripts on the line: SO₄²⁻, SO4 2- and SO_4^{2-} are alike. */
function flat(text) {
  const lowered = text
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/[_^]\{([0-9]*[+-]?|[+-][0-9]+)\}/g, "$1")
    .replace(/\\(?:mathrm|text)\{([^{}]*)\}/g, "$1")
    .replace(/[$_^]/g, "");
  return spaced(lowered).replace(/ ?([0-9+-]) ?/g, "$1");
}

/** Which of the texts was typed, or -1. Capitals and scripts count where they tell two apart. */
export function speltOut(typed, texts) {
  if (!/\p{L}/u.test(typed)) return -1;
  let alike = [];
  for (const form of [spaced, tidy, flat, (text) => tidy(flat(text))]) {
    alike = [...texts.keys()].filter((index) => form(texts[index]) === form(typed));
    if (alike.length === 1) return alike[0];
  }
  if (alike.length) throw new Unreadable("several options read like that: give the letter");
  return -1;
}

/** `4.21` for `pH = 4.21`, if that very label is printed beside the box. */
export function withoutLabel(typed, label) {
  const bare = (text) => {
    const letters = spelt(flat(text.replace(/\\[a-z]+(?=\{)/g, ""))).normalize("NFD");
    return tidy(letters).replace(/[\u0300-\u036f ()=≈:\\]/g, "");
  };
  const found = label && /^([^\n]+)[=≈:]([^\n]+)$/.exec(typed);
  return found && bare(found[1]) === bare(label) ? found[2] : typed;
}

/** The text without differences that are not spelling, as `Spellings.comparable` gives it. */
function comparable(text, matchCase) {
  const plain = text
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, "")
    .replace(/[‐‒–—−]/g, "-")
    .replace(/[‘’ʼ´]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[^¹²³⁰-ⁿ]+/g, (run) => run.normalize("NFKC"));
  const keyed = spaced(plain).replace(/([^ .。]) ?[.。]$/, "$1");
  return matchCase ? keyed : keyed.toLowerCase();
}

export const isAmong = (text, spellings, { match_case: matchCase }) =>
  spellings.some((one) => comparable(one, matchCase) === comparable(text, matchCase));

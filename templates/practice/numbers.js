// Numbers as people type them, held as exact fractions. It mirrors quizgen/marking/numbers.py.
import { withoutUnit } from "./units.js";

const LONGEST_NUMBER = 80;
const DIGITS = "[0-9.,](?:[0-9.,' ]*[0-9.,])?";
const NUMBER_START = new RegExp(
  `^(?:[=≈~] ?)?(?<sign>[+-]?) ?(?<top>${DIGITS})` +
    "(?:(?:e| ?[x×*·⋅] ?10\\^)(?<power>[+-]?[0-9]{1,2})" +
    `| ?/ ?(?<under>[+-]?)(?<bottom>${DIGITS}))? ?(?<percent>%)?`,
);
const NUMBER = new RegExp(`${NUMBER_START.source}$`);
const BRACKETED_POWER = /(?:\^|\*\*) ?(?:[({]([+-]?[0-9]+)[)}])?/g;
const DECIMAL = /^(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)$/;
const GROUPED = /^([1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?$/;
const DOUBTFUL = /^[1-9][0-9]{0,2},[0-9]{3}$/;

/** A reply that cannot be marked as it stands. The message says what to type. */
export class Unreadable extends Error {}

const tenTo = (power) => (power < 0 ? [1n, 10n ** BigInt(-power)] : [10n ** BigInt(power), 1n]);
const times = ([a, b], [c, d]) => [a * c, b * d];
export const isAtMost = ([a, b], [c, d]) => a * d <= c * b;
export const asFloat = ([top, bottom]) => Number(`${(top * 10n ** 200n) / bottom}e-200`);

/** A key's number, or a plain decimal text, as [numerator, positive denominator]. */
export function exact(number) {
  const [digits, power = 0] = String(number).split("e");
  const [whole, decimals = ""] = digits.split(".");
  return times([BigInt(whole + decimals), 1n], tenTo(power - decimals.length));
}

/** In lower case, with single spaces and one kind of minus sign. */
export function tidy(text) {
  return text
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, (power) => `^${power.normalize("NFKC")}`)
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, "")
    .replace(/[−–—‐‑]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replaceAll("’", "'")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim();
}

/** What the text may mean: one number, or two for the likes of `1,234`, the decimal first. */
export function readNumber(text, { unit, spellings } = {}, inPercent = false) {
  const typed = tidy(withoutUnit(text, spellings)).replace(BRACKETED_POWER, "^$1");
  const found = typed.length <= LONGEST_NUMBER && NUMBER.exec(typed)?.groups;
  if (!found && unit && NUMBER_START.test(typed.slice(0, LONGEST_NUMBER))) {
    throw new Unreadable(`it needs one number, alone or followed by the unit ${unit}`);
  }
  if (!found) throw new Unreadable("it is not a number such as 0.556, 5/9 or 55.6%");
  const power = Number(found.power ?? 0) - (found.percent && !inPercent ? 2 : 0);
  const sign = (found.sign === "-") === (found.under === "-") ? 1n : -1n;
  const [tops, bottoms] = [found.top, found.bottom ?? "1"].map(magnitudes);
  if (bottoms[0][0] === 0n) throw new Unreadable("it divides by zero");
  const [first, last] = [0, -1].map((which) =>
    [[sign, 1n], tenTo(power), tops.at(which), [...bottoms.at(which)].reverse()].reduce(times),
  );
  return isAtMost(first, last) && isAtMost(last, first) ? [first] : [first, last];
}

function magnitudes(digits) {
  if (DECIMAL.test(digits)) {
    const decimal = exact(digits.replace(",", "."));
    return DOUBTFUL.test(digits) ? [decimal, times(decimal, tenTo(3))] : [decimal];
  }
  const [, whole, separator, decimals = ""] = GROUPED.exec(digits) ?? [];
  if (!whole) throw new Unreadable("it is not one number");
  return [exact(`${whole.replaceAll(separator, "")}.${decimals}`)];
}

// Numbers as people type them, as exact fractions. It mirrors quizgen/parts/replies/numbers.py.
import { withoutUnit } from "./units.js";

const LONGEST_NUMBER = 80;
const DIGITS = "[0-9.,](?:[0-9.,' ]*[0-9.,])?";
export const PERCENT = /%|per ?cento?|prozent|pour ?cent|por ?ci?ento/;
const NUMBER_START = new RegExp(
  `^(?:[=≈~] ?)*(?<sign>[+-]?) ?(?:(?<before>[$£€]) ?)?(?<top>${DIGITS})` +
    "(?:(?:e| ?[x×*·⋅] ?10\\^)(?<power>[+-]?0*1?[0-9]{1,2})" +
    `| ?/ ?(?<under>[+-]?)(?<bottom>${DIGITS}))?` +
    ` ?(?:(?<percent>${PERCENT.source})|(?<after>[$£€]))?`,
);
const NUMBER = new RegExp(`${NUMBER_START.source}$`);
const BRACKETED_POWER = / ?(?:\^|\*\*) ?(?:[({]([+-]?[0-9]+)[)}]|([+-]?[0-9]+)\^(?= ?[%$£€]?$))?/g;
const BARE_POWER = /^[=≈~ ]*[+-]? ?[$£€]?(?=10\^)/;
// What an author may put in and around an answer: Markdown, TeX, a full stop and its precision.
const MARKUP = [
  [
    /,? [([]?(?:to )?[0-9]+ ?(?:s\.? ?f|sig\.? ?figs?|significant (?:figure|digit)s?|d\.? ?p|decimal places?)\.?[)\]]?\.?$/i,
    "",
  ],
  [/^[*` ]+|[*` ]*\.?$/g, ""],
  [/^(\+?)\$([^$]+)\$/, "$1$2"],
  [/<sup> *([^<> ]*) *<\/sup>/gi, "^$1"],
  [/\\times|\\cdot/g, "×"],
  [/\\pm|(?<=[^+])\+ ?\/? ?[-−–—]/g, "±"],
  [/\\(?=[%$])|\\,/g, ""],
  [/\{([-+−]?[0-9]+|,)\}/g, "$1"],
  [/\( ?(±[^()]*)\)/g, "$1"],
];
const DECIMAL = /^(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)$/;
const GROUPED = /^([1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?$/;
const DOUBTFUL = /^[1-9][0-9]{0,2},[0-9]{3}$/;

/** A reply that cannot be marked as it stands. The message says what to type. */
export class Unreadable extends Error {}

const tenTo = (power) => (power < 0 ? [1n, 10n ** BigInt(-power)] : [10n ** BigInt(power), 1n]);
const times = ([a, b], [c, d]) => [a * c, b * d];
export const isAtMost = ([a, b], [c, d]) => a * d <= c * b;
export const asFloat = ([top, bottom]) => Number(`${(top * 10n ** 400n) / bottom}e-400`);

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

export const isInside = (number, [low, high]) =>
  number !== null && isAtMost(exact(low), number) && isAtMost(number, exact(high));

export const withoutMarkup = (text) =>
  MARKUP.reduce((so, rule) => so.replace(...rule), text.replace(/\s+/g, " ").trim());

export const scaled = ({ values, isPercent }, inPercent) =>
  isPercent && !inPercent ? values.map((value) => times(value, tenTo(-2))) : values;

/** What the text may mean where nothing is asked in percent. */
export const readNumber = (text) => scaled(readQuantity(withoutMarkup(text)), false);

/** A number with or without its unit. A margin after ± must be a number, and is ignored. */
export function readQuantity(text, part = {}) {
  const [value, ...margin] = text.split("±");
  if (margin.length) readValue(margin.join("±"), part);
  return readValue(value, part);
}

/** Its `values` are one, or two for the likes of `1,234`, and those before any % sign. */
function readValue(text, { unit = "", spellings }) {
  const bare = withoutUnit(text, spellings);
  const typed = tidy(bare).replace(BRACKETED_POWER, "^$1$2").replace(BARE_POWER, "$&1×");
  let found = typed.length <= LONGEST_NUMBER && NUMBER.exec(typed)?.groups;
  // The unit of `$12 million` is million.
  const isUnnamed = bare !== text && !/[$£€]/.test(unit);
  if (!unit.includes((found?.before ?? "") + (found?.after ?? "")) && !isUnnamed) found = null;
  if (!found && unit && NUMBER_START.test(typed.slice(0, LONGEST_NUMBER))) {
    throw new Unreadable(`it needs one number, alone or followed by the unit ${unit}`);
  }
  if (!found) throw new Unreadable("it is not a number such as 0.556, 5/9 or 55.6%");
  const power = Number(found.power ?? 0);
  const sign = (found.sign === "-") === (found.under === "-") ? 1n : -1n;
  const [tops, bottoms] = [found.top, found.bottom ?? "1"].map(magnitudes);
  if (bottoms[0][0] === 0n) throw new Unreadable("it divides by zero");
  const [first, last] = [0, -1].map((which) =>
    [[sign, 1n], tenTo(power), tops.at(which), [...bottoms.at(which)].reverse()].reduce(times),
  );
  const values = isAtMost(first, last) && isAtMost(last, first) ? [first] : [first, last];
  return { values, isPercent: Boolean(found.percent) };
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

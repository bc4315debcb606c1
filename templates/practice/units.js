// The ways of typing a unit. It mirrors quizgen/marking/units.py.

const LONGEST_UNIT = 60;
const BETWEEN_UNITS = /[\s.*·⋅]+/g;
const UNIT_FACTOR = /(\/?)[\s.*·⋅]*([^\s.*·⋅/0-9-]+)(-?[0-9]+)?/g;

/** The text without the unit at its end, if it has that very unit. */
export function withoutUnit(typed, unit) {
  if (unit === "" || unit === "%") return typed;
  const { spellings, isWord } = spellingsOf(unit);
  for (let start = Math.max(typed.length - LONGEST_UNIT, 0); start < typed.length; start += 1) {
    if ("0123456789.()".includes(typed[start])) continue;
    const ending = plainUnit(typed.slice(start)).replace(BETWEEN_UNITS, "");
    if (spellings.includes(isWord ? ending.toLowerCase() : ending)) return typed.slice(0, start);
  }
  return typed;
}

function plainUnit(unit) {
  return unit
    .replace(/[º˚]/g, "°")
    .normalize("NFKC")
    .replace(/[oO]hms?/g, "Ω")
    .replace(/deg(?:rees?)? ?/g, "°")
    .replaceAll("μ", "u")
    .replace(/[−–]/g, "-")
    .replace(/\*\*|[$^{}()]/g, "");
}

function spellingsOf(unit) {
  const plain = plainUnit(unit);
  const whole = plain.replace(BETWEEN_UNITS, "");
  const stem = /^([a-z ]{3,}?)s?$/.exec(plain)?.[1].replaceAll(" ", "");
  if (stem) return { spellings: [whole, stem, `${stem}s`], isWord: !/^m[a-z]{2,3}$/.test(plain) };
  let sign = 1;
  const powers = [...plain.matchAll(UNIT_FACTOR)].map(([, slash, symbol, power = 1]) => {
    if (slash) sign = -1;
    return [symbol, sign * power];
  });
  const product = (some, by) =>
    some.map(([symbol, power]) => symbol + (by * power === 1 ? "" : by * power)).join("");
  const [above, below] = [1, -1].map((by) => product(powers.filter(([, p]) => by * p > 0), by));
  const forms = [whole, product(powers, 1), below ? `${above}/${below}` : above];
  return { spellings: forms.filter(Boolean), isWord: false };
}

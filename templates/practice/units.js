// Taking a unit off a reply. Its spellings come with the part, from quizgen/parts/replies/units.py.

const LONGEST_UNIT = 60;
const BETWEEN_UNITS = /[\s.*·⋅]+/g;

/** The text without the unit at its end, if it has that very unit. */
export function withoutUnit(typed, [spellings, words] = [[], []]) {
  for (let start = Math.max(typed.length - LONGEST_UNIT, 0); start < typed.length; start += 1) {
    if ("0123456789.()".includes(typed[start])) continue;
    const ending = plainUnit(typed.slice(start)).replace(BETWEEN_UNITS, "");
    if (spellings.includes(ending) || words.includes(ending.toLowerCase())) {
      return typed.slice(0, start);
    }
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

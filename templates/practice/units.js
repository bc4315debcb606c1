// The ways of typing a unit. It mirrors quizgen/marking/units.py.

const LONGEST_UNIT = 60;
const MOST_FACTORS = 4;
const EQUAL_UNITS = [
  "s sec secs second seconds",
  "ms msec millisecond milliseconds",
  "min mins minute minutes",
  "h hr hrs hour hours",
  "yr yrs year years",
  "m metre metres meter meters",
  "cm centimetre centimetres centimeter centimeters",
  "km kilometre kilometres kilometer kilometers",
  "g gram grams",
  "kg kilogram kilograms",
  "mol mole moles",
  "K kelvin kelvins",
  "J joule joules",
  "N newton newtons",
  "V volt volts",
  "W watt watts",
  "A amp amps ampere amperes",
  "L l litre litres liter liters dm3",
  "mL ml cc millilitre millilitres milliliter milliliters cm3",
  "uL ul mm3",
].map((names) => names.split(" "));
const BETWEEN_UNITS = /[\s.*·⋅]+/g;
const UNIT_FACTOR = /(\/?)[\s.*·⋅]*([^\s.*·⋅/0-9-]+)(-?[0-9]+)?/g;

/** The text without the unit at its end, if it has that very unit. */
export function withoutUnit(typed, unit) {
  if (unit === "" || unit === "%") return typed;
  const { spellings, words } = spellingsOf(unit);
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

/** Each with no spaces or dots: those whose capitals count, and words, whose do not. */
function spellingsOf(unit) {
  const plain = plainUnit(unit);
  const whole = plain.replace(BETWEEN_UNITS, "");
  const [forms, words] = [[whole], []];
  const stem = /^([a-z ]{3,}?)s?$/.exec(plain)?.[1].replaceAll(" ", "");
  if (stem) (/^m[a-z]{2,3}$/.test(plain) ? forms : words).push(whole, stem, `${stem}s`);
  let sign = 1;
  const powers = [...plain.matchAll(UNIT_FACTOR)].map(([, slash, symbol, power = 1]) => {
    if (slash) sign = -1;
    return [symbol, sign * power];
  });
  const ways = powers.length <= MOST_FACTORS ? molarWays(powers.map(usualFactor)) : [];
  const written = [powers, ...ways.flatMap(everyNaming)].flatMap(writtenUnits);
  return { spellings: [...forms, ...written].filter(Boolean), words };
}

const namesOfUnit = (symbol) => EQUAL_UNITS.find((names) => names.includes(symbol));

function usualFactor([symbol, power]) {
  const volume = power % 3 === 0 && namesOfUnit(`${symbol}3`);
  return volume ? [volume[0], power / 3] : [namesOfUnit(symbol)?.[0] ?? symbol, power];
}

function everyNaming(powers) {
  if (!powers.length) return [[]];
  const [[symbol, power], ...rest] = powers;
  const endings = everyNaming(rest);
  return (namesOfUnit(symbol) ?? [symbol])
    .map((name) => (name.endsWith("3") ? [name.slice(0, -1), 3 * power] : [name, power]))
    .flatMap((factor) => endings.map((ending) => [factor, ...ending]));
}

/** The unit, and the same with M for mol/L or the reverse. */
function molarWays(powers) {
  const others = powers.flatMap(([symbol, power], index) => {
    const swapped = (...factors) => powers.flatMap((old, at) => (at === index ? factors : [old]));
    if (/^[mun]?M$/.test(symbol)) {
      return [swapped([`${symbol.slice(0, -1)}mol`, power], ["L", -power])];
    }
    const litre = powers.find(([other, its]) => other === "L" && its === -power);
    if (!litre || !/^[mun]?mol$/.test(symbol)) return [];
    return [swapped([`${symbol.slice(0, -3)}M`, power]).filter((factor) => factor !== litre)];
  });
  return [powers, ...others];
}

function writtenUnits(powers) {
  const product = (some, by = 1) =>
    some.map(([symbol, power]) => symbol + (by * power === 1 ? "" : by * power)).join("");
  const above = product(powers.filter(([, power]) => power > 0));
  const below = powers.filter(([, power]) => power < 0);
  const divided = below.length ? `${above}/${product(below, -1)}` : above;
  return [product(powers), above + product(below), divided];
}

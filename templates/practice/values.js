// An expression's values, and whether two agree. It mirrors quizgen/parts/algebra/compare.py.
// A tree is a variable's name, a number as { digits }, or an operation's name and its operands.
// A value is a BigInt that counts steps of 2^-BITS. One that is not real throws a RangeError.
import { exact } from "./numbers.js";

const BITS = 2048n;
const ONE = 1n << BITS;
const [LARGEST, NOISE, CLOSE] = [1024n, -1400n, -500n].map((power) => ONE << power);
const ROUNDED_FIGURES = 9;
const ROUNDING = { digits: "1.00000001" };
const MOST_SLACK = 1_000_000n;
// A small whole power is quicker as a product than by logarithms.
const MOST_FACTORS = 100n;

const sizeOf = (x) => (x < 0n ? -x : x);
const bitsIn = (x) => BigInt(x.toString(2).length);
const product = (a, b) => (a * b) >> BITS;
const quotient = (a, b) => (a << BITS) / b;
const asOdd = (action) => (x) => (x < 0n ? -action(-x) : action(x));

function fromDigits(digits) {
  return quotient(...exact(digits));
}

function needs(condition) {
  if (!condition) throw new RangeError("no real value");
}

/** A whole number where only rounding errors part it from one, as in sin(pi) or 3 * (1/3). */
function settled(x) {
  needs(sizeOf(x) < LARGEST);
  const whole = ((x + ONE / 2n) >> BITS) << BITS;
  return sizeOf(x - whole) < NOISE ? whole : x;
}

function squareRoot(x) {
  needs(x >= 0n);
  const square = x << BITS;
  let root = x && 1n << (bitsIn(square) / 2n + 1n);
  while (root * root > square) root = (root + square / root) >> 1n;
  return root;
}

/** The sum of a series whose nth term is `next(term before, n)`. */
function series(first, next) {
  let sum = 0n;
  for (let [term, n] = [first, 1n]; term; term = next(term, n), n += 1n) sum += term;
  return sum;
}

/** x + sign x^3/3 + x^5/5 ..., which is arctan for a sign of -1 and arctanh for 1. */
function oddSeries(x, sign) {
  const square = sign * product(x, x);
  return series(x, (term, n) => product(term * (2n * n - 1n), square) / (2n * n + 1n));
}

const LN_TWO = 2n * oddSeries(ONE / 3n, 1n);
const PI = 16n * oddSeries(ONE / 5n, -1n) - 4n * oddSeries(ONE / 239n, -1n);

function exponential(x) {
  const twos = x / LN_TWO;
  if (twos < -BITS) return 0n;
  needs(twos < BITS);
  const rest = x - twos * LN_TWO;
  return series(ONE, (term, n) => product(term, rest) / n) << twos;
}

function logarithm(x) {
  needs(x > 0n);
  const twos = bitsIn(x) - BITS;
  const rest = x >> twos;
  return twos * LN_TWO + 2n * oddSeries(quotient(rest - ONE, rest + ONE), 1n);
}

function sine(x) {
  const rest = x % (2n * PI);
  const square = -product(rest, rest);
  return settled(series(rest, (term, n) => product(term, square) / (2n * n * (2n * n + 1n))));
}

const cosine = (x) => sine(x + PI / 2n);
const hypotenuse = (x) => squareRoot(ONE + product(x, x));
const halfTangent = (x) => quotient(x, ONE + hypotenuse(x));
const arctangent = (x) => 4n * oddSeries(halfTangent(halfTangent(x)), -1n);
const arcsine = (x) => 2n * arctangent(quotient(x, ONE + squareRoot(ONE - product(x, x))));

function raisedTo(base, power) {
  if (power % ONE === 0n && power > 0n && power <= MOST_FACTORS * ONE) {
    return Array(Number(power / ONE)).fill(base).reduce(product);
  }
  if (!base) return power < 0n ? needs(false) : power ? 0n : ONE;
  needs(base > 0n || power % ONE === 0n);
  const size = exponential(product(power, logarithm(sizeOf(base))));
  return base < 0n && power % (2n * ONE) ? -size : size;
}

export const CIRCULAR = ["sin", "cos", "tan", "sinh", "cosh", "tanh"];
export const FUNCTIONS = {
  sin: sine,
  cos: cosine,
  tan: (x) => quotient(sine(x), cosine(x)),
  cot: (x) => quotient(cosine(x), sine(x)),
  sec: (x) => quotient(ONE, cosine(x)),
  csc: (x) => quotient(ONE, sine(x)),
  sinh: (x) => (exponential(x) - exponential(-x)) / 2n,
  cosh: (x) => (exponential(x) + exponential(-x)) / 2n,
  tanh: asOdd((x) => quotient(2n * ONE, ONE + exponential(-2n * x)) - ONE),
  sech: (x) => quotient(2n * exponential(-sizeOf(x)), ONE + exponential(-2n * sizeOf(x))),
  arcsin: arcsine,
  arccos: (x) => PI / 2n - arcsine(x),
  arctan: arctangent,
  arcsinh: asOdd((x) => logarithm(x + hypotenuse(x))),
  arccosh: (x) => logarithm(x + product(squareRoot(x - ONE), squareRoot(x + ONE))),
  arctanh: (x) => (logarithm(ONE + x) - logarithm(ONE - x)) / 2n,
  exp: exponential,
  ln: logarithm,
  log10: (x) => quotient(logarithm(x), logarithm(10n * ONE)),
  log2: (x) => quotient(logarithm(x), LN_TWO),
  sqrt: squareRoot,
  cbrt: asOdd((x) => raisedTo(x, ONE / 3n)),
  abs: sizeOf,
};
const OPERATIONS = {
  e: () => exponential(ONE),
  pi: () => PI,
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": product,
  "/": quotient,
  "^": raisedTo,
  ...FUNCTIONS,
};

/** Null where it has no real value. */
function valueAt(tree, variables, point) {
  const valueOf = (one) => {
    if (typeof one === "string") return fromDigits(point[variables.indexOf(one)]);
    if (one.digits) return fromDigits(one.digits);
    return settled(OPERATIONS[one[0]](...one.slice(1).map(valueOf)));
  };
  try {
    return valueOf(tree);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

/** A decimal of many figures, as a calculator gives for 1/3, stands for what rounds to it. */
function withADecimalNudged(tree) {
  if (Array.isArray(tree)) {
    return tree.flatMap((operand, at) =>
      withADecimalNudged(operand).map((one) => tree.map((old, i) => (i === at ? one : old))),
    );
  }
  const { digits = "" } = tree;
  const figures = digits.replace(".", "").replace(/^0+|0+$/g, "").length;
  return /\..*[1-9]/.test(digits) && figures >= ROUNDED_FIGURES ? [["*", tree, ROUNDING]] : [];
}

export function areEquivalent(known, given, { variables, points, up_to_constant: isShifted }) {
  const nudged = withADecimalNudged(given);
  let first = null;
  for (const point of points) {
    const [a, b, ...near] = [known, given, ...nudged].map((one) => valueAt(one, variables, point));
    if ((a === null) !== (b === null)) return false;
    if (a === null) continue;
    const slack = near.reduce((sum, one) => sum + sizeOf((one ?? b) - b), 0n);
    first ??= isShifted ? [b - a, slack, sizeOf(a)] : [0n, 0n, 0n];
    const [shift, firstSlack, firstSize] = first;
    const gap = sizeOf(b - a - shift);
    // The known values cap the slack, so that no reply can widen it.
    const isExcused = gap <= slack + firstSlack && gap * MOST_SLACK <= sizeOf(a) + firstSize;
    if (gap >= CLOSE && !isExcused) return false;
  }
  return first !== null;
}

// An expression's values, and whether two agree. It mirrors quizgen/algebra/values.py.
// A tree is a number, a variable's name, or an operation's name followed by its operands.

export const CIRCULAR = ["sin", "cos", "tan", "sinh", "cosh", "tanh"];
export const FUNCTIONS = {
  ...Object.fromEntries(
    [...CIRCULAR, "exp", "sqrt", "cbrt", "log10", "log2", "abs"].map((name) => [name, Math[name]]),
  ),
  ...Object.fromEntries(CIRCULAR.map((name) => [`arc${name}`, Math[`a${name}`]])),
  sec: (x) => 1 / Math.cos(x),
  csc: (x) => 1 / Math.sin(x),
  cot: (x) => 1 / Math.tan(x),
  sech: (x) => 1 / finite(Math.cosh(x)),
  ln: Math.log,
};
const OPERATIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => a ** b,
  ...FUNCTIONS,
};
const TOLERANCE = 1e-9;

const finite = (value) => (Number.isFinite(value) ? value : NaN);

/** NaN where it has no real value. */
function valueAt(tree, variables, point) {
  if (typeof tree === "string") return point[variables.indexOf(tree)];
  if (typeof tree === "number") return tree;
  const operands = tree.slice(1).map((operand) => valueAt(operand, variables, point));
  return operands.some(Number.isNaN) ? NaN : finite(OPERATIONS[tree[0]](...operands));
}

export function areEquivalent(known, given, { variables, points, up_to_constant: isShifted }) {
  const all = points.map((point) => [known, given].map((one) => valueAt(one, variables, point)));
  if (all.some(([a, b]) => Number.isNaN(a) !== Number.isNaN(b))) return false;
  const pairs = all.filter(([a]) => !Number.isNaN(a));
  if (!pairs.length) return false;
  // The tolerance comes from the known values alone, so that no reply can widen it.
  pairs.sort(([a], [b]) => Math.abs(a) - Math.abs(b));
  const usual = Math.abs(pairs[Math.floor((pairs.length - 1) / 2)][0]) || 1;
  const shift = isShifted ? pairs[0][1] - pairs[0][0] : 0;
  const isNear = ([a, b]) => Math.abs(b - a - shift) <= TOLERANCE * Math.max(Math.abs(a), usual);
  return pairs.every(isNear);
}

// The grammar of typed expressions. It mirrors quizgen/parts/algebra/grammar.py, which sets it out.
import { Unreadable } from "./numbers.js";
import { tokensOf } from "./tokens.js";

const DEEPEST = 30;
const UNPAIRED = "its brackets do not pair up";
const ZERO = { digits: "0" };

const isConstant = (tree) => Boolean(tree?.digits) || (Array.isArray(tree) && tree.length === 1);

export function readExpression(typed, { variables, up_to_constant: hasConstant }) {
  const reader = new ExpressionReader(tokensOf(typed, variables, hasConstant));
  const tree = reader.sum();
  if (reader.next.kind !== "end") throw new Unreadable(UNPAIRED);
  return tree;
}

class ExpressionReader {
  place = 0;
  depth = 0;
  closer = "";

  constructor(tokens) {
    this.tokens = tokens;
  }

  get next() {
    return this.tokens[this.place];
  }

  take() {
    this.place += 1;
    return this.tokens[this.place - 1];
  }

  isAt(...signs) {
    return this.next.kind === "sign" && signs.includes(this.next.text);
  }

  isAtFactor() {
    const isAtBracket = this.isAt("(") || (this.isAt("|") && this.closer !== "|");
    return isAtBracket || ["number", "name", "function"].includes(this.next.kind);
  }

  sum() {
    let tree = this.product();
    while (this.isAt("+", "-")) tree = [this.take().text, tree, this.product()];
    return tree;
  }

  product() {
    let [tree, sign] = [this.signed(), "*"];
    while (this.isAt("*", "/") || this.isAtFactor()) {
      if (this.next.kind === "number") {
        throw new Unreadable(`a sign such as * or ^ is missing before ${this.next.text}`);
      }
      if (this.isAt("*", "/")) sign = this.take().text;
      else if (sign === "/") {
        throw new Unreadable("it is unclear what the / divides by: write 1/(2x) or (1/2)x");
      }
      tree = [sign, tree, this.signed()];
    }
    return tree;
  }

  signed() {
    this.depth += 1;
    if (this.depth > DEEPEST) throw new Unreadable(`it is nested over ${DEEPEST} deep`);
    const tree = this.isAt("+", "-") ? [this.take().text, ZERO, this.signed()] : this.power();
    this.depth -= 1;
    return tree;
  }

  power() {
    const base = this.atom();
    if (!this.isAt("^")) return base;
    this.take();
    const exponent = this.signed();
    const last = this.tokens[this.place - 1];
    const runsOn = isConstant(base) && this.next.kind === "name" && !this.next.isSpaced;
    const isOneOver = /^0*1(\.0*)?$/.test(exponent.digits) && this.isAt("/");
    if (last.kind !== "sign" && (runsOn || isOneOver)) {
      throw new Unreadable("it is unclear where the power ends: write e^(2x) or x^(1/2)");
    }
    return ["^", base, exponent];
  }

  atom() {
    if (this.isAt("(", "|")) return this.bracketed();
    if (this.next.kind === "function") return this.call();
    if (["number", "name"].includes(this.next.kind)) return this.take().meaning;
    const place = this.next.text ? `before ${this.next.text}` : "at its end";
    throw new Unreadable(`something is missing ${place}`);
  }

  bracketed() {
    const outer = this.closer;
    this.closer = this.take().text === "(" ? ")" : "|";
    const tree = this.sum();
    if (!this.isAt(this.closer)) throw new Unreadable(UNPAIRED);
    this.closer = outer;
    return this.take().text === "|" ? ["abs", tree] : tree;
  }

  call() {
    const name = this.take().meaning;
    let power = null;
    if (this.isAt("^")) {
      this.take();
      power = this.isAt("(") || this.next.kind === "number" ? this.atom() : null;
      if (!isConstant(power)) {
        throw new Unreadable("that power is unclear: write arcsin(x) or 1/sin(x)");
      }
    }
    const tree = [name, this.isAt("(", "|") ? this.bracketed() : this.bareArgument(name)];
    return power === null ? tree : ["^", tree, power];
  }

  /** The 2x of sin 2x. Only a sum's sign or another function may follow it. */
  bareArgument(name) {
    const unclear = new Unreadable(`it is unclear what ${name} applies to: put that in brackets`);
    if (!["number", "name"].includes(this.next.kind)) throw unclear;
    let tree = this.signed();
    const isRoot = ["sqrt", "cbrt"].includes(name);
    while (this.next.kind === "name" && !(this.next.isSpaced || isRoot)) {
      if (this.next.text === "e") throw unclear;
      tree = ["*", tree, this.signed()];
    }
    const hasSign = this.isAt("*", "/");
    const goesOn = hasSign || this.isAtFactor();
    if (goesOn && this.tokens[this.place + Number(hasSign)].kind !== "function") throw unclear;
    return tree;
  }
}

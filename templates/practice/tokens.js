// Cutting a typed expression into numbers, names and signs.
// It mirrors quizgen/parts/algebra/tokens.py.
import { Unreadable } from "./numbers.js";
import { CIRCULAR, FUNCTIONS } from "./values.js";

const LONGEST_EXPRESSION = 300;
const SPELLINGS = new Map(
  (
    "αalpha βbeta γgamma δdelta εepsilon ζzeta ηeta θtheta κkappa λlambda μmu νnu ξxi πpi ρrho " +
    "σsigma τtau φphi χchi ψpsi ωomega ΔDelta ΦPhi ΩOmega √sqrt ∛cbrt ∣| −- –- —- ‐- " +
    "×* ·* ⋅* ∙* ∗* ⁄/ ∕/ ÷/ [( {( ]) }) _ \u200b \u2061 \u2062"
  )
    .split(" ")
    .map((entry) => [entry[0], entry.slice(1)]),
);
const LABEL = /^(?:[A-Za-z][A-Za-z0-9'’′/ ]*(?:\([A-Za-z, ]*\) ?)?)?=/;
const NUMERAL = /^(?:[0-9]+(?:[.,][0-9]+|\.)?|\.[0-9]+)/;
// Any value does for a constant of integration, if no simple expression equals it.
const SOME_CONSTANT = { digits: "0.7390851" };

/** In ASCII, where that has a way to say the same. */
export function spelt(text) {
  const raised = text.replace(/[¼-¾⅐-⅞]/g, "($&)").replace(/[⁰¹²³⁴-⁾ⁿⁱˣʸᵗᵃᵇᵏ]+/g, "^($&)");
  const plain = [...raised.normalize("NFKC")].map((mark) => SPELLINGS.get(mark) ?? mark).join("");
  return plain.replaceAll("**", "^").replace(/\s+/g, " ").trim();
}

export function tokensOf(typed, variables, hasConstant) {
  if ([...typed].length > LONGEST_EXPRESSION) {
    throw new Unreadable(`it is over ${LONGEST_EXPRESSION} characters long`);
  }
  if (/[0-9] ?[¼-¾⅐-⅞]/.test(typed)) {
    throw new Unreadable("a mixed number could be a product: write 3/2 for one and a half");
  }
  const words = wordsFor(variables, hasConstant);
  const tokens = [];
  for (let text = spelt(typed).replace(LABEL, ""); text.trim(); ) {
    const rest = text.trimStart();
    const token = firstToken(rest, words, variables);
    tokens.push({ ...token, isSpaced: rest !== text });
    text = rest.slice(token.text.length);
  }
  return [...tokens, { kind: "end", text: "" }];
}

/** Longest first, and among those of one length, variables first. */
function wordsFor(variables, hasConstant) {
  const named = variables.map((name) => [spelt(name), name]);
  named.push(["e", ["e"]], ["pi", ["pi"]]);
  if (hasConstant) named.push(["C", SOME_CONSTANT], ["K", SOME_CONSTANT]);
  const functions = [...Object.keys(FUNCTIONS), "log"].map((name) => [name, name]);
  functions.push(["cosec", "csc"]);
  for (const name of CIRCULAR) {
    functions.push([`a${name}`, `arc${name}`], [`ar${name}`, `arc${name}`]);
  }
  const words = [
    ...named.map(([text, meaning]) => ({ kind: "name", text, meaning })),
    ...functions.map(([text, meaning]) => ({ kind: "function", text, meaning })),
  ];
  return words.sort((one, other) => other.text.length - one.text.length);
}

function firstToken(text, words, variables) {
  if ("+-*/^()|".includes(text[0])) return { kind: "sign", text: text[0] };
  const [numeral] = NUMERAL.exec(text) ?? [];
  if (numeral) return numberToken(numeral, text.slice(numeral.length));
  const fits = (word) => text.slice(0, word.text.length).toLowerCase() === word.text.toLowerCase();
  const fitting = words.filter(fits);
  if (!fitting.length) {
    throw new Unreadable(
      `'${text.slice(0, 12)}' is not understood: use ${variables.join(", ")}, numbers, ` +
        "+ - * / ^, brackets and functions such as sin, ln and sqrt",
    );
  }
  const longest = fitting.filter((word) => word.text.length === fitting[0].text.length);
  const found = longest.find((word) => text.startsWith(word.text)) ?? longest[0];
  if (found.kind === "function") refuseDoubtful(found, text.slice(found.text.length), variables);
  return found;
}

function numberToken(text, after) {
  if (/^[1-9][0-9]{0,2},[0-9]{3}$/.test(text)) {
    throw new Unreadable("its comma could mark decimals or thousands: use a point, or none");
  }
  if (/^[eE][+-]?[0-9]/.test(after)) {
    throw new Unreadable("an e between digits is unclear: write 2*10^(-3), or 2*e - 3");
  }
  return { kind: "number", text, meaning: { digits: text.replace(",", ".") } };
}

function refuseDoubtful({ text: name, meaning }, after, variables) {
  if (name === "log" || (name.startsWith("log") && !/^ ?[(|]/.test(after))) {
    throw new Unreadable("log could have any base: write ln(x), log10(x) or log2(x)");
  }
  const rest = name.slice(1);
  if (variables.includes("a") && meaning === `arc${rest}`) {
    throw new Unreadable(`${name} could be a product: write a*${rest} or arc${rest}`);
  }
}

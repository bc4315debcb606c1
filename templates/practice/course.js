// What the page holds: its families and problems, and each problem's packed variants.

export const course = JSON.parse(document.getElementById("course").textContent);
export const TIERS = ["Very easy", "Easy", "Moderate", "Hard", "Very hard"];

const unpacked = new Map();

export const problemNamed = (id) => course.problems.find((problem) => problem.id === id);
export const familyNamed = (name) => course.families.find((family) => family.name === name);

/** The problems of a family and a tier. Either may be left out, to mean any. */
export function problemsIn({ family, tier }) {
  return course.problems.filter(
    (problem) => (!family || problem.family === family) && (!tier || problem.tier === tier),
  );
}

export function tiersOf(family) {
  return [...new Set(problemsIn({ family }).map((problem) => problem.tier))].sort();
}

/** A problem's variants, inflated when they are first wanted so that the page opens at once. */
export function variantsOf(id) {
  if (!unpacked.has(id)) {
    const packed = atob(document.getElementById(`pack:${id}`).textContent);
    const bytes = Uint8Array.from(packed, (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    unpacked.set(id, new Response(stream).json());
  }
  return unpacked.get(id);
}

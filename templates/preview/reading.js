// Moving about the gallery, and hiding its answers.
import { allowForPlainFont, byId, counted, exposeScrollers } from "../practice/dom.js";

const sections = () => [...byId("sections").children];
const isInSight = (one) => one.getBoundingClientRect().bottom > byId("bar").offsetHeight + 40;

export const inView = () => sections().find(isInSight) ?? sections().at(-1);

/** Makes a change to the page, and leaves what was being read where it was on the screen. */
export function keepingPlace(change) {
  const marks = [...document.querySelectorAll("section, article")].filter(isInSight);
  const tops = marks.map((one) => [one.id, one.getBoundingClientRect().top]);
  // Once its heading has gone by, a problem is held by its draw, so an error can come above it.
  if (marks[1]?.matches("article") && !isInSight(marks[0].firstElementChild)) tops.shift();
  const wasAtTop = window.scrollY === 0;
  change();
  exposeScrollers();
  const [id, top] = tops.find(([one]) => byId(one)) ?? [];
  if (id && !wasAtTop) {
    window.scrollBy(0, byId(id).getBoundingClientRect().top - top);
    if (!isInSight(byId(id))) byId(id).scrollIntoView(); // It has become too short to be seen.
  }
  markContents();
  countErrors();
}

function markContents() {
  const key = inView()?.id;
  for (const link of byId("contents").querySelectorAll("a")) {
    if (link.dataset.key !== key) link.removeAttribute("aria-current");
    else if (!link.hasAttribute("aria-current")) {
      link.setAttribute("aria-current", "true");
      link.scrollIntoView({ block: "nearest" });
    }
  }
}

function countErrors() {
  const faults = [...document.querySelectorAll(".fault p")].map((one) => one.textContent);
  byId("errors").hidden = !faults.length;
  byId("errors").textContent = counted(new Set(faults).size, "error");
}

function goTo(section) {
  section?.scrollIntoView();
  section?.focus({ preventScroll: true });
}

function goToNextError() {
  const [all, after] = [sections(), sections().indexOf(inView()) + 1];
  goTo([...all.slice(after), ...all].find((one) => one.querySelector(".fault")));
}

function showAnswers() {
  keepingPlace(() => document.body.classList.toggle("no-answers", !byId("answers").checked));
}

const showMenu = (isOpen) => byId("menu").setAttribute("aria-expanded", isOpen);

const SHORTCUTS = new Map([
  ["j", () => goTo(inView()?.nextElementSibling)],
  ["k", () => goTo(inView()?.previousElementSibling ?? inView())],
  ["a", () => byId("answers").click()],
  ["e", goToNextError],
  ["m", () => inView()?.querySelector(".more")?.click()],
  ["Escape", () => showMenu(false)],
]);

document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) SHORTCUTS.get(event.key)?.();
});
document.addEventListener("scroll", markContents, { passive: true });
window.addEventListener("resize", exposeScrollers);
// A browser that reloads the page puts the box back as it was.
window.addEventListener("pageshow", showAnswers);
byId("answers").onchange = showAnswers;
byId("errors").onclick = goToNextError;
byId("menu").onclick = () => showMenu(byId("menu").getAttribute("aria-expanded") === "false");
byId("contents").onclick = () => showMenu(false);
allowForPlainFont();

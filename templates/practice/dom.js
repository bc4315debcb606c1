// Small helpers over the layout's markup.
import { familyNamed } from "./course.js";

export const byId = (id) => document.getElementById(id);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A copy of one of the layout's templates: its `root`, and each element by its `data-slot`. */
export function stamp(name) {
  const root = byId(`${name}-template`).content.firstElementChild.cloneNode(true);
  const slots = [...root.querySelectorAll("[data-slot]")].map((one) => [one.dataset.slot, one]);
  return { root, ...Object.fromEntries(slots) };
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Fills an element with markup that Python wrote, and hides it if there is none. */
export function fill(target, markup) {
  target.innerHTML = markup || "";
  target.hidden = !markup;
}

export function showCard(name) {
  const family = familyNamed(name);
  byId("card-title").innerHTML = family.heading;
  byId("card-body").innerHTML = family.card;
  byId("card").showModal();
}

/** Calls `action` only if the student agrees. */
export function confirmThen(question, verb, action) {
  byId("confirm-question").textContent = question;
  byId("confirm-yes").textContent = verb;
  byId("confirm-yes").onclick = action;
  byId("confirm").showModal();
}

/** An empty root has no width if the device lacks a font that can draw it. */
export function allowForPlainFont() {
  const probe = byId("font-probe");
  const { width } = probe.firstElementChild.getBoundingClientRect();
  document.body.classList.toggle("plain-font", width < 1);
  probe.remove();
}

/** Lets the keyboard reach whatever is too wide for the screen, and so scrolls. */
export function exposeScrollers() {
  for (const box of document.querySelectorAll(".wide, pre")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}

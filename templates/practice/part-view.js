// One part on the screen: its field, its feedback, its hints and its answer.
import { giveUp, markByRubric, tryReply } from "./attempt.js";
import { element, fill, stamp } from "./dom.js";
import { allowSketching, flagBoxes, lockField, replyIn } from "./fields.js";
import { restoreReply, stepOnEnter } from "./fields.js";
import { Unreadable } from "./numbers.js";
import { hasSpellings, isByHand, readReply } from "./replies.js";

let partsMade = 0;

/** Shows the first `count` steps in the list, and gives the first that it added. */
export function openSteps(list, steps, count) {
  const fresh = steps.slice(list.children.length, count);
  list.append(...fresh.map((step) => element("li", { innerHTML: step, tabIndex: -1 })));
  list.hidden = !list.children.length;
  return list.children[count - fresh.length];
}

export function labelHintButton(button, opened, count, isDone) {
  button.hidden = opened >= count;
  button.textContent = isDone ? "Show the working" : `Hint ${opened + 1} of ${count}`;
}

function say(view, tone, heading, markup = "") {
  const detail = element("span", { innerHTML: markup });
  view.feedback.replaceChildren(element("strong", {}, heading), " ", detail);
  view.feedback.dataset.tone = tone;
}

function sayUnreadable(view, error, ending) {
  if (!(error instanceof Unreadable)) throw error;
  say(view, "note", "That can’t be read:");
  view.feedback.append(`${error.message}. ${ending}`);
}

function sayResult(view, part, { result, isDone, tries }) {
  const { credit, boxes, mistake, isEmpty, unreadable } = result;
  const share = `${Math.round(credit * 100)}% of the marks`;
  const tone = credit === 1 ? "right" : credit ? "partly" : "wrong";
  flagBoxes(view.field, boxes);
  if (unreadable) return sayUnreadable(view, new Unreadable(unreadable), "It earns no marks.");
  if (isEmpty) return say(view, "note", "Not answered.");
  if (isByHand(part.key)) return say(view, tone, `You gave yourself ${share}.`);
  if (credit === 1) return say(view, tone, "Right.");
  const got = boxes ? `${boxes.filter(Boolean).length} of ${boxes.length}` : share;
  const heading = credit ? `Partly right: ${got}.` : tries > 1 ? "Still not right." : "Not right.";
  const known = part.key.mistakes.find(({ name }) => name === mistake);
  const unlisted = hasSpellings(part.key) ? "That is not an accepted spelling. " : "";
  const advice = `Try again${part.steps.length ? ", or take a hint" : ""}.`;
  return say(view, tone, heading, known?.explanation ?? unlisted + (isDone ? "" : advice));
}

/** In a mock exam, says whether a reply can be read, and nothing about whether it is right. */
function sayIfUnreadable(view, part, state) {
  view.feedback.replaceChildren();
  try {
    const readings = isByHand(part.key) ? [] : readReply(part.key, state.reply);
    if (readings.length > 1 && part.key.accept) {
      say(view, "note", "That comma can be read in two ways.", "Write decimals with a point.");
    }
  } catch (error) {
    sayUnreadable(view, error, "");
  }
}

function refreshPart(view, part, state) {
  const byHand = isByHand(part.key);
  const isOpen = state.isShown || state.isDone;
  if (isOpen) lockField(view.field);
  const isEdited = state.checked && state.checked !== JSON.stringify(state.reply);
  if (state.result && !isEdited) sayResult(view, part, state);
  view.check.hidden = isOpen || byHand;
  view.show.hidden = isOpen;
  // A right reply need not be the printed one, so the key is shown then too.
  const hasForms = !part.key.options && !Array.isArray(part.key.answer);
  const isPlain = state.result?.credit === 1 && !hasForms;
  view.answer.hidden = !isOpen || isPlain;
  if (!view.answer.hidden && !view.model.innerHTML) fill(view.model, part.answer);
  view.rubric.hidden = !isOpen || !byHand;
  labelHintButton(view.hint, state.hints, part.steps.length, isOpen);
  return openSteps(view.steps, part.steps, state.hints);
}

function addRubric(view, part, state, marked) {
  view.show.textContent = "Show the model answer";
  view.show.className = "primary";
  view.caption.textContent = "Model answer";
  part.rubric.forEach((text, index) => {
    const box = element("input", { type: "checkbox", checked: state.ticks.includes(index) });
    const words = element("span", { innerHTML: text });
    view.criteria.append(element("label", { className: "option" }, box, words));
  });
  view.marked.onclick = () => {
    const boxes = [...view.criteria.querySelectorAll("input")];
    state.ticks = boxes.flatMap((box, index) => (box.checked ? [index] : []));
    marked();
  };
}

/** `changed` hears of every change to the attempt. With `isHeld`, nothing is marked or shown. */
export function partView(part, state, attempt, { isHeld, changed }) {
  const view = stamp("part");
  const id = `part-${(partsMade += 1)}`;
  const update = () => {
    const step = refreshPart(view, part, state);
    changed();
    return step;
  };
  view.root.dataset.kind = part.key.kind;
  fill(view.label, part.label);
  fill(view.prompt, part.prompt);
  fill(view.instruction, part.instruction);
  fill(view.field, part.field);
  view.asked.id = id;
  for (const control of [view.field, ...view.field.querySelectorAll("[data-sole]")]) {
    control.setAttribute("aria-labelledby", id);
  }
  if (state.reply) restoreReply(view.field, state.reply);
  if (view.field.querySelector("button")) allowSketching(view.field, state.strokes, changed);
  view.field.onkeydown = stepOnEnter;
  view.field.oninput = (event) => {
    state.reply = replyIn(view.field);
    event.target.removeAttribute("aria-invalid");
    view.feedback.replaceChildren();
    changed();
  };
  view.root.onsubmit = (event) => {
    event.preventDefault();
    if (isHeld) sayIfUnreadable(view, part, state);
    else if (!state.isDone) checkReply(view, part, state, attempt, update);
  };
  if (isHeld) {
    view.actions.remove();
    view.field.onchange = () => sayIfUnreadable(view, part, state);
    sayIfUnreadable(view, part, state);
    return view.root;
  }
  view.hint.onclick = () => {
    state.hints = state.isShown || state.isDone ? part.steps.length : state.hints + 1;
    update().focus();
  };
  view.show.onclick = () => {
    giveUp(part, state, attempt.hints);
    update();
    view.answer.focus();
  };
  if (isByHand(part.key)) {
    addRubric(view, part, state, () => {
      markByRubric(part, state);
      update();
      view.feedback.focus();
    });
  }
  refreshPart(view, part, state);
  return view.root;
}

function checkReply(view, part, state, attempt, update) {
  try {
    if (tryReply(part, state, attempt.hints).isEmpty) {
      return say(view, "note", "Give an answer first.");
    }
  } catch (error) {
    return sayUnreadable(view, error, "No try was counted.");
  }
  update();
  return state.isDone && view.feedback.focus();
}

// One question on the screen.
import { TIERS, familyNamed, problemNamed } from "./course.js";
import { fill, showCard, stamp } from "./dom.js";
import { labelHintButton, openSteps, partView } from "./part-view.js";

/** `note` stands beside the tier. `isHeld` and `changed` are as for a part. */
export function questionView(attempt, variant, { title = "", note, isHeld = false, changed }) {
  const view = stamp("question");
  const problem = problemNamed(attempt.id);
  const family = familyNamed(problem.family);
  const isFinished = () => attempt.parts.every((state) => state.isDone);
  const refresh = () => {
    view.opening.hidden = isHeld || !variant.steps.length;
    labelHintButton(view.hint, attempt.hints, variant.steps.length, isFinished());
    view.lesson.hidden = !isFinished() || !variant.lesson;
    if (!view.lesson.hidden && !view.moral.innerHTML) fill(view.moral, variant.lesson);
    return openSteps(view.steps, variant.steps, attempt.hints);
  };
  const update = () => {
    const step = refresh();
    changed();
    return step;
  };
  view.root.dataset.problem = problem.id;
  view.root.dataset.face = variant.face;
  view.title.innerHTML = family.heading;
  view.title.prepend(title);
  view.tier.textContent = TIERS[problem.tier - 1];
  view.tier.dataset.tier = problem.tier;
  view.note.textContent = note;
  view.card.hidden = !family.card;
  view.card.onclick = () => showCard(family.name);
  view.hint.onclick = () => {
    attempt.hints = isFinished() ? variant.steps.length : attempt.hints + 1;
    update().focus();
  };
  fill(view.text, variant.text);
  variant.parts.forEach((part, index) => {
    view.parts.append(partView(part, attempt.parts[index], attempt, { isHeld, changed: update }));
  });
  refresh();
  return view;
}

// Moving a reply between a part's controls and its state.

const SVG = "http://www.w3.org/2000/svg";

const controlsIn = (field) => [...field.querySelectorAll("input, select, textarea")];
const isTick = (control) => control.type === "radio" || control.type === "checkbox";

/** The reply as a student would write it on paper: numbers, and the options' letters. */
export function replyIn(field) {
  const given = controlsIn(field).filter((control) => !isTick(control) || control.checked);
  const values = given.map((control) => control.value);
  return field.querySelector("table, select") ? values : values.join(", ");
}

export function restoreReply(field, reply) {
  controlsIn(field).forEach((control, index) => {
    if (isTick(control)) control.checked = reply.split(", ").includes(control.value);
    else control.value = Array.isArray(reply) ? reply[index] : reply;
  });
}

export function lockField(field) {
  for (const control of controlsIn(field)) {
    control[isTick(control) || control.tagName === "SELECT" ? "disabled" : "readOnly"] = true;
  }
}

/** Flags each wrong box of a table or a matching. With no `boxes`, clears the flags. */
export function flagBoxes(field, boxes) {
  controlsIn(field).forEach((control, index) => {
    if (boxes) control.setAttribute("aria-invalid", !boxes[index]);
    else control.removeAttribute("aria-invalid");
  });
}

/** Enter in a table goes on to the next empty box, and checks only from the last. */
export function stepOnEnter(event) {
  if (event.key !== "Enter" || event.target.type !== "text") return;
  const controls = controlsIn(event.currentTarget);
  const next = controls.slice(controls.indexOf(event.target) + 1).find((box) => !box.value);
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** Lets a finger or a mouse draw on a plot. Each stroke is the `d` of a path. */
export function allowSketching(field, strokes, changed) {
  const plot = field.querySelector("svg");
  const path = plot.appendChild(document.createElementNS(SVG, "path"));
  const redraw = () => path.setAttribute("d", strokes.join(""));
  const place = ({ clientX, clientY }) => {
    const at = Object.assign(plot.createSVGPoint(), { x: clientX, y: clientY });
    const { x, y } = at.matrixTransform(plot.getScreenCTM().inverse());
    return `${x.toFixed(1)} ${y.toFixed(1)}`;
  };
  path.classList.add("sketch");
  plot.onpointerdown = (event) => {
    plot.setPointerCapture(event.pointerId);
    strokes.push(`M${place(event)}h0`);
    redraw();
  };
  plot.onpointermove = (event) => {
    if (!plot.hasPointerCapture(event.pointerId)) return;
    strokes.push(`${strokes.pop()}L${place(event)}`);
    redraw();
  };
  plot.onpointerup = changed;
  field.querySelector("button").onclick = () => {
    strokes.pop();
    redraw();
    changed();
  };
  redraw();
}

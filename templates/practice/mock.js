// The mock exam's screen: its start, its clock and its results.
import { variantIn } from "./attempt.js";
import { course } from "./course.js";
import { byId, confirmThen, counted, element } from "./dom.js";
import { questionView } from "./question-view.js";
import { dealSitting, earnedIn, isAnswered, markSitting, pointsIn } from "./sitting.js";
import { recordSitting, totalsOf } from "./sitting.js";
import { loadProgress, sharedWork } from "./storage.js";

const WARNING_SECONDS = 300;
const MOCKS_SHOWN = 5;

const mockWork = sharedWork("mock", ({ attempts }) => attempts, takeUpSitting);
let sitting = mockWork.stored();
let paper = [];
let ticking = null;

const inPoints = (points) => Number(points.toFixed(2));
export const isSitting = () => Boolean(sitting) && !sitting.isOver;

function takeUpSitting(latest, variants) {
  // A question about handing in may be left over from a sitting that has ended.
  if (isSitting()) byId("confirm").close();
  [sitting, paper] = [latest, variants];
  showMock();
}

function tick() {
  const seconds = Math.max(Math.ceil((sitting.deadline - Date.now()) / 1000), 0);
  const isLate = seconds <= WARNING_SECONDS;
  byId("clock").textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  if (isLate && !byId("clock").classList.contains("late")) {
    byId("clock-warning").textContent = `${counted(Math.ceil(seconds / 60), "minute")} left.`;
  }
  byId("clock").classList.toggle("late", isLate);
  if (!seconds) handIn();
}

function handIn() {
  if (!isSitting() || !mockWork.isCurrent()) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  markSitting(sitting, paper);
  recordSitting(sitting);
  sitting.place = 0;
  sitting.isTimedOut = Date.now() >= sitting.deadline;
  showMock();
  byId("score").focus();
}

function placeButton(attempt, index) {
  const answered = attempt.parts.filter(isAnswered).length;
  const [earned, points] = [earnedIn(attempt), pointsIn(attempt)].map(inPoints);
  const button = byId("places").children[index] ?? element("button");
  const share = sitting.isOver ? earned / points : answered / attempt.parts.length;
  const tones = sitting.isOver ? ["lost", "missed", "solved"] : ["new", "begun", "filled"];
  const words = sitting.isOver
    ? `${earned} of ${counted(points, "point")}`
    : `${answered} of ${counted(attempt.parts.length, "part")} answered`;
  button.textContent = index + 1;
  button.className = `cell ${tones[share === 1 ? 2 : Math.ceil(share)]}`;
  button.setAttribute("aria-label", `Question ${index + 1}, ${words}`);
  button.setAttribute("aria-current", index === sitting.place);
  button.onclick = () => turnTo(index);
  return button;
}

function showStanding() {
  byId("places").append(...sitting.attempts.map(placeButton).filter((one) => !one.parentNode));
  const { points, outOf } = totalsOf(sitting);
  const left = sitting.attempts.flatMap(({ parts }) => parts).filter((s) => !s.isDone).length;
  byId("score").textContent = sitting.isOver ? `${inPoints(points)} of ${inPoints(outOf)}` : "";
  byId("score-note").textContent = [
    sitting.isTimedOut ? "Time ran out." : "",
    left ? `Mark ${counted(left, "written or drawn part")} yourself to complete the score.` : "",
    "Go through the questions to see each answer and its working.",
  ].join(" ");
  mockWork.keep(sitting);
}

function showPlace() {
  const { place, attempts, isOver } = sitting;
  const attempt = attempts[place];
  const note = () =>
    (isOver ? `${inPoints(earnedIn(attempt))} of ` : "") +
    counted(inPoints(pointsIn(attempt)), "point");
  const changed = () => {
    if (isOver && mockWork.isCurrent()) recordSitting(sitting);
    view.note.textContent = note();
    showStanding();
  };
  const options = { title: `${place + 1}. `, note: note(), isHeld: !isOver, changed };
  const view = questionView(attempt, paper[place], options);
  byId("mock-question").replaceChildren(view.root);
  byId("previous").hidden = place === 0;
  byId("following").hidden = place === attempts.length - 1;
  showStanding();
  return view;
}

function turnTo(place) {
  sitting.place = place;
  showPlace().title.focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

function showPastMocks() {
  const own = loadProgress().mocks.filter(({ title }) => title === course.title);
  const items = own.slice(-MOCKS_SHOWN).reverse().map(({ at, points, outOf }) => {
    const when = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const score = element("strong", {}, `${inPoints(points)} of ${inPoints(outOf)}`);
    return element("li", {}, element("span", {}, when), score);
  });
  byId("past-mocks").replaceChildren(...items);
  byId("past").hidden = !items.length;
}

export function showMock() {
  clearInterval(ticking);
  byId("mock-start").hidden = Boolean(sitting);
  byId("mock-paper").hidden = !sitting;
  byId("mock-result").hidden = !sitting?.isOver;
  byId("mock-clock").hidden = !isSitting();
  byId("clock-warning").textContent = "";
  byId("places").replaceChildren();
  if (sitting) showPlace();
  else showPastMocks();
  if (isSitting()) {
    ticking = setInterval(tick, 1000);
    tick();
  }
}

function askToHandIn() {
  const empty = sitting.attempts.flatMap(({ parts }) => parts).filter((s) => !isAnswered(s)).length;
  const warning = empty ? `You have left ${counted(empty, "part")} empty. ` : "";
  confirmThen(`${warning}Hand in now?`, "Hand in", handIn);
}

export async function startMock() {
  byId("begin").onclick = async () => {
    byId("begin").disabled = true;
    const dealt = await dealSitting();
    const variants = await Promise.all(dealt.attempts.map(variantIn));
    byId("begin").disabled = false;
    if (sitting || !mockWork.keep(dealt)) return; // Another tab has begun one.
    takeUpSitting(dealt, variants);
    turnTo(0);
  };
  byId("again").onclick = () => {
    if (!mockWork.keep(null)) return;
    takeUpSitting(null, []);
    byId("begin").focus();
  };
  byId("hand-in").onclick = askToHandIn;
  byId("previous").onclick = () => turnTo(sitting.place - 1);
  byId("following").onclick = () => turnTo(sitting.place + 1);
  await mockWork.open();
}

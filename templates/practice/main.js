// Starting the page, and turning between its three screens.
import { allowForPlainFont, byId, exposeScrollers } from "./dom.js";
import { showProgress, startProgress } from "./map.js";
import { isSitting, startMock } from "./mock.js";
import { focusQuestion, practise, startPractice } from "./practise.js";

const tabs = [...document.querySelectorAll("[data-screen]")];

function showScreen(name) {
  for (const tab of tabs) {
    byId(tab.dataset.screen).hidden = tab.dataset.screen !== name;
    tab.setAttribute("aria-current", tab.dataset.screen === name ? "page" : "false");
  }
  if (name === "progress") showProgress(practiseCell);
}

async function practiseCell(family, tier) {
  await practise(family, tier);
  showScreen("practise");
  focusQuestion();
}

async function startPage() {
  const first = isSitting() ? "mock" : "practise";
  for (const tab of tabs) tab.onclick = () => showScreen(tab.dataset.screen);
  const observer = new ResizeObserver(() => setTimeout(exposeScrollers));
  for (const box of [document.body, byId("card")]) observer.observe(box);
  allowForPlainFont();
  startProgress(practiseCell);
  await Promise.all([startPractice(), startMock()]);
  showScreen(first);
  byId("unstarted").remove();
}

startPage();

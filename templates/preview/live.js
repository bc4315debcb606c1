// Keeping the page up to date with the process that watches the files.
import { byId, element } from "../practice/dom.js";
import { inView, keepingPlace } from "./reading.js";

const STATES = { busy: "Drawing…", idle: "Watching", lost: "Stopped" };
const RETRY_MILLISECONDS = 2000;

let lastInView = null;
let lastContents = null;

function setState(state) {
  if (byId("status").dataset.state === state) return;
  byId("status").dataset.state = state;
  byId("status").textContent = STATES[state];
}

function post(verb, key) {
  const address = `${verb}?key=${encodeURIComponent(key)}`;
  fetch(address, { method: "POST" }).catch(() => setState("lost"));
}

/** The problem on the screen is the first to be redrawn. */
function reportView() {
  const key = inView()?.id;
  if (key && key !== lastInView) post("view", key);
  lastInView = key;
}

function arrange({ order, sections, contents }) {
  const main = byId("sections");
  const old = new Map([...main.children].map((one) => [one.id, one]));
  const parsed = (html) => element("template", { innerHTML: html }).content.firstElementChild;
  const wanted = order.map((key) =>
    Object.hasOwn(sections, key) ? parsed(sections[key]) : old.get(key));
  for (const section of old.values()) if (!wanted.includes(section)) section.remove();
  wanted.forEach((section, place) => {
    if (main.children[place] !== section) main.insertBefore(section, main.children[place] ?? null);
  });
  if (contents !== lastContents) byId("contents").innerHTML = lastContents = contents;
}

function apply(changes) {
  const focused = document.activeElement;
  const [home, wasOnButton] = [focused.closest("section")?.id, focused.matches(".more")];
  keepingPlace(() => arrange(changes));
  if (home && !focused.isConnected) {
    const button = wasOnButton && byId(home)?.querySelector(".more");
    (button || byId(home))?.focus({ preventScroll: true });
  }
  byId("title").textContent = changes.title;
  setState(changes.isBusy ? "busy" : "idle");
  reportView();
}

async function follow(version) {
  for (;;) {
    let changes;
    try {
      changes = await (await fetch(`changes?since=${version}`)).json();
    } catch {
      setState("lost");
      await new Promise((done) => setTimeout(done, RETRY_MILLISECONDS));
      continue;
    }
    apply(changes);
    version = changes.version;
  }
}

byId("sections").onclick = ({ target }) => {
  if (target.matches(".more")) post("more", target.closest("section").id);
};
document.addEventListener("scroll", reportView, { passive: true });
// Asking from one version back is answered at once, which tells the page its state.
follow(document.body.dataset.version - 1);

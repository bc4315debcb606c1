// Keeping progress, and work in hand, in the browser.
import { variantIn } from "./attempt.js";
import { course } from "./course.js";
import { BadProgress, noProgress, parseProgress } from "./progress.js";

const PROGRESS_KEY = "quizgen.progress";

// Holds progress once the browser cannot, or once it has some that must not be overwritten.
let inMemory = null;

function stopKeeping(why, progress) {
  inMemory = progress;
  const notice = document.getElementById("storage-notice");
  notice.textContent = `${why} To keep today’s work, use “Save to a file” under Progress.`;
  notice.hidden = false;
  return progress;
}

/** Read afresh each time, so that two open pages do not undo each other's work. */
export function loadProgress() {
  if (inMemory) return inMemory;
  try {
    const text = localStorage.getItem(PROGRESS_KEY);
    return text === null ? noProgress() : parseProgress(text);
  } catch (error) {
    const why =
      error instanceof BadProgress
        ? `This browser’s stored progress is left untouched, because ${error.message}.`
        : "This browser does not let the page store progress.";
    return stopKeeping(why, noProgress());
  }
}

export function changeProgress(change) {
  const progress = loadProgress();
  change(progress);
  try {
    if (!inMemory) localStorage.setItem(PROGRESS_KEY, JSON.stringify(progress));
  } catch {
    stopKeeping("This browser has no room to store progress.", progress);
  }
}

export function eraseProgress() {
  inMemory = null;
  document.getElementById("storage-notice").hidden = true;
  try {
    localStorage.removeItem(PROGRESS_KEY);
  } catch {
    loadProgress(); // Says again that nothing can be stored.
  }
}

function storedText(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Work is stored beside the id of the page whose questions it answers. */
function workIn(text) {
  try {
    const [page, work] = JSON.parse(text);
    return page === course.id ? work : null;
  } catch {
    return null;
  }
}

/**
 * Work in hand, which outlasts a reload and is shared by every tab of this page. A tab may change
 * only what it has seen: if another has got ahead, `show` is given the newer work instead, with
 * the variants of its attempts.
 */
export function sharedWork(name, attemptsIn, show) {
  // The first release stored by title alone, so two pages with one title replaced each other's.
  const oldKey = `quizgen.${name}.${course.title}`;
  const key = `${oldKey}.${course.id}`;
  const latest = () => storedText(key) ?? (workIn(storedText(oldKey)) && storedText(oldKey));
  let seen;

  async function catchUp() {
    const text = latest();
    if (text === seen) return;
    const work = workIn(text);
    const variants = await Promise.all((work ? attemptsIn(work) : []).map(variantIn));
    if (text !== latest()) await catchUp();
    else if (text !== seen) {
      seen = text;
      await show(work, variants);
    }
  }

  function isCurrent() {
    if (latest() === seen) return true;
    catchUp();
    return false;
  }

  /** False if the work is out of date, and so was not kept. */
  function keep(work) {
    if (!isCurrent()) return false;
    const text = JSON.stringify([course.id, work]);
    try {
      if (text !== storedText(key)) localStorage.setItem(key, text);
      seen = text;
    } catch {
      // The notice about progress already says that nothing is stored.
    }
    return true;
  }

  function open() {
    // A tab that was asleep, or that the Back button restores, has missed its storage events.
    for (const event of ["storage", "focus", "pageshow"]) window.addEventListener(event, catchUp);
    return catchUp();
  }

  return { open, isCurrent, keep, stored: () => workIn(latest()) };
}

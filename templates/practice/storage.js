// Keeping progress, and work in hand, in the browser.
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

/** Work in hand outlasts a reload, but belongs to the questions of one page. */
export function keepWork(name, work) {
  try {
    localStorage.setItem(`quizgen.${name}.${course.title}`, JSON.stringify([course.id, work]));
  } catch {
    // The notice about progress already says that nothing is stored.
  }
}

export function keptWork(name) {
  try {
    const [page, work] = JSON.parse(localStorage.getItem(`quizgen.${name}.${course.title}`));
    return page === course.id ? work : null;
  } catch {
    return null;
  }
}

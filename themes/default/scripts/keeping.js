// The learner's own tools for progress: export, import, and resetting a lesson.

const PROGRESS_FORMAT = "puzzlepress-progress";

/** @returns {void} */
function exportProgress() {
  const exercises = savedExercises().flatMap(([lesson, exercise]) => {
    const work = loadProgress(lesson, exercise);
    return work ? [{ lesson, exercise, ...work }] : [];
  });
  const file = {
    format: PROGRESS_FORMAT,
    version: PROGRESS_VERSION,
    name: learnerName(),
    exercises,
  };
  saveFile("progress.json", `${JSON.stringify(file, null, 2)}\n`);
}

/**
 * Takes all of a file or none of it. Finished work is never replaced by unfinished work.
 * @param {string} text
 * @returns {string} What to tell the learner.
 */
function importProgress(text) {
  const file = parseJson(text);
  if (file?.format === PROGRESS_FORMAT && file.version > PROGRESS_VERSION)
    return say("progress.newer");
  /** @type {(entry: any) => boolean} */
  const isEntry = (entry) =>
    [entry?.lesson, entry?.exercise].every((name) => typeof name === "string" && name !== "") &&
    isSaved(entry);
  const isKnown = file?.format === PROGRESS_FORMAT && file.version === PROGRESS_VERSION;
  if (!isKnown || !Array.isArray(file.exercises) || !file.exercises.every(isEntry)) {
    return say("progress.not-progress");
  }
  for (const { lesson, exercise, done, position, record } of file.exercises) {
    const own = loadProgress(lesson, exercise);
    if (done || !own?.done) {
      writeRecord(storageKey(lesson, exercise), saved(done, position, record ?? own?.record));
    }
  }
  if (typeof file.name === "string" && !learnerName()) {
    const MAX_NAME_LENGTH = 80;
    writeRecord(NAME_KEY, { name: file.name.slice(0, MAX_NAME_LENGTH) });
  }
  return say("progress.imported", { count: file.exercises.length });
}

/**
 * @param {HTMLElement} panel
 * @param {() => void} refresh Shows the saved progress afresh.
 * @returns {void}
 */
function connectKeeping(panel, refresh) {
  panel.addEventListener("click", (event) => {
    const tool = closest(event, "[data-keep]")?.dataset.keep;
    if (tool === "export") {
      exportProgress();
    } else if (tool === "import") {
      openFile((text) => {
        notify(importProgress(text), panel);
        refresh();
      });
    } else if (tool === "reset" && confirm(say("progress.reset-confirm"))) {
      const own = savedExercises().filter(([lesson]) => lesson === LESSON);
      own.forEach(([lesson, exercise]) => writeRecord(storageKey(lesson, exercise), null));
      notify(say("progress.was-reset"), panel);
      refresh();
    }
  });
}

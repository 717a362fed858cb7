// The learner's own tools for progress: export, import, and resetting a lesson.

const PROGRESS_FORMAT = "puzzlepress-progress";

/** @returns {void} */
function exportProgress() {
  const exercises = savedExercises().flatMap(([lesson, exercise]) => {
    const work = loadWork(lesson, exercise);
    return work ? [{ lesson, exercise, ...work }] : [];
  });
  const file = {
    format: PROGRESS_FORMAT,
    version: PROGRESS_VERSION,
    name: learnerName(),
    exercises,
  };
  const stem = file.name ? `progress-${file.name.replace(/[\\/:*?"<>|]/g, "-")}` : "progress";
  saveFile(`${stem}.json`, `${JSON.stringify(file, null, 2)}\n`);
}

/**
 * Takes all of a file or none of it.
 * @param {string} text
 * @returns {string} What to tell the learner.
 */
function importProgress(text) {
  const file = parseJson(text);
  if (file?.format === PROGRESS_FORMAT && file.version > PROGRESS_VERSION)
    return say("progress.newer");
  if (!isProgressFile(file)) return say("progress.not-progress");
  return loadProgressFile(file);
}

/**
 * @param {HTMLElement} panel
 * @param {() => void} refresh Shows the saved progress afresh.
 * @returns {void}
 */
function connectKeeping(panel, refresh) {
  connectLearners(refresh);
  panel.addEventListener("click", (event) => {
    const tool = closest(event, "[data-keep]")?.dataset.keep;
    if (tool === "hand-in") {
      openHandIn();
    } else if (tool === "export") {
      exportProgress();
    } else if (tool === "import") {
      openFile((text) => {
        latestLoad = null;
        const message = importProgress(text);
        showLearner(message, panel, latestLoad);
      });
    } else if (tool === "reset") {
      const edits = savedExercises()
        .filter(([lesson]) => lesson === LESSON)
        .map(([lesson, exercise]) => recordEdit(storageKey(lesson, exercise), null));
      const change = { reset: storageKey(LESSON, ""), edits };
      if (edits.length && !clearWork(change, say("progress.reset-confirm"))) return;
      // A second tap clears nothing, and still offers to undo the first.
      const latest = storedChanges().find(({ reset }) => reset === change.reset);
      showLearner(say("progress.was-reset"), panel, latest);
    }
  });
}

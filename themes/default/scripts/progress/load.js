// Loads a progress file into the learner that it belongs to.

const MAX_LEARNER_NAME = 80;
/** @type {Change | null} */
let latestLoad = null;

/**
 * @param {any} file
 * @returns {boolean} Whether it is whole, and of this release's version.
 */
function isProgressFile(file) {
  /** @type {(entry: any) => boolean} */
  const isEntry = (entry) =>
    [entry?.lesson, entry?.exercise].every((name) => typeof name === "string" && name !== "") &&
    isSaved(entry);
  const isKnown = file?.format === PROGRESS_FORMAT && file.version === PROGRESS_VERSION;
  return isKnown && Array.isArray(file.exercises) && file.exercises.every(isEntry);
}

/**
 * @param {string} name On the file.
 * @returns {string | undefined} Nothing, if the file is a new learner's.
 */
function ownerOfFile(name) {
  if (!name) return presentLearner;
  // Work with no name may be another child's.
  const isUnclaimed = !learnerName().trim() && (!savedExercises().length || !canShareDevice());
  return learnerCalled(name) ?? (isUnclaimed ? presentLearner : undefined);
}

/**
 * @param {{name?: unknown, exercises: any[]}} file
 * @returns {string} What to tell the learner.
 */
function loadProgressFile(file) {
  const name = typeof file.name === "string" ? file.name.slice(0, MAX_LEARNER_NAME).trim() : "";
  const id = ownerOfFile(name) ?? newLearnerId();
  const messages = [say("progress.imported", { count: file.exercises.length })];
  const edits = [];
  const isSwitch = id !== presentLearner;
  if (isSwitch) {
    if (!canShareDevice()) return say("progress.not-yours", { name });
    const isKnown = learnerIds().includes(id);
    messages.push(say(isKnown ? "progress.switched" : "progress.added", { name }));
    setLearner(id);
  } else if (!name && learnerName()) {
    messages.push(say("progress.no-name", { name: learnerName() }));
  }
  if (name && !learnerName().trim()) edits.push(recordEdit(NAME_KEY, { name }));
  let isAnyKept = false;
  for (const entry of file.exercises) {
    const work = mergeWork(loadWork(entry.lesson, entry.exercise), toWork(entry));
    isAnyKept ||= work.position !== entry.position;
    edits.push(recordEdit(storageKey(entry.lesson, entry.exercise), work));
  }
  if (isAnyKept) messages.push(say("progress.kept"));
  // Last, so that other tabs find the name when they follow.
  if (isSwitch) edits.push(recordEdit(PLAYING_KEY, { id }));
  edits.forEach(({ key, after }) => writeRecord(key, after));
  latestLoad = { edits };
  askToPersist();
  return messages.join(" ");
}

// Changes to many records at once, and the way back from them.

/**
 * @typedef {object} Change
 * @property {{key: string, before: any, after: any}[]} edits
 * @property {string} [id] Of one that is stored, to outlast a reload.
 * @property {string} [reset] The key of the learner's lesson.
 * @property {string} [removed] The learner's name.
 */

const UNDO_KEY = storageKey("", "undo", "");
const MAX_STORED_CHANGES = 10;

/**
 * @param {string} key
 * @param {object | null} after
 * @returns {Change["edits"][0]}
 */
function recordEdit(key, after) {
  return { key, before: readRecord(key) ?? null, after };
}

/** @returns {Change[]} Newest first. */
function storedChanges() {
  const changes = readRecord(UNDO_KEY)?.changes;
  return Array.isArray(changes) ? changes.filter((change) => Array.isArray(change?.edits)) : [];
}

/**
 * Clears work, once a copy is stored or the learner agrees to go without.
 * @param {Change} change
 * @param {string} question
 * @returns {boolean}
 */
function clearWork(change, question) {
  const earlier = storedChanges();
  change.id = newLearnerId();
  writeRecord(UNDO_KEY, { changes: [change, ...earlier].slice(0, MAX_STORED_CHANGES) });
  if (unsaved.has(UNDO_KEY) && !confirm(question)) {
    writeRecord(UNDO_KEY, { changes: earlier });
    return false;
  }
  change.edits.forEach(({ key, after }) => writeRecord(key, after));
  return true;
}

/**
 * @param {Change} change
 * @returns {void}
 */
function undoChange({ id, edits }) {
  if (id) writeRecord(UNDO_KEY, { changes: storedChanges().filter((each) => each.id !== id) });
  for (const { key, before, after } of edits) {
    const now = readRecord(key);
    const isSame = ["position", "changed", "name", "id"].every((at) => now?.[at] === after?.[at]);
    // What was played since is work too.
    if (isSame) writeRecord(key, before);
    else if (isSaved(before) && isSaved(now)) writeRecord(key, mergeWork(before, now));
  }
}

/**
 * @param {string} label
 * @param {Change} change
 * @param {Element | null} place Of the message.
 * @returns {HTMLElement}
 */
function undoChangeButton(label, change, place) {
  return keepingButton(label, () => {
    undoChange(change);
    showLearner(say("progress.undone"), place);
  });
}

// Saved progress. Each exercise has a key of its own, so two tabs never write over each other's
// work. docs/progress.md describes the format.

const PROGRESS_VERSION = 1;
const SITE = document.documentElement.dataset.site ?? ROOT.pathname;
const LESSON = document.querySelector("main")?.dataset.lesson ?? "";
/** Starts the JSON list [site, lesson, exercise] that names each of this site's records. */
const KEY_PREFIX = `puzzlepress:[${JSON.stringify(SITE)},`;

/**
 * @typedef {object} Saved
 * @property {boolean} done
 * @property {string} position
 * @property {string} [record] A personal best.
 */

/**
 * What the browser would not store, so that this visit still works. `null` is a removal.
 * @type {Map<string, string | null>}
 */
const unsaved = new Map();
/** @type {Set<string>} */
const warnings = new Set();

/**
 * @param {string} key Of the message, which is shown only once.
 * @param {Element | null} [place]
 * @returns {void}
 */
function warnOnce(key, place) {
  if (!warnings.has(key)) notify(say(key), place);
  warnings.add(key);
}

/**
 * @param {string} lesson
 * @param {string} exercise
 * @param {string} [learner] The first learner's id is empty, and is left out.
 * @returns {string}
 */
function storageKey(lesson, exercise, learner = presentLearner) {
  const names = learner ? [SITE, lesson, exercise, learner] : [SITE, lesson, exercise];
  return `puzzlepress:${JSON.stringify(names)}`;
}

/**
 * @param {string} text
 * @returns {any} `undefined` if it is not JSON.
 */
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @returns {any} `null` if there is no record, and `undefined` if it is damaged.
 */
function readRecord(key) {
  try {
    const text = unsaved.has(key) ? unsaved.get(key) : deviceStore().getItem(key);
    return typeof text === "string" ? (parseJson(text) ?? undefined) : null;
  } catch {
    warnOnce("progress.blocked");
    return null;
  }
}

/**
 * @param {string} key
 * @param {object | null} record `null` removes it.
 * @returns {void}
 */
function writeRecord(key, record) {
  const text = record && JSON.stringify({ v: PROGRESS_VERSION, ...record });
  unsaved.set(key, text);
  try {
    // A newer release's record stays as it is, unless the learner resets it.
    if (text !== null && parseJson(deviceStore().getItem(key) ?? "")?.v > PROGRESS_VERSION) return;
    if (text === null) deviceStore().removeItem(key);
    else deviceStore().setItem(key, text);
    unsaved.delete(key);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    warnOnce(
      isFull ? "progress.full" : "progress.blocked",
      document.activeElement?.closest(".play"),
    );
  }
}

/**
 * @param {any} record
 * @returns {record is Saved}
 */
function isSaved(record) {
  return typeof record?.done === "boolean" && typeof record.position === "string";
}

/**
 * @param {boolean} done
 * @param {string} position
 * @param {unknown} record
 * @returns {Saved}
 */
function saved(done, position, record) {
  return typeof record === "string" && record ? { done, position, record } : { done, position };
}

/**
 * @param {string} lesson
 * @param {string} exercise
 * @returns {Saved | null}
 */
function loadProgress(lesson, exercise) {
  const record = readRecord(storageKey(lesson, exercise));
  if (record?.v === PROGRESS_VERSION && isSaved(record)) {
    return saved(record.done, record.position, record.record);
  }
  if (record !== null)
    warnOnce(record?.v > PROGRESS_VERSION ? "progress.newer" : "progress.damaged");
  return null;
}

/**
 * The lesson and exercise of each of the present learner's records.
 * @returns {[string, string][]}
 */
function savedExercises() {
  return learnersRecords()
    .filter(([lesson, , id]) => lesson !== "" && id === presentLearner)
    .map(([lesson, exercise]) => [lesson, exercise]);
}

/** The present learner's name belongs to no lesson. */
// eslint-disable-next-line prefer-const -- `setLearner` changes it.
let NAME_KEY = storageKey("", "name", "");

/** @returns {string} */
function learnerName() {
  const name = readRecord(NAME_KEY)?.name;
  return typeof name === "string" ? name : "";
}

// The learners who share this device. The first one's id is "".

const PLAYING_KEY = storageKey("", "playing", "");
let presentLearner = "";

/**
 * A theme's own `storageKey` may know of only one learner, and a learning platform does.
 * @returns {boolean}
 */
function canShareDevice() {
  return !platformStore() && storageKey("", "", "other") !== storageKey("", "", "");
}

/**
 * @param {unknown} id
 * @returns {void}
 */
function setLearner(id) {
  if (!canShareDevice()) return;
  presentLearner = typeof id === "string" ? id : "";
  NAME_KEY = storageKey("", "name");
}

/**
 * The lesson, exercise and learner of each record that belongs to someone.
 * @returns {string[][]}
 */
function learnersRecords() {
  const keys = new Set(unsaved.keys());
  try {
    Object.keys(deviceStore()).forEach((key) => keys.add(key));
  } catch {
    warnOnce("progress.blocked");
  }
  return [...keys]
    .filter((key) => key.startsWith(KEY_PREFIX) && unsaved.get(key) !== null)
    .sort()
    .map((key) => parseJson(`[${key.slice(KEY_PREFIX.length)}`) ?? [])
    .filter(([lesson, exercise]) => (lesson ? exercise : exercise === "name"))
    .map(([lesson, exercise, id = ""]) => [lesson, exercise, id]);
}

/** @returns {string[]} Oldest first. */
function learnerIds() {
  return [...new Set([presentLearner, ...learnersRecords().map(([, , id]) => id)])].sort();
}

/** @returns {string} */
function newLearnerId() {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
}

/**
 * @param {string} id
 * @returns {string}
 */
function nameOfLearner(id) {
  const name = readRecord(storageKey("", "name", id))?.name;
  return typeof name === "string" ? name.trim() : "";
}

/**
 * @param {string} id
 * @returns {string}
 */
function learnerLabel(id) {
  return nameOfLearner(id) || say("learners.nameless", { number: learnerIds().indexOf(id) + 1 });
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
function learnerCalled(name) {
  return [presentLearner, ...learnerIds()].find(
    (id) => nameOfLearner(id).localeCompare(name, "en", { sensitivity: "accent" }) === 0,
  );
}

// A theme's script may ask for progress before `start`.
try {
  setLearner(parseJson(deviceStore().getItem(PLAYING_KEY) ?? "")?.id);
} catch {
  // The first record that is read says that storage is blocked.
}

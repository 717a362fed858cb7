// An exercise's work, with its times and its tally.

/**
 * @typedef {"changed" | "finished" | "certified" | "attempts" | "hints"} WorkNumber
 * @typedef {Saved & Partial<Record<WorkNumber, number>> & {solved?: string}} Work
 */

/** @type {WorkNumber[]} */
const WORK_NUMBERS = ["changed", "finished", "certified", "attempts", "hints"];
/** @type {Map<string, string>} */
const openingPositions = new Map();
let hasAskedToPersist = false;

/**
 * @param {any} record
 * @returns {Work} Only what is well formed.
 */
function toWork(record) {
  /** @type {Work} */
  const work = saved(record.done, record.position, record.record);
  for (const name of WORK_NUMBERS) {
    if (/^\d{1,15}$/.test(record[name])) work[name] = Number(record[name]);
  }
  if (typeof record.solved === "string" && record.solved) work.solved = record.solved;
  return work;
}

/**
 * @param {string} lesson
 * @param {string} exercise
 * @returns {Work | null}
 */
function loadWork(lesson, exercise) {
  const progress = loadProgress(lesson, exercise);
  return progress && toWork({ ...readRecord(storageKey(lesson, exercise)), ...progress });
}

/**
 * Saves what the learner's own action changed, if anything.
 * @param {string} key
 * @param {Reply} reply
 * @returns {void}
 */
function recordMove(key, reply) {
  const work = loadWork(LESSON, key) ?? toWork(saved(false, "", ""));
  // An untouched board is saved as none, so that a file may fill it.
  const position = reply.position === openingPositions.get(key) ? "" : reply.position;
  const record = reply.record || work.record;
  const isChanged = position !== work.position || record !== work.record;
  const isFinish = reply.done && !work.done;
  const effort = work.done ? null : reply.effort;
  if (!isChanged && !isFinish && !effort) return;
  if (!work.done) {
    work.attempts = (work.attempts ?? 0) + Number(effort === "attempt");
    work.hints = (work.hints ?? 0) + Number(effort === "hint");
  }
  if (isChanged) work.changed = Date.now();
  if (isFinish) work.finished = Date.now();
  // A teacher's report believes only positions, so the one that finished it is kept.
  if (reply.done) delete work.solved;
  else if (work.done && work.position) work.solved ??= work.position;
  work.done ||= isFinish;
  writeRecord(storageKey(LESSON, key), { ...work, position, record });
  askToPersist();
  if (isFinish) showProgress(true);
}

/** @returns {void} */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/**
 * When this lesson's last needed exercise was finished.
 * @returns {number}
 */
function certificateTime() {
  const keys = all(".mission .play[data-exercise]").map((play) => play.dataset.key ?? "");
  const works = keys.map((key) => loadWork(LESSON, key));
  const last = Math.max(0, ...works.map((work) => work?.finished ?? work?.certified ?? 0));
  if (last) return last;
  // Old work has no times. It gets no `finished`, which would mislead a teacher.
  const certified = Date.now();
  works.forEach((work, index) => {
    if (work) writeRecord(storageKey(LESSON, keys[index]), { ...work, certified });
  });
  return certified;
}

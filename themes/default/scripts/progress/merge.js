// Joins two copies of an exercise's work.

/**
 * @param {Work} own
 * @param {Work} other
 * @returns {boolean}
 */
function keepsOwnBoard(own, other) {
  if (!own.position || !other.position) return !other.position;
  // Work with no time is older than any with one.
  const lead = (own.changed ?? 0) - (other.changed ?? 0);
  if (own.done !== other.done) return own.done || lead > 0;
  return lead >= 0 || own.position.split(".").length > other.position.split(".").length;
}

/**
 * A collection is minus its size, and then each solution's numbers after their count.
 * @param {string} record
 * @returns {string[]} Each solution with its count, up to any damage.
 */
function collectedIn(record) {
  const numbers = record.split(".").slice(1);
  const solutions = [];
  while (/^\d+$/.test(numbers[0]) && Number(numbers[0]) < numbers.length) {
    const solution = numbers.splice(0, Number(numbers[0]) + 1).join(".");
    if (/^\d+(\.-?\d{1,18})*$/.test(solution)) solutions.push(solution);
  }
  return solutions;
}

/**
 * @param {string | undefined} own
 * @param {string | undefined} other
 * @returns {string | undefined}
 */
function mergeRecords(own, other) {
  if (!own || !other) return own || other;
  if (own.startsWith("-") && other.startsWith("-")) {
    // The checker drops the repeats that are spelt differently.
    const solutions = new Set([...collectedIn(own), ...collectedIn(other)]);
    return [`-${solutions.size}`, ...solutions].join(".");
  }
  // A personal best starts with its score, and less is better.
  return parseInt(other) < parseInt(own) ? other : own;
}

/**
 * @param {Work | null} own
 * @param {Work} other
 * @returns {Work}
 */
function mergeWork(own, other) {
  if (!own) return other;
  const { position, changed } = keepsOwnBoard(own, other) ? own : other;
  const record = mergeRecords(own.record, other.record);
  const work = { ...(own.done ? own : other), position, changed, record };
  const finisher = own.done ? own : other;
  if (work.done && position !== finisher.position) work.solved ??= finisher.position || undefined;
  if (!work.done) {
    work.attempts = Math.max(own.attempts ?? 0, other.attempts ?? 0);
    work.hints = Math.max(own.hints ?? 0, other.hints ?? 0);
  }
  return work;
}

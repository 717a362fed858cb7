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
 * @param {Work | null} own
 * @param {Work} other
 * @returns {Work}
 */
function mergeWork(own, other) {
  if (!own) return other;
  const { position, changed } = keepsOwnBoard(own, other) ? own : other;
  // A personal best starts with its score, and less is better.
  const isBetter = parseInt(other.record ?? "") < parseInt(own.record ?? "");
  const record = isBetter || !own.record ? other.record : own.record;
  const work = { ...(own.done ? own : other), position, changed, record };
  if (!work.done) {
    work.attempts = Math.max(own.attempts ?? 0, other.attempts ?? 0);
    work.hints = Math.max(own.hints ?? 0, other.hints ?? 0);
  }
  return work;
}

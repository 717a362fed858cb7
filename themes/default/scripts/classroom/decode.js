// Reads the codes that progress/code.js writes.

/**
 * @typedef {Work & {names: string}} CodedWork Its `names` are those of `namesOfExercise`, joined.
 * @typedef {{name: string, works: CodedWork[]}} Handed
 */

class CodeReader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.rest = bytes;
  }

  /**
   * @param {number} count
   * @returns {Uint8Array}
   */
  bytes(count) {
    if (count > this.rest.length) throw new RangeError("cut short");
    const taken = this.rest.subarray(0, count);
    this.rest = this.rest.subarray(count);
    return taken;
  }

  /** @returns {bigint} */
  number() {
    const [byte] = this.bytes(1);
    return byte < 128 ? BigInt(byte) : BigInt(byte - 128) + 128n * this.number();
  }

  /** @returns {string} */
  list() {
    const numbers = [];
    for (let left = this.number(); left > 0n; left--) {
      const folded = this.number();
      numbers.push(folded % 2n ? -(folded + 1n) / 2n : folded / 2n);
    }
    return numbers.join(".");
  }

  /** @returns {CodedWork} */
  work() {
    const names = this.bytes(5).join();
    const flags = Number(this.number());
    /** @type {CodedWork} */
    const work = { names, done: Boolean(flags & CODE_DONE), position: "" };
    if (flags & CODE_TALLY) {
      work.attempts = Number(this.number());
      work.hints = Number(this.number());
    }
    for (const [field, flag] of CODE_LISTS) {
      if (flags & flag) work[field] = this.list();
    }
    return work;
  }
}

/**
 * @param {string} letters
 * @returns {Handed | null} `null` if it is damaged.
 */
function readCode(letters) {
  try {
    const binary = atob(letters.replace(/-/g, "+").replace(/_/g, "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const body = bytes.subarray(0, -2);
    const [low, high] = bytes.subarray(-2);
    if (low + 256 * high !== (hashOfBytes(body) & 0xffff)) return null;
    const reader = new CodeReader(body);
    const name = new TextDecoder().decode(reader.bytes(Number(reader.number())));
    const works = [];
    while (reader.rest.length > 0) works.push(reader.work());
    return { name, works };
  } catch {
    return null;
  }
}

/**
 * A message may have broken a code into lines, and quoted those.
 * @param {string} text
 * @returns {(Handed | null)[]}
 */
function findCodes(text) {
  return [...text.matchAll(/PP1-(\d+)-/g)].map(({ 0: opening, 1: length, index }) => {
    const rest = text.slice(index + opening.length, index + opening.length + 4 * Number(length));
    return readCode(rest.replace(/[\s>]/g, "").slice(0, Number(length)));
  });
}

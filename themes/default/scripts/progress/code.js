// Work as a short code, for a message or a learning platform. docs/progress.md has its format.

/** @typedef {Work & {lesson: string, exercise: string}} NamedWork */

const CODE_DONE = 1;
const CODE_TALLY = 2;
/** @type {["position" | "record" | "solved", number][]} */
const CODE_LISTS = [
  ["position", 4],
  ["record", 8],
  ["solved", 16],
];

/**
 * Fowler, Noll and Vo's.
 * @param {Iterable<number>} bytes
 * @returns {number}
 */
function hashOfBytes(bytes) {
  return [...bytes].reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
}

/**
 * @param {string} lesson
 * @param {string} key
 * @returns {number[]} Three bytes that name the exercise, and two that name its version.
 */
function namesOfExercise(lesson, key) {
  const utf8 = new TextEncoder();
  const id = hashOfBytes(utf8.encode(`${lesson}\n${key.replace(/:[^:]*$/, "")}`));
  const version = hashOfBytes(utf8.encode(key));
  return [id, id >> 8, id >> 16, version, version >> 8].map((byte) => byte & 255);
}

/**
 * @param {bigint} number
 * @returns {number[]} Seven bits to a byte, from the lowest.
 */
function bytesOfNumber(number) {
  if (number < 128n) return [Number(number)];
  return [Number(number % 128n) + 128, ...bytesOfNumber(number / 128n)];
}

/**
 * @param {NamedWork} work
 * @returns {number[]}
 */
function bytesOfWork(work) {
  const { done, attempts = 0, hints = 0 } = work;
  let flags = done ? CODE_DONE : 0;
  /** @type {bigint[]} */
  let numbers = [];
  if (attempts || hints) {
    flags += CODE_TALLY;
    numbers = [BigInt(attempts), BigInt(hints)];
  }
  for (const [field, flag] of CODE_LISTS) {
    const list = (work[field] ?? "").split(".");
    if (!list.every((number) => /^-?\d{1,18}$/.test(number))) continue;
    flags += flag;
    // The sign goes in the lowest bit.
    const folded = list
      .map(BigInt)
      .map((number) => (number < 0n ? -2n * number - 1n : 2n * number));
    numbers = numbers.concat(BigInt(list.length), folded);
  }
  return [...namesOfExercise(work.lesson, work.exercise), flags, ...numbers.flatMap(bytesOfNumber)];
}

/**
 * @param {string} name
 * @param {NamedWork[]} works
 * @returns {string}
 */
function codeOfWork(name, works) {
  const letters = [...new TextEncoder().encode(name)];
  const body = bytesOfNumber(BigInt(letters.length)).concat(letters, works.flatMap(bytesOfWork));
  const check = hashOfBytes(body);
  const bytes = [...body, check & 255, (check >> 8) & 255];
  const base64 = btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""));
  const text = base64.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
  return `PP1-${text.length}-${text}`;
}

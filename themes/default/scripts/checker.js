// Loads a wasm checker and talks to it. docs/architecture.md describes the requests.

/**
 * @typedef {object} Reply
 * @property {string} [error]
 * @property {number} session
 * @property {string} html
 * @property {string} position
 * @property {string} record A personal best.
 * @property {boolean} done
 * @property {boolean} visiting Whether the position is someone else's, and not to be saved.
 * @property {"attempt" | "hint" | null} effort What the action adds to the learner's tally.
 * @property {string} [file] What the learner asked to save.
 *
 * @typedef {(request: Record<string, unknown>) => Reply} Checker
 */

/** @type {Map<string, Promise<Checker>>} */
const checkers = new Map();

/**
 * @param {string} module
 * @returns {Promise<Checker>}
 */
function checkerFor(module) {
  const checker = checkers.get(module) ?? loadChecker(CHECKERS[module]);
  checkers.set(module, checker);
  return checker;
}

/**
 * @param {string} path
 * @returns {Promise<BufferSource>}
 */
async function wasmBytes(path) {
  // From disk, and in a sandbox, a page has no origin and may fetch nothing.
  const canFetch = location.protocol !== "file:" && origin !== "null";
  if (canFetch) return (await fetch(new URL(path, ROOT))).arrayBuffer();
  const base64 = String(await loadPayload(`${path}.js`));
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/**
 * @param {string} path
 * @returns {Promise<Checker>}
 */
async function loadChecker(path) {
  // From bytes, so that a host's wrong MIME type does no harm.
  const { instance, module } = await WebAssembly.instantiate(await wasmBytes(path));
  const wasm =
    /** @type {{memory: WebAssembly.Memory, buffer(length: number): number, respond(): number}} */ (
      instance.exports
    );
  /** @type {(length: number) => Uint8Array} */
  const buffer = (length) => {
    // Making room can move the memory, so it is looked at afterwards.
    const address = wasm.buffer(length);
    return new Uint8Array(wasm.memory.buffer, address, length);
  };
  /** @type {Checker} */
  const ask = (request) => {
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    buffer(bytes.length).set(bytes);
    return JSON.parse(new TextDecoder().decode(buffer(wasm.respond())));
  };
  // A kind's own strings come with its checker.
  const [own] = WebAssembly.Module.customSections(module, "words");
  ask({ op: "words", words: { ...WORDS, ...JSON.parse(new TextDecoder().decode(own)) } });
  return ask;
}

// Small helpers for the page: its strings, its elements and its files.

/** The top of the site. */
const ROOT = new URL(document.documentElement.dataset.root || "./", location.href);

/**
 * A string of the site's, with its placeholders filled in.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
function say(key, values = {}) {
  const PLURAL_FORMS = 6;
  return (WORDS[key] ?? key).replace(/\{([^}]*)\}/g, (_, placeholder) => {
    const [name, ...forms] = placeholder.split("|");
    const value = String(values[name] ?? "");
    if (forms.length < 2) return value;
    if (forms.length !== PLURAL_FORMS) return forms[value === "1" ? 0 : 1];
    // The build has tabled the language's rules. These values are counts, and never millions.
    const count = Number(value);
    return forms[Number(WORDS["#plurals"][count < 200 ? count : 100 + (count % 100)] ?? 5)];
  });
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * The nearest element at or above an event's target that matches.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function closest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Runs a script that carries data. Unlike a fetch, this works on a page opened from disk.
 * @param {string} path From the top of the site.
 * @returns {Promise<unknown>}
 */
function loadPayload(path) {
  return new Promise((resolve, reject) => {
    const script = make("script", { src: new URL(path, ROOT).href });
    script.addEventListener("load", () => resolve(script.payload));
    script.addEventListener("error", reject);
    document.head.append(script);
  });
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} [type]
 * @returns {void}
 */
function saveFile(name, text, type = "application/json") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Asks for a JSON file. Nothing happens if the learner cancels.
 * @param {(text: string) => void} use Gets an empty text for a file that cannot be read.
 * @returns {void}
 */
function openFile(use) {
  const MAX_BYTES = 5_000_000;
  const input = make("input", { type: "file", accept: ".json,application/json" });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    if (file.size > MAX_BYTES) use("");
    else use(await file.text().catch(() => ""));
  });
  input.click();
}

// The search page. It looks for each word anywhere in the text, so it needs no word breaks, and
// works as well for Chinese as for English.

/** @typedef {[url: string, title: string, passages: [anchor: string, heading: string, text: string][]]} Entry */

const MOST_RESULTS = 30;

/**
 * Without case or accents, and of the same length, so that offsets hold in the original.
 * @param {string} text
 * @returns {string}
 */
function folded(text) {
  return text.replace(/[^ -@[-~]/gu, (character) => {
    const plain = character
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .replace("’", "'");
    return plain.length === character.length ? plain : character;
  });
}

/**
 * @param {Entry} entry
 * @returns {{entry: Entry, title: string, passages: string[]}}
 */
function prepare(entry) {
  const [, title, passages] = entry;
  return {
    entry,
    title: folded(title),
    passages: passages.map(([, heading, text]) => folded(`${heading} ${text}`)),
  };
}

/**
 * A page's card, which leads to the passage that has the most of the words.
 * @param {ReturnType<typeof prepare>} page
 * @param {string[]} words
 * @returns {HTMLElement}
 */
function resultCard({ entry: [url, title, passages], passages: searched }, words) {
  const CHARACTERS_BEFORE = 60;
  const CHARACTERS_AFTER = 100;
  const counts = searched.map((text) => words.filter((word) => text.includes(word)).length);
  const best = counts.indexOf(Math.max(...counts));
  const [anchor, heading, text] = passages[best] ?? ["", "", ""];
  const plain = folded(text);
  const word = words.find((each) => plain.includes(each)) ?? "";
  const from = plain.indexOf(word);
  const to = from + word.length;
  let before = text.slice(0, from);
  if (before.length > CHARACTERS_BEFORE) before = `…${before.slice(-CHARACTERS_BEFORE)}`;
  let after = text.slice(to);
  if (after.length > CHARACTERS_AFTER) after = `${after.slice(0, CHARACTERS_AFTER)}…`;
  const href = anchor ? `${url}#${encodeURIComponent(anchor)}` : url;
  const link = make("a", { href }, heading ? `${title}: ${heading}` : title);
  return make("li", {}, link, make("p", {}, before, make("mark", {}, text.slice(from, to)), after));
}

/**
 * @param {HTMLElement} form
 * @returns {Promise<void>}
 */
async function connectSearch(form) {
  const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  form.addEventListener("submit", (event) => event.preventDefault());
  field.value ||= new URLSearchParams(location.search).get("q") ?? "";
  // After Back, a keyboard would cover the results.
  if (!field.value) field.focus();
  const parts = await Promise.all((form.dataset.indexes ?? "").split(" ").map(loadPayload));
  const pages = /** @type {Entry[]} */ (parts.flat()).map(prepare);
  const search = () => {
    const words = queryWords(field.value);
    const found = findPages(pages, words);
    const cards = found.slice(0, MOST_RESULTS).map(({ page, forms }) => resultCard(page, forms));
    document.querySelector("[data-results]")?.replaceChildren(...cards);
    const summary = words.length > 0 ? say("search.found", { count: found.length }) : "";
    document.querySelector("[data-found]")?.replaceChildren(summary);
  };
  field.addEventListener("input", () => {
    search();
    history.replaceState(null, "", `?${new URLSearchParams({ q: field.value })}`);
  });
  search();
}

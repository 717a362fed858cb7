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
  const counts = searched.map((text) => words.filter((word) => text.includes(word)).length);
  const [anchor, heading, text] = passages[counts.indexOf(Math.max(...counts))] ?? ["", "", ""];
  const plain = folded(text);
  const word = words.find((each) => plain.includes(each)) ?? "";
  const [from, to] = [plain.indexOf(word), plain.indexOf(word) + word.length];
  const before = (from > 60 ? "…" : "") + text.slice(Math.max(0, from - 60), from);
  const after = text.slice(to, to + 100) + (text.length > to + 100 ? "…" : "");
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
  field.focus();
  const parts = await Promise.all((form.dataset.indexes ?? "").split(" ").map(loadPayload));
  const pages = /** @type {Entry[]} */ (parts.flat()).map(prepare);
  const search = () => {
    const words = folded(field.value.normalize()).split(/\s+/).filter(Boolean);
    /** @type {(page: ReturnType<typeof prepare>) => number} */
    const inTitle = (page) => words.filter((word) => page.title.includes(word)).length;
    const found = pages
      .filter(
        (page) =>
          words.length > 0 &&
          words.every((word) => [page.title, ...page.passages].some((text) => text.includes(word))),
      )
      .sort((first, second) => inTitle(second) - inTitle(first));
    const cards = found.slice(0, MOST_RESULTS).map((page) => resultCard(page, words));
    document.querySelector("[data-results]")?.replaceChildren(...cards);
    document
      .querySelector("[data-found]")
      ?.replaceChildren(words.length > 0 ? say("search.found", { count: found.length }) : "");
  };
  field.addEventListener("input", search);
  search();
}

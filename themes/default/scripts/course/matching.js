// Finds a search's words, in spite of punctuation, plurals and small misspellings.

/** @typedef {ReturnType<typeof prepare>} SearchedPage */

/**
 * @param {string} query
 * @returns {string[]} Its words, or its signs if it has no word.
 */
function queryWords(query) {
  const text = folded(query.normalize());
  return text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? text.match(/\S+/g) ?? [];
}

/**
 * What the pages have that is one slip or a short ending away from a word.
 * @param {string} word
 * @param {string[]} texts
 * @returns {string[]}
 */
function nearWords(word, texts) {
  const letters = [...word];
  const isUnspaced = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}]/u.test(word);
  if (letters.length < (isUnspaced ? 3 : 4) || /[^\p{L}\p{M}]/u.test(word)) return [];
  const patterns = letters.flatMap((letter, index) => {
    const before = letters.slice(0, index).join("");
    const [next = "", ...rest] = letters.slice(index + 1);
    const wrongOrMissing = `${before}[\\p{L}\\p{M}]?${letter}?${next}`;
    return [wrongOrMissing, before + next + letter].map((start) => start + rest.join(""));
  });
  patterns.push(letters.slice(0, Math.max(5, letters.length - 3)).join(""));
  const near = new RegExp(`${isUnspaced ? "" : "(?:^|\\P{L})"}(${patterns.join("|")})`, "gu");
  const matches = texts.flatMap((text) => [...text.matchAll(near)]);
  return [...new Set(matches.map(([, found]) => found))];
}

/**
 * @param {string} word
 * @param {string[]} texts
 * @returns {string[]} What to look for, best first.
 */
function wordForms(word, texts) {
  const forms = [
    word,
    word.replace(/(...)s$/, "$1"),
    word.replace(/(..(?:[osxz]|[cs]h))es$/, "$1"),
    word.replace(/(...)ies$/, "$1y"),
    word.replace(/(...)y$/, "$1ies"),
  ];
  const known = [...new Set(forms)].filter((form) => texts.some((text) => text.includes(form)));
  return known.length > 0 ? known : nearWords(word, texts);
}

/**
 * @param {SearchedPage[]} pages
 * @param {string[]} words
 * @returns {{page: SearchedPage, forms: string[]}[]} The pages that have every word, best first.
 */
function findPages(pages, words) {
  if (words.length === 0) return [];
  const texts = pages.flatMap((page) => [page.title, ...page.passages]);
  const wanted = words.map((word) => wordForms(word, texts));
  const matches = pages.map((page) => {
    const own = [page.title, ...page.passages];
    const forms = wanted.flatMap(
      (each) => each.find((form) => own.some((text) => text.includes(form))) ?? [],
    );
    const inTitle = wanted.filter((each) => each.some((form) => page.title.includes(form)));
    const asTyped = forms.filter((form) => words.includes(form));
    return { page, forms, score: 2 * inTitle.length + asTyped.length };
  });
  const found = matches.filter(({ forms }) => forms.length === words.length);
  return found.sort((first, second) => second.score - first.score);
}

// From disk, Firefox keeps storage apart for each file. So each page keeps its own in step with that
// of one hidden frame. This script runs in both.

(() => {
  /** @typedef {Record<string, string | null>} Records `null` is a removal. */

  const PREFIX = "puzzlepress:[";
  /** In a page: its records as they were after the last exchange. */
  const AGREED_KEY = "puzzlepress-agreed";
  const INTERVAL_MS = 500;

  /** @returns {Records} */
  function ownRecords() {
    const entries = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(entries);
  }

  /**
   * @param {Records} earlier
   * @param {Records} later
   * @returns {Records}
   */
  function changes(earlier, later) {
    const keys = Object.keys({ ...earlier, ...later }).filter((key) => earlier[key] !== later[key]);
    return Object.fromEntries(keys.map((key) => [key, later[key] ?? null]));
  }

  /**
   * @param {Records} records
   * @returns {void}
   */
  function write(records) {
    for (const [key, text] of Object.entries(records)) {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
    }
  }

  /**
   * @param {string | null} text
   * @returns {number}
   */
  function timeOf(text) {
    return Number(/"changed":(\d+)/.exec(text ?? "")?.[1] ?? 0);
  }

  /** @returns {void} */
  function answerPages() {
    addEventListener("message", ({ data, source }) => {
      if (source !== parent) return;
      /** @type {{changed: Records, isFirst: boolean}} */
      const { changed, isFirst } = data;
      // What a page saved before it ever shared may be older than what is here.
      const isNews = (/** @type {string} */ key) =>
        !isFirst || timeOf(changed[key]) >= timeOf(localStorage.getItem(key));
      write(Object.fromEntries(Object.entries(changed).filter(([key]) => isNews(key))));
      parent.postMessage(ownRecords(), "*");
    });
  }

  /**
   * @param {string} address Of this script.
   * @returns {void}
   */
  function shareWithFrame(address) {
    const frame = document.createElement("iframe");
    /** @type {Records | null} Those of the exchange that is under way. */
    let sent = null;
    const send = () => {
      if (sent) return;
      const agreed = localStorage.getItem(AGREED_KEY);
      sent = ownRecords();
      const changed = changes(JSON.parse(agreed ?? "{}"), sent);
      frame.contentWindow?.postMessage({ changed, isFirst: agreed === null }, "*");
    };
    addEventListener("message", ({ data, source }) => {
      if (source !== frame.contentWindow || !sent) return;
      const news = changes(sent, data);
      // The learner's move since then wins, and goes with the next exchange.
      for (const key of Object.keys(changes(sent, ownRecords()))) delete news[key];
      sent = null;
      write(news);
      localStorage.setItem(AGREED_KEY, JSON.stringify(data));
      for (const key of Object.keys(news)) dispatchEvent(new StorageEvent("storage", { key }));
    });
    frame.addEventListener("load", () => {
      send();
      setInterval(send, INTERVAL_MS);
      addEventListener("click", () => setTimeout(send));
    });
    frame.hidden = true;
    frame.src = new URL("store.xhtml", address).href;
    document.body.append(frame);
  }

  if (location.protocol !== "file:") return;
  if (location.pathname.endsWith("/store.xhtml")) answerPages();
  else shareWithFrame(document.currentScript?.getAttribute("src") ?? "");
})();

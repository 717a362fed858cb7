// Added to each page by `serve`. It reloads the page when the site changes, and shows errors.

(() => {
  const SCROLL_KEY = `puzzlepress-preview:${location.pathname}`;
  const version = Number(document.currentScript?.dataset.version);
  /** @type {EventSource | undefined} */
  let events;

  /**
   * @param {string[]} errors
   * @returns {void}
   */
  function showErrors(errors) {
    document.getElementById("puzzlepress-errors")?.remove();
    if (errors.length === 0) return;
    const panel = document.createElement("pre");
    Object.assign(panel, { id: "puzzlepress-errors", role: "alert", tabIndex: 0 });
    panel.textContent = errors.join("\n");
    panel.style.cssText = `position: fixed; inset: auto 0 0; z-index: 1000; max-height: 75vh;
      margin: 0; padding: 1.5rem; overflow: auto; border: 0; border-top: 6px solid #ff7b72;
      border-radius: 0; background: #1c1f26; color: #f3f4f6; white-space: pre;
      font: 15px/1.5 ui-monospace, Menlo, Consolas, monospace`;
    document.body.append(panel);
  }

  /** @returns {void} */
  function reload() {
    events?.close();
    try {
      sessionStorage.setItem(SCROLL_KEY, String(scrollY));
    } finally {
      location.reload();
    }
  }

  /**
   * Saved progress changes the heights of widgets after the browser has restored its own position.
   * @returns {Promise<void>}
   */
  async function restoreScroll() {
    const saved = sessionStorage.getItem(SCROLL_KEY);
    if (saved === null) return;
    sessionStorage.removeItem(SCROLL_KEY);
    for (let frame = 0; frame < 120; frame += 1) {
      await new Promise(requestAnimationFrame);
      scrollTo({ top: Number(saved), behavior: "instant" });
      if (document.readyState === "complete" && !document.querySelector(".play:not([data-ready])"))
        return;
    }
  }

  /**
   * A browser opens only six connections to a host, so hidden tabs give theirs up.
   * @returns {void}
   */
  function listenWhileVisible() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/.puzzlepress/events");
    events.addEventListener("message", ({ data }) => {
      /** @type {{version: number, errors: string[]}} */
      const news = JSON.parse(data);
      if (news.version === version) showErrors(news.errors);
      else reload();
    });
  }

  document.addEventListener("visibilitychange", listenWhileVisible);
  listenWhileVisible();
  // With storage blocked, the browser's own position has to do.
  restoreScroll().catch(() => {});
})();

// Added to each page by `serve`. It reloads the page when the site changes, and shows problems.

(() => {
  const SCROLL_KEY = `puzzlepress-preview:${location.pathname}`;
  const version = Number(document.currentScript?.dataset.version);
  /** @type {EventSource | undefined} */
  let events;

  const PANELS = {
    errors: { colour: "#ff7b72", spoken: "alert" },
    warnings: { colour: "#f3cd72", spoken: "status" },
    gone: { colour: "#b0b5c4", spoken: "alert" },
  };

  /** @returns {void} */
  function hidePanels() {
    for (const name of Object.keys(PANELS))
      document.getElementById(`puzzlepress-${name}`)?.remove();
  }

  /**
   * @param {keyof typeof PANELS} name
   * @param {string} title
   * @param {string[]} messages
   * @returns {void}
   */
  function showPanel(name, title, messages) {
    const panel = document.createElement(messages.length > 0 ? "details" : "div");
    const heading = document.createElement(messages.length > 0 ? "summary" : "div");
    const text = document.createElement("pre");
    panel.id = `puzzlepress-${name}`;
    panel.dir = "ltr";
    panel.toggleAttribute("open", name === "errors");
    panel.style.cssText = `position: fixed; inset: auto 0 0; z-index: 1000; max-height: 75vh; margin: 0;
      padding: 0 1rem; overflow: auto; border-top: 4px solid ${PANELS[name].colour};
      background: #1c1f26; color: #f3f4f6; font: 15px/1.5 system-ui, sans-serif`;
    heading.textContent = title;
    heading.style.cssText = "padding: 0.7rem 0; color: inherit; font-weight: 700";
    text.textContent = messages.join("\n");
    text.setAttribute("role", PANELS[name].spoken);
    text.style.cssText = `margin: 0; padding: 0; border: 0; background: none; white-space: pre;
      font: 15px/1.5 ui-monospace, Menlo, Consolas, monospace`;
    panel.append(heading, text);
    document.body.append(panel);
  }

  /**
   * @param {{errors: string[], warnings: string[]}} news
   * @returns {void}
   */
  function showProblems({ errors, warnings }) {
    hidePanels();
    const count = warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`;
    if (errors.length > 0) showPanel("errors", "Not built. Mend this and save again.", errors);
    else if (warnings.length > 0) showPanel("warnings", count, warnings);
  }

  /** @returns {void} */
  function showGone() {
    if (document.getElementById("puzzlepress-gone")) return;
    hidePanels();
    showPanel("gone", "The preview has stopped. Run puzzlepress serve again to see changes.", []);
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
      /** @type {{version: number, errors: string[], warnings: string[]}} */
      const news = JSON.parse(data);
      if (news.version === version) showProblems(news);
      else reload();
    });
    // Leaving the page ends the stream too, so it takes a failed second try.
    let failures = 0;
    events.addEventListener("open", () => (failures = 0));
    events.addEventListener("error", () => {
      failures += 1;
      if (failures > 1 || events?.readyState === EventSource.CLOSED) showGone();
    });
  }

  document.addEventListener("visibilitychange", listenWhileVisible);
  listenWhileVisible();
  // With storage blocked, the browser's own position has to do.
  restoreScroll().catch(() => {});
})();

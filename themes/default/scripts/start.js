// Starts whatever the page has. The build calls this after all the other scripts.

/** @returns {void} */
function start() {
  document.body.append(announcer);
  const players = all(".play").map((element) => new Player(element));
  const refresh = () => {
    players.forEach((player) => player.restore());
    showProgress(false);
  };
  all(".type-pick").forEach(connectPicks);
  all(".award").forEach(connectCertificate);
  all("[data-print-sheet]").forEach((button) => button.addEventListener("click", () => print()));
  connectLearners(refresh);
  all(".keeping").forEach((panel) => connectKeeping(panel, refresh));
  all(".contents details").forEach(connectContents);
  all("[data-indexes]").forEach((form) =>
    connectSearch(form).catch(() => notify(say("search.failed"))),
  );
  showProgress(false);
  followLink(players);
  addEventListener("hashchange", () => followLink(players));
  addEventListener("pageshow", (event) => event.persisted && refresh());
  // Another tab has saved something. With no key, it has cleared everything.
  addEventListener("storage", ({ key }) => {
    const changed = players.filter(
      (player) => key === null || key === storageKey(LESSON, player.key),
    );
    changed.forEach((player) => player.restore());
    showProgress(false);
  });
}

/**
 * Closes the list once it has been used or left, since it lies over the lesson.
 * @param {HTMLElement} contents
 * @returns {void}
 */
function connectContents(contents) {
  /** @type {(event: Event) => void} */
  const closeUnlessInside = (event) => {
    const isUsed = event.type === "click" && closest(event, "a");
    if (isUsed || !closest(event, ".contents details")) contents.removeAttribute("open");
  };
  addEventListener("click", closeUnlessInside);
  addEventListener("focusin", closeUnlessInside);
  contents.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    contents.removeAttribute("open");
    contents.querySelector("summary")?.focus();
  });
}

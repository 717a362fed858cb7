// Opens what a link leads to.

/**
 * Opens the folds, missions and shut parts around an element. A gate stays shut.
 * @param {Element | null} element
 * @returns {void}
 */
function reveal(element) {
  for (let around = element; around; around = around.parentElement) {
    if (around instanceof HTMLDetailsElement) around.open = true;
    if (around.matches(".mission")) setMissionFolded(around, false);
    if (around.matches(".after.shut")) {
      around.classList.add("revealed");
      setPartShut(around, false);
    }
  }
}

/**
 * @param {string} hash
 * @returns {void}
 */
function revealLinked(hash) {
  const link = new URLSearchParams(hash.slice(1));
  const [id = ""] = link.keys();
  const target =
    all(".play").find((play) => play.dataset.key === link.get("play")) ??
    document.getElementById(id) ??
    document.querySelector(":target");
  if (!target?.closest(".mission[hidden], .shut")) return;
  reveal(target);
  target.scrollIntoView();
}

/** @returns {void} */
function connectReveal() {
  revealLinked(location.hash);
  addEventListener("hashchange", () => revealLinked(location.hash));
  // A link to the address that is already open fires no `hashchange`.
  addEventListener("click", (event) => {
    const hash = closest(event, "a[href^='#']")?.getAttribute("href");
    if (hash && new URL(hash, location.href).hash === location.hash) revealLinked(hash);
  });
  addEventListener("beforematch", (event) => reveal(closest(event, ".mission")));
}

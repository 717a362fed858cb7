// With `?embed=ID`, a page shows only that block, for a frame on another site.

/**
 * @param {string} id
 * @returns {void}
 */
function showOnlyBlock(id) {
  const block = all(".puzzle, .question").find(
    (each) => each.id === id || all(".play", each)[0]?.dataset.key?.startsWith(`${id}:`),
  );
  const main = document.querySelector("main");
  if (!block || !main) return queueMicrotask(() => notify(say("share.broken")));
  document.documentElement.classList.add("embedded");
  main.removeAttribute("data-gated");
  main.replaceChildren(make("section", {}, block));
  document.body.replaceChildren(main);
  // A frame is often kept from storing anything, and its visitor has no work here to lose.
  warnings.add("progress.blocked");

  const key = all(".play", block)[0]?.dataset.key ?? "";
  let hasToldOfSolving = false;
  const tellHeight = () => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    parent.postMessage({ puzzlepress: "height", id, height }, "*");
  };
  const tellIfSolved = () => {
    if (hasToldOfSolving || !loadProgress(LESSON, key)?.done) return;
    hasToldOfSolving = true;
    parent.postMessage({ puzzlepress: "solved", id }, "*");
  };
  new ResizeObserver(tellHeight).observe(document.body);
  // A move is saved just after it is shown.
  block.addEventListener("change", () => setTimeout(tellIfSolved));
  addEventListener("message", ({ data }) => data?.puzzlepress === "ask" && tellHeight());
}

/**
 * A sandbox may allow no forms. These are never sent anywhere, so they need not be allowed.
 * @param {MouseEvent} event
 * @returns {void}
 */
function submitWithoutForms(event) {
  const button = closest(event, ".play button, .roster button");
  if (!(button instanceof HTMLButtonElement) || button.type !== "submit" || !button.form) return;
  event.preventDefault();
  if (!button.form.reportValidity()) return;
  button.form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
}

if (parent !== window) addEventListener("click", submitWithoutForms);
new URLSearchParams(location.search).getAll("embed").slice(0, 1).forEach(showOnlyBlock);

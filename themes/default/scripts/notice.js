// Messages about the page as a whole. They float at the top of the screen, where they are seen
// from anywhere in a lesson and push no control aside.

const announcer = make("div", { className: "unseen" });
announcer.setAttribute("aria-live", "polite");

/**
 * Says something to a screen reader only.
 * @param {string} text
 * @returns {void}
 */
function announce(text) {
  announcer.replaceChildren(make("p", {}, text));
}

/**
 * Shows a message about `place`, or else about the page, in place of any earlier one about it.
 * @param {string} text
 * @param {Element | null} [place]
 * @param {Node[]} extras
 * @returns {void}
 */
function notify(text, place, ...extras) {
  const close = make("button", { type: "button" }, say("page.close"));
  const notice = make("div", { className: "notice" }, make("p", {}, text), ...extras, close);
  close.addEventListener("click", () => notice.remove());
  floatNotice(notice, place ?? document.querySelector("h1") ?? document.body);
  announce(text);
}

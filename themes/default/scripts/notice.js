// Messages about the page as a whole. They sit in the flow, so they never cover a control.

const announcer = make("div", { className: "unseen", ariaLive: "polite" });

/**
 * Says something to a screen reader only.
 * @param {string} text
 * @returns {void}
 */
function announce(text) {
  announcer.replaceChildren(make("p", {}, text));
}

/**
 * Shows a message after `place`, or else under the page's heading, in place of any before it.
 * @param {string} text
 * @param {Element | null} [place]
 * @param {Node[]} extras
 * @returns {void}
 */
function notify(text, place, ...extras) {
  const anchor = place ?? document.querySelector("h1");
  if (anchor?.nextElementSibling?.matches(".notice")) anchor.nextElementSibling.remove();
  const close = make("button", { type: "button" }, say("page.close"));
  const notice = make("div", { className: "notice" }, make("p", {}, text), ...extras, close);
  close.addEventListener("click", () => notice.remove());
  anchor?.after(notice);
  announce(text);
}

// The stack that notices float in.

const noticeStack = make("div", { className: "play-notices" });
/** @type {WeakMap<Element, Element>} */
const noticeAbout = new WeakMap();

/**
 * @param {HTMLElement} notice
 * @param {Element} place What it is about. The Tab key reaches the notice just after that.
 * @returns {void}
 */
function floatNotice(notice, place) {
  noticeAbout.get(place)?.remove();
  noticeAbout.set(place, notice);
  noticeStack.append(notice);
  // In older browsers, nothing can float out of an embed.
  (place.closest(".puzzle, .question") ?? place).after(noticeStack);
}

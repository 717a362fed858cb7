// A double tap or a held key acts once, and Ctrl+Z goes to the board that was last used.

const CHANGES_UNDER_FINGER =
  '.stage *, .pairs *, [data-do="hint"], [data-do="accept"], [data-do="another"]';
/** On a board, an answer or a hint, a second tap this soon would land on something not yet seen. */
const DOUBLE_TAP_MS = 400;
/** Buttons such as Next and Turn are pressed again on purpose, so only a bounce is dropped. */
const BOUNCE_MS = 200;
const SAME_SPOT_PIXELS = 14;

/** @type {MouseEvent | undefined} */
let lastTap;
/** @type {Element | null} */
let lastWidget = null;

/**
 * @param {MouseEvent} tap
 * @param {HTMLElement} control
 * @returns {boolean}
 */
function isDoubleTap(tap, control) {
  const isByKey = tap.detail === 0;
  if (isByKey) return false;
  const earlier = lastTap;
  const distance =
    earlier && Math.hypot(tap.screenX - earlier.screenX, tap.screenY - earlier.screenY);
  const isSameSpot = earlier && Number(distance) <= SAME_SPOT_PIXELS;
  const delay = isSameSpot ? tap.timeStamp - earlier.timeStamp : Infinity;
  const isDouble = control.matches(CHANGES_UNDER_FINGER)
    ? delay < DOUBLE_TAP_MS
    : tap.detail > 1 && delay < BOUNCE_MS;
  if (!isDouble) lastTap = tap;
  return isDouble;
}

/**
 * After a touch on a board, so that the keys go on playing it.
 * @param {Element} widget
 * @returns {void}
 */
function focusBoard(widget) {
  all('.stage [tabindex="0"], .status', widget)[0]?.focus({ preventScroll: true });
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function ignoreHeldKey(event) {
  const presses = event.key === "Enter" || event.key === " ";
  if (event.repeat && presses && closest(event, ".play button")) event.preventDefault();
}

/**
 * A field keeps its own undo, and a board that is off the screen is left alone.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function undoByKey(event) {
  const key = event.key.toLowerCase();
  const isChord = (event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y");
  const widget = closest(event, ".play") ?? lastWidget;
  if (!isChord || !widget || closest(event, "input[type=text], textarea")) return;
  const { top, bottom } = widget.getBoundingClientRect();
  if (bottom <= 0 || top >= innerHeight) return;
  event.preventDefault();
  const action = key === "y" || event.shiftKey ? "redo" : "undo";
  if (!event.repeat) all(`button[data-do="${action}"]`, widget)[0]?.click();
}

addEventListener("keydown", ignoreHeldKey);
addEventListener("keydown", undoByKey);
addEventListener("pointerdown", (event) => (lastWidget = closest(event, ".play") ?? lastWidget));

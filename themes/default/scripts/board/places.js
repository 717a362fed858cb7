// The keyboard on a board of places. The checker moves its cursor, and the real focus follows.
// Only pages that show such a board load this.

/** @type {Record<string, string>} */
const ARROW_STEPS = {
  ArrowLeft: "-1 0",
  ArrowRight: "1 0",
  ArrowUp: "0 -1",
  ArrowDown: "0 1",
};

/**
 * @param {Event} event
 * @returns {Player | undefined}
 */
function placesPlayer(event) {
  const widget = closest(event, ".play");
  return widget?.querySelector(".places[role=grid]") ? playerOf.get(widget) : undefined;
}

/**
 * @param {KeyboardEvent} event
 * @param {Player} player
 * @returns {string | undefined} The action, unless the key is someone else's.
 */
function actionOfKey(event, player) {
  const { key } = event;
  const step = ARROW_STEPS[key];
  if (step) return `${event.shiftKey ? "trail" : "move"} ${step}`;
  if (key === "Backspace") return "erase";
  if (key === " " || key === "Enter") return closest(event, ".stage") ? "paint" : undefined;
  const shortcuts = all("[aria-keyshortcuts]", player.element).map((it) =>
    it.getAttribute("aria-keyshortcuts"),
  );
  const isShortcut = shortcuts.includes(key === "+" ? "Plus" : key.toUpperCase());
  return [...key].length === 1 && !isShortcut ? "type" : undefined;
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function playPlacesByKey(event) {
  const player = placesPlayer(event);
  if (!player || event.altKey || event.ctrlKey || event.metaKey) return;
  // A long message scrolls with the arrows.
  const action = closest(event, "input, .status") ? undefined : actionOfKey(event, player);
  if (closest(event, ".status") && ARROW_STEPS[event.key]) event.stopPropagation();
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.repeat && !ARROW_STEPS[event.key]) return;
  player.act(action, [event.key]);
  const [cursor] = all('.stage [tabindex="0"]', player.element);
  cursor?.focus();
}

/**
 * A screen reader may put the focus anywhere on the board.
 * @param {FocusEvent} event
 * @returns {void}
 */
function followFocus(event) {
  const stop = closest(event, '.places [tabindex="-1"][data-do]:focus-visible');
  if (stop) placesPlayer(event)?.act(String(stop.dataset.do).replace("tap", "go"));
}

/**
 * A board that is painted by touch hides its cursor until the keyboard comes.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function showCursorOnTab(event) {
  if (event.key === "Tab" && closest(event, ".stage")) placesPlayer(event)?.act("move 0 0");
}

/**
 * Nothing else tells a screen reader what a button has done at the cursor.
 * @param {MouseEvent} event
 * @returns {void}
 */
function readCursor(event) {
  const button = closest(event, ".play-pad button, .play-even button");
  const cursor = button && placesPlayer(event)?.element.querySelector('.stage [tabindex="0"]');
  const label = cursor?.getAttribute("aria-label");
  if (label) announce(label);
}

addEventListener("click", readCursor);
addEventListener("keyup", showCursorOnTab);
addEventListener("keydown", playPlacesByKey, true);
addEventListener("focusin", followFocus);

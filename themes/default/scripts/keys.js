// The keyboard inside a widget.

/**
 * Presses the button whose shortcut this is. Fields keep their own keys.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} widget
 * @returns {void}
 */
function pressByKey(event, widget) {
  if (event.altKey || event.ctrlKey || event.metaKey || closest(event, "input")) return;
  const key = event.key === "+" ? "plus" : event.key.toLowerCase();
  const button = all("[aria-keyshortcuts]", widget).find(
    (each) => each.getAttribute("aria-keyshortcuts")?.toLowerCase() === key,
  );
  if (!button) return;
  event.preventDefault();
  // Only an arrow is worth holding down.
  if (!event.repeat || key.startsWith("arrow")) button.click();
}

/**
 * Moves the real focus within a grid of options that is two wide, and stops at its edges.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function moveInGrid(event) {
  /** @type {Record<string, [number, number]>} */
  const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const COLUMNS = 2;
  const option = closest(event, ".pairs > button");
  const step = STEPS[event.key];
  if (!option?.parentElement || !step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const options = all("button", option.parentElement);
  const at = options.indexOf(option);
  const [across, down] = step;
  const column = (at % COLUMNS) + across;
  const row = Math.floor(at / COLUMNS) + down;
  if (column >= 0 && column < COLUMNS) options[row * COLUMNS + column]?.focus();
}

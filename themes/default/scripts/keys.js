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
    (each) => each.ariaKeyShortcuts?.toLowerCase() === key,
  );
  if (!button) return;
  event.preventDefault();
  button.click();
}

/**
 * Moves the real focus within a grid of options that is two wide, and stops at its edges.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function moveInGrid(event) {
  /** @type {Record<string, [number, number]>} */
  const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const [option, step] = [closest(event, ".pairs > button"), STEPS[event.key]];
  if (!option?.parentElement || !step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const options = all("button", option.parentElement);
  const at = options.indexOf(option);
  const [column, row] = [(at % 2) + step[0], Math.floor(at / 2) + step[1]];
  if (column === 0 || column === 1) options[2 * row + column]?.focus();
}

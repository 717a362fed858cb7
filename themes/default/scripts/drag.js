// Turns a drag into actions: the one in `data-drag`, then `drag DX DY X Y` in the figure's units as
// it goes, then `drop`. A widget that offers this must offer taps and buttons that do the same.

/** Starts the action of a piece that is selected as soon as it is touched. */
const GRAB = "grab ";

/**
 * @param {PointerEvent} down
 * @param {Player} player
 * @returns {void}
 */
function startDrag(down, player) {
  const source = closest(down, "[data-drag]");
  if (source && down.isPrimary && down.button === 0) new Drag(down, source, player);
}

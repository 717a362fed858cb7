// Turns a drag of a shape into actions: `grab N`, then `drag DX DY` in the figure's units, then
// `drop`. A widget that offers this must offer buttons that do the same.

const GRAB = "grab ";

/**
 * @param {PointerEvent} down
 * @param {Player} player
 * @returns {void}
 */
function startDrag(down, player) {
  const shape = closest(down, `[data-do^="${GRAB}"]`);
  const figure = shape?.closest("svg");
  const pixelsPerUnit = figure?.getScreenCTM()?.a;
  if (!shape || !figure || !pixelsPerUnit || !down.isPrimary || down.button !== 0) return;
  // A finger wobbles when it only means to tap.
  const TAP_PIXELS = 4;
  let hasMoved = false;
  const listening = new AbortController();
  /** @type {(type: "pointermove" | "pointerup" | "pointercancel", handle: (event: PointerEvent) => void) => void} */
  const on = (type, handle) => {
    /** @type {(event: PointerEvent) => void} */
    const handleOwn = (event) => {
      if (event.pointerId === down.pointerId) handle(event);
    };
    addEventListener(type, handleOwn, { signal: listening.signal });
  };
  /** @type {(action: string) => void} */
  const finish = (action) => {
    listening.abort();
    player.act(action);
    // So that the arrow keys go on moving the same piece.
    all(".status", player.element)[0]?.focus({ preventScroll: true });
  };
  on("pointermove", ({ clientX, clientY }) => {
    const across = clientX - down.clientX;
    const below = clientY - down.clientY;
    if (Math.hypot(across, below) > TAP_PIXELS) hasMoved = true;
    if (!hasMoved) return;
    player.act(`drag ${Math.round(across / pixelsPerUnit)} ${Math.round(below / pixelsPerUnit)}`);
  });
  on("pointerup", () => finish("drop"));
  on("pointercancel", () => finish("cancel"));
  // The shape may be redrawn as another element, but the figure stays.
  figure.setPointerCapture(down.pointerId);
  player.act(shape.dataset.do ?? "");
}

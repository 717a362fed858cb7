// Enlarges a board of places inside the room that it had, so that no control moves. The checker
// has the button. Only pages that show such a board load this.

/** In CSS pixels for each unit of the figure, where a cell has 40 units. */
const LEAST_ZOOMED_SCALE = 1;
/** A board that is shown large already grows by this much. */
const LEAST_ZOOM = 1.5;
/** On an enlarged board a swipe pans. A finger that rests this long first paints instead. */
const HOLD_MS = 300;

/**
 * What each enlarged board keeps from one change to the next.
 * @type {WeakMap<Element, {strips: Element[], cursor: Element | null}>}
 */
const zooms = new WeakMap();
/**
 * The finger that is on an enlarged board, and what it is doing, once that can be told.
 * @type {{down: PointerEvent, intent?: "pan" | "paint"} | undefined}
 */
let zoomedTouch;

/**
 * @param {Event} event
 * @returns {void}
 */
function followZoom(event) {
  const widget = closest(event, ".play");
  if (!widget?.querySelector('[data-do="zoom"]')) return;
  const [stage] = all(".stage", widget);
  if (!widget.querySelector('[data-do="zoom"][aria-pressed="true"]')) {
    widget.classList.remove("zoomed");
    zooms.delete(widget);
    return;
  }
  const zoom = zooms.get(widget) ?? {
    strips: enlarge(widget, stage),
    cursor: null,
  };
  zooms.set(widget, zoom);
  // Each change to the board drops what the checker did not write.
  stage.append(...zoom.strips);
  const cursor = stage.querySelector('[tabindex="0"]');
  if (cursor && cursor !== zoom.cursor) panTo(cursor, stage);
  zoom.cursor = cursor;
}

/**
 * @param {HTMLElement} widget
 * @param {HTMLElement} stage
 * @returns {Element[]} Copies of the clues above and left of the grid, which stay in sight.
 */
function enlarge(widget, stage) {
  const board = /** @type {SVGSVGElement} */ (stage.querySelector("svg"));
  const { x, y, width, height } = board.viewBox.baseVal;
  const scale = Math.max(LEAST_ZOOMED_SCALE, LEAST_ZOOM * (board.getScreenCTM()?.a ?? 0));
  /** @type {(name: string, pixels: number) => void} */
  const set = (name, pixels) => widget.style.setProperty(name, `${pixels}px`);
  set("--stage-height", stage.getBoundingClientRect().height);
  set("--zoomed-width", scale * width);
  set("--clues-height", 0);
  set("--clues-width", 0);
  widget.classList.add("zoomed");
  const strips = [];
  // The grid's top left corner is at (0, 0).
  if (y < 0 && board.querySelector("[role=columnheader]")) {
    set("--clues-height", scale * -y);
    strips.push(clueStrip(board, "above", [x, y, width, -y]));
  }
  if (x < 0 && board.querySelector("[role=rowheader]")) {
    set("--clues-width", scale * -x);
    strips.push(clueStrip(board, "left", [x, y, -x, height]));
  }
  if (strips.length === 2) strips.push(make("div", { className: "clue-strip corner" }));
  return strips;
}

/**
 * @param {SVGSVGElement} board
 * @param {string} side
 * @param {number[]} viewBox
 * @returns {HTMLElement}
 */
function clueStrip(board, side, viewBox) {
  const picture = document.createElementNS(board.namespaceURI, "svg");
  picture.setAttribute("class", "figure places");
  picture.setAttribute("viewBox", viewBox.join(" "));
  picture.append(...all(".clue", board).map((clue) => clue.cloneNode(true)));
  const strip = make("div", { className: `clue-strip ${side}` }, picture);
  strip.setAttribute("aria-hidden", "true");
  return strip;
}

/**
 * Brings a place that is out of sight to the middle. The page itself does not scroll.
 * @param {Element} place
 * @param {HTMLElement} stage
 * @returns {void}
 */
function panTo(place, stage) {
  const view = stage.getBoundingClientRect();
  const style = getComputedStyle(stage);
  const left = view.left + parseFloat(style.scrollPaddingLeft);
  const top = view.top + parseFloat(style.scrollPaddingTop);
  const box = place.getBoundingClientRect();
  const x = box.x + box.width / 2;
  const y = box.y + box.height / 2;
  if (left < x && x < view.right && top < y && y < view.bottom) return;
  stage.scrollBy(x - (left + view.right) / 2, y - (top + view.bottom) / 2);
}

/**
 * @param {PointerEvent} down
 * @returns {void}
 */
function noteZoomedTouch(down) {
  const isZoomed = down.pointerType === "touch" && closest(down, ".zoomed .stage");
  zoomedTouch = isZoomed ? { down } : undefined;
}

/**
 * Keeps a swipe from starting a stroke, so that the browser pans.
 * @param {PointerEvent | TouchEvent} move
 * @returns {void}
 */
function letSwipePan(move) {
  if (!zoomedTouch) return;
  const { down } = zoomedTouch;
  if (move instanceof PointerEvent) {
    if (move.pointerId !== down.pointerId) return;
    const distance = Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY);
    const wasHeld = move.timeStamp - down.timeStamp >= HOLD_MS;
    if (distance > WOBBLE_PIXELS) zoomedTouch.intent ??= wasHeld ? "paint" : "pan";
  }
  if (zoomedTouch.intent !== "paint") move.stopImmediatePropagation();
}

addEventListener("change", followZoom);
addEventListener("pointerdown", noteZoomedTouch, true);
addEventListener("pointermove", letSwipePan, true);
addEventListener("touchmove", letSwipePan, true);

// One drag, from the touch to the letting go.

/** A finger wobbles when it only means to tap. */
const WOBBLE_PIXELS = 6;

class Drag {
  /**
   * @param {PointerEvent} down
   * @param {HTMLElement} source
   * @param {Player} player
   */
  constructor(down, source, player) {
    this.down = down;
    this.source = source;
    this.player = player;
    this.opening = source.dataset.drag ?? "";
    this.hasStarted = false;
    /**
     * A copy of a tray's picture, which follows the finger.
     * @type {HTMLElement | undefined}
     */
    this.follower = undefined;
    this.listening = new AbortController();
    this.on("pointermove", (event) => this.move(event));
    this.on("pointerup", () => this.finish("drop"));
    this.on("pointercancel", () => this.finish("cancel"));
    if (this.opening.startsWith(GRAB)) player.act(this.opening);
  }

  /**
   * @param {"pointermove" | "pointerup" | "pointercancel"} type
   * @param {(event: PointerEvent) => void} handle
   * @returns {void}
   */
  on(type, handle) {
    /** @type {(event: PointerEvent) => void} */
    const handleOwn = (event) => {
      if (event.pointerId === this.down.pointerId) handle(event);
    };
    addEventListener(type, handleOwn, { signal: this.listening.signal });
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  move(event) {
    if (!this.hasStarted) this.startIfMeant(event);
    if (!this.hasStarted) return;
    const from = pointInFigure(this.down, this.player.element);
    const to = pointInFigure(event, this.player.element);
    this.player.act(`drag ${to.x - from.x} ${to.y - from.y} ${to.x} ${to.y}`);
    if (!this.follower) return;
    this.follower.style.translate = `${event.clientX}px ${event.clientY}px`;
    // Over the board, the ghost takes its place.
    this.follower.hidden = this.player.element.querySelector(".stage .ghost") !== null;
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  startIfMeant(event) {
    const across = Math.abs(event.clientX - this.down.clientX);
    const along = Math.abs(event.clientY - this.down.clientY);
    if (Math.hypot(across, along) <= WOBBLE_PIXELS) return;
    const tray = this.source.closest(".play-tray");
    const scrollsTray = tray && tray.scrollWidth > tray.clientWidth && across > along;
    if (scrollsTray && event.pointerType === "touch") return this.listening.abort();
    this.hasStarted = true;
    this.player.element.classList.add("dragging");
    this.player.act(this.opening);
    const picture = this.source.querySelector("svg");
    if (!picture) return;
    this.follower = make("div", { className: "play-follower" }, picture.cloneNode(true));
    document.body.append(this.follower);
  }

  /**
   * @param {"drop" | "cancel"} action
   * @returns {void}
   */
  finish(action) {
    this.listening.abort();
    if (this.hasStarted) {
      this.follower?.remove();
      this.player.element.classList.remove("dragging");
      this.player.act(action);
      swallowClick();
    }
    if (this.hasStarted || this.source instanceof SVGElement) focusBoard(this.player.element);
  }
}

/**
 * A mouse that ends a drag where it began also clicks there.
 * @returns {void}
 */
function swallowClick() {
  /** @type {(event: Event) => void} */
  const swallow = (event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}

/**
 * Keeps the page from scrolling under a drag, and only then. Safari ignores `touch-action` on a shape.
 * @param {TouchEvent} event
 * @returns {void}
 */
function holdStillForDrag(event) {
  // Two fingers still zoom in on a large board.
  if (!event.cancelable || event.touches.length > 1) return;
  if (closest(event, ".dragging, .stage [data-drag]")) event.preventDefault();
}

/**
 * @param {MouseEvent} event
 * @param {Element} widget
 * @returns {{x: number, y: number}} In whole units of the widget's board.
 */
function pointInFigure(event, widget) {
  const board = /** @type {SVGSVGElement} */ (widget.querySelector(".stage svg"));
  const onScreen = new DOMPoint(event.clientX, event.clientY);
  const { x, y } = onScreen.matrixTransform(board.getScreenCTM()?.inverse());
  return { x: Math.round(x), y: Math.round(y) };
}

/**
 * @param {MouseEvent} event
 * @param {Element} control
 * @returns {string} What a tap adds to the action of a shape that wants to know where it landed.
 */
function aimOf(event, control) {
  const widget = control.closest(".play");
  if (!widget || !control.hasAttribute("data-aimed")) return "";
  const { x, y } = pointInFigure(event, widget);
  return ` ${x} ${y}`;
}

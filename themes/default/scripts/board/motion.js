// Pieces slide, and a solved board is cheered. Neither happens under reduced motion.

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const SLIDE_MS = 180;
const CHEER_MS = 1100;
const CONFETTI = 28;

/**
 * From its attributes, since measuring it would lay the page out on every move.
 * @param {Element} shape
 * @returns {[number, number]} The top left of the box around it, or a circle's centre.
 */
function cornerOfShape(shape) {
  const path = shape.getAttribute("d")?.match(/-?\d+/g)?.map(Number);
  /** @type {(axis: string) => number} */
  const along = (axis) => Number(shape.getAttribute(axis) ?? shape.getAttribute(`c${axis}`));
  if (!path) return [along("x"), along("y")];
  const across = path.filter((_, index) => index % 2 === 0);
  const down = path.filter((_, index) => index % 2 === 1);
  return [Math.min(...across), Math.min(...down)];
}

/**
 * Call it just before `shape` is changed to match `moved`.
 * @param {Element} shape
 * @param {Element} moved
 * @returns {void}
 */
function slide(shape, moved) {
  const isPiece = shape instanceof SVGElement && shape.hasAttribute("data-id");
  if (!isPiece || REDUCED_MOTION.matches || shape.closest(".dragging")) return;
  const [oldX, oldY] = cornerOfShape(shape);
  const [newX, newY] = cornerOfShape(moved);
  if (oldX === newX && oldY === newY) return;
  const translate = [`${oldX - newX}px ${oldY - newY}px`, "0 0"];
  shape.animate({ translate }, { duration: SLIDE_MS, easing: "ease-out" });
}

/**
 * Throws confetti from the middle of a widget's board.
 * @param {Element} widget
 * @returns {void}
 */
function celebrate(widget) {
  const stage = widget.querySelector(".stage");
  if (!stage || REDUCED_MOTION.matches) return;
  const { x, y, width, height } = stage.getBoundingClientRect();
  const burst = make("div", { className: "play-cheer" });
  burst.style.translate = `${x + width / 2}px ${y + height / 2}px`;
  document.body.append(burst);
  for (let index = 0; index < CONFETTI; index++) {
    const scrap = make("i", { className: `hue-${index % 8}` });
    const angle = (2 * Math.PI * index) / CONFETTI;
    const reach = Math.min(width, height + 100) * (0.25 + 0.3 * Math.random());
    const translate = ["0 0", `${reach * Math.cos(angle)}px ${reach * Math.sin(angle)}px`];
    const flight = { translate, rotate: ["0deg", `${index * 40}deg`], opacity: [1, 1, 0] };
    burst.append(scrap);
    scrap.animate(flight, { duration: CHEER_MS, easing: "cubic-bezier(0.1, 0.8, 0.4, 1)" });
  }
  setTimeout(() => burst.remove(), CHEER_MS);
}

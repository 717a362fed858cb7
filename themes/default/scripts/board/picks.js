// Picking on a figure. Where a question's options are too many to list, the spots on its figure
// stand in for them, for the keyboard and for screen readers as well as for a finger.

/** @type {Record<string, [number, number]>} */
const PICK_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {HTMLElement} question
 * @param {HTMLElement} spot
 * @returns {HTMLInputElement | null}
 */
function optionOfSpot(question, spot) {
  return question.querySelector(`input[value="${spot.dataset.do?.slice("pick ".length)}"]`);
}

/**
 * The nearest spot that way. One straight ahead beats any to the side, even across a gap.
 * @param {HTMLElement[]} spots
 * @param {HTMLElement} from
 * @param {[number, number]} step
 * @returns {HTMLElement | undefined}
 */
function spotTowards(spots, from, [across, down]) {
  const SIDEWAYS_COST = 100;
  const start = from.getBoundingClientRect();
  let nearest;
  let lowest = Infinity;
  for (const spot of spots) {
    const box = spot.getBoundingClientRect();
    const x = (box.left + box.right - start.left - start.right) / 2;
    const y = (box.top + box.bottom - start.top - start.bottom) / 2;
    const ahead = x * across + y * down;
    const isLevel = across === 0 || (box.top < start.bottom - 1 && box.bottom > start.top + 1);
    const aside = across === 0 ? Math.abs(x) : isLevel ? 0 : Math.abs(y);
    const cost = ahead + SIDEWAYS_COST * aside;
    const isThatWay = ahead > (across === 0 ? start.height : start.width) / 2;
    if (isThatWay && isLevel && cost < lowest) [nearest, lowest] = [spot, cost];
  }
  return nearest;
}

/**
 * Gives the spots the roles and the names of the options.
 * @param {HTMLElement} question
 * @param {HTMLElement[]} spots
 * @returns {void}
 */
function nameSpots(question, spots) {
  const type = optionOfSpot(question, spots[0])?.type ?? "radio";
  const stage = spots[0].closest(".stage");
  stage?.setAttribute("role", type === "radio" ? "radiogroup" : "group");
  stage?.setAttribute("aria-label", say("pick.keys"));
  for (const spot of spots) {
    // What is inside an image is hidden from screen readers.
    spot.parentElement?.setAttribute("role", "group");
    spot.setAttribute("role", type);
    spot.setAttribute("aria-label", optionOfSpot(question, spot)?.parentElement?.textContent ?? "");
  }
  for (const text of all(".stage text", question)) text.setAttribute("aria-hidden", "true");
  question.style.setProperty("--pick-prompt", JSON.stringify(say("pick.tap")));
}

/**
 * The figure is one stop for Tab, at the spot that has the focus or is picked.
 * @param {HTMLElement} question
 * @param {HTMLElement[]} spots
 * @returns {void}
 */
function showSpots(question, spots) {
  for (const spot of spots) {
    const option = optionOfSpot(question, spot);
    spot.setAttribute("aria-checked", String(Boolean(option?.checked)));
    spot.setAttribute("aria-disabled", String(Boolean(option?.matches(":disabled"))));
  }
  const stop =
    spots.find((spot) => spot === document.activeElement) ??
    spots.find((spot) => spot.matches("[aria-checked=true]")) ??
    spots[0];
  for (const spot of spots) spot.tabIndex = spot === stop ? 0 : -1;
}

/**
 * As among native options: arrows move, and choose a radio button. Space picks, and Enter checks.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} question
 * @param {HTMLElement[]} spots
 * @returns {void}
 */
function pickByKey(event, question, spots) {
  const spot = closest(event, ".pick-spot");
  if (!spot || event.altKey || event.ctrlKey || event.metaKey) return;
  const step = PICK_STEPS[event.key];
  if (step) {
    const next = spotTowards(spots, spot, step);
    next?.focus();
    if (next?.matches("[role=radio]")) optionOfSpot(question, next)?.click();
    showSpots(question, spots);
  } else if (event.key === " ") {
    if (!event.repeat) optionOfSpot(question, spot)?.click();
  } else if (event.key === "Enter") {
    if (!event.repeat) all("[type=submit]", question)[0]?.click();
  } else {
    return;
  }
  event.preventDefault();
}

for (const question of all(".question").filter((it) => it.querySelector(".pick-spot"))) {
  // `start` connects the questions that have one answer.
  if (!question.matches(".type-pick")) connectPicks(question);
  const spots = all(".pick-spot.unlisted", question);
  if (spots.length === 0) continue;
  nameSpots(question, spots);
  showSpots(question, spots);
  question.addEventListener("change", () => showSpots(question, spots));
  question.addEventListener("keydown", (event) => pickByKey(event, question, spots));
}

// What a question needs beyond taps and forms: drafts, and moving the items of a list.

/**
 * @param {Player} player
 * @returns {void}
 */
function connectAnswering(player) {
  const { element } = player;
  element.addEventListener("input", (event) => {
    const form = closest(event, "form[data-drafts]");
    if (form instanceof HTMLFormElement) player.act("draft", valuesOf(form));
  });
  connectTyping(element);
  element.addEventListener("keydown", (event) => sortByKey(event, player));
  element.addEventListener("pointerdown", (event) => sortByDrag(event, player));
}

/**
 * @param {HTMLFormElement} form
 * @returns {string[]}
 */
function valuesOf(form) {
  return new FormData(form).getAll("value").map(String);
}

/**
 * @param {KeyboardEvent} event
 * @param {Player} player
 * @returns {void}
 */
function sortByKey(event, player) {
  const row = closest(event, ".sort-list > li");
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!row || !step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const from = all(".sort-list > li", player.element).indexOf(row);
  player.act(`move ${from} ${from + step}`);
  row.scrollIntoView({ block: "nearest" });
}

/**
 * A finger drags only by the grip, so that it can still scroll the page.
 * @param {PointerEvent} down
 * @param {Player} player
 * @returns {void}
 */
function sortByDrag(down, player) {
  const row = closest(down, "fieldset:enabled .sort-list > li");
  const canDrag = down.pointerType === "mouse" || closest(down, ".sort-grip");
  if (!row || !canDrag || !down.isPrimary || down.button !== 0) return;
  const listening = new AbortController();
  /** @type {(event: PointerEvent) => void} */
  const follow = ({ clientY, isPrimary }) => {
    if (!isPrimary) return;
    if (Math.abs(clientY - down.clientY) > WOBBLE_PIXELS) row.classList.add("sort-held");
    if (!row.matches(".sort-held")) return;
    const rows = all(".sort-list > li", player.element);
    const above = rows.filter((other) => {
      const { top, height } = other.getBoundingClientRect();
      return other !== row && top + height / 2 < clientY;
    });
    if (above.length !== rows.indexOf(row)) player.act(`move ${rows.indexOf(row)} ${above.length}`);
    row.classList.add("sort-held");
  };
  const finish = () => {
    listening.abort();
    if (row.matches(".sort-held")) swallowClick();
    row.classList.remove("sort-held");
  };
  addEventListener("pointermove", follow, listening);
  addEventListener("pointerup", finish, listening);
  addEventListener("pointercancel", finish, listening);
}

// The checker works out a hint or the computer's move a slice at a time, so the page never freezes.
// It asks for the next slice with a hidden control. Only pages with a board of places load this.

/** @type {WeakMap<Player, ReturnType<typeof setTimeout>>} */
const thinkingTimers = new WeakMap();

/**
 * @param {Event} event
 * @returns {void}
 */
function letCheckerThink(event) {
  const widget = closest(event, ".play");
  const player = widget && playerOf.get(widget);
  if (!player) return;
  clearTimeout(thinkingTimers.get(player));
  const [call] = all('[data-do="think"]', widget);
  if (!call) return;
  const timer = setTimeout(() => player.act("think"), Number(call.dataset.delay));
  thinkingTimers.set(player, timer);
}

addEventListener("change", letCheckerThink);

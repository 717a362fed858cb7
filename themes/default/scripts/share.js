// Links to a position. Opening one is a visit: it saves nothing, and earns nothing.

/**
 * @param {Player} player
 * @returns {Promise<void>}
 */
async function shareLink(player) {
  const url = new URL(location.href);
  url.hash = new URLSearchParams({ play: player.key, at: player.position }).toString();
  const field = make("input", {
    type: "text",
    value: url.href,
    readOnly: true,
  });
  field.setAttribute("aria-label", say("share.label"));
  field.addEventListener("focus", () => field.select());
  try {
    await navigator.clipboard.writeText(url.href);
    notify(say("share.copied"), player.element, field);
  } catch {
    notify(say("share.ready"), player.element, field);
  }
  // After the next move, the link would no longer be to what is on the board.
  const withdraw = () => field.closest(".notice")?.remove();
  player.element.addEventListener("change", withdraw, { once: true });
}

/**
 * @param {Player[]} players
 * @returns {Promise<void>}
 */
async function followLink(players) {
  const link = new URLSearchParams(location.hash.slice(1));
  if (!link.has("play")) return;
  const player = players.find(({ key }) => key === link.get("play"));
  await player?.ready;
  // A reload should then show the learner's own work, and not the link again.
  history.replaceState(null, "", location.href.split("#")[0]);
  const reply = player?.ask?.({ op: "visit", position: link.get("at") ?? "" });
  if (!player || !reply || reply.error) return notify(say("share.broken"));
  player.show(reply, true);
  reveal(player.element);
  if (player.element.closest(".locked")) return notify(say("mission.locked"));
  player.element.scrollIntoView();
  focusBoard(player.element);
}

// Shows what is done: ticks, progress bars, gates and the certificate.

/**
 * @param {Element | null} meter
 * @param {number} done
 * @param {number} count
 * @returns {void}
 */
function showMeter(meter, done, count) {
  meter?.querySelector("progress")?.setAttribute("value", String(done));
  meter?.querySelector("span")?.replaceChildren(say("mission.progress", { done, count }));
}

/**
 * @param {boolean} isNews Whether the learner has just moved, and should hear of a finished mission.
 * @returns {void}
 */
function showProgress(isNews) {
  for (const play of all(".play[data-exercise]")) {
    play.classList.toggle("done", Boolean(loadProgress(LESSON, play.dataset.key ?? "")?.done));
  }
  const missions = all("section.mission");
  const before = all("section.mission.done").length;
  missions.forEach((mission, index) => {
    const isDone = !mission.querySelector(".play[data-exercise]:not(.done)");
    mission.classList.toggle("done", isDone);
    const link = document.querySelector(`[data-mission="${index + 1}"]`);
    link?.classList.toggle("done", isDone);
    link?.querySelector(".unseen")?.remove();
    if (isDone) link?.append(make("span", { className: "unseen" }, ` (${say("mission.done")})`));
  });
  const done = all("section.mission.done").length;
  const count = missions.length;
  showMeter(document.querySelector(".contents .meter"), done, count);
  if (isNews && done > before && count > 1) announce(say("mission.finished", { done, count }));
  showGates();
  showCertificate(done === count);
  all("[data-progress]").forEach(showListedProgress);
  showCourse();
}

/** @returns {void} */
function showGates() {
  let isShut = false;
  for (const section of all("main[data-gated] > section:not(.award)")) {
    section.classList.toggle("locked", isShut);
    if (isShut && !section.querySelector(".lock")) {
      section.append(make("p", { className: "note lock" }, say("mission.locked")));
    }
    isShut ||= section.matches(".mission:not(.done)");
  }
}

/**
 * @param {HTMLElement} card A lesson in a listing.
 * @returns {void}
 */
function showListedProgress(card) {
  /** @type {[string, string[][]]} */
  const [lesson, missions] = JSON.parse(card.dataset.progress ?? "");
  const done = missions.filter((keys) => keys.every((key) => loadProgress(lesson, key)?.done));
  showMeter(card.querySelector(".meter"), done.length, missions.length);
}

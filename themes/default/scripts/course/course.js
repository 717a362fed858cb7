// The course around the boards. With a theme's own `showProgress`, nothing is folded or shut.

let isCourseConnected = false;

/** @returns {void} */
function showCourse() {
  showShutParts();
  showMissionSteps();
  showWayOn();
  if (isCourseConnected) return;
  isCourseConnected = true;
  all(".mission.done").forEach(foldMission);
  connectReveal();
  connectLastPlace();
}

/** @returns {void} */
function showShutParts() {
  for (const part of all(".after[data-after]")) {
    const isDone = loadProgress(LESSON, part.dataset.after ?? "")?.done;
    setPartShut(part, !isDone && !part.matches(".revealed"));
  }
}

/**
 * @param {Element} part
 * @param {boolean} isShut
 * @returns {void}
 */
function setPartShut(part, isShut) {
  part.classList.toggle("shut", isShut);
  part.previousElementSibling?.toggleAttribute("hidden", !isShut);
}

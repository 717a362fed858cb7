// The course around the boards. With a theme's own `showProgress`, nothing is folded or shut.

let isCourseConnected = false;

/** @returns {void} */
function showCourse() {
  showShutParts();
  showMissionSteps();
  showWayOn();
  if (isCourseConnected) return;
  isCourseConnected = true;
  foldKeepingPlace();
  connectReveal();
  connectLastPlace();
}

/**
 * After a reload the browser goes back to the same height, where folding has put something else.
 * So the learner is taken to the mission that they last worked on.
 * @returns {void}
 */
function foldKeepingPlace() {
  all(".mission.done").forEach(foldMission);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const place = readRecord(lastPlaceKey());
  if (arrival?.type !== "reload" || place?.lesson !== LESSON) return;
  const play = all(".mission .play").find(({ dataset }) => dataset.key === place.exercise);
  const mission = play?.closest(".mission");
  if (!play || !mission || !document.querySelector(".mission-toggle")) return;
  const goBack = () => (missionToggle(mission) ?? play).scrollIntoView();
  addEventListener("load", () => setTimeout(goBack));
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

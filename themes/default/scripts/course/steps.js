// A finished mission folds away on load, or when the learner steps on. It never folds by itself.

/**
 * @param {Element} mission
 * @returns {Element | null} The button before it, if it has been folded.
 */
function missionToggle(mission) {
  const before = mission.previousElementSibling;
  return before?.matches(".mission-toggle") ? before : null;
}

/**
 * @param {Element} mission
 * @param {boolean} isFolded
 * @returns {void}
 */
function setMissionFolded(mission, isFolded) {
  if (isFolded) mission.setAttribute("hidden", "until-found");
  else mission.removeAttribute("hidden");
  missionToggle(mission)?.setAttribute("aria-expanded", String(!isFolded));
}

/**
 * A lesson's only mission has no label, and stays open.
 * @param {Element} mission
 * @returns {void}
 */
function foldMission(mission) {
  const label = mission.querySelector(".mission-label")?.textContent;
  if (!label || !mission.matches(".done:not(.locked)")) return;
  if (!missionToggle(mission)) {
    const title = make("strong", {}, mission.querySelector("h2")?.textContent ?? "");
    const done = make("span", { className: "unseen" }, ` (${say("mission.done")}) `);
    const words = make("span", {}, make("small", {}, label), done, title);
    const toggle = make("button", { className: "mission-toggle" }, words);
    toggle.addEventListener("click", () => {
      setMissionFolded(mission, !mission.hasAttribute("hidden"));
    });
    mission.before(toggle);
  }
  setMissionFolded(mission, true);
}

/**
 * The heading of what is still to do, or else of the certificate, or else the next lesson's link.
 * @param {HTMLElement} mission
 * @returns {Element | null}
 */
function stepTarget(mission) {
  const sections = all("main section:not(.after)");
  const later = sections.slice(sections.indexOf(mission) + 1);
  /** @type {(section: Element) => boolean} */
  const isToDo = (section) => section !== mission && section.matches(".mission:not(.done)");
  // Prose between two missions is not skipped.
  const section = later.some(isToDo)
    ? later.find((each) => !each.matches(".done") && each.querySelector(":scope > h2"))
    : (sections.find(isToDo) ?? document.querySelector(".award"));
  if (!section) return document.querySelector("a[rel=next]");
  return section.querySelector("h2[id]") ?? document.querySelector("h1");
}

/** @returns {void} */
function showMissionSteps() {
  for (const mission of all("section.mission")) {
    if (!mission.matches(".done:not(.locked)")) {
      setMissionFolded(mission, false);
      missionToggle(mission)?.remove();
    }
    const target = stepTarget(mission);
    let step = mission.querySelector(".mission-step");
    if (!step) {
      step = mission.appendChild(make("a", { className: "mission-step" }));
      step.addEventListener("click", () => foldMission(mission));
    }
    const href = target?.getAttribute("href");
    const title = (href ? target?.lastChild : target)?.textContent?.trim() ?? "";
    step.toggleAttribute("hidden", !target);
    step.setAttribute("href", href ?? `#${target?.id}`);
    step.textContent = say("mission.next", { title });
  }
}

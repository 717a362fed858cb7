// Start and Continue in listings, and the link to where the learner left off.

/** @returns {string} Like the learner's name, this record belongs to no lesson. */
function lastPlaceKey() {
  return storageKey("", "place");
}

/** @returns {void} */
function connectLastPlace() {
  /** @type {(play: HTMLElement) => void} */
  const remember = (play) => {
    const exercise = play.dataset.key ?? "";
    if (!loadProgress(LESSON, exercise)) return;
    const id = play.closest("main > section")?.querySelector("h2")?.id ?? "";
    const url = `${location.pathname.slice(ROOT.pathname.length)}#${id}`;
    const title = document.querySelector("h1")?.textContent;
    writeRecord(lastPlaceKey(), { lesson: LESSON, exercise, url, title });
  };
  for (const play of all(".play")) {
    for (const type of ["click", "keyup"]) {
      play.addEventListener(type, () => setTimeout(remember, 0, play));
    }
  }
}

/**
 * Points a lesson's card at the mission to do next.
 * @param {HTMLElement} card
 * @param {any} place Where the learner last worked.
 * @returns {{isLast: boolean, isStarted: boolean, isDone: boolean, href: string, title: string}}
 */
function showLessonCard(card, place) {
  /** @type {[string, string[][]]} */
  const [lesson, missions] = JSON.parse(card.dataset.progress ?? "");
  const isLast = place?.lesson === lesson;
  const isStarted = missions.flat().some((key) => loadProgress(lesson, key));
  const toDo = missions.map((keys) => keys.some((key) => !loadProgress(lesson, key)?.done));
  const isDone = !toDo.includes(true);
  const from = missions.findIndex((keys) => isLast && keys.includes(place.exercise));
  let next = toDo.indexOf(true, Math.max(from, 0));
  if (next < 0) next = toDo.indexOf(true);
  const [id, heading] = (isStarted && JSON.parse(card.dataset.headings ?? "")[next]) || ["", ""];
  const link = /** @type {HTMLAnchorElement} */ (card.querySelector("a"));
  if (id || link.hash) link.hash = id;
  let state = isStarted ? "mission.continue" : "mission.start";
  if (isDone) state = "mission.again";
  card.querySelector(".lesson-go")?.replaceChildren(say(state));
  card.querySelector(".lesson-go")?.classList.toggle("started", isStarted && !isDone);
  const title = heading ? `${link.text}: ${heading}` : link.text;
  return { isLast, isStarted, isDone, href: link.href, title };
}

/**
 * @param {any} place
 * @returns {{href: string, title: string, isStarted: boolean} | undefined} If it is in this folder,
 * too far down to be listed.
 */
function deeperPlace(place) {
  if (!document.querySelector("[data-deeper]") || !place) return undefined;
  const href = ROOT.href + place.url;
  const isBelow = href.startsWith(new URL(".", location.href).href);
  if (!isBelow || !loadProgress(place.lesson, place.exercise)) return undefined;
  return { href, title: place.title, isStarted: true };
}

/** @returns {void} */
function showWayOn() {
  if (!document.querySelector(".lesson-card")) return;
  const place = readRecord(lastPlaceKey());
  const lessons = all("[data-headings]").map((card) => showLessonCard(card, place));
  const last = lessons.findIndex(({ isLast, isStarted }) => isLast && isStarted);
  const way =
    (last < 0 ? deeperPlace(place) : lessons.slice(last).find(({ isDone }) => !isDone)) ??
    lessons.find(({ isStarted, isDone }) => isStarted && !isDone);
  document.querySelector(".resume")?.remove();
  if (!way || document.querySelector(".mission")) return;
  const label = make("small", {}, say(way.isStarted ? "mission.resume" : "mission.up-next"));
  const link = make("a", { className: "resume", href: way.href }, label, " ", way.title);
  document.querySelector("h1")?.after(link);
}

// The page that a SCORM 1.2 platform launches. It shows the site in a frame, keeps that frame's
// progress, and reports it.

/**
 * @typedef {object} Platform
 * @property {(none: "") => string} LMSInitialize
 * @property {(name: string) => string} LMSGetValue
 * @property {(name: string, value: string) => string} LMSSetValue
 * @property {(none: "") => string} LMSCommit
 * @property {(none: "") => string} LMSFinish
 *
 * @typedef {{start: string, lessons: Listing[], is_whole: boolean}} Package
 */

/** A burst of moves is sent as one. */
const COMMIT_AFTER_MS = 1500;
const MAX_LOCATION_CHARS = 255;

/**
 * @param {Window | null} from
 * @returns {Platform | undefined} That of this window or one above it.
 */
function platformAbove(from) {
  for (let each = from; each; each = each.parent === each ? null : each.parent) {
    try {
      if (each.API) return each.API;
    } catch {
      // That window is another site's.
    }
  }
  return undefined;
}

/**
 * @param {number} milliseconds
 * @returns {string} As 0001:02:03.
 */
function timespan(milliseconds) {
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(4, "0");
  return hours + new Date(milliseconds).toISOString().slice(13, 19);
}

class Sitting {
  /**
   * @param {Platform} platform
   * @param {Package} launched
   */
  constructor(platform, { lessons }) {
    this.platform = platform;
    this.lessons = lessons;
    this.began = Date.now();
    this.isOver = false;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
    /** @type {Record<string, string>} */
    this.records = {};
    // This device keeps what the platform has no room for, apart for each of its learners.
    const learner = platform.LMSGetValue("cmi.core.student_id");
    this.copyKey = `puzzlepress-platform:${JSON.stringify([location.pathname, learner])}`;
    this.resume();
  }

  /** @returns {void} */
  resume() {
    const data = this.platform.LMSGetValue("cmi.suspend_data");
    const copy = this.withCopy((storage) => parseJson(storage.getItem(this.copyKey) ?? ""));
    if (data && copy?.data === data) {
      this.records = copy.records;
    } else {
      for (const { lesson, exercise, ...work } of resumedWork(data, this.lessons)) {
        this.records[storageKey(lesson, exercise, "")] = JSON.stringify({
          v: PROGRESS_VERSION,
          ...work,
        });
      }
    }
    const [family, ...given] = this.platform.LMSGetValue("cmi.core.student_name").split(",");
    const name = [...given, family]
      .map((part) => part.trim())
      .join(" ")
      .trim();
    this.records[storageKey("", "name", "")] = JSON.stringify({ v: PROGRESS_VERSION, name });
  }

  /**
   * @param {(storage: Storage) => any} use
   * @returns {any}
   */
  withCopy(use) {
    try {
      return use(localStorage);
    } catch {
      // The platform's own data has to do.
      return undefined;
    }
  }

  /** @returns {Store} */
  store() {
    const changed = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.commit(), COMMIT_AFTER_MS);
    };
    /** @type {Store} */
    const methods = {
      getItem: (key) => this.records[key] ?? null,
      setItem: (key, text) => {
        this.records[key] = text;
        changed();
      },
      removeItem: (key) => {
        delete this.records[key];
        changed();
      },
    };
    return Object.setPrototypeOf(this.records, methods);
  }

  /** @returns {void} */
  commit() {
    if (this.isOver) return;
    const exercises = this.lessons.flatMap(({ key: lesson, exercises }) =>
      exercises.map(({ key, is_required: isNeeded }) => {
        const record = parseJson(this.records[storageKey(lesson, key, "")] ?? "");
        return {
          isNeeded,
          work: isSaved(record) ? { ...toWork(record), lesson, exercise: key } : null,
        };
      }),
    );
    const needed = exercises.filter(({ isNeeded }) => isNeeded);
    const done = needed.filter(({ work }) => work?.done).length;
    const data = suspendData(
      exercises.flatMap(({ work }) => work ?? []),
      this.lessons,
    );
    const values = {
      "cmi.suspend_data": data,
      "cmi.core.lesson_status": done === needed.length ? "completed" : "incomplete",
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(needed.length ? Math.floor((100 * done) / needed.length) : 100),
      "cmi.core.session_time": timespan(Date.now() - this.began),
      "cmi.core.exit": "suspend",
    };
    for (const [name, value] of Object.entries(values)) this.platform.LMSSetValue(name, value);
    this.platform.LMSCommit("");
    const copy = JSON.stringify({ data, records: this.records });
    this.withCopy((storage) => storage.setItem(this.copyKey, copy));
  }

  /** @returns {void} */
  finish() {
    this.commit();
    if (!this.isOver) this.platform.LMSFinish("");
    this.isOver = true;
  }
}

/**
 * A package of one lesson lacks the rest of the site. And another site may refuse to be framed.
 * @param {Document} page
 * @param {Package} launched
 * @returns {void}
 */
function fitPageToPackage(page, { lessons, is_whole: isWhole }) {
  const pages = lessons.map(({ url }) => new URL(url, ROOT).pathname);
  for (const link of page.querySelectorAll("a[href]")) {
    const { origin, pathname } = /** @type {HTMLAnchorElement} */ (link);
    const isMissing =
      !isWhole && /(index|search)\.html$/.test(pathname) && !pages.includes(pathname);
    if (origin !== location.origin) link.setAttribute("target", "_blank");
    else if (isMissing && link.closest(".masthead, .neighbours, .mission-step")) link.remove();
    else if (isMissing) link.removeAttribute("href");
  }
}

/**
 * @param {HTMLIFrameElement} frame
 * @returns {Promise<void>}
 */
async function launchPackage(frame) {
  const launched = /** @type {Package} */ (await loadPayload(frame.dataset.package ?? ""));
  const platform = platformAbove(window) ?? platformAbove(opener);
  let url = launched.start;
  frame.addEventListener("load", () => {
    if (frame.contentDocument) fitPageToPackage(frame.contentDocument, launched);
  });
  if (platform && String(platform.LMSInitialize("")) === "true") {
    const sitting = new Sitting(platform, launched);
    const last = platform.LMSGetValue("cmi.core.lesson_location");
    if (launched.lessons.some((lesson) => lesson.url === last)) url = last;
    window.puzzlepressStore = sitting.store();
    sitting.commit();
    frame.addEventListener("load", () => {
      const here = frame.contentDocument?.location.pathname.slice(ROOT.pathname.length) ?? "";
      if (here.length <= MAX_LOCATION_CHARS) platform.LMSSetValue("cmi.core.lesson_location", here);
    });
    addEventListener("pagehide", () => sitting.finish());
    // A tablet may close a page that is out of sight, with no further word.
    document.addEventListener("visibilitychange", () => document.hidden && sitting.commit());
  } else {
    notify(say("classroom.no-platform"));
  }
  frame.src = url;
}

document
  .querySelectorAll("iframe")
  .forEach((frame) => frame.dataset.package && launchPackage(frame));

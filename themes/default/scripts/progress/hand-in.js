// Handing work in to a teacher: as a file, or as a code to paste into a message.

/** @type {() => boolean} */
const isALesson = () => document.querySelector(".mission") !== null;

/** @returns {string} Of this lesson, or on a page with no missions, of the whole site. */
function handInCode() {
  const works = savedExercises().flatMap(([lesson, exercise]) => {
    const work = (!isALesson() || lesson === LESSON) && loadWork(lesson, exercise);
    // A personal best proves nothing, and a collection does.
    const record = work && work.record?.startsWith("-") ? work.record : "";
    return work ? [{ ...work, lesson, exercise, record }] : [];
  });
  return codeOfWork(learnerName().trim(), works);
}

/** @returns {void} */
function openHandIn() {
  const name = make("input", { type: "text", maxLength: MAX_LEARNER_NAME, value: learnerName() });
  const code = make("textarea", { readOnly: true, rows: 4, hidden: true });
  const news = make("p", { className: "note" }, isALesson() ? say("hand-in.scope") : "");
  // Another name here would give one child's work to the next.
  const someoneElse = keepingButton(say("hand-in.not-me"), () => openRoster(null));
  name.readOnly = name.value !== "" && canShareDevice();
  someoneElse.hidden = !name.readOnly;
  code.setAttribute("aria-label", say("hand-in.code"));
  code.addEventListener("focus", () => code.select());
  news.setAttribute("role", "status");

  /** @type {(label: string, hand: () => void) => HTMLElement} */
  const wayToHandIn = (label, hand) =>
    keepingButton(label, () => {
      if (!name.value.trim()) {
        news.textContent = say("hand-in.no-name");
        return name.focus();
      }
      writeRecord(NAME_KEY, { name: name.value.trim() });
      showPlaying();
      hand();
    });
  const asFile = wayToHandIn(say("progress.export"), () => {
    exportProgress();
    news.textContent = say("hand-in.saved");
  });
  const asCode = wayToHandIn(say("hand-in.copy"), async () => {
    Object.assign(code, { value: handInCode(), hidden: false });
    news.textContent = say("hand-in.ready");
    code.focus();
    await navigator.clipboard?.writeText(code.value).then(
      () => (news.textContent = say("hand-in.copied")),
      () => {},
    );
  });

  const label = make("label", {}, make("span", {}, say("certificate.name")), name);
  rosterDialog.replaceChildren(
    make("h2", {}, say("hand-in.title")),
    make("div", { className: "fields" }, label, someoneElse),
    make("div", { className: "buttons row" }, asCode, asFile),
    news,
    code,
    keepingButton(say("page.close"), () => rosterDialog.close()),
  );
  rosterDialog.setAttribute("aria-label", say("hand-in.title"));
  document.body.append(rosterDialog);
  rosterDialog.showModal();
}

// Shows who is playing, and lets learners switch, add, rename and remove.

const rosterDialog = make("dialog", { className: "roster" });
const playingButton = keepingButton("", () => openRoster(null));
/** @type {(() => void) | undefined} */
let refreshWork;

/**
 * @param {string} label
 * @param {() => void} act
 * @returns {HTMLElement}
 */
function keepingButton(label, act) {
  return make("button", { type: "button", onclick: act }, label);
}

/**
 * Shows the present learner's work afresh.
 * @param {string} text
 * @param {Element | null} place
 * @param {Change | null} [change] What the message offers to undo.
 * @returns {void}
 */
function showLearner(text, place, change) {
  rosterDialog.close();
  setLearner(readRecord(PLAYING_KEY)?.id);
  refreshWork?.();
  showPlaying();
  notify(text, place, ...(change ? [undoChangeButton(say("tools.undo"), change, place)] : []));
}

/** @returns {void} */
function showPlaying() {
  const name = learnerLabel(presentLearner);
  playingButton.textContent = name;
  playingButton.setAttribute("aria-label", say("learners.playing", { name }));
  playingButton.hidden = learnerIds().length < 2;
  const reset = storedChanges().find((change) => change.reset === storageKey(LESSON, ""));
  for (const slot of all(".bring-back")) {
    const panel = slot.closest(".keeping");
    slot.replaceChildren(reset ? undoChangeButton(say("progress.bring-back"), reset, panel) : "");
  }
}

/**
 * @param {string} id
 * @param {Element | null} place
 * @returns {void}
 */
function switchLearner(id, place) {
  writeRecord(PLAYING_KEY, { id });
  showLearner(say("learners.playing", { name: learnerLabel(id) }), place);
}

/**
 * @param {Element | null} place
 * @returns {void}
 */
function removeLearner(place) {
  const name = learnerLabel(presentLearner);
  const next = learnerIds().find((id) => id !== presentLearner) ?? "";
  const edits = learnersRecords()
    .filter(([, , id]) => id === presentLearner)
    .map(([lesson, exercise]) => recordEdit(storageKey(lesson, exercise), null));
  const change = { removed: name, edits: [...edits, recordEdit(PLAYING_KEY, { id: next })] };
  if (!clearWork(change, say("learners.remove-confirm", { name }))) return;
  showLearner(say("learners.removed", { name, next: learnerLabel(next) }), place, change);
}

/**
 * @param {string} label
 * @param {string} action
 * @param {(name: string) => void} use
 * @returns {HTMLElement}
 */
function learnerNameForm(label, action, use) {
  const field = make("input", { type: "text", maxLength: MAX_LEARNER_NAME, required: true });
  const caption = make("label", {}, make("span", {}, label), field);
  const form = make("form", { className: "fields" }, caption, make("button", {}, action));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.value.trim()) use(field.value.trim());
  });
  return form;
}

/**
 * @param {Element | null} place Of the messages.
 * @returns {void}
 */
function openRoster(place) {
  const name = learnerLabel(presentLearner);
  const choices = learnerIds().map((id) => {
    const button = keepingButton(learnerLabel(id), () => switchLearner(id, place));
    button.setAttribute("aria-pressed", String(id === presentLearner));
    return button;
  });
  const add = learnerNameForm(say("learners.new"), say("learners.add"), (typed) => {
    const known = learnerCalled(typed);
    const id = known ?? newLearnerId();
    if (known === undefined) writeRecord(storageKey("", "name", id), { name: typed });
    switchLearner(id, place);
  });
  const rename = learnerNameForm(
    say("learners.rename", { name }),
    say("learners.save"),
    (typed) => {
      const isFree = (learnerCalled(typed) ?? presentLearner) === presentLearner;
      if (isFree) writeRecord(NAME_KEY, { name: typed });
      showLearner(say(isFree ? "learners.playing" : "learners.taken", { name: typed }), place);
    },
  );
  const remove = keepingButton(say("learners.remove", { name }), () => removeLearner(place));
  remove.hidden = choices.length < 2;
  const returns = storedChanges().flatMap((change) => {
    const label = say("learners.bring-back", { name: change.removed ?? "" });
    return change.removed ? [undoChangeButton(label, change, place)] : [];
  });
  const summary = make("summary", {}, say("learners.more"));
  const buttons = make("div", { className: "buttons" }, remove, ...returns);
  const more = make("details", { className: "fold" }, summary, rename, buttons);
  rosterDialog.replaceChildren(
    make("h2", {}, say("learners.title")),
    make("div", { className: "buttons row" }, ...choices),
    add,
    more,
    keepingButton(say("page.close"), () => rosterDialog.close()),
  );
  // Or a child with no name would type it as a new player's, and miss their work.
  if (!nameOfLearner(presentLearner)) {
    add.before(rename);
    more.hidden = remove.hidden && !returns.length;
  }
  rosterDialog.setAttribute("aria-label", say("learners.title"));
  rosterDialog.close();
  document.body.append(rosterDialog);
  rosterDialog.showModal();
}

/**
 * Both `start` and `connectKeeping` call this, since a theme may have replaced either.
 * @param {() => void} refresh
 * @returns {void}
 */
function connectLearners(refresh) {
  if (refreshWork) return;
  refreshWork = refresh;
  for (const panel of all(".keeping")) {
    const share = keepingButton(say("learners.share"), () => openRoster(panel));
    const slot = make("span", { className: "bring-back" });
    share.hidden = !canShareDevice();
    panel.querySelector(".buttons")?.append(share, slot);
    panel.append(make("p", { className: "note" }, say("progress.safari")));
  }
  playingButton.className = "playing";
  if (canShareDevice()) document.querySelector(".masthead")?.append(playingButton);
  showPlaying();
  // Every tab follows the one who is playing.
  const follow = () => {
    const id = readRecord(PLAYING_KEY)?.id ?? "";
    if (id === presentLearner || !canShareDevice()) return showPlaying();
    all("input:focus").forEach((field) => field.blur());
    showLearner(say("learners.playing", { name: learnerLabel(id) }), null);
  };
  addEventListener("storage", follow);
  addEventListener("pageshow", follow);
}

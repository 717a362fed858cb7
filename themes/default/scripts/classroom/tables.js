// Shows a class's results: a table for each lesson, its open answers, and any learner's board.

/** @type {Record<string, string>} */
const STATE_SIGNS = {
  "classroom.older": "↺",
  "classroom.started": "…",
  "classroom.unconfirmed": "?",
  "classroom.done": "✓",
};

/**
 * @param {string} name
 * @param {Column} column
 * @param {Mark} mark
 * @returns {Promise<void>}
 */
async function openBoard(name, column, mark) {
  const { lesson, exercise } = column;
  const { position, record = "", solved, attempts = 0, hints = 0 } = mark.work;
  const shown = (mark.state === DONE && solved) || position;
  const dialog = make("dialog", { className: "roster board" });
  dialog.setAttribute("aria-label", name);
  dialog.append(
    make("h2", {}, make("bdi", {}, name)),
    make(
      "p",
      {},
      `${headingOf(column)} – ${say(mark.state)}. `,
      say("classroom.tally", { attempts, hints }),
    ),
  );
  if (exercise.ask) dialog.append(make("p", { className: "ask" }, exercise.ask));
  const ask = await judgeOf(exercise);
  const reply = mark.state === OLDER ? undefined : ask({ op: "restore", position: shown, record });
  if (reply && !reply.error) {
    const board = make("fieldset", { className: "play", disabled: true, innerHTML: reply.html });
    const href = `${lesson.url}#${new URLSearchParams({ play: exercise.key, at: shown })}`;
    const link = make("a", { href, target: "_blank" }, say("classroom.open-in-lesson"));
    dialog.append(make("div", { className: "puzzle" }, board), make("p", {}, link));
  }
  dialog.append(keepingButton(say("page.close"), () => dialog.close()));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {string} name
 * @param {Column} column
 * @param {Mark | undefined} mark
 * @returns {HTMLElement}
 */
function markCell(name, column, mark) {
  if (!mark) return make("td");
  const { attempts = 0, hints = 0 } = mark.work;
  const button = keepingButton(STATE_SIGNS[mark.state], () => openBoard(name, column, mark));
  if (mark.state !== OLDER) button.append(make("small", {}, `${attempts} · ${hints}`));
  button.title = `${say(mark.state)}. ${say("classroom.tally", { attempts, hints })}`;
  button.className = mark.state.replace("classroom.", "mark-");
  return make("td", {}, button);
}

/**
 * @param {string[]} learners
 * @param {Column[]} columns Of one lesson.
 * @returns {HTMLElement[]}
 */
function lessonResults(learners, columns) {
  const heads = columns.map((column) => {
    const className = difficultyOf(column).isHard ? "hard" : "";
    const label = make("span", {}, `${column.number}. ${column.exercise.label}`);
    return make("th", { scope: "col", className, title: column.exercise.ask }, label);
  });
  const first = ["classroom.name", "classroom.total"].map((key) =>
    make("th", { scope: "col" }, say(key)),
  );
  const rows = learners.map((name, learner) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, make("bdi", {}, name)),
      make("td", {}, `${doneBy(columns, learner)}/${columns.length}`),
      ...columns.map((column) => markCell(name, column, column.marks[learner])),
    ),
  );
  const head = make("thead", {}, make("tr", {}, ...first, ...heads));
  const table = make("table", {}, head, make("tbody", {}, ...rows));
  return [
    make("h3", {}, columns[0].lesson.title),
    make("div", { className: "wide", tabIndex: 0 }, table),
    ...columns
      .filter(({ exercise }) => exercise.is_open)
      .flatMap((it) => openAnswers(learners, it)),
  ];
}

/**
 * @param {string[]} learners
 * @param {Column} column
 * @returns {HTMLElement[]}
 */
function openAnswers(learners, column) {
  const entries = learners.flatMap((name, learner) => {
    const mark = column.marks[learner];
    const text = mark ? textOfMark(mark) : "";
    return text ? [make("dt", { dir: "auto" }, name), make("dd", { dir: "auto" }, text)] : [];
  });
  if (entries.length === 0) return [];
  const title = say("classroom.answers-to", {
    exercise: `${column.number}. ${column.exercise.label}`,
  });
  const ask = column.exercise.ask === column.exercise.label ? "" : column.exercise.ask;
  return [make("h4", {}, title), make("p", {}, ask), make("dl", {}, ...entries)];
}

/**
 * @param {Results} results
 * @returns {HTMLElement[]}
 */
function resultsAsElements(results) {
  const { learners, columns } = results;
  if (learners.length === 0) return [];
  const save = () => saveFile("results.csv", resultsAsCsv(results), "text/csv;charset=utf-8");
  const signs = STATES.map((state) => make("li", {}, `${STATE_SIGNS[state]} ${say(state)}`));
  const parts = [
    keepingButton(say("classroom.export"), save),
    make("ul", { className: "note legend" }, ...signs.reverse()),
    make("p", { className: "note" }, say("classroom.legend")),
  ];
  for (const lesson of new Set(columns.map((column) => column.lesson))) {
    parts.push(
      ...lessonResults(
        learners,
        columns.filter((column) => column.lesson === lesson),
      ),
    );
  }
  const rated = columns.map((column) => ({ exercise: headingOf(column), ...difficultyOf(column) }));
  const hard = rated
    .filter(({ isHard }) => isHard)
    .sort((one, other) => other.struggled - one.struggled);
  const items = hard.map(({ exercise, struggled, tried }) =>
    make("li", {}, say("classroom.struggled", { exercise, struggled, tried })),
  );
  const found =
    items.length > 0 ? make("ul", {}, ...items) : make("p", {}, say("classroom.none-hard"));
  return [...parts, make("h3", {}, say("classroom.hard")), found];
}

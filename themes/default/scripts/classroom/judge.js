// Merges what each learner has handed in, and has the checkers judge every position again.
// `puzzlepress report` does the same in src/site/results/, and a test compares the two.

/**
 * @typedef {object} Exercise
 * @property {string} label
 * @property {string} ask
 * @property {string} key
 * @property {string} module
 * @property {string} spec
 * @property {boolean} is_required
 * @property {boolean} is_open
 *
 * @typedef {{key: string, title: string, url: string, exercises: Exercise[]}} Listing
 * @typedef {{state: string, work: Work}} Mark Its state is one of `STATES`.
 *
 * @typedef {object} Column
 * @property {Listing} lesson
 * @property {Exercise} exercise
 * @property {number} number
 * @property {string} names
 * @property {(Mark | undefined)[]} marks By learner.
 *
 * @typedef {{learners: string[], columns: Column[], strays: number}} Results
 */

const OLDER = "classroom.older";
const DONE = "classroom.done";
/** The keys of their names. Of two, the later one is kept. */
const STATES = [OLDER, "classroom.started", "classroom.unconfirmed", DONE];
/** More attempts than this, any hint, or not finishing, count as a struggle. */
const EASY_ATTEMPTS = 2;

/**
 * A progress file, or any text with codes in it.
 * @param {string} text
 * @returns {(Handed | null)[]} `null` for each that is damaged.
 */
function readHanded(text) {
  if (!text.trimStart().startsWith("{")) {
    const codes = findCodes(text);
    return codes.length > 0 ? codes : [null];
  }
  const file = parseJson(text);
  if (!isProgressFile(file)) return [null];
  /** @type {(entry: any) => CodedWork} */
  const workOf = (entry) => ({
    ...toWork(entry),
    names: namesOfExercise(entry.lesson, entry.exercise).join(),
  });
  return [
    { name: typeof file.name === "string" ? file.name : "", works: file.exercises.map(workOf) },
  ];
}

/** @type {Map<Exercise, Promise<(request: Record<string, unknown>) => Reply>>} */
const judges = new Map();

/**
 * @param {Exercise} exercise
 * @returns {Promise<(request: Record<string, unknown>) => Reply>} It asks that exercise's widget.
 */
function judgeOf(exercise) {
  const open = async () => {
    const checker = await checkerFor(exercise.module);
    const { session } = checker({ op: "open", module: exercise.module, spec: exercise.spec });
    return (/** @type {Record<string, unknown>} */ request) => checker({ ...request, session });
  };
  const judge = judges.get(exercise) ?? open();
  judges.set(exercise, judge);
  return judge;
}

/**
 * @param {Exercise} exercise
 * @param {Work} work
 * @returns {Promise<string>}
 */
async function stateOfWork(exercise, { done, position, record = "", solved }) {
  const ask = await judgeOf(exercise);
  const positions = solved ? [position, solved] : [position];
  if (positions.some((each) => ask({ op: "judge", position: each, record }).done)) return DONE;
  return done ? "classroom.unconfirmed" : "classroom.started";
}

/**
 * A learner's tallies only grow, so the higher is the later.
 * @param {Mark | undefined} known
 * @param {Mark} other
 * @returns {Mark}
 */
function mergeMarks(known, other) {
  if (!known) return other;
  const lead =
    STATES.indexOf(other.state) - STATES.indexOf(known.state) ||
    (other.work.changed ?? 0) - (known.work.changed ?? 0);
  const [kept, dropped] = lead >= 0 ? [other, known] : [known, other];
  if (dropped.state === OLDER) return kept;
  const attempts = Math.max(kept.work.attempts ?? 0, dropped.work.attempts ?? 0);
  const hints = Math.max(kept.work.hints ?? 0, dropped.work.hints ?? 0);
  return { state: kept.state, work: { ...kept.work, attempts, hints } };
}

/**
 * @param {Handed[]} handed
 * @returns {Handed[]} One for each learner, in alphabetical order.
 */
function byLearner(handed) {
  /** @type {Map<string, Handed>} */
  const learners = new Map();
  for (const { name, works } of handed) {
    const known = learners.get(name.toLowerCase()) ?? { name, works: [] };
    learners.set(name.toLowerCase(), { name: known.name, works: known.works.concat(works) });
  }
  return [...learners].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, each]) => each);
}

/**
 * @param {Handed[]} handed
 * @param {Listing[]} lessons
 * @returns {Promise<Results>}
 */
async function judgeClass(handed, lessons) {
  /** @type {(names: string) => string} */
  const idOf = (names) => names.split(",", 3).join();
  /** @type {Column[]} */
  const columns = lessons.flatMap((lesson) =>
    lesson.exercises.map((exercise, index) => {
      const names = namesOfExercise(lesson.key, exercise.key).join();
      return { lesson, exercise, number: index + 1, names, marks: [] };
    }),
  );
  /** @type {Record<string, Column[]>} */
  const byId = {};
  for (const column of columns) (byId[idOf(column.names)] ??= []).push(column);

  const learners = byLearner(handed);
  let strays = 0;
  for (const [learner, { works }] of learners.entries()) {
    for (const work of works) {
      const namesakes = byId[idOf(work.names)] ?? [];
      const same = namesakes.find(({ names }) => names === work.names);
      // Questions with no id share one. Old work goes to the first that has no other.
      const column =
        same ??
        namesakes.find(({ names }) => works.every((it) => it.names !== names)) ??
        namesakes[0];
      if (!column) {
        strays += 1;
        continue;
      }
      const state = same ? await stateOfWork(column.exercise, work) : OLDER;
      column.marks[learner] = mergeMarks(column.marks[learner], { state, work });
    }
  }
  const touched = new Set(columns.filter(({ marks }) => marks.length > 0).map((it) => it.lesson));
  return {
    learners: learners.map(({ name }) => name),
    columns: columns.filter(({ lesson }) => touched.has(lesson)),
    strays,
  };
}

/**
 * @param {Column} column
 * @returns {{tried: number, struggled: number, isHard: boolean}}
 */
function difficultyOf({ marks }) {
  const current = marks.flatMap((mark) => (mark && mark.state !== OLDER ? [mark] : []));
  const struggled = current.filter(
    ({ state, work }) => state !== DONE || (work.attempts ?? 0) > EASY_ATTEMPTS || work.hints,
  ).length;
  return {
    tried: current.length,
    struggled,
    isHard: struggled > 0 && 2 * struggled >= current.length,
  };
}

/**
 * @param {Column} column
 * @returns {string}
 */
function headingOf({ lesson, number, exercise }) {
  return `${lesson.title}: ${number}. ${exercise.label}`;
}

/**
 * @param {Column[]} columns
 * @param {number} learner
 * @returns {number}
 */
function doneBy(columns, learner) {
  return columns.filter(({ marks }) => marks[learner]?.state === DONE).length;
}

/**
 * @param {Mark} mark Of an open question.
 * @returns {string} What the learner last typed, whether or not they saved it.
 */
function textOfMark({ work }) {
  const numbers = work.position.split(".").slice(2);
  const points = numbers.slice(numbers.lastIndexOf("-1") + 1).map(Number);
  const isCharacter = (/** @type {number} */ it) => it >= 0 && it <= 0x10ffff && it >> 11 !== 0x1b;
  return points
    .filter(isCharacter)
    .map((point) => String.fromCodePoint(point))
    .join("");
}

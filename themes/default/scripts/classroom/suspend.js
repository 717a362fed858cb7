// Fits a learner's work into the data that a SCORM 1.2 platform keeps, and reads it back.

const MAX_SUSPEND_CHARS = 4096;

/**
 * @param {Listing} lesson
 * @returns {string} The key of one entry that stands for all of its exercises, finished.
 */
function wholeLessonKey(lesson) {
  return `*:${lesson.exercises.map(({ key }) => key.replace(/:/g, " ")).join()}`;
}

/**
 * @param {NamedWork[]} works
 * @param {Listing[]} lessons
 * @returns {NamedWork[]} With one entry for each lesson whose needed exercises are all done.
 */
function withLessonsFolded(works, lessons) {
  let folded = works;
  for (const lesson of lessons) {
    const needed = lesson.exercises.filter((it) => it.is_required).map(({ key }) => key);
    const rest = folded.filter((it) => it.lesson !== lesson.key || !needed.includes(it.exercise));
    if (needed.length === 0 || folded.length - rest.length < needed.length) continue;
    folded = [
      { lesson: lesson.key, exercise: wholeLessonKey(lesson), done: true, position: "" },
      ...rest,
    ];
  }
  return folded;
}

/**
 * It gives up the positions of finished exercises, then the others, the oldest first. Only then do
 * tallies go, and last of all completions.
 * @param {NamedWork[]} works
 * @param {Listing[]} lessons
 * @returns {string}
 */
function suspendData(works, lessons) {
  const BYTES_AROUND = 12;
  const room = (MAX_SUSPEND_CHARS * 3) / 4 - BYTES_AROUND;
  /** @type {(all: NamedWork[]) => number} */
  const sizeOf = (all) => all.reduce((sum, work) => sum + bytesOfWork(work).length, 0);
  let kept = [...works].sort(
    (one, other) =>
      Number(other.done) - Number(one.done) || (one.changed ?? 0) - (other.changed ?? 0),
  );
  let size = sizeOf(kept);
  kept = kept.map((work) => {
    if (size <= room) return work;
    const bare = { ...work, position: "", record: "", solved: "" };
    size -= sizeOf([work]) - sizeOf([bare]);
    return bare;
  });
  if (size > room)
    kept = kept.filter(({ done }) => done).map((it) => ({ ...it, attempts: 0, hints: 0 }));
  if (sizeOf(kept) > room) kept = withLessonsFolded(kept, lessons);
  if (sizeOf(kept) > room) kept = kept.slice(0, Math.floor(room / sizeOf(kept.slice(0, 1))));
  return codeOfWork("", kept);
}

/**
 * Work on an exercise that has changed since is dropped.
 * @param {string} data
 * @param {Listing[]} lessons
 * @returns {NamedWork[]}
 */
function resumedWork(data, lessons) {
  const coded = new Map((findCodes(data)[0]?.works ?? []).map((work) => [work.names, work]));
  return lessons.flatMap((lesson) => {
    /** @type {(key: string) => CodedWork | undefined} */
    const find = (key) => coded.get(namesOfExercise(lesson.key, key).join());
    const whole = find(wholeLessonKey(lesson));
    return lesson.exercises.flatMap(({ key, is_required: isNeeded }) => {
      const work = find(key) ?? (isNeeded ? whole : undefined);
      return work ? [{ ...toWork(work), lesson: lesson.key, exercise: key }] : [];
    });
  });
}

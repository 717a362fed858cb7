// Results for a spreadsheet, with a row for each learner.

/**
 * A spreadsheet would work out a formula, and turn digits into a number or a date.
 * @param {string} text
 * @returns {string} A cell that stays text.
 */
function textCell(text) {
  const isFormula = /^\s*[=+\-@＝＋－＠]/.test(text);
  const isNumber = /\d/.test(text) && /^[\d .,:/%$()eE-]*$/.test(text);
  return `"${isFormula || isNumber ? "'" : ""}${text.replace(/"/g, '""')}"`;
}

/**
 * @param {Results} results
 * @returns {string} It starts with a byte-order mark, without which Excel misreads most scripts.
 */
function resultsAsCsv({ learners, columns }) {
  /** @type {<Cell>(column: Column, cells: Cell[]) => Cell[]} */
  const fitted = (column, cells) => cells.slice(0, column.exercise.is_open ? 4 : 3);
  const heads = columns.flatMap((column) => {
    const exercise = headingOf(column);
    const keys = ["classroom.attempts-of", "classroom.hints-of", "classroom.answer-of"];
    return fitted(column, [exercise, ...keys.map((key) => say(key, { exercise }))]);
  });
  const rows = learners.map((name, learner) => {
    const cells = columns.flatMap((column) => {
      const mark = column.marks[learner];
      if (!mark) return fitted(column, ["", "", "", ""]);
      const { attempts = 0, hints = 0 } = mark.work;
      const state = textCell(say(mark.state));
      return fitted(column, [state, `${attempts}`, `${hints}`, textCell(textOfMark(mark))]);
    });
    return [textCell(name), doneBy(columns, learner), ...cells];
  });
  const head = [say("classroom.name"), say("classroom.total"), ...heads].map(textCell);
  return `\ufeff${[head, ...rows].map((row) => `${row.join()}\r\n`).join("")}`;
}

// The course's logic lessons, each played to its end on a phone. Boards are finished by hints alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, Site, newPage, sees, visit } from "./harness.mjs";

const site = Site.course("latin-squares", "colouring", "shading", "circle").build();

/** Each lesson's questions, with answers that were worked out without the solver. */
const LESSONS = {
  "latin-squares": {
    "only-number": { type: ["3"] },
    "only-place": { cells: [3] },
    trap: { choose: ["No"] },
    "trap-shows": { choose: ["some other number"] },
    "top-rows": { type: ["6"] },
    "all-threes": { type: ["12"] },
    "all-fours": { type: ["4*24*6"] },
    box: { type: ["4"] },
    mend: { choose: ["as a clue"] },
    "row-total": { type: ["10"] },
    "left-over": { type: ["3"] },
    reasons: { choose: ["Every other number", "no other place", "no 2"] },
    "which-is-which": { choose: ["Every sudoku"] },
  },
  colouring: {
    third: { choose: ["E"] },
    "two-halves": { choose: ["uses 3", "all touch"] },
    borders: { type: ["6"] },
    "ring-of-five": { choose: ["No"] },
    "ring-table": { type: ["no", "yes", "no"] },
    "capital-proof": { order: ["Suppose", "Then the capital", "That leaves", "But two"] },
    "all-joined": { type: ["5"] },
    "not-a-map": { choose: ["all touch"] },
    clique: { choose: ["Band", "Chess", "Choir", "Film"] },
    "what-you-know": { match: ["at most", "at least", "exactly", "Nothing"] },
    sudoku: { type: ["Cells are dots."] },
  },
  shading: {
    "pick-sure": { cells: [2, 3, 4] },
    "sure-table": { type: ["2", "4", "6"] },
    "all-loops": { type: ["13"] },
    "corner-three": { choose: ["Always"] },
    "corner-one": { choose: ["Never"] },
    "tight-fit": { type: ["8"] },
    "odd-loop": { choose: ["No"] },
  },
  "circle/pyramids": { largest: { choose: ["ground"] } },
  "circle/pots": { "one-more": { choose: ["No"] } },
  "circle/wolves": { safe: { type: ["4"] } },
  "circle/handshakes": { table: { type: ["3", "6", "10", "15"] }, five: { choose: ["No"] } },
  "circle/round-trips": { forced: { choose: ["C", "F", "H"] }, square: { choose: ["No"] } },
  "circle/roads": { "how-many": { type: ["8"] }, why: { type: ["Swap it for a cheaper one."] } },
};

async function answer(question, { type = [], choose = [], cells = [], order = [], match = [] }) {
  const fields = question.locator("input[type=text], textarea");
  for (const [index, text] of type.entries()) await fields.nth(index).fill(text);
  for (const text of choose) await question.locator("label", { hasText: RegExp(text) }).tap();
  for (const cell of cells) await question.locator(".pick-spot").nth(cell).tap();
  for (const text of match) await question.locator(".match-partners").getByText(text).tap();
  for (const [place, text] of order.entries()) {
    const items = question.locator("li button");
    if ((await items.nth(place).innerText()).includes(text)) continue;
    await items.filter({ hasText: RegExp(text) }).tap();
    await items.nth(place).tap();
  }
  await question.locator("[type=submit]").tap();
}

/** Runs in the page. Takes hints, and goes on to the next solution where they are collected. */
function followHints(board) {
  const NEXT = "button:is([data-do=hint], [data-do=accept], [data-do=another])";
  for (let presses = 0; presses < 1000 && !board.matches(".done"); presses++) {
    board.querySelector(`${NEXT}:not([aria-disabled])`)?.click();
  }
}

async function finish(t, folder, answers) {
  const page = await newPage(t, { ...PHONE, reducedMotion: "reduce" });
  await visit(page, site.url(`${folder}/`));
  const asked = [];
  for (const exercise of await page.locator("[data-exercise]").all()) {
    const id = await exercise.evaluate((self) => self.closest("[id]").id);
    assert.ok(await exercise.isVisible(), `${id} is still shut`);
    if ((await exercise.getAttribute("data-checker")) === "question") {
      await answer(page.locator(`#${id}`), answers[id]);
      asked.push(id);
    } else {
      await exercise.evaluate(followHints);
    }
    assert.ok(await exercise.evaluate((self) => self.matches(".done")), `${id} is not done`);
  }
  assert.deepEqual(asked, Object.keys(answers));
  await sees(page, ".contents .meter", /\b(\d+) of \1 done/);
}

for (const [folder, answers] of Object.entries(LESSONS)) {
  test(`${folder} can be played to its end`, (t) => finish(t, folder, answers));
}

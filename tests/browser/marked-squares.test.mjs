// The first lesson, from its first mission to its certificate.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  Site,
  assertAccessible,
  click,
  control,
  middleOf,
  newPage,
  openMissions,
  pdfPages,
  sees,
  status,
  visit,
} from "./harness.mjs";

const LESSON = "marked-squares/index.html";
const site = Site.course("marked-squares").build();

const SMALL = ["place 0 0 4", "mark 1", "place 2 1 4", "mark 2", "place 1 2 4"];
// Not the arrangement that the lesson shows: any legal one must count.
const BIG = [
  "2 0 2",
  "6 0 3",
  "3 1 5",
  "0 2 2",
  "7 2 3",
  "0 5 2",
  "8 7 2",
  "0 8 2",
  "5 4 4",
].flatMap((square, mark) => [`mark ${mark}`, `place ${square}`]);

/** Each exercise's id, with moves to play, buttons to press, options to choose or a number to type. */
const SOLUTIONS = [
  ["crossing", { choose: ["True"] }],
  ["all-candidates", { type: "9" }],
  ["worked-worked", { press: Array(3).fill("next") }],
  ["worked-builder", { play: SMALL }],
  ["what-proves-it", { choose: ["ruling out every"] }],
  ["in-the-way", { choose: ["W2"] }],
  ["where-to-start", { choose: ["B2"] }],
  ["practice-worked", { press: Array(9).fill("next") }],
  ["practice-builder", { play: BIG }],
  ["least-black", { type: "3" }],
  ["what-may-happen", { choose: ["cross at a point", "lies inside"] }],
  ["small-square", { choose: ["False"] }],
  ["shared-segments", { type: "3" }],
  ["small-rarest", { choose: ["B1"] }],
  ["combinations", { type: "24" }],
  ["segments-used", { type: "48" }],
  ["stuck", { choose: ["must change"] }],
  ["one-each", { choose: ["False"] }],
  ["candidate-means", { choose: ["legal by itself"] }],
  ["how-many", { type: "4" }],
  ["which-unique", { choose: ["small"] }],
  ["why-fewest", { choose: ["less to try"] }],
];

const byPointer = {
  // On the board itself: a mark, or the number in a candidate square.
  play: async (page, id, action) => {
    const shape = page.locator(`#${id} .stage [data-do="${action}"]`).last();
    const target = action.startsWith("place") ? shape.locator("+ .offer-badge") : shape;
    const { x, y } = await middleOf(target);
    await page.mouse.click(x, y);
  },
  press: (page, target) => target.click(),
  choose: (page, option) => option.click(),
  type: async (page, field, text) => {
    await field.click();
    await page.keyboard.type(text);
  },
};

/** Uses nothing but Tab and Shift+Tab, until the focus is on the target or in its radio group. */
async function tabTo(page, target) {
  const element = await target.elementHandle();
  for (let presses = 0; presses < 300; presses++) {
    const key = await element.evaluate((wanted) => {
      const focused = document.activeElement;
      if (
        focused === wanted ||
        (wanted.type === "radio" && focused.type === "radio" && focused.form === wanted.form)
      )
        return null;
      return focused.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_FOLLOWING
        ? "Tab"
        : "Shift+Tab";
    });
    if (!key) return;
    await page.keyboard.press(key);
  }
  assert.fail(`the keyboard never reached ${target}`);
}

const byKeyboard = {
  play: async (page, id, action) => {
    const more = page.locator(`#${id} .play-more:not([open]) > summary`);
    if ((await more.count()) > 0) await byKeyboard.press(page, more);
    await byKeyboard.press(page, control(page, id, action));
  },
  press: async (page, target) => {
    await tabTo(page, target);
    await page.keyboard.press("Enter");
  },
  choose: async (page, option) => {
    const input = option.locator("input");
    await tabTo(page, input);
    while (!(await input.evaluate((self) => self === document.activeElement)))
      await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Space");
  },
  type: async (page, field, text) => {
    await tabTo(page, field);
    await page.keyboard.type(text);
  },
};

async function solve(page, hand, [id, { play = [], press = [], choose = [], type }]) {
  for (const action of play) await hand.play(page, id, action);
  for (const action of press) await hand.press(page, control(page, id, action));
  for (const text of choose)
    await hand.choose(page, page.locator(`#${id} label`, { hasText: text }));
  if (type) await hand.type(page, page.locator(`#${id} input`), type);
  if (type || choose.length > 0) await hand.press(page, page.locator(`#${id} [type=submit]`));
  await page.locator(`#${id} .play.done`).waitFor();
}

for (const [name, hand, device] of [
  ["pointer", byPointer, PHONE],
  ["keyboard alone", byKeyboard, {}],
]) {
  test(`the whole lesson can be finished by ${name}, with a reload halfway`, async (t) => {
    const page = await visit(await newPage(t, device), site.url(LESSON));
    assert.equal(await page.locator("[data-exercise]").count(), SOLUTIONS.length);
    for (const solution of SOLUTIONS.slice(0, 11)) await solve(page, hand, solution);
    await visit(page);
    await sees(page, ".contents .meter", "8 of 10 done");
    await openMissions(page);
    assert.match(await status(page, "practice-builder"), /Solved/);
    for (const solution of SOLUTIONS.slice(11, -1)) await solve(page, hand, solution);
    assert.equal(await page.locator(".certificate").isVisible(), false);
    await solve(page, hand, SOLUTIONS.at(-1));
    await sees(page, "[aria-live]", "Mission complete! 10 of 10 done.");

    await hand.type(page, page.locator("input[name=learner]"), "<b>Zoë</b> & co");
    assert.equal(await page.locator(".certificate-name").innerText(), "<b>Zoë</b> & co");
    await page.evaluate(() => (window.print = () => {}));
    await hand.press(page, page.locator("[data-print]"));
    assert.equal(pdfPages(await page.pdf({ format: device === PHONE ? "A4" : "Letter" })), 1);
    await assertAccessible(page);

    await page.goto(site.url(""));
    await sees(page, ".listing .meter", "10 of 10 done");
  });
}

for (const [name, url] of [
  ["over HTTP under a sub-path", site.url(LESSON)],
  ["from disk", site.fileUrl(LESSON)],
]) {
  test(`the 6×6 board can be solved ${name}`, async (t) => {
    const page = await visit(await newPage(t), url);
    await click(page, "worked-builder", ...SMALL.slice(0, -1));
    assert.doesNotMatch(await status(page, "worked-builder"), /Solved/);
    await click(page, "worked-builder", SMALL.at(-1));
    assert.match(await status(page, "worked-builder"), /Solved/);
  });
}

test("a tap on the figure picks a mark, and mistakes and hints are accessible", async (t) => {
  const page = await visit(await newPage(t, PHONE), site.url(LESSON));
  await page.locator('#where-to-start [data-do="pick 2"]').tap();
  assert.equal(await page.locator("#where-to-start label:has(:checked)").innerText(), "B1");
  await page.locator("#where-to-start [type=submit]").tap();
  assert.match(await status(page, "where-to-start"), /Not quite/);
  await click(page, "worked-builder", "place 1 0 3");
  await page.locator('#worked-builder circle[data-do="mark 2"]').tap();
  await click(page, "worked-builder", "place 1 3 3");
  assert.match(await status(page, "worked-builder"), /Blocked/);
  await click(page, "practice-builder", "hint");
  await click(page, "all-candidates", "hint");
  await page.locator(".shut").evaluate((part) => part.classList.remove("shut"));
  for (const fold of await page.locator(".fold summary").all()) await fold.tap();
  await click(page, "worked-audit", "skip");
  await assertAccessible(page);
});

test("a prose edit keeps progress, and a board edit resets only its own exercises", async (t) => {
  const edited = Site.course("marked-squares").build();
  const page = await visit(await newPage(t), edited.url(LESSON));
  const chosen = ["worked-builder", "what-proves-it", "practice-builder", "how-many"];
  for (const solution of SOLUTIONS.filter(([id]) => chosen.includes(id)))
    await solve(page, byPointer, solution);
  const done = () =>
    page.locator("[id]:has(> .play.done)").evaluateAll((all) => all.map(({ id }) => id));

  edited.edit("content/marked-squares/index.md", (text) =>
    text
      .replace("Your turn.", "Over to you.")
      .replace("How many arrangements", "How many ways")
      .replace("## Workshop", "## Practice"),
  );
  edited.edit("site.toml", (text) => text.replace("Puzzle lessons", "Renamed"));
  edited.build();
  await visit(page);
  assert.deepEqual(await done(), chosen);

  edited.edit(
    "content/marked-squares/practice.toml",
    (text) => text.replace("height = 10", "height = 11").split("[expect]")[0],
  );
  edited.build();
  await visit(page);
  assert.deepEqual(await done(), ["worked-builder", "what-proves-it"]);
  assert.equal(await page.locator("#practice-builder .stage .piece").count(), 0);
});

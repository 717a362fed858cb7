// Nothing that a learner made or earned is lost: to a reset, a file, or another learner.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  PHONE,
  REPOSITORY,
  Site,
  assertAccessible,
  click,
  download,
  newPage,
  openMissions,
  sees,
  status,
  upload,
  visit,
} from "./harness.mjs";

const read = (name) => fs.readFileSync(`${REPOSITORY}/${name}`, "utf8");
const BOARD = "board:48064dfbd1";
const QUESTION = "first:7107653435";
const ONE_SQUARE = "0.0.4";
const TWO_SQUARES = "0.0.4.2.1.4";
const SOLVED = "0.0.4.2.1.4.1.2.4";
const SOLUTION = ["place 0 0 4", "mark 1", "place 2 1 4", "mark 2", "place 1 2 4"];
const MARCH_1 = Date.UTC(2026, 2, 1, 12);
const DAY = 86_400_000;

function makeSite(files = {}) {
  return new Site({
    "site.toml": 'title = "Test"\nid = "mine"\ntheme = "own"',
    "themes/own/styles/own.css": "",
    "content/worked.toml": read("content/marked-squares/worked.toml"),
    "content/a.md": `+++\ncertificate = true\n+++
## One\n\`\`\`question\nid = "first"\nask = "Type 1."\nanswer = 1\n\`\`\`
## Two\n\`\`\`puzzle\nid = "board"\nuse = "worked"\nshow = "builder"\n\`\`\`\n`,
    ...files,
  }).build();
}

const site = makeSite();
const open = async (t, options) =>
  visit(await newPage(t, { ...PHONE, ...options }), site.url("a/"));
const hasDone = (page, count) => sees(page, ".contents .meter", `${count} of 2 done`);
const squares = (page) => page.locator("#board .stage .piece").count();
const press = (page, name, within = "body") =>
  page.locator(within).getByRole("button", { name, exact: true }).click();
const undo = (page) => press(page, "Undo", ".notice");
const certificateDate = (page) => page.locator(".certificate time").innerText();
const entry = (exercise, done, position, more) => ({
  lesson: "/a/",
  exercise,
  done,
  position,
  ...more,
});
const storedWork = (page) =>
  page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => !/"undo"|"place"/.test(key))
      .sort(),
  );

async function answer(page, text = "1") {
  await page.locator("#first input").fill(text);
  await page.keyboard.press("Enter");
}

async function openPanel(page) {
  await page.locator(".keeping").evaluate((panel) => (panel.open = true));
}

async function tool(page, name) {
  await openPanel(page);
  return page.locator(`[data-keep=${name}]`);
}

async function exported(page) {
  return JSON.parse(fs.readFileSync(await download(page, await tool(page, "export")), "utf8"));
}

async function workOn(page, key) {
  return (await exported(page)).exercises.find(({ exercise }) => exercise === key);
}

async function load(page, name, exercises, message = "Loaded") {
  await page.locator(".notice").evaluateAll((notices) => notices.forEach((each) => each.remove()));
  const file = { format: "puzzlepress-progress", version: 1, name, exercises };
  await upload(page, await tool(page, "import"), JSON.stringify(file));
  await sees(page, ".notice", message);
}

async function openRoster(page) {
  await openPanel(page);
  await press(page, "Add or change player");
}

async function add(page, name) {
  await openRoster(page);
  await page.getByLabel("Add someone else").fill(name);
  await press(page, "Add");
}

async function rename(page, name) {
  await openRoster(page);
  await page.locator(".roster summary").click();
  await page.getByLabel("New name for").fill(name);
  await press(page, "Save");
}

async function switchTo(page, name) {
  await page.locator(".playing").click();
  await press(page, name, ".roster");
}

test("the tally stops at the first finish, which no Reset takes back or redates", async (t) => {
  const page = await open(t);
  await page.clock.setFixedTime(MARCH_1);
  await answer(page, "2");
  await answer(page);
  await click(page, "board", "place 0 0 4", "reset", "hint");
  await page.clock.setFixedTime(MARCH_1 + DAY);
  await click(page, "board", "mark 0", ...SOLUTION);
  assert.equal(await certificateDate(page), "March 2, 2026");

  await page.clock.setFixedTime(MARCH_1 + 9 * DAY);
  await click(page, "board", "reset", "hint");
  await click(page, "first", "reset");
  await answer(page);
  await hasDone(await visit(page), 2);
  assert.equal(await squares(page), 0);
  assert.equal(await certificateDate(page), "March 2, 2026");
  const changed = MARCH_1 + 9 * DAY;
  const solved = "0.0.4.2.1.4.1.2.4";
  assert.deepEqual((await exported(page)).exercises, [
    entry(BOARD, true, "", { changed, finished: MARCH_1 + DAY, attempts: 2, hints: 1, solved }),
    entry(QUESTION, true, "0.1.49", { changed, finished: MARCH_1, attempts: 2, hints: 0 }),
  ]);
});

test("work with no times is dated once, and its load can still be undone", async (t) => {
  const page = await open(t);
  const { exercises } = JSON.parse(read("tests/data/progress-1.json")).exported;
  await page.clock.setFixedTime(MARCH_1);
  await load(page, "", exercises);
  await undo(page);
  assert.deepEqual(await storedWork(page), []);
  await load(page, "", exercises);
  await page.clock.setFixedTime(MARCH_1 + 9 * DAY);
  await click(page, "board", "reset");
  await load(page, "", [entry(BOARD, true, SOLVED, { finished: MARCH_1 + DAY })]);
  assert.equal(await certificateDate(await visit(page)), "March 1, 2026");
  assert.equal((await workOn(page, BOARD)).finished, undefined);
});

test("a file replaces no board that is newer or further along", async (t) => {
  const page = await open(t);
  const board = (position, changed) => entry(BOARD, position === SOLVED, position, { changed });
  for (const [own, other, kept] of [
    [board(TWO_SQUARES), board(ONE_SQUARE), TWO_SQUARES],
    [board(TWO_SQUARES, 2), board(ONE_SQUARE, 1), TWO_SQUARES],
    [board(TWO_SQUARES, 1), board(ONE_SQUARE, 2), TWO_SQUARES],
    [board(ONE_SQUARE, 2), board(TWO_SQUARES, 1), ONE_SQUARE],
    [board(ONE_SQUARE, 2), board(TWO_SQUARES), ONE_SQUARE],
    [board(ONE_SQUARE, 1), board(TWO_SQUARES, 2), TWO_SQUARES],
    [board(SOLVED, 1), board(ONE_SQUARE, 2), SOLVED],
    [board(ONE_SQUARE, 2), board(SOLVED, 1), ONE_SQUARE],
    [board(ONE_SQUARE), board(SOLVED), SOLVED],
    [board(ONE_SQUARE, 1), board("", 2), ONE_SQUARE],
    [board("", 2), board(ONE_SQUARE, 1), ONE_SQUARE],
  ]) {
    await page.evaluate(() => localStorage.clear());
    await load(page, "", [own]);
    await load(page, "", [other], kept === other.position ? "Loaded" : "stayed as they were");
    const { done, position } = await workOn(page, BOARD);
    assert.deepEqual(
      [done, position],
      [own.done || other.done, kept],
      JSON.stringify([own, other]),
    );
  }
});

test("a hint alone does not keep a file's board out", async (t) => {
  const page = await open(t);
  await click(page, "board", "hint");
  await load(page, "", [entry(BOARD, false, TWO_SQUARES, { attempts: "<b>", finished: -1 })]);
  assert.equal(await squares(page), 2);
  assert.deepEqual(
    await workOn(page, BOARD),
    entry(BOARD, false, TWO_SQUARES, { attempts: 0, hints: 1 }),
  );
});

test("a file keeps the better personal best", async (t) => {
  const page = await open(t);
  for (const [changed, record, kept] of [
    [1, "90.0", "90.0"],
    [2, "100.0", "90.0"],
    [3, undefined, "90.0"],
    [0, "80.0", "80.0"],
  ]) {
    await load(page, "", [entry("editor:0", false, "1", { record, changed })]);
    assert.equal((await workOn(page, "editor:0")).record, kept);
  }
});

test("undoing a load restores everything, and keeps what was played since", async (t) => {
  const page = await open(t);
  await click(page, "board", "place 0 0 4");
  const before = await storedWork(page);
  const later = [entry(BOARD, true, SOLVED, { changed: Date.now() + DAY })];
  for (const name of ["", "Ben"]) {
    await load(page, name, later);
    assert.equal(await squares(page), 3);
    await undo(page);
    assert.equal(await squares(page), 1);
    assert.deepEqual(await storedWork(page), before);
  }
  await load(page, "", [entry(QUESTION, false, "0.1.50")]);
  await answer(page);
  await undo(page);
  await hasDone(page, 1);
});

test("a lesson's reset can be undone, after a double tap, a reload or more play", async (t) => {
  const page = await open(t);
  await answer(page);
  await click(page, "board", ...SOLUTION);
  const before = await storedWork(page);
  await (await tool(page, "reset")).click();
  await (await tool(page, "reset")).click();
  await hasDone(page, 0);
  await undo(page);
  assert.deepEqual(await storedWork(page), before);

  await (await tool(page, "reset")).click();
  await click(await visit(page), "board", "place 0 0 4");
  await openPanel(page);
  await assertAccessible(page);
  await press(page, "Bring back my work");
  await hasDone(page, 2);
  assert.equal(await squares(page), 3);
  assert.equal(await page.getByText("Bring back my work").count(), 0);
});

test("each learner has their own work and certificate, in every tab", async (t) => {
  const page = await open(t);
  const tab = await visit(await page.context().newPage(), site.url("a/"));
  await answer(page);
  await click(page, "board", ...SOLUTION);
  await page.locator("input[name=learner]").fill("Ana");
  assert.equal(await page.locator(".playing").isVisible(), false);

  const ben = "<b>Ben</b> with a name that goes on and on and on";
  await add(page, ben);
  await hasDone(page, 0);
  assert.equal(await page.locator(".certificate").isVisible(), false);
  await sees(tab, ".notice", `${ben} is playing`);
  await click(tab, "board", "mark 0", "place 0 0 4");
  await tab.close();
  await sees(await visit(page), ".playing", ben);
  assert.equal(await squares(page), 1);
  await assertAccessible(page);
  await page.locator(".playing").click();
  await page.locator(".roster summary").click();
  await assertAccessible(page);
  await press(page, "Close", ".roster");

  await rename(page, "ana");
  await sees(page, ".notice", "already here");
  await rename(page, "Ben");
  await (await tool(page, "reset")).click();
  await add(page, " ANA ");
  await hasDone(page, 2);
  assert.equal(await page.locator(".certificate-name").innerText(), "Ana");
  assert.equal(await page.getByText("Bring back my work").count(), 0);
  await switchTo(page, "Ben");
  assert.deepEqual((await exported(page)).exercises, []);
});

test("a lone learner with no name can take one, and keeps their work", async (t) => {
  const page = await open(t);
  await answer(page);
  await openRoster(page);
  await page.locator(".roster input").first().fill("Ana");
  await page.keyboard.press("Enter");
  await sees(page, ".notice", "Ana is playing");
  await hasDone(page, 1);
  assert.equal(await page.locator(".playing").isVisible(), false);
});

test("a removed learner comes back whole, from the notice or after a reload", async (t) => {
  const page = await open(t);
  await answer(page);
  await add(page, "Ben");
  await switchTo(page, "Player 1");
  const before = await storedWork(page);
  for (const isReloaded of [false, true]) {
    await openRoster(page);
    await page.locator(".roster summary").click();
    await press(page, "Remove Player 1");
    await hasDone(page, 0);
    assert.equal(await page.locator(".playing").isVisible(), false);
    if (isReloaded) {
      await openRoster(await visit(page));
      await page.locator(".roster summary").click();
      await press(page, "Bring back Player 1");
    } else {
      await undo(page);
    }
    await hasDone(page, 1);
    assert.deepEqual(await storedWork(page), before);
  }
});

test("a file goes to the learner whose name it has", async (t) => {
  const page = await open(t);
  const held = async () => {
    const { name, exercises } = await exported(page);
    return [name, ...exercises.map(({ position }) => position)];
  };
  await load(page, "Ana", [entry(BOARD, false, ONE_SQUARE)]);
  assert.equal(await page.locator(".playing").isVisible(), false);
  await load(page, "Ben", [entry(BOARD, true, SOLVED)], "Ben was added");
  assert.deepEqual(await held(), ["Ben", SOLVED]);
  await load(page, " ana", [entry(QUESTION, true, "0.1.49")], "is playing now");
  assert.deepEqual(await held(), ["Ana", ONE_SQUARE, "0.1.49"]);
  await load(page, "", [], "went to Ana");

  const nameless = await open(t);
  await answer(nameless);
  await load(nameless, "Ben", [entry(BOARD, true, SOLVED)], "Ben was added");
  await switchTo(nameless, "Player 1");
  assert.equal((await exported(nameless)).name, "");
  assert.equal(await squares(nameless), 0);
});

const NO_STORAGE = {
  blocked: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
};

for (const [state, prepare] of Object.entries(NO_STORAGE)) {
  test(`with ${state} storage, learners stay apart and a reset asks first`, async (t) => {
    const page = await open(t, { prepare });
    await answer(page);
    await add(page, "Ben");
    await hasDone(page, 0);
    await switchTo(page, "Player 1");
    page.once("dialog", (dialog) => dialog.dismiss());
    await (await tool(page, "reset")).click();
    await hasDone(page, 1);
    page.once("dialog", (dialog) => dialog.accept());
    await (await tool(page, "reset")).click();
    await hasDone(page, 0);
    await undo(page);
    await hasDone(page, 1);
  });
}

test("a newer release's record outlasts any number of moves", async (t) => {
  const page = await open(t);
  const record = [`puzzlepress:["mine","/a/","${BOARD}"]`, '{"v":2}'];
  await page.evaluate((pair) => localStorage.setItem(...pair), record);
  await click(await visit(page), "board", ...SOLUTION);
  assert.deepEqual(await storedWork(page), [record]);
});

test("persistent storage is asked for once there is work", async (t) => {
  const prepare = () => {
    window.asked = 0;
    const persist = async () => (window.asked += 1);
    Object.defineProperty(navigator, "storage", { value: { persist } });
  };
  const page = await open(t, { prepare });
  await click(page, "board", "mark 0");
  assert.equal(await page.evaluate("asked"), 0);
  await click(page, "board", ...SOLUTION);
  assert.equal(await page.evaluate("asked"), 1);
  await openPanel(page);
  await sees(page, ".keeping", "Safari may clear");
});

test("the frozen sample of learners, times and tallies opens whole", async (t) => {
  const sample = JSON.parse(read("tests/data/progress-1-learners.json"));
  const page = await open(t);
  await page.evaluate((stored) => Object.assign(localStorage, stored), sample.stored);
  assert.deepEqual(await exported(await visit(page)), sample.exported);
  await switchTo(page, "Ana");
  await press(page, "Bring back my work");
  assert.equal(await certificateDate(page), "March 1, 2026");

  const other = await open(t);
  await load(other, sample.exported.name, sample.exported.exercises);
  assert.deepEqual(await exported(other), sample.exported);
});

test("a theme whose keys know of one learner refuses another child's file", async (t) => {
  const script = `function storageKey(lesson, exercise) {
    return "puzzlepress:" + JSON.stringify([SITE, lesson, exercise]);
  }`;
  const themed = makeSite({ "themes/own/scripts/own.js": script });
  const page = await visit(await newPage(t), themed.url("a/"));
  await answer(page);
  await load(page, "Ana", []);
  await load(page, "Ben", [entry(BOARD, true, SOLVED)], "nothing was changed");
  assert.match(await status(await openMissions(await visit(page)), "first"), /That’s right!/);
  assert.equal(await squares(page), 0);
});

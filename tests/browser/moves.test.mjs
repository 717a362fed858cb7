// A puzzle of moves and a game, by touch and by keyboard, with a reload halfway.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, Site, click, counter, middleOf, newPage, pause } from "./harness.mjs";
import { sees, status, touchDrag, visit } from "./harness.mjs";

const embed = (name, show = "builder") =>
  `\`\`\`puzzle\nid = "${name}"\nuse = "${name}"\nshow = "${show}"\n\`\`\``;
const site = new Site({
  "content/tower.toml": 'genre = "hanoi"\ndiscs = 2',
  "content/nim.toml": 'genre = "nim"\nheaps = [1, 3]',
  "content/hex.toml": 'genre = "hex"\nsize = 2',
  "content/eight.toml": 'genre = "sliding-tiles"\ngrid = """\n867\n254\n3.1"""',
  "content/a.md": [embed("tower", "map"), embed("nim"), embed("hex"), embed("eight")].join("\n\n"),
}).build();

const open = async (t, options = PHONE) => visit(await newPage(t, options), site.url("a/"));
const shape = (page, id, action) => page.locator(`#${id} .stage [data-do="${action}"]`);
const isDone = (page, id) => page.locator(`#${id} .play.done`).waitFor();

async function tap(page, id, ...actions) {
  for (const action of actions) {
    const { x, y } = await middleOf(shape(page, id, action));
    await page.touchscreen.tap(x, y);
    await pause(page);
  }
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("a puzzle by taps and a drag, with its path on the map", async (t) => {
  const page = await open(t);
  const trail = () => page.locator("#tower .trail").getAttribute("d");
  await tap(page, "tower", "tap 1", "tap 2", "tap 1", "tap 2");
  assert.match(await status(page, "tower"), /may not lie on a smaller one/);
  const before = await trail();
  await visit(page);
  assert.equal(await counter(page, "tower", "Moves"), "1");
  assert.equal(await trail(), before);
  const [from, to] = [shape(page, "tower", "tap 1"), shape(page, "tower", "tap 3")];
  await touchDrag(page, await middleOf(from), await middleOf(to));
  await sees(page, "#tower .status", "Disc 2 from A to C");
  assert.notEqual(await trail(), before);
  await pause(page);
  await tap(page, "tower", "tap 2", "tap 3");
  await isDone(page, "tower");
  assert.equal(await counter(page, "tower", "Your best"), "3");
});

test("a puzzle by keyboard, with each move announced", async (t) => {
  const page = await open(t, {});
  await page.locator('#tower .stage [tabindex="0"]').focus();
  await press(page, "Space", "ArrowRight", "Space");
  assert.match(await status(page, "tower"), /Disc 1 from A to B\.\s+A: 2\. B: 1\./);
  await visit(page);
  await page.locator('#tower .stage [tabindex="0"]').focus();
  await press(page, "Enter", "ArrowRight", "ArrowRight", "Enter");
  await press(page, "ArrowLeft", "Space", "ArrowRight", "Space");
  await isDone(page, "tower");
});

test("a game by touch, in which the computer replies after a reload", async (t) => {
  const page = await open(t);
  await tap(page, "nim", "piece 2 1");
  assert.match(await status(page, "nim"), /Take 2 from B\?/);
  const { x, y } = await middleOf(shape(page, "nim", "piece 2 1"));
  await page.touchscreen.tap(x, y);
  await sees(page, "#nim .status", "You: Take 2 from B");
  await visit(page);
  await sees(page, "#nim .status", "Your turn");
  await page.locator("#nim .play-pad button").tap();
  await sees(page, "#nim .status", "You win!");
  await isDone(page, "nim");
});

test("a game by keyboard", async (t) => {
  const page = await open(t, {});
  await page.locator('#hex .stage [tabindex="0"]').focus();
  await press(page, "ArrowRight", "Space");
  await sees(page, "#hex .status", "Computer: Place blue");
  await visit(page);
  await page.locator('#hex .stage [tabindex="0"]').focus();
  await press(page, "ArrowRight", "ArrowRight", "Space");
  if (/taken/.test(await status(page, "hex"))) await press(page, "ArrowRight", "Space");
  await isDone(page, "hex");
});

test("pieces slide, and a long search leaves the page free between its slices", async (t) => {
  const page = await open(t);
  const slides = await page.locator("#eight .play").evaluate((board) => {
    board.querySelector('[data-do="tap 7"]').dispatchEvent(new Event("click", { bubbles: true }));
    return board.querySelector(".stage").getAnimations({ subtree: true }).length;
  });
  assert.ok(slides > 0);
  await tap(page, "eight", "tap 4", "tap 5", "tap 8", "tap 7", "tap 4", "tap 1");
  const first = await page.locator("#eight .play").evaluate((board) => {
    board.querySelector('[data-do="hint"]').click();
    return board.querySelector(".status").textContent;
  });
  assert.equal(first, "Thinking…");
  await sees(page, "#eight .status", "Look at row");
  await click(page, "eight", "hint");
  await sees(page, "#eight .status", /you can finish with \d+ moves/);
});

/** Runs in the page. Takes hints until the board is done, and gives all that did not fit. */
async function followHints(board) {
  const problems = [];
  const message = board.querySelector(".status");
  const find = (action) => board.querySelector(`[data-do="${action}"]:not([aria-disabled])`);
  for (let presses = 0; presses < 600 && !board.matches(".done"); presses++) {
    const wrongSide = /lost from the start/.test(message.textContent) && find("seat 1");
    (find("think") ?? (wrongSide || find("accept") || find("hint")))?.click();
    const isCut = message.scrollHeight > message.clientHeight + 2;
    if (isCut || /moves\.[a-z]|[{}]/.test(message.textContent)) problems.push(message.textContent);
  }
  return board.matches(".done") ? problems : [...problems, `not done: ${message.textContent}`];
}

test("hints alone finish every puzzle and game of the course", async (t) => {
  const course = Site.course("move-puzzles", "games", "hanoi", "nim").build();
  const page = await newPage(t, { ...PHONE, reducedMotion: "reduce" });
  const problems = [];
  let boards = 0;
  for (const name of course.pages().filter((name) => name.endsWith("/index.html"))) {
    await visit(page, course.url(name));
    for (const board of await page.locator(".puzzle:not(#walk, #sleepy) > .play").all()) {
      boards += 1;
      problems.push(...(await board.evaluate(followHints)).map((what) => `${name}: ${what}`));
    }
  }
  assert.deepEqual(problems, []);
  assert.ok(boards >= 50, `${boards} boards`);
});

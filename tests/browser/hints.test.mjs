// How a logic puzzle's hints meet a learner's notes and lines, and how a large board is played.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  Site,
  assertAccessible,
  control,
  middleOf,
  newPage,
  sees,
  status,
  touchDrag,
  visit,
} from "./harness.mjs";

const PICTURE = Array.from({ length: 15 }, (_, y) =>
  Array.from({ length: 15 }, (_, x) => ((x + 2 * y) % 7 < 5 ? "#" : ".")).join(""),
);

const FIXTURES = {
  towers: 'genre = "skyscrapers"\ntop = "1 . . . ."',
  runs: `genre = "kakuro"
grid = """
#  4/ 7/ #
/3 .  .  4/
/8 .  .  .
#  /4 .  .
"""`,
  square: 'genre = "magic-square"\ngrid = """\n. . 6\n. . .\n. 3 .\n"""',
  islands: 'genre = "bridges"\ngrid = """\n2.3\n...\n..1\n"""',
  pigeons: `kind = "logic"
grid = [12, 1]
values = "1..11"
[[rule]]
say = "These two differ."
for = "a, b in pairs(cells)"
must = "a != b"`,
  picture: `genre = "nonogram"\npicture = """\n${PICTURE.join("\n")}\n"""`,
};

const site = new Site();
for (const [name, fixture] of Object.entries(FIXTURES)) {
  const embed = `id = "p"\nuse = "${name}"\nshow = "builder"`;
  site.write(`content/${name}.toml`, fixture);
  site.write(`content/${name}.md`, `# Play\n\n\`\`\`puzzle\n${embed}\n\`\`\``);
}
site.build();

const open = async (t, name) => visit(await newPage(t, PHONE), site.url(`${name}/`));
const place = (page, index) => page.locator(`#p [data-do="tap ${index}"]`);
const label = (page, index) => place(page, index).getAttribute("aria-label");

/** With no pointer, so that no press is taken for half of a double tap. */
async function act(page, ...actions) {
  for (const action of actions) {
    await page.locator(`#p [data-do="${action}"]`).first().dispatchEvent("click");
  }
}

/** Takes a whole hint, and gives its three messages. */
async function takeHint(page) {
  const said = [];
  while (said.length < 3) {
    await act(page, "hint");
    said.push(await status(page, "p"));
  }
  if (await control(page, "p", "accept").count()) await act(page, "accept");
  return said.join(" ");
}

test("a clue and no repeats force a value with no supposing", async (t) => {
  const hint = await takeHint(await open(t, "towers"));
  assert.match(hint, /see 1 tower\. No height repeats .* Together.* So row 1, column 1 is 5\./);
});

test("a long argument starts with notes, and the next hints build on them", async (t) => {
  const page = await open(t, "square");
  await takeHint(page);
  assert.match(await takeHint(page), /So row 2, column 2 can only be 4 or 5\./);
  assert.match(await label(page, 4), /blank, maybe 4, maybe 5\./);
  assert.match(await takeHint(page), /With your notes.* So row 2, column 2 is 5\./);
});

test("a hint uses a learner's true notes, and passes over or mends the wrong ones", async (t) => {
  const page = await open(t, "runs");
  const unaided = await takeHint(page);
  // The first cell holds 1.
  await act(page, "undo", "tap 0", "pencil", "value 1", "value 6");
  assert.equal((await takeHint(page)).includes("your notes"), false);
  await act(page, "reset", "tap 0", "strike", "value 0");
  assert.match(await takeHint(page), /Look again at row 2, column 2\. You have crossed out 1/);
  assert.doesNotMatch(await label(page, 0), /not 1/);
  assert.equal(await takeHint(page), unaided);
  await act(page, "reset", "tap 0", "pencil", "value 0", "value 6");
  assert.match(await takeHint(page), /With your notes.* So row 2, column 2 is 1\./);
});

test("one line of two breaks no rule, and a hint asks for the second", async (t) => {
  const page = await open(t, "islands");
  await act(page, "tap 0");
  assert.equal(await page.locator("#p .status[data-tone=bad]").count(), 0);
  assert.match(await takeHint(page), /So draw two lines between A1 and C1\./);
  await act(page, "tap 1");
  await sees(page, "#p .status", "Solved");
  await act(page, "tap 1");
  await sees(page, "#p .status", "That breaks this rule:");
  assert.match(await page.locator("#p .play-rules").textContent(), /^Join the islands/);
});

test("hints own up to a puzzle that only the build could refute", async (t) => {
  const page = await open(t, "pigeons");
  assert.match(await takeHint(page), /^Start anywhere/);
  assert.equal(await control(page, "p", "hint").getAttribute("aria-disabled"), "true");
});

test("a large board is enlarged in place, and keeps its clues in sight", async (t) => {
  const page = await open(t, "picture");
  const stage = page.locator("#p .stage");
  const boxes = () =>
    Promise.all([".stage", ".play-bar"].map((part) => page.locator(`#p ${part}`).boundingBox()));
  const shaded = () => page.locator("#p .stage .shaded").count();
  const pan = () => stage.evaluate((it) => it.scrollLeft + it.scrollTop);
  await control(page, "p", "zoom").scrollIntoViewIfNeeded();
  const before = await boxes();
  await control(page, "p", "zoom").tap();
  assert.deepEqual(await boxes(), before);
  assert.ok((await place(page, 0).boundingBox()).width >= 40);
  await assertAccessible(page);

  await place(page, 0).tap();
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints });
  const start = await middleOf(place(page, 16));
  await touch("touchStart", start);
  await page.waitForTimeout(400);
  for (const x of [20, 40, 80]) await touch("touchMove", { ...start, x: start.x + x });
  await touch("touchEnd");
  assert.deepEqual([await shaded(), await pan()], [4, 0]);

  const from = await middleOf(place(page, 64));
  await touchDrag(page, from, { x: from.x - 120, y: from.y - 120 });
  await page.waitForFunction(() => document.querySelector("#p .stage").scrollLeft > 50);
  assert.equal(await shaded(), 4);
  const view = await stage.boundingBox();
  assert.equal((await page.locator("#p .clue-strip.above").boundingBox()).y, view.y);
  assert.equal((await page.locator("#p .clue-strip.left").boundingBox()).x, view.x);

  await act(page, "tap 224");
  const last = await place(page, 224).boundingBox();
  assert.ok(last.x < view.x + view.width && last.y < view.y + view.height);
  await act(page, "zoom");
  assert.ok((await place(page, 0).boundingBox()).width < 24);
  assert.equal(await page.locator("#p .clue-strip").count(), 0);
});

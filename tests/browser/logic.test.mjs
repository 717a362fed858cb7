// Logic puzzles, played by touch, by keyboard and by hints.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  PHONE,
  REPOSITORY,
  Site,
  assertAccessible,
  click,
  control,
  middleOf,
  newPage,
  pause,
  sees,
  status,
  touchDrag,
  visit,
} from "./harness.mjs";

const BRICKS = `kind = "logic"
grid = """
. # #
. . #
12 . 30
"""
values = "1..100"
look = { pyramid = true }
[[rule]]
say = "A brick is the sum of the two under it."
for = "c in cells if c.y < 2"
must = "c == at(c.x, c.y + 1) + at(c.x + 1, c.y + 1)"`;

/** Each page's fixture, its other keys, and the values of its places. */
const PAGES = {
  grid: ["cages", "", [1, 2, 3, 4]],
  graph: ["colouring(4)", "", ["red", "blue", "green", "yellow"]],
  loop: ["slitherlink", "", [false, true]],
  table: ["knaves", "", ["knight", "knave"]],
  roads: ["roads", "", [false, true]],
  picture: ["nonogram"],
  sum: ["money"],
  bricks: ["bricks"],
  asking: ["cages", 'check = "on request"'],
  finding: ["queens(4)", 'find = "all"'],
  distinct: ["queens(5)", 'find = "all"\ndistinct = true'],
};

const site = new Site({ "content/bricks.toml": BRICKS, "content/plain.md": "# No board here" });
fs.cpSync(`${REPOSITORY}tests/data/logic`, site.path("content"), { recursive: true });
for (const [name, [use, keys = ""]] of Object.entries(PAGES)) {
  const embed = `id = "p"\nuse = "${use}"\nshow = "builder"\n${keys}`;
  site.write(`content/${name}.md`, `# Play\n\n\`\`\`puzzle\n${embed}\n\`\`\``);
}
site.build();

const open = async (t, name, more) =>
  visit(await newPage(t, { ...PHONE, ...more }), site.url(`${name}/`));
const place = (page, index) => page.locator(`#p [data-do="tap ${index}"]`);
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel);
const isSolved = (page) => sees(page, "#p .status[data-tone=good]", "Solved");

/** The arguments that name a page's fixture on the command line. */
function fixtureOf(name) {
  const [, file, colours] = /(\w+)(?:\((\d)\))?/.exec(PAGES[name][0]);
  return [`content/${file}.toml`, ...(colours ? ["--with", `colours=${colours}`] : [])];
}

const answerOf = (name) => JSON.parse(site.run("solve", ...fixtureOf(name), "--json")).answer;

/** In the order of the places. */
function valuesOf({ cells, values, lines }) {
  return cells?.flat() ?? lines?.map((line) => line.value) ?? Object.values(values);
}

function withValues({ cells, values, lines }, list) {
  if (cells) return { cells: cells.map((row, y) => row.map((_, x) => list[y * row.length + x])) };
  if (lines) return { lines: lines.map((line, index) => ({ ...line, value: list[index] })) };
  return { values: Object.fromEntries(Object.keys(values).map((key, at) => [key, list[at]])) };
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function tabToBoard(page) {
  while ((await page.locator("#p [role=gridcell]:focus").count()) === 0) await press(page, "Tab");
}

/** Walks the focus over the whole board with the arrows alone, and calls `act` at each place. */
async function walk(page, act) {
  const seen = new Set();
  const here = async () => {
    const action = await page.evaluate(() => document.activeElement.dataset.do);
    if (action && !seen.has(action)) await act(Number(action.split(" ")[1]));
    seen.add(action);
  };
  const run = async (key, atEach = here) => {
    for (let before; before !== (await focused(page)); await atEach()) {
      before = await focused(page);
      await press(page, key);
      if (before === (await focused(page))) break;
    }
  };
  await tabToBoard(page);
  await here();
  await run("ArrowUp");
  await run("ArrowLeft");
  await run("ArrowRight");
  await run("ArrowLeft");
  if ((await page.locator("#p [role=row] > :nth-child(2)").count()) === 0) return;
  await run("ArrowDown", async () => {
    await here();
    await run("ArrowRight");
    await run("ArrowLeft");
  });
}

for (const name of ["grid", "graph", "loop", "table"]) {
  const solution = valuesOf(answerOf(name));

  test(`a ${name} is solved by touch, and stays solved`, async (t) => {
    const page = await open(t, name);
    for (const [index, value] of solution.entries()) {
      if (value === false) continue;
      await place(page, index).tap();
      if (value === true) continue;
      await control(page, "p", `value ${PAGES[name][2].indexOf(value)}`).tap();
    }
    await isSolved(page);
    await isSolved(await visit(page));
  });

  test(`a ${name} is solved by keyboard`, async (t) => {
    const page = await open(t, name);
    await walk(page, async (index) => {
      const value = solution[index];
      if (value === true) await press(page, "Space");
      else if (value !== false) await page.keyboard.type(String(value));
    });
    await isSolved(page);
  });
}

for (const name of ["grid", "graph", "loop", "table", "roads", "sum"]) {
  test(`hints alone solve the ${name}, from a wrong start too`, async (t) => {
    const page = await open(t, name);
    await place(page, 0).tap();
    if (await control(page, "p", "value 1").count()) await click(page, "p", "value 1");
    const button = page.locator("#p .play-bar > button:last-child");
    await button.focus();
    for (let presses = 0; (await button.getAttribute("aria-disabled")) === null; presses++) {
      assert.ok(presses < 200);
      await press(page, "Enter");
    }
    await isSolved(page);
  });
}

test("the checker's verdicts are those of `verify`", async (t) => {
  const prepare = () => {
    const parse = JSON.parse;
    JSON.parse = (text) => {
      const reply = parse(text);
      if (reply?.check) window.reply = reply;
      return reply;
    };
  };
  const rulesOf = ({ verdict, violations = [] }) => [verdict, ...violations.map((it) => it.rule)];
  const verdicts = new Set();
  let seed = 1;
  const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
  for (const name of ["grid", "graph", "loop", "table", "roads"]) {
    const page = await open(t, name, { prepare });
    const key = await page.locator("#p .play").getAttribute("data-key");
    const [answer, palette] = [answerOf(name), PAGES[name][2]];
    for (let round = 0; round < 8; round++) {
      const values = valuesOf(answer);
      for (let changes = round % 3; changes > 0; changes--) {
        values[random(values.length)] = palette[random(palette.length)];
      }
      // With two values a blank would count as the first, which a file has to spell out.
      if (round > 4 && palette.length > 2) values[random(values.length)] = null;
      const numbers = values.flatMap((it, at) => (it === null ? [] : [at, palette.indexOf(it), 0]));
      await page.evaluate((hash) => (location.hash = hash), `play=${key}&at=${numbers.join(".")}`);
      await page.waitForFunction((at) => window.reply.position === at, numbers.join("."));
      site.write("answer.json", JSON.stringify(withValues(answer, values)));
      let printed;
      try {
        const [file, ...member] = fixtureOf(name);
        printed = site.run("verify", file, "answer.json", ...member, "--json");
      } catch (refusal) {
        printed = refusal.stdout;
      }
      const shown = await page.evaluate(() => window.reply.check);
      assert.deepEqual(rulesOf(shown), rulesOf(JSON.parse(printed)), `${name}: ${values}`);
      verdicts.add(shown.verdict);
    }
  }
  assert.equal(verdicts.size, 3);
});

test("a broken rule is lit and said at once, or only on request", async (t) => {
  for (const name of ["grid", "asking"]) {
    const page = await open(t, name);
    const bar = await page.locator("#p .play-bar").boundingBox();
    await tabToBoard(page);
    await press(page, "1", "ArrowDown", "1");
    if (name === "asking") {
      assert.doesNotMatch(await status(page, "p"), /repeats/);
      assert.equal(await page.locator("#p .faulty").count(), 0);
      await press(page, "=");
    }
    await sees(page, "#p .status[data-tone=bad]", "No number repeats in a row or a column.");
    assert.equal(await page.locator("#p .faulty").count(), 4);
    assert.match(await focused(page), /^row 2, column 1: 1, .*total 7, breaks a rule\.$/);
    assert.deepEqual(await page.locator("#p .play-bar").boundingBox(), bar);
  }
});

test("notes are kept under a value, are saved, and break no rule", async (t) => {
  const page = await open(t, "grid");
  await tabToBoard(page);
  await press(page, "ArrowRight", "?", "4", "1", "3", "3", "!", "2", "!");
  const notes = /column 2: blank, maybe 1, not 2, maybe 4,/;
  assert.match(await focused(page), notes);
  await press(page, "3");
  assert.match(await focused(page), /column 2: 3, cage a\./);
  await visit(page);
  await place(page, 1).tap();
  await click(page, "p", "erase");
  assert.match(await place(page, 1).getAttribute("aria-label"), notes);
  await sees(page, "body > .unseen", notes);
});

test("a drag shades or rubs out, and is one step to undo", async (t) => {
  const page = await open(t, "picture");
  const shaded = () => page.locator("#p .stage .shaded").count();
  const drag = async (from, to) =>
    touchDrag(page, await middleOf(place(page, from)), await middleOf(place(page, to)));
  await drag(5, 9);
  assert.equal(await shaded(), 5);
  await drag(6, 8);
  assert.equal(await shaded(), 2);
  await pause(page);
  await click(page, "p", "undo", "brush 0");
  assert.equal(await shaded(), 5);
  await drag(20, 21);
  assert.equal(await page.locator("#p .stage .cross").count(), 2);
  assert.equal(
    await page.locator("#p [role=rowheader]").first().getAttribute("aria-label"),
    "Row 1: clue on the left 1 1.",
  );
});

test("a drag along the pegs draws a line", async (t) => {
  const page = await open(t, "loop");
  const top = (column) => middleOf(page.getByLabel(`the top side of row 1, column ${column}`));
  const [from, to] = [await top(1), await top(3)];
  await touchDrag(page, { x: from.x - 20, y: from.y + 6 }, { x: to.x + 20, y: to.y + 6 });
  assert.equal(await page.locator("#p .stage .line").count(), 3);
  assert.equal(await page.locator("#p .cursor").isVisible(), false);
  await press(page, "ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown");
  assert.equal(await page.locator("#p .stage .line").count(), 4);
  assert.equal(await page.locator("#p .cursor").isVisible(), true);
});

test("one of a hundred values is typed, or tapped out in digits", async (t) => {
  const page = await open(t, "bricks");
  await tabToBoard(page);
  await page.keyboard.type("100");
  await press(page, "ArrowDown", "4", "1", "ArrowRight", "5", "9", "ArrowDown");
  await click(page, "p", "key 1", "key 8");
  await isSolved(page);
});

test("a legal filling shows its score, and only the best one solves it", async (t) => {
  const page = await open(t, "roads");
  for (const link of [0, 1, 2, 4]) await place(page, link).tap();
  await sees(page, "#p .status", "your score is 14. A lower one is possible!");
  await pause(page);
  for (const link of [4, 5]) await place(page, link).tap();
  await sees(page, "#p .status[data-tone=good]", "Your score is 12, and nothing can beat it.");
});

test("a collection ignores crosses, and knows a flipped copy", async (t) => {
  const page = await open(t, "finding");
  const put = async (places) => {
    for (const index of places) await place(page, index).tap();
  };
  await put([1, 7, 8, 14]);
  await sees(page, "#p .status", "A new one! 1 of 2 found.");
  await click(page, "p", "another", "brush 0");
  await put([0]);
  await click(page, "p", "brush 1");
  await put([8, 7, 1, 14]);
  await sees(page, "#p .status", "You have this one already");
  await visit(page, site.url("distinct/"));
  await put([0, 7, 14, 16, 23]);
  await click(page, "p", "another");
  await put([4, 7, 10, 18, 21]);
  await sees(page, "#p .status", "number 1 flipped over");
});

for (const name of ["grid", "graph", "loop", "table", "picture", "bricks"]) {
  test(`the ${name} is accessible, fits a phone, and is light`, async (t) => {
    const page = await newPage(t, PHONE);
    const bodies = [];
    page.on("response", (response) => bodies.push(response.body()));
    await visit(page, site.url(`${name}/`));
    const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
    t.diagnostic(`${name}: ${bytes} bytes gzipped`);
    assert.ok(bytes <= 200 * 1024);
    await page.locator("#p details").evaluateAll((all) => all.forEach((it) => (it.open = true)));
    await assertAccessible(page);
  });
}

test("a page with no such board loads none of its styles", () => {
  const [plain, grid] = ["plain", "grid"].map((name) => {
    const page = fs.readFileSync(site.path(`public/${name}/index.html`), "utf8");
    return fs.readFileSync(site.path(`public/${/assets\/[^"]*\.css/.exec(page)}`), "utf8");
  });
  assert.doesNotMatch(plain, /\.places/);
  assert.match(grid, /\.places/);
});

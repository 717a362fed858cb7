// The tiling builder, by touch, by mouse and by keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  Site,
  assertAccessible,
  click,
  control,
  doubleTap,
  middleOf,
  mouseDrag,
  newPage,
  openMore,
  pause,
  sees,
  status,
  touchDrag,
  visit,
} from "./harness.mjs";

const course = Site.course("tilings").build();
const strip = new Site({
  "content/strip.toml": `kind = "tiling"\nboard = """\n###\n###\n"""
pieces = [{ name = "domino", shape = "##", count = "any" }]`,
  "content/index.md": '```puzzle\nid = "strip"\nuse = "strip"\nshow = "builder"\n```',
}).build();

const cell = (page, id, x, y) => page.locator(`#${id} [data-do="cell ${x} ${y}"]`);

/** Each domino on the strip as its column, its row and how it lies, from where it is drawn. */
async function dominoes(page) {
  await page.evaluate(() => Promise.all(document.getAnimations().map((each) => each.finished)));
  const origin = await cell(page, "strip", 0, 0).boundingBox();
  const found = [];
  for (const tile of await page.locator("#strip .stage .tile").all()) {
    const { x, y, width, height } = await tile.boundingBox();
    const column = Math.round((x - origin.x) / origin.width);
    const row = Math.round((y - origin.y) / origin.height);
    found.push(`${Math.abs(column)},${Math.abs(row)} ${width > height ? "flat" : "up"}`);
  }
  return found;
}

test("three pentominoes can be placed by taps, and are still there after a reload", async (t) => {
  const id = "three-builder";
  const page = await visit(await newPage(t, PHONE), course.url("tilings/"));
  await cell(page, id, 0, 1).tap();
  await click(page, id, "lift");
  assert.match(await status(page, id), /You picked up the P/);
  await cell(page, id, 0, 1).tap();
  await control(page, id, "hint").tap();
  assert.equal(await status(page, id), "Look at cell (1, 2).");
  await assertAccessible(page);
  await click(page, id, "turn", "turn", "turn");
  await cell(page, id, 4, 1).tap();
  await click(page, id, "piece 2", "flip", "turn", "turn", "flip");
  await cell(page, id, 2, 1).tap();
  assert.match(await status(page, id), /^Solved!/);
  await visit(page);
  assert.match(await page.locator(`#${id} .status`).textContent(), /^Solved!/);
});

test("a strip can be tiled by keyboard alone", async (t) => {
  const page = await visit(await newPage(t), strip.url(""));
  await openMore(page, "strip");
  await control(page, "strip", "place").focus();
  const keys = ["Enter", "ArrowDown", "p", "ArrowRight", "ArrowRight", "ArrowRight", "r", "Space"];
  for (const key of keys) await page.keyboard.press(key);
  assert.match(await status(page, "strip"), /^Solved!/);
});

test("a double tap lays one domino, and a later tap or Turn stands it up", async (t) => {
  const page = await visit(await newPage(t, PHONE), strip.url(""));
  await doubleTap(page, cell(page, "strip", 0, 0));
  assert.deepEqual(await dominoes(page), ["0,0 flat"]);
  await cell(page, "strip", 0, 0).tap();
  assert.deepEqual(await dominoes(page), ["0,0 up"]);
  await pause(page);
  await control(page, "strip", "turn").tap();
  assert.deepEqual(await dominoes(page), ["0,0 flat"]);
});

test("a tap on an upright gap stands the domino up", async (t) => {
  const page = await visit(await newPage(t, PHONE), strip.url(""));
  await cell(page, "strip", 0, 0).tap();
  await cell(page, "strip", 0, 1).tap();
  await cell(page, "strip", 2, 0).tap();
  assert.deepEqual(await dominoes(page), ["0,0 flat", "0,1 flat", "2,0 up"]);
});

test("Flip stays with the pentomino just laid, and not the next in the tray", async (t) => {
  const id = "three-builder";
  const page = await visit(await newPage(t, PHONE), course.url("tilings/"));
  const outline = (part) => page.locator(`#${id} ${part} .tile`).getAttribute("d");
  await cell(page, id, 2, 1).tap();
  const [laid, next] = [await outline(".stage"), await outline('[data-do="piece 1"]')];
  await click(page, id, "flip");
  assert.notEqual(await outline(".stage"), laid);
  assert.equal(await outline('[data-do="piece 1"]'), next);
});

test("a hint marks the cell that it says is cut off", async (t) => {
  const id = "three-builder";
  const page = await visit(await newPage(t, PHONE), course.url("tilings/"));
  await cell(page, id, 1, 1).tap();
  await click(page, id, "hint");
  await pause(page);
  await click(page, id, "hint");
  const [, x, y] = /no choice left for cell \((\d), (\d)\)/.exec(await status(page, id));
  const marked = await middleOf(page.locator(`#${id} .at-fault`));
  const named = await middleOf(cell(page, id, x, y));
  assert.ok(Math.hypot(marked.x - named.x, marked.y - named.y) < 2);
});

for (const [name, drag, device] of [
  ["touch", touchDrag, PHONE],
  ["mouse", mouseDrag, {}],
]) {
  test(`a domino is dragged on, along and off by ${name}, and Ctrl+Z brings it back`, async (t) => {
    const page = await visit(await newPage(t, device), strip.url(""));
    const tray = await middleOf(control(page, "strip", "piece 0"));
    const at = (x, y) => middleOf(cell(page, "strip", x, y));
    await drag(page, tray, await at(0, 1), async () => {
      await page.locator("#strip .stage .ghost").waitFor();
      assert.deepEqual(await dominoes(page), []);
    });
    await sees(page, "#strip .status", "is on (0, 1)");
    assert.deepEqual(await dominoes(page), ["0,1 flat"]);

    await drag(page, await at(1, 1), await at(2, 0));
    await sees(page, "#strip .status", "is on (2, 0)");
    assert.deepEqual(await dominoes(page), ["1,0 flat"]);

    await drag(page, await at(1, 0), tray);
    await sees(page, "#strip .status", "You picked up");
    assert.deepEqual(await dominoes(page), []);
    await page.keyboard.press("Control+z");
    assert.deepEqual(await dominoes(page), ["1,0 flat"]);
    await page.keyboard.press("Control+Shift+z");
    assert.deepEqual(await dominoes(page), []);
  });
}

for (const [reducedMotion, moves] of [
  ["no-preference", true],
  ["reduce", false],
]) {
  test(`pieces slide and a win is cheered, or not, with motion at ${reducedMotion}`, async (t) => {
    const page = await visit(await newPage(t, { ...PHONE, reducedMotion }), strip.url(""));
    const press = (...actions) =>
      page.evaluate(async (actions) => {
        for (const action of actions) {
          await Promise.all(document.getAnimations().map((each) => each.finished));
          const target = document.querySelector(`[data-do="${action}"]`);
          target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        }
        const animated = document.getAnimations().map(({ effect }) => effect.target);
        return {
          slides: animated.some((target) => target.matches(".tile")),
          cheers: animated.some((target) => target.matches(".play-cheer > *")),
        };
      }, actions);
    assert.deepEqual(await press("cell 2 1", "cell 2 1"), { slides: moves, cheers: false });
    const win = await press("reset", "cell 0 0", "cell 1 0", "cell 2 0");
    assert.match(await status(page, "strip"), /^Solved!/);
    assert.equal(win.cheers, moves);
  });
}

test("no two pentominoes are alike in colour", async (t) => {
  const page = await visit(await newPage(t), course.url("tilings/"));
  const colours = await page.locator("#rectangle-builder .play-tray .tile").evaluateAll((tiles) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    return tiles.map((tile) => {
      canvas.fillStyle = getComputedStyle(tile).fill;
      canvas.fillRect(0, 0, 1, 1);
      return [...canvas.getImageData(0, 0, 1, 1).data];
    });
  });
  assert.equal(colours.length, 12);
  for (const [index, colour] of colours.entries()) {
    for (const other of colours.slice(index + 1)) {
      const distance = Math.hypot(...colour.map((channel, at) => channel - other[at]));
      assert.ok(distance > 25, `${colour} and ${other}`);
    }
  }
});

// The packing editor, by mouse, keyboard and touch.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  PHONE,
  REPOSITORY,
  Site,
  assertAccessible,
  click,
  control,
  counter,
  download,
  middleOf,
  mouseDrag,
  newPage,
  openMore,
  sees,
  status,
  touchDrag,
  upload,
  visit,
} from "./harness.mjs";

const site = new Site({
  "content/p.toml": 'kind = "packing"\npieces = "dominoes"\nn = 26',
  "content/index.md": '```puzzle\nid = "editor"\nuse = "p"\nshow = "editor"\n```',
}).build();

const course = Site.course("packing").build();

/** The leaderboard's layout, with piece 26 dropped on the others and piece 2 knocked aside. */
function brokenLayout() {
  const layout = JSON.parse(
    fs.readFileSync(`${REPOSITORY}/content/packing/dominoes/26-condor.json`, "utf8"),
  );
  const [big, small] = [layout.dominoes[25], layout.dominoes[1]];
  const shift = [Number(big.x) > 40 ? -20 : 20, Number(big.y) > 40 ? -15 : 15];
  Object.assign(big, { x: Number(big.x) + shift[0], y: Number(big.y) + shift[1] });
  Object.assign(small, { x: Number(small.x) - 3, rotated: !small.rotated });
  return { text: JSON.stringify(layout), shift };
}

/** Where a drag must start and end on the screen to undo the shift, give or take a pixel. */
async function dragPath(page, [right, up]) {
  await page.locator("#editor .figure").scrollIntoViewIfNeeded();
  const box = await page.locator('[data-do="grab 25"]').boundingBox();
  const unit = Math.max(box.width, box.height) / 52;
  const from = await page.evaluate(({ x, y, width, height }) => {
    const points = Array.from({ length: 81 }, (_, k) => ({
      x: x + (width * ((k % 9) + 1)) / 10,
      y: y + (height * (Math.floor(k / 9) + 1)) / 10,
    }));
    const isOn = (x, y) => document.elementFromPoint(x, y)?.dataset.do === "grab 25";
    return points.find(({ x, y }) => isOn(x - 2, y - 2) && isOn(x + 2, y + 2));
  }, box);
  return [from, { x: from.x - right * unit, y: from.y + up * unit }];
}

const DRAGS = { mouse: mouseDrag, touch: touchDrag };

for (const [name, drag] of Object.entries(DRAGS)) {
  test(`a broken layout is repaired by ${name} and keys, and its export is accepted`, async (t) => {
    const page = await visit(await newPage(t, name === "touch" ? PHONE : {}), site.url(""));
    const { text, shift } = brokenLayout();
    await openMore(page, "editor");
    await upload(page, control(page, "editor", "import"), text);
    await sees(page, ".status", "overlap");
    assert.ok((await page.locator(".offending").count()) > 2);
    await assertAccessible(page);

    await drag(page, ...(await dragPath(page, shift)));
    await page.locator('[data-do="grab 25"]:not(.offending)').waitFor();
    await page.locator(".status:focus").waitFor();
    for (const key of ["n", "n", "r", "ArrowRight", "ArrowRight", "ArrowRight"])
      await page.keyboard.press(key);
    assert.match(await status(page, "editor"), /Everything fits in side 112/);
    assert.equal(
      site.run("verify", "content/p.toml", await download(page, control(page, "editor", "export"))),
      "valid\n",
    );

    await click(page, "editor", "reset");
    assert.equal(await counter(await visit(page), "editor", "Your best"), "112");
  });
}

test("a goal can be reached with no dragging", async (t) => {
  const lesson = new Site({
    "content/p.toml": 'kind = "packing"\npieces = "dominoes"\nn = 5',
    "content/index.md": '```puzzle\nid = "five"\nuse = "p"\nshow = "editor"\ngoal = "best"\n```',
  }).build();
  const page = await visit(await newPage(t, PHONE), lesson.url(""));
  for (const { x, y, rotated } of JSON.parse(lesson.run("solve", "content/p.toml", "--json")).answer
    .dominoes) {
    await click(page, "five", "choose 1", ...(rotated ? ["rotate"] : []));
    await page.getByLabel("x", { exact: true }).fill(x);
    await page.getByLabel("y", { exact: true }).fill(y);
    await page.getByLabel("Side", { exact: true }).fill("11");
    await page.getByRole("button", { name: "Set", exact: true }).tap();
  }
  assert.match(await status(page, "five"), /You did it/);
});

async function openFive(t) {
  const page = await visit(await newPage(t, PHONE), course.url("packing/"));
  await page.locator("#five .stage").evaluate((stage) => stage.scrollIntoView({ block: "center" }));
  return page;
}

test("a piece can be dragged by its very edge, under the wall and its outline", async (t) => {
  const page = await openFive(t);
  const piece = page.locator('#five [data-do="grab 4"]');
  await piece.tap();
  const before = await piece.boundingBox();
  const edge = { x: before.x + 1.5, y: before.y + before.height / 2 };
  await touchDrag(page, edge, { x: edge.x, y: edge.y - 100 });
  await page.locator("#five .play:not(.dragging) .chosen.offending").waitFor();
  assert.ok((await piece.boundingBox()).y < before.y - 70);
});

test("a swipe on the empty floor scrolls the page", async (t) => {
  const page = await openFive(t);
  const floor = await page.locator("#five .stage svg").evaluate((figure) => {
    const { x, y, width, height } = figure.getBoundingClientRect();
    const points = [0.2, 0.4, 0.6, 0.8].map((down) => ({
      x: x + 0.9 * width,
      y: y + down * height,
    }));
    const isEmpty = ({ x, y }) => !document.elementFromPoint(x, y).matches("[data-drag]");
    return points.findLast(isEmpty);
  });
  const before = await page.evaluate(() => scrollY);
  await touchDrag(page, floor, { x: floor.x, y: floor.y - 120 });
  await page.waitForFunction((before) => scrollY > before + 50, before);
  assert.equal(await control(page, "five", "undo").isDisabled(), true);
});

test("values that were typed for one piece are not given to the next", async (t) => {
  const page = await openFive(t);
  await openMore(page, "five");
  const field = page.locator("#five").getByLabel("x", { exact: true });
  assert.equal(await field.getAttribute("inputmode"), "decimal");
  await field.fill("7.25");
  const { x, y } = await middleOf(page.locator('#five [data-do="grab 1"]'));
  await page.touchscreen.tap(x, y);
  assert.notEqual(await field.inputValue(), "7.25");
});

test("a hint's move that lands on other pieces is not called a mistake", async (t) => {
  const page = await openFive(t);
  for (const action of ["hint", "hint", "hint", "accept"])
    await control(page, "five", action).press("Enter");
  assert.match(await status(page, "five"), /Piece 4 is in a good place/);
  await click(page, "five", "side 1");
  assert.match(await status(page, "five"), /overlap/);
});

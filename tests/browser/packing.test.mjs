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
  newPage,
  sees,
  status,
  upload,
  visit,
} from "./harness.mjs";

const site = new Site({
  "content/p.toml": 'kind = "packing"\npieces = "dominoes"\nn = 26',
  "content/index.md": '```puzzle\nid = "editor"\nuse = "p"\nshow = "editor"\n```',
}).build();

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

const DRAGS = {
  mouse: async (page, [from, to]) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 5 });
    await page.mouse.up();
  },
  touch: async (page, [from, to]) => {
    const device = await page.context().newCDPSession(page);
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    for (const [type, ...touchPoints] of [
      ["touchStart", from],
      ["touchMove", middle],
      ["touchMove", to],
      ["touchEnd"],
    ]) {
      await device.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  },
};

for (const [name, drag] of Object.entries(DRAGS)) {
  test(`a broken layout is repaired by ${name} and keys, and its export is accepted`, async (t) => {
    const page = await visit(await newPage(t, name === "touch" ? PHONE : {}), site.url(""));
    const { text, shift } = brokenLayout();
    await upload(page, control(page, "editor", "import"), text);
    await sees(page, ".status", "overlap");
    assert.ok((await page.locator(".offending").count()) > 2);
    await assertAccessible(page);

    await drag(page, await dragPath(page, shift));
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

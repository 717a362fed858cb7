// Picking on a figure, by touch and by keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, Site, assertAccessible, newPage, sees, visit } from "./harness.mjs";

const question = (id, use, pick, answer) =>
  `\`\`\`question\nid = "${id}"\nask = "Which?"\nuse = "${use}"\npick = "${pick}"\nanswer = ${answer}\n\`\`\`\n`;
const ROWS = ["########", "########", "###..###", "###..###", "########", "########"];

const site = new Site({
  "content/ring.toml": `kind = "tiling"\nboard = "${ROWS.join("\\n")}"\npieces = "tetrominoes"`,
  "content/many.toml": 'kind = "packing"\npieces = "squares"\nn = 14',
  "content/pile.toml": 'kind = "cube-pile"\nheights = [[3, 0], [2, 1]]',
  "content/a.md": [
    "+++\nworksheet = true\n+++\n# Picks",
    question("one", "ring", "cell", '"5,2"'),
    question("all", "ring", "cell", '["0,0", "1,1"]'),
    question("pieces", "ring", "piece", '["L", "T"]'),
    question("many", "many", "piece", "14"),
    question("stack", "pile", "cell", '"0,0"'),
    question("layer", "pile", "layer", "2"),
  ].join("\n"),
}).build("--answer-keys");

const spot = (page, id, name) => page.locator(`#${id} .pick-spot[aria-label="${name}"]`);
const check = (page, id) => page.locator(`#${id} [type=submit]`);
const named = (page, id) => page.locator(`#${id} .options label:visible`).allInnerTexts();
const picked = (page, id) => page.locator(`#${id} .picked`).count();

test("a tap picks a cell, which is shown and named, and nothing moves", async (t) => {
  const page = await visit(await newPage(t, PHONE), site.url("a/"));
  const top = () => check(page, "all").evaluate((button) => button.offsetTop);
  const before = await top();
  assert.deepEqual(await named(page, "all"), []);
  for (const name of ["(0, 0)", "(7, 5)", "(1, 1)", "(7, 5)"]) await spot(page, "all", name).tap();
  assert.deepEqual(await named(page, "all"), ["(0, 0)", "(1, 1)"]);
  assert.equal(await top(), before);
  await check(page, "all").tap();
  await sees(page, "#all .status", "right!");
  await visit(page);
  await spot(page, "all", "(2, 0)").tap({ force: true });
  assert.equal(await picked(page, "all"), 2);
  assert.equal(await page.getByRole("checkbox", { checked: true }).count(), 2);
  await page.locator('#all [data-do="reset"]').tap();
  assert.equal(await picked(page, "all"), 0);
  await assertAccessible(page);
});

test("pieces, stacks and layers are picked on their figures", async (t) => {
  const page = await visit(await newPage(t, PHONE), site.url("a/"));
  for (const name of ["L", "T"]) {
    await page.locator(`#pieces svg[aria-label^="Piece ${name}"] .pick-spot`).tap();
  }
  await spot(page, "many", "Piece 14").tap();
  await spot(page, "stack", "(0, 0)").tap();
  await page.locator('#layer svg[aria-label^="Layer 2"] .pick-spot').tap();
  for (const id of ["pieces", "many", "stack", "layer"]) {
    await check(page, id).tap();
    await sees(page, `#${id} .status`, "right!");
  }
});

test("the arrows move over the figure and across its gaps, and it is one stop for Tab", async (t) => {
  const page = await visit(await newPage(t), site.url("a/"));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await spot(page, "one", "(0, 0)").focus();
  await press("ArrowLeft", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight");
  assert.deepEqual(await named(page, "one"), ["(5, 2)"]);
  await press("Tab");
  assert.ok(await check(page, "one").evaluate((button) => button === document.activeElement));
  await press("Shift+Tab", "Enter");
  await sees(page, "#one .status", "right!");
  await spot(page, "all", "(0, 0)").focus();
  await press("Space", "ArrowRight", "ArrowDown", "Space", "Enter");
  await sees(page, "#all .status", "right!");
  await spot(page, "many", "Piece 1").focus();
  await press("ArrowRight");
  assert.deepEqual(await named(page, "many"), ["Piece 2"]);
});

test("without scripts there is the figure, and no wall of buttons", async (t) => {
  const page = await newPage(t, { javaScriptEnabled: false });
  await page.goto(site.url("a/"));
  assert.ok(await page.locator("#one").getByRole("img").isVisible());
  assert.equal(await page.locator("#one input:visible").count(), 0);
});

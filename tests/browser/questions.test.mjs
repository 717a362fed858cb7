// Each type of question, as a child on a phone or at a keyboard answers it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  PHONE,
  REPOSITORY,
  Site,
  assertAccessible,
  control,
  middleOf,
  mouseDrag,
  newPage,
  status,
  touchDrag,
  visit,
} from "./harness.mjs";

// The manual's own examples, as one lesson.
const manual = fs.readFileSync(path.join(REPOSITORY, "docs/questions.md"), "utf8");
const files = { "content/a.md": "+++\nworksheet = true\n+++\n" };
for (const [, , name, text] of manual.matchAll(/^(`{3,})\w+ file=(\S+)\n(.*?)^\1$/gms)) {
  if (name.endsWith(".md")) files["content/a.md"] += `\n${text}`;
  else files[name] = text;
}
const site = new Site(files).build("--answer-keys");

const open = async (t, options = PHONE) => visit(await newPage(t, options), site.url("a/"));
const texts = (page, selector) => page.locator(selector).allInnerTexts();
const saved = (page) => page.evaluate(() => JSON.stringify(localStorage));

async function check(page, id) {
  await page.locator(`#${id} button[type=submit]`).click();
  return status(page, id);
}

test("every type is accessible on a phone, and on paper", async (t) => {
  const page = await open(t);
  await assertAccessible(page);
  for (const sheet of ["worksheet", "answer-key"]) {
    await assertAccessible(await visit(page, site.url(`a/${sheet}.html`)));
  }
});

test("a word is typed, and is still there after a reload", async (t) => {
  const page = await open(t);
  await page.fill("#word input", " HEXÁGONO ");
  await page.keyboard.press("Enter");
  assert.match(await status(page, "word"), /right/);
  await visit(page);
  assert.equal(await page.inputValue("#word input"), " HEXÁGONO ");
});

const ORDER = ["Triangle", "Square", "Pentagon", "Hexagon"];
const order = (page) => texts(page, "#order li span:first-of-type");
const item = (page, text) => page.locator("#order li button", { hasText: text });

const WAYS_TO_MOVE = {
  async taps(page, from, to) {
    await from.tap();
    await to.tap();
  },
  async "a finger's drag"(page, from, to) {
    const start = await middleOf(from.locator(".sort-grip"));
    const { y } = await to.boundingBox();
    await touchDrag(page, start, { x: start.x, y });
  },
  async "a mouse's drag"(page, from, to) {
    const start = await middleOf(from);
    const { y } = await to.boundingBox();
    await mouseDrag(page, start, { x: start.x, y });
  },
  async "arrow keys"(page, from, to) {
    const presses = (await from.locator("b").innerText()) - (await to.locator("b").innerText());
    await from.focus();
    for (let count = 0; count < presses; count++) await page.keyboard.press("ArrowUp");
    assert.ok(await from.evaluate((button) => button === document.activeElement));
    assert.match(await page.textContent("#order [aria-live]"), /\w+ is now number \d of 4/);
  },
};

for (const [way, move] of Object.entries(WAYS_TO_MOVE)) {
  test(`items are put in order by ${way}`, async (t) => {
    const page = await open(t);
    assert.match(await check(page, "order"), /of 4/);
    await page.locator("#order").evaluate((it) => it.scrollIntoView({ block: "center" }));
    for (const [place, text] of ORDER.entries()) {
      const there = (await order(page))[place];
      if (there !== text) await move(page, item(page, text), item(page, there));
    }
    assert.equal(await page.locator("#order [aria-pressed=true], .sort-held").count(), 0);
    await visit(page);
    assert.deepEqual(await order(page), ORDER);
    assert.match(await check(page, "order"), /That’s right/);
    await assertAccessible(page);
  });
}

test("rows are matched by taps and by keys, and no control moves", async (t) => {
  const page = await open(t);
  const partner = (text) => page.locator("#match .match-partners button", { hasText: text });
  const height = async () => (await page.locator("#match form").boundingBox()).height;
  const before = await height();
  for (const text of ["Odd", "Odd", "Neither"]) await partner(text).press("Enter");
  assert.match(await check(page, "match"), /1 of 3 is right/);
  await visit(page);
  for (const [row, text] of [
    [0, "Even"],
    [2, "Even"],
  ]) {
    await control(page, "match", `row ${row}`).tap();
    await partner(text).tap();
  }
  assert.match(await page.textContent("#match [aria-live]"), /goes with Even/);
  assert.equal(await height(), before);
  await assertAccessible(page);
  assert.match(await check(page, "match"), /That’s right/);
});

test("an open answer outlasts a reload, before and after it is saved", async (t) => {
  const page = await open(t);
  const area = page.locator("#open textarea");
  await area.pressSequentially("\nBlack & <white>");
  await area.press("Home");
  await area.pressSequentially("Só ");
  await visit(page);
  assert.equal(await area.inputValue(), "\nSó Black & <white>");
  assert.doesNotMatch(await saved(page), /done\\":true/);
  assert.match(await check(page, "open"), /Compare yours.*each colour/s);
  assert.match(await saved(page), /done\\":true/);
  await area.fill("Better");
  await visit(page);
  assert.match(await status(page, "open"), /each colour/);
  await control(page, "open", "reset").click();
  assert.equal(await area.inputValue(), "");
  await control(page, "open", "undo").click();
  assert.equal(await area.inputValue(), "Better");
});

const key = (page, id, sign) => page.locator(`#${id} [data-types="${sign}"]`);
const topOfCheck = (page, id) =>
  page.locator(`#${id} [type=submit]`).evaluate((it) => it.getBoundingClientRect().top + scrollY);

test("a formula is typed with a number pad and its own keys, and no control moves", async (t) => {
  const page = await open(t);
  const field = page.locator("#formula input");
  const before = await topOfCheck(page, "formula");
  assert.equal(await field.getAttribute("inputmode"), "decimal");
  for (const sign of "n(n+1") {
    if (sign === "1") await page.keyboard.type(sign);
    else await key(page, "formula", sign).tap();
  }
  assert.match(await check(page, "formula"), /brackets/);
  await key(page, "formula", ")").tap();
  assert.match(await check(page, "formula"), /For n.=.1, yours gives 2.*counts the cells/s);
  await key(page, "formula", "/").tap();
  await page.keyboard.type("2");
  assert.equal(await page.textContent("#formula mfrac > :last-child"), "2");
  assert.equal(await topOfCheck(page, "formula"), before);
  await assertAccessible(page);
  await visit(page);
  assert.equal(await field.inputValue(), "n(n+1)/2");
  assert.match(await check(page, "formula"), /That’s right/);
});

test("a key types at the caret, and leaves the focus in the field", async (t) => {
  const page = await open(t);
  await page.locator("#grains input").pressSequentially("264-1");
  for (let count = 0; count < 4; count++) await page.keyboard.press("ArrowLeft");
  await key(page, "grains", "^").click();
  assert.equal(await page.inputValue("#grains input"), "2^64-1");
  await page.keyboard.press("Enter");
  assert.match(await status(page, "grains"), /That’s right/);
});

test("a table fits a phone, is filled in by Enter, and marks each cell", async (t) => {
  const page = await open(t);
  const cell = (name) => page.getByRole("textbox", { name: `Ways, where Width is ${name}` });
  const before = await topOfCheck(page, "table");
  assert.ok(
    await page.locator("#table .blanks").evaluate((it) => it.scrollWidth <= it.clientWidth),
  );
  await cell("4").tap();
  for (const count of ["5", "8", "12", "21", "34", "55", "89"]) {
    await page.keyboard.type(count);
    await page.keyboard.press("Enter");
  }
  assert.match(await status(page, "table"), /the cell marked/);
  assert.equal(await topOfCheck(page, "table"), before);
  await assertAccessible(page);
  await visit(page);
  assert.equal(await cell("5: right").inputValue(), "8");
  await cell("6: look again").fill("13");
  assert.equal(await page.locator("#table [aria-invalid]").count(), 0);
  await page.keyboard.press("Enter");
  assert.match(await status(page, "table"), /That’s right/);
  await control(page, "table", "reset").click();
  assert.equal(await cell("6").inputValue(), "");
});

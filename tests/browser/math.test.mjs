// Formulas, tables and pictures can be read on a phone, in the dark and on paper.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { PHONE, Site, assertAccessible, newPage, sees, visit } from "./harness.mjs";
import { MATH_PAGE, assertReadable, measureMath } from "./math-page.mjs";

const row = (cell) => `|${Array.from({ length: 16 }, (_, at) => cell(at + 1)).join("|")}|\n`;
const site = new Site({
  "content/math.md": MATH_PAGE,
  "content/tri.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
  "content/a.md": [
    '+++\nworksheet = "full"\n+++\n# Habits\n\n![A triangle](tri.svg)',
    "- [x] Done\n- [ ] Open",
    "> [!NOTE]- Answer\n> Eleven.",
    '```python\ndef f(x): # a\n    return "b" * 3\n```',
    row((at) => `Round${at}`) + row(() => "-") + row((at) => 9000 + at),
    '```question\nask = "One of three?"\nanswer = "1/3"\n```',
  ].join("\n\n"),
}).build();

test("formulas fit a phone, and brackets stretch", async (t) => {
  const page = await visit(await newPage(t, PHONE), site.url("math/"));
  assertReadable(await page.evaluate(measureMath));
  await assertAccessible(page);
});

test("a page with no math loads no font, and in the dark a picture has paper", async (t) => {
  const page = await newPage(t, { ...PHONE, colorScheme: "dark" });
  const loaded = [];
  page.on("request", (request) => loaded.push(request.url()));
  await visit(page, site.url("a/"));
  assert.doesNotMatch(loaded.join(), /woff|math/);
  const paper = await page.locator("img").evaluate((it) => getComputedStyle(it).backgroundColor);
  assert.equal(paper, "rgb(243, 241, 234)");
  assert.equal(await page.getByText("Eleven.").isVisible(), false);
  await assertAccessible(page);
});

test("a wide table is whole on paper", async (t) => {
  const page = await visit(await newPage(t), site.url("a/worksheet.html"));
  const text = String(execFileSync("pdftotext", ["-", "-"], { input: await page.pdf() }));
  for (let at = 1; at <= 16; at += 1) assert.ok(text.includes(String(9000 + at)), text);
});

test("a rounded answer is asked for exactly", async (t) => {
  const page = await visit(await newPage(t), site.url("a/"));
  await page.locator(".entry input").fill("0.3333333");
  await page.keyboard.press("Enter");
  await sees(page, ".status", /exact/);
});

// The search forgives what a child types, and remembers it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, Site, newPage, sees } from "./harness.mjs";

const site = new Site({
  "content/a.md": "# Tilings\n\nDominoes cover a box. One copy is enough.",
  "content/b.md": "# Piles\n\nCubes, algebra and a tiling, 2 × 3.",
  "content/c.md": "# Урок\n\nКвадраты на сетке.",
  "content/d.md": "# 课程\n\n每个标记都有一个正方形。",
}).build();

test("punctuation, quotes, plurals and slips make no difference", async (t) => {
  const page = await newPage(t, PHONE);
  await page.goto(site.url("search.html?q=cover"));
  await sees(page, "[data-results]", "Tilings");
  for (const [query, ...titles] of [
    ["tiling?", "Tilings", "Piles"],
    ["tilings", "Tilings", "Piles"],
    ["cubes,", "Piles"],
    ['"cubes"', "Piles"],
    ["“cover a box”", "Tilings"],
    ["dominos", "Tilings"],
    ["boxes copies", "Tilings"],
    ["dominose", "Tilings"],
    ["algerba", "Piles"],
    ["algbra", "Piles"],
    ["allgebra", "Piles"],
    ["alzebra", "Piles"],
    ["«квадратами»", "Урок"],
    ["кводраты", "Урок"],
    ["「正方形」？", "课程"],
    ["正方型", "课程"],
    ["×", "Piles"],
    ["zebra"],
    ["cubes dominoes"],
    ["(((*"],
  ]) {
    await page.getByRole("searchbox").fill(query);
    assert.deepEqual(await page.locator("[data-results] a").allInnerTexts(), titles, query);
    assert.equal((await page.locator("mark:not(:empty)").count()) > 0, titles.length > 0, query);
  }
});

test("Back returns to the query and its results, hosted and from disk", async (t) => {
  const page = await newPage(t, PHONE);
  for (const url of [site.url("search.html"), site.fileUrl("search.html")]) {
    await page.goto(url);
    await page.getByRole("searchbox").fill("cubes & algebra");
    await page.locator("[data-results] a").click();
    await sees(page, "h1", "Piles");
    await page.goBack();
    await sees(page, "[data-results]", "Piles");
    assert.equal(await page.getByRole("searchbox").inputValue(), "cubes & algebra");
  }
});

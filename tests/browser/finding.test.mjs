// Collecting solutions on a phone, and keeping them.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PHONE, Site, assertAccessible, click, control, doubleTap, download } from "./harness.mjs";
import { newPage, openMissions, pause, sees, upload, visit } from "./harness.mjs";

const builder = (id, keys) =>
  `\`\`\`puzzle\nid = "${id}"\nuse = "${id}"\nshow = "builder"\n${keys}\n\`\`\`\n`;
const dominoes = (board) =>
  `kind = "tiling"\nboard = "${board}"\npieces = [{ name = "domino", shape = "##", count = "any" }]`;

const site = new Site({
  "content/strip.toml": dominoes("####\\n####"),
  "content/pair.toml": dominoes("##\\n##"),
  "content/marks.toml":
    'kind = "marked-squares"\nwidth = 6\nheight = 6\nmarks = [{ at = [3, 3], color = "white" }]',
  "content/a.md": [
    "+++\nworksheet = true\n+++\n# Find them\n## Strips",
    builder("strip", 'find = "all"'),
    builder("marks", 'find = "all"\ndistinct = true\nsecret = true'),
    "## A pair",
    builder("pair", 'find = "all"'),
  ].join("\n"),
}).build("--answer-keys");

const open = async (t) => visit(await newPage(t, PHONE), site.url("a/"));
const collected = (page, id) => page.locator(`#${id} .play-shelf`).getByRole("img").count();

async function tap(page, id, ...cells) {
  for (const cell of cells) {
    await page.locator(`#${id} [data-do="cell ${cell}"]`).tap();
    await pause(page);
  }
}

async function tool(page, name) {
  await page.locator(".keeping").evaluate((panel) => {
    for (const fold of [panel, ...panel.querySelectorAll("details")]) fold.open = true;
  });
  return page.locator(`[data-keep=${name}]`);
}

/** Where the board, the message, the controls and the shelf are on the page. */
const layout = (page, id) =>
  page.locator(`#${id} :is(.stage, .play-message, .play-bar > *, .play-shelf)`).evaluateAll((all) =>
    all.map((each) => {
      const { x, y, width, height } = each.getBoundingClientRect();
      return [x, y + scrollY, width, height].map(Math.round);
    }),
  );

test("a strip's solutions are collected by touch, on one screen where nothing moves", async (t) => {
  const page = await open(t);
  const before = await layout(page, "strip");
  const [, top, , height] = before.at(-1);
  assert.ok(top + height - before[0][1] <= 740 - 60);
  await tap(page, "strip", "0 0", "0 1", "2 0", "2 1");
  await sees(page, "#strip .status", "A new one! 1 of 5 found.");
  assert.deepEqual(await layout(page, "strip"), before);
  await doubleTap(page, control(page, "strip", "another"));
  await sees(page, "#strip .status", "Now find a different way.");
  await tap(page, "strip", "2 1", "0 0", "2 0", "0 1");
  await sees(page, "#strip .status", "it is number 1");
  assert.deepEqual(await layout(page, "strip"), before);
  await assertAccessible(page);
  await page.keyboard.press("n");
  await sees(page, "#strip .status", "Now find a different way.");
  await click(page, "strip", "undo", "undo", "reset");
  await visit(page);
  assert.equal(await collected(page, "strip"), 1);
});

test("a lesson's reset is undone with the finds from before and after it", async (t) => {
  const page = await open(t);
  await tap(page, "strip", "0 0", "0 1", "2 0", "2 1");
  await (await tool(page, "reset")).click();
  await sees(page, "#strip .play-shelf", "0 of 5 found");
  await click(page, "strip", "turn");
  await tap(page, "strip", "0 0", "1 0", "2 0", "3 0");
  await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await sees(page, "#strip .play-shelf", "2 of 5 found");
});

test("a friend's link earns nothing, and takes nothing", async (t) => {
  const page = await open(t);
  await tap(page, "pair", "0 0", "0 1");
  const key = await page.locator("#pair .play").getAttribute("data-key");
  await visit(page, site.url(`a/#play=${encodeURIComponent(key)}&at=0.1.0.0`));
  await sees(page, "#pair .status", "someone else");
  await tap(page, "pair", "1 0");
  await sees(page, "#pair .status", "Solved!");
  await click(page, "pair", "leave");
  await visit(page, site.url("a/"));
  assert.equal(await collected(page, "pair"), 1);
  assert.equal(await page.locator("#pair .play.done").count(), 0);
});

test("an older file takes nothing away, and another device's finds are added", async (t) => {
  const save = async (page) => fs.readFileSync(await download(page, await tool(page, "export")));
  const home = await open(t);
  await tap(home, "strip", "0 0", "0 1", "2 0", "2 1");
  await tap(home, "pair", "0 0", "0 1");
  const file = await save(home);
  await click(home, "strip", "another", "turn");
  await tap(home, "strip", "0 0", "1 0", "2 0", "3 0");
  await upload(home, await tool(home, "import"), file);
  await sees(home, ".notice", "Loaded");
  assert.equal(await collected(home, "strip"), 2);

  const school = await open(t);
  await click(school, "pair", "turn");
  await tap(school, "pair", "0 0", "1 0");
  await upload(school, await tool(school, "import"), file);
  await sees(school, "#pair .play-shelf", "2 of 2 found");
  await school.locator("#pair .play.done").waitFor({ state: "attached" });
  await openMissions(await visit(school));
  assert.equal(await collected(school, "pair"), 2);
});

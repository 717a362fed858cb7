// The strings that travel with a checker, and a checker that stops.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { REPOSITORY, Site, newPage, sees, visit } from "./harness.mjs";

const LESSON = {
  "strings.toml": '[tiling]\nsolved = "Tiled, in our own words."',
  "content/pair.toml": 'kind = "tiling"\nboard = "##"\npieces = [{ shape = "##" }]',
  "content/a.md": '```puzzle\nid = "pair"\nuse = "pair"\nshow = "builder"\n```',
};

const lay = (page) => page.locator('#pair [data-do="cell 0 0"]').click();

test("a site's own strings reach a kind's checker, hosted or from disk", async (t) => {
  const site = new Site(LESSON).build();
  const script = fs.readdirSync(site.path("public/assets")).find((name) => /^script/.test(name));
  assert.doesNotMatch(fs.readFileSync(site.path(`public/assets/${script}`), "utf8"), /Tiled, in/);
  for (const url of [site.url("a/"), site.fileUrl("a/index.html")]) {
    const page = await visit(await newPage(t), url);
    await lay(page);
    await sees(page, "#pair .status", "Tiled, in our own words.");
  }
});

test("a theme's loader that sends only WORDS still sends every string", async (t) => {
  const site = new Site({
    ...LESSON,
    "site.toml": 'title = "Test"\ntheme = "own"',
    "themes/own/scripts/checker.js": fs.readFileSync(
      `${REPOSITORY}themes/default/scripts/checker.js`,
    ),
  });
  site.edit("themes/own/scripts/checker.js", (script) =>
    script.replace(/words: \{.*\} \}\)/, "words: WORDS })"),
  );
  const page = await visit(await newPage(t), site.build().url("a/"));
  await lay(page);
  await sees(page, "#pair .status", "Tiled, in our own words.");
});

test("a checker that traps is owned up to, and a reload finds the work", async (t) => {
  const prepare = () => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (bytes) => {
      const { module, instance } = await instantiate(bytes);
      const { memory, buffer, respond } = instance.exports;
      // No checker has room for so much, so it really panics.
      const mayPanic = () => (window.shouldPanic ? buffer(-1) : respond());
      return { module, instance: { exports: { memory, buffer, respond: mayPanic } } };
    };
    addEventListener("error", (event) => {
      if (event.error instanceof WebAssembly.RuntimeError) event.preventDefault();
    });
  };
  const page = await visit(await newPage(t, { prepare }), new Site(LESSON).build().url("a/"));
  await lay(page);
  await page.evaluate(() => (window.shouldPanic = true));
  await page.locator('#pair [data-do="undo"]').click();
  await sees(page, "#pair .status", "Reload the page to go on.");
  await visit(page);
  await sees(page, "#pair .status", "Tiled, in our own words.");
});

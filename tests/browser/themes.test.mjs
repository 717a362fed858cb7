// A theme's own scripts, beside the default ones.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site, newPage, visit } from "./harness.mjs";

// The first two names are also the default theme's, but came after the first release.
const SCRIPT = `
const noticeStack = "mine";
function celebrate() { return "also mine"; }
function showProgress() { document.title = [noticeStack, celebrate(), typeof all].join(); }
`;

test("a theme's names clash with no later ones, and it can replace a released function", async (t) => {
  const site = new Site({
    "site.toml": 'title = "Test"\ntheme = "own"',
    "themes/own/scripts/own.js": SCRIPT,
    "content/a.md": '```question\nask = "Type 1."\nanswer = 1\n```',
  }).build();
  const page = await visit(await newPage(t), site.url("a/"));
  assert.equal(await page.title(), "mine,also mine,function");
});

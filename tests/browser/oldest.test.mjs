// The styles suit the oldest browsers, and an older one is told that it is too old.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { lintFiles, lintStyles } from "../oldest-browsers.mjs";
import { REPOSITORY, Site, newPage, sees, visit } from "./harness.mjs";

const LESSON = { "content/a.md": '```question\nask = "One?"\nanswer = 1\n```' };

test("the default theme and the manual's styles use nothing that is too new", () => {
  assert.deepEqual(lintFiles(`${REPOSITORY}themes/default/styles`), []);
  const manual = fs.readFileSync(`${REPOSITORY}docs/themes.md`, "utf8");
  const examples = [...manual.matchAll(/```css.*\n([^`]*)```/g)].map((match) => match[1]);
  assert.ok(examples.length > 0);
  assert.deepEqual(examples.flatMap(lintStyles), []);
});

test("the lint finds what has broken old browsers", () => {
  for (const css of [
    "a { fill: red; fill: color-mix(in srgb, var(--a), #fff) }",
    ":root { --accent: light-dark(red, blue) }",
    'a::before { content: "x" / "" }',
    "a { height: 3cqi }",
    "a { user-select: none }",
    "a { translate: 1px }",
    "a, b:has(i) { color: red }",
    "@media (width < 3rem) { a { color: red } }",
  ]) {
    assert.equal(lintStyles(css).length, 1, css);
  }
});

test("a browser with no wasm, or with old styles, is told so", async (t) => {
  const site = new Site(LESSON).build();
  const modern = await visit(await newPage(t), site.url("a/"));
  assert.equal(await modern.locator(".too-old").isVisible(), false);

  const without = await newPage(t, { prepare: () => delete window.WebAssembly });
  await without.goto(site.url("a/"));
  await sees(without, ".status", "This browser is too old");

  const styles = fs.readdirSync(site.path("public/assets")).find((it) => /^styles/.test(it));
  site.edit(`public/assets/${styles}`, (css) =>
    css.replace("@supports (accent-", "@supports (no-"),
  );
  await modern.reload();
  await sees(modern, ".too-old", "Safari 15.4");
});

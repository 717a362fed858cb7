// Each built-in genre's starter and its puzzles in the course, solved on a phone by hints alone.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PHONE, REPOSITORY, Site, newPage, visit } from "./harness.mjs";

const GENRES = fs
  .readdirSync(`${REPOSITORY}src/kinds/logic/build/genres`)
  .map((file) => file.replace(".toml", ""));

const site = new Site();
for (const genre of GENRES) site.run("new", "puzzle", genre, `content/${genre}.toml`);
const embed = (genre) =>
  `\`\`\`puzzle\nid = "${genre}"\nuse = "${genre}"\nshow = "builder"\n\`\`\``;
site.write("content/all.md", ["# Genres", ...GENRES.map(embed)].join("\n\n"));
site.build();

/** Runs in the page. Takes hints until there are none, and gives each thing that was said. */
function followHints(board) {
  const said = [];
  const status = board.querySelector(".status");
  for (let presses = 0; presses < 1000; presses++) {
    const button = board.querySelector(".play-bar > :last-child:not([aria-disabled])");
    if (!button) break;
    button.click();
    said.push({ text: status.textContent, fits: status.scrollHeight <= status.clientHeight });
  }
  return said;
}

test("hints alone solve each genre, with a reason for every step", async (t) => {
  const page = await newPage(t, { ...PHONE, reducedMotion: "reduce" });
  await visit(page, site.url("all/"));
  assert.ok(GENRES.length >= 22);
  for (const genre of GENRES) {
    await t.test(genre, async () => {
      const said = await page.locator(`#${genre} .play`).evaluate(followHints);
      assert.match(said.at(-1).text, /^Solved/);
      for (const { text, fits } of said) {
        assert.doesNotMatch(text, /no quick reason|Look again|more rules? too|logic\.|[{}]/);
        assert.ok(fits, `this does not fit the message: ${text}`);
      }
    });
  }
});

test("hints alone solve every puzzle of the course's collection", async (t) => {
  const course = Site.course();
  course.build();
  const page = await newPage(t, { ...PHONE, reducedMotion: "reduce" });
  for (const genre of GENRES) {
    await t.test(genre, async () => {
      await visit(page, course.url(`classics/${genre}/`));
      const boards = await page.locator(".play").all();
      assert.ok(boards.length >= 3);
      for (const board of boards) {
        const said = await board.evaluate(followHints);
        assert.match(said.at(-1).text, /^Solved/);
        for (const { text } of said) assert.doesNotMatch(text, /no quick reason|logic\.|[{}]/);
      }
    });
  }
});

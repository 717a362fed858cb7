// Live reload, as an author sees it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";

import { BINARY, Site, click, newPage, sees, visit } from "./harness.mjs";

test("a save reloads the page in place, and an error shows until it is mended", async (t) => {
  const site = Site.course("marked-squares");
  const lesson = "content/marked-squares/index.md";
  const server = spawn(BINARY, ["serve", "--port", "0"], {
    cwd: site.root,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const page = await newPage(t, { mayLog: /net::ERR_/ });
  t.after(() => server.kill());
  const address = String((await once(server.stdout, "data"))[0]).trim();
  await visit(page, `${address}marked-squares/`);
  await click(page, "worked-worked", "next", "next");
  await click(page, "worked-builder", "place 0 0 4");
  const scrolled = await page.evaluate(() => scrollY);
  assert.ok(scrolled > 2000);

  site.edit(lesson, (text) => text.replace("It sounds easy", "It sounds EASY"));
  await sees(page, "p", "It sounds EASY");
  await page.waitForFunction(
    (top) => !document.querySelector(".play:not([data-ready])") && Math.abs(scrollY - top) < 2,
    scrolled,
  );
  // On a busy machine one save may reload the page twice, so this waits.
  const placed = '#worked-builder dt:text-is("Squares placed") + dd:text-is("1")';
  await page.locator(placed).waitFor({ state: "attached" });

  site.edit(lesson, (text) => text.replace("practice.combinations", "practice.combinatons"));
  await sees(page, "#puzzlepress-errors", "{{ practice.combinatons }} ways to choose");
  site.edit(lesson, (text) => text.replace("combinatons", "combinations"));
  await page.locator("#puzzlepress-errors").waitFor({ state: "detached" });
  site.run("check");

  site.write("content/notes.md", "See [[other]].");
  await page.locator("#puzzlepress-warnings summary", { hasText: "1 warning" }).click();
  await sees(page, "#puzzlepress-warnings pre", "write [other](other.md)");
  server.kill();
  await sees(page, "#puzzlepress-gone", "The preview has stopped");
});

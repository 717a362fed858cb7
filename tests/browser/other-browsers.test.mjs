// A move of every kind, and the math page, in Firefox and WebKit.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { BROWSERS, Driver, eventually } from "./drivers.mjs";
import { Site } from "./harness.mjs";
import { MATH_PAGE, assertReadable, measureMath } from "./math-page.mjs";

const QUESTION = '```question\nask = "One?"\nanswer = 1\n```';

/** Each kind's fixture, its view, and what to click for one move. A packing's move is a drag. */
const KINDS = {
  "marked-squares": [
    'kind = "marked-squares"\nwidth = 4\nheight = 4\nmarks = [{ at = [0, 0], color = "black" }]',
    "builder",
    ['[data-do^="place"]'],
  ],
  tiling: [
    'kind = "tiling"\nboard = [4, 1]\npieces = [{ shape = "##", count = "any" }]',
    "builder",
    ['[data-do="cell 0 0"]'],
  ],
  "cube-pile": ['kind = "cube-pile"\nheights = [[2, 1], [1, 1]]', "game", [".pairs button"]],
  logic: [
    'genre = "latin-square"\ngrid = """\n. 2 .\n. . .\n. . 2"""',
    "builder",
    [".stage [role=gridcell]", ".play-pad button"],
  ],
  moves: ['genre = "hanoi"\ndiscs = 2', "builder", ['[data-do="tap 1"]', '[data-do="tap 2"]']],
  packing: ['kind = "packing"\npieces = "dominoes"\nn = 4', "editor", []],
};

const site = new Site({ "content/math.md": MATH_PAGE, "content/question.md": QUESTION });
for (const [kind, [fixture, view]] of Object.entries(KINDS)) {
  site.write(`content/${kind}.toml`, fixture);
  site.write(`content/${kind}.md`, `\`\`\`puzzle\nuse = "${kind}"\nshow = "${view}"\n\`\`\``);
}
site.build();

for (const name of Object.keys(BROWSERS)) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await Driver.start(name)));
    after(() => browser.stop());

    const isSaved = (lesson) =>
      browser.run((it) => Object.keys(localStorage).some((key) => key.includes(it)), lesson);
    const isDone = () => browser.run(() => document.querySelector(".play.done") !== null);

    for (const [kind, [, , clicks]] of Object.entries(KINDS)) {
      test(`a move of ${kind} is judged and saved`, async () => {
        await browser.visit(site.url(`${kind}/`));
        assert.equal(await isSaved(kind), false);
        for (const selector of clicks) await browser.click(selector);
        if (kind === "packing") {
          const { x, y } = await browser.middleOf('[data-do="grab 3"]');
          await browser.press({ x, y }, { x: x + 20, y: y - 20 }, { x: x + 60, y: y - 60 });
        }
        await eventually(() => isSaved(kind));
        const looks = await browser.run(() => ({
          unfilled: [...document.querySelectorAll(".stage :is(.tile, .block)")].filter(
            (piece) => getComputedStyle(piece).fill === "none",
          ).length,
          tooOld: document.querySelector(".too-old").offsetHeight,
        }));
        assert.deepEqual(looks, { unfilled: 0, tooOld: 0 });
      });
    }

    test("a right answer gets its tick, and is there after a reload", async () => {
      await browser.visit(site.url("question/"));
      await browser.type(".entry input", "1");
      await browser.click(".entry .primary");
      await eventually(isDone);
      const sign = () => getComputedStyle(document.querySelector(".status"), "::before").content;
      assert.match(await browser.run(sign), /✓/);
      await browser.visit(site.url("question/"));
      assert.ok(await isDone());
    });

    test("formulas fit a phone, and brackets stretch", async () => {
      await browser.visit(site.url("math/"));
      assertReadable(await browser.run(measureMath));
    });

    if (!name.startsWith("Firefox")) return;
    test("from disk, the home page has a lesson's progress, and can clear it", async () => {
      await browser.visit(site.fileUrl("question/index.html"));
      await browser.type(".entry input", "1");
      await browser.click(".entry .primary");
      await eventually(isDone);
      await eventually(() =>
        browser.run(() => /question/.test(localStorage["puzzlepress-agreed"])),
      );
      await browser.visit(site.fileUrl("index.html"));
      await eventually(async () => /1 of 1|All done/i.test(await browser.text("main")));
      await browser.run(() =>
        Object.keys(localStorage)
          .filter((key) => key.startsWith("puzzlepress:"))
          .forEach((key) => localStorage.removeItem(key)),
      );
      await eventually(() => browser.run(() => localStorage["puzzlepress-agreed"] === "{}"));
      await browser.visit(site.fileUrl("question/index.html"));
      await eventually(async () => !(await isDone()));
    });
  });
}

// Every shipped worksheet and answer key, printed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Site, newPage, visit } from "./harness.mjs";

const site = Site.course().build("--answer-keys");
const sheets = site.pages().filter((name) => /(worksheet|answer-key)\.html$/.test(name));
// What the margins leave of A4's width and of Letter's height, in CSS pixels.
const ROOM = { width: 680, height: 940 };

test("every task fits on one page of A4 and of Letter, and nothing is in colour", async (t) => {
  assert.ok(sheets.length >= 8);
  const page = await newPage(t, { viewport: ROOM });
  await page.emulateMedia({ media: "print" });
  for (const name of sheets) {
    await visit(page, site.url(name));
    const misfits = await page.locator(".task, .figure").evaluateAll(
      (all, room) =>
        all.filter((each) => {
          const { right, height } = each.getBoundingClientRect();
          return (
            right > room.width + 1 ||
            height > room.height ||
            getComputedStyle(each).breakInside !== "avoid"
          );
        }).length,
      ROOM,
    );
    assert.equal(misfits, 0, name);
    for (const format of ["A4", "Letter"]) {
      const input = await page.pdf({ format, printBackground: true });
      const pixmaps = execFileSync("pdftoppm", ["-r", "20", "-"], { input, maxBuffer: Infinity });
      const pages = pixmaps
        .toString("latin1")
        .split(/P6\n\d+ \d+\n255\n/)
        .slice(1);
      assert.ok(pages.length > 0);
      for (const pixels of pages.map((text) => Buffer.from(text, "latin1"))) {
        const isTinted = (red, at) => at % 3 === 0 && Math.abs(red - pixels[at + 2]) > 24;
        assert.ok(!pixels.some(isTinted), `${name} has colour`);
        assert.ok(
          pixels.some((level) => level < 230),
          `${name} has a blank page on ${format}`,
        );
      }
    }
  }
});

test("pieces to cut out are at the scale of their board", async (t) => {
  const page = await newPage(t, { viewport: ROOM });
  await page.emulateMedia({ media: "print" });
  for (const name of ["tilings/worksheet.html", "packing/worksheet.html"]) {
    await visit(page, site.url(name));
    const ratios = await page.locator(".cut-outs").evaluateAll((groups) =>
      groups.flatMap((group) => {
        const number = Number(/\d+/.exec(group.querySelector("h3").textContent)[0]);
        const task = document.querySelectorAll(".task")[number - 1];
        // A task that collects solutions has its boards on cards, below its pieces.
        const board = task.querySelector(".cards svg") ?? task.querySelector("svg");
        return [...group.querySelectorAll("svg")].map(
          (piece) => piece.getScreenCTM().a / board.getScreenCTM().a,
        );
      }),
    );
    assert.ok(
      ratios.length > 5 && ratios.every((ratio) => Math.abs(ratio - 1) < 0.02),
      `${name}: ${ratios}`,
    );
  }
});

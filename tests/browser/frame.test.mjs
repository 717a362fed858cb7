// Every board of the course, on a phone held either way: all is in view, and nothing moves.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PHONE, SIDEWAYS, Site, newPage, visit } from "./harness.mjs";

const site = Site.course().build();

const withBoards = site
  .pages()
  .filter((name) => !name.startsWith("es/"))
  .filter((name) => fs.readFileSync(site.path(`public/${name}`), "utf8").includes('play-frame"'));

/**
 * Runs in the page. Presses the board's controls in turn, and returns each thing that went wrong.
 */
function playAndWatch(frame) {
  const MAIN =
    ":scope > .stage, .play-message, .play-tray > *, .pairs button, .play-bar > *, .play-more";
  const places = () =>
    [...frame.querySelectorAll(MAIN)].map((part) => {
      const { x, y, width, height } = part.getBoundingClientRect();
      return [x, y, width, height];
    });
  const isAPixelAway = (one, other) => one.some((size, at) => Math.abs(size - other[at]) >= 1);
  const problems = new Set();
  const messages = new Set();

  const barHeight = document.querySelector(".contents")?.offsetHeight ?? 0;
  scrollBy(0, frame.getBoundingClientRect().top - barHeight);
  for (const part of frame.querySelectorAll(MAIN)) {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const isInView = left >= 0 && right <= innerWidth && top >= 0 && bottom <= innerHeight;
    if (!isInView) problems.add(`out of view: ${part.outerHTML.slice(0, 60)}`);
  }

  const opening = places();
  const press = (control) => {
    if (!control || control.ariaDisabled === "true") return;
    const action = control.dataset.do;
    control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const now = places();
    const moved = now.findIndex((place, index) => isAPixelAway(place, opening[index]));
    if (moved >= 0)
      problems.add(`${action} moved part ${moved}: ${opening[moved]} to ${now[moved]}`);
    messages.add(frame.querySelector(".status").textContent);
    for (const part of frame.querySelectorAll(
      ".status, .play-bar > *, .play-tray span:not(.unseen)",
    )) {
      const isCut =
        part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth;
      if (isCut) problems.add(`cut short: ${part.innerText}`);
    }
  };
  const find = (selector) => [...frame.querySelectorAll(selector)];
  for (let round = 0; round < 4; round++) {
    press(find(".stage [data-do]:not([data-aimed])").at(-1 - round));
    press(find(".play-tray > *, .pairs button").at(round));
    for (const control of find(".play-bar > *").reverse()) press(control);
  }
  for (let step = 0; step < 80; step++) {
    press(find("[data-do=hint], [data-do=accept], [data-do=next]")[0]);
  }
  for (const action of ["reset", "undo", "best", "leave"]) press(find(`[data-do=${action}]`)[0]);
  if (messages.size < 2) problems.add("its message never changed");
  return [...problems];
}

test("the course has boards on six pages or more", () => assert.ok(withBoards.length >= 6));

for (const [way, folder, device] of [
  ["upright", "", PHONE],
  ["sideways", "", SIDEWAYS],
  ["upright, in Spanish", "es/", PHONE],
]) {
  for (const name of withBoards) {
    test(`each board of ${name} keeps still and in view, ${way}`, async (t) => {
      const page = await visit(
        await newPage(t, { ...device, reducedMotion: "reduce" }),
        site.url(folder + name),
      );
      await page.locator(".fold").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
      await page
        .locator(".shut")
        .evaluateAll((all) => all.forEach((it) => (it.className = "after")));
      const problems = [];
      for (const frame of await page.locator(".play-frame").all()) {
        const id = await frame.evaluate((self) => self.closest("[id]").id);
        problems.push(...(await frame.evaluate(playAndWatch)).map((what) => `${id}: ${what}`));
      }
      assert.deepEqual(problems, []);
    });
  }
}

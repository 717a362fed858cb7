// The cube game of the shipped lesson.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  Site,
  assertAccessible,
  counter,
  doubleTap,
  newPage,
  openMissions,
  pause,
  status,
  visit,
} from "./harness.mjs";

const site = Site.course("cubes").build();
const TOTALS = ["8", "14", "21", "27", "59"];
const options = (page) => page.locator("#game .pairs button");
const labels = (page) => options(page).locator("span:first-child").allInnerTexts();

const HANDS = {
  touch: async (page, index) => {
    await pause(page);
    await options(page).nth(index).tap();
  },
  // From anywhere in the grid, with no pause between the keys.
  keyboard: async (page, index) => {
    if ((await page.locator(".pairs :focus").count()) === 0) await options(page).first().focus();
    const keys = [
      index % 2 ? "ArrowRight" : "ArrowLeft",
      index > 1 ? "ArrowDown" : "ArrowUp",
      index % 3 ? "Enter" : "Space",
    ];
    await Promise.all(keys.map((key) => page.keyboard.press(key)));
  },
};

for (const [name, choose] of Object.entries(HANDS)) {
  test(`a lock, a repair and a win by ${name}`, async (t) => {
    const page = await visit(await newPage(t, name === "touch" ? PHONE : {}), site.url("cubes/"));
    const right = async (round) => (await labels(page)).indexOf(TOTALS[round]);
    const button = page.locator("#game [data-do=restart]");
    const restart = () => (name === "touch" ? button.tap() : button.press("Enter"));
    const opening = await page.locator("#game .play").innerText();

    for (const offset of [1, 1, 2]) await choose(page, ((await right(0)) + offset) % 4);
    assert.match(await status(page, "game"), /run ends with 0/);
    assert.equal(await page.getByRole("button", { name: /^\d+/, disabled: true }).count(), 4);
    await page.locator("#game summary").click();
    await assertAccessible(page);
    await restart();
    assert.equal(await page.locator("#game .play").innerText(), opening);

    await choose(page, ((await right(0)) + 1) % 4);
    for (const round of TOTALS.keys()) await choose(page, await right(round));
    assert.equal(await counter(page, "game", "Score"), "1000 of 1000");
    await restart();
    await openMissions(await visit(page));
    assert.equal(await counter(page, "game", "Score"), "0 of 1000");
    assert.equal(await page.locator("#game .play.done").count(), 1);
  });
}

test("arrow keys move the real focus and stop at the grid's edges", async (t) => {
  const page = await visit(await newPage(t), site.url("cubes/"));
  await options(page).first().focus();
  const path = [];
  for (const key of ["Left", "Up", "Right", "Right", "Down", "Down", "Left", "Left", "Up"]) {
    await page.keyboard.press(`Arrow${key}`);
    path.push(await page.evaluate(() => document.activeElement.dataset.do.at(-1)));
  }
  assert.equal(path.join(""), "001133220");
});

test("nothing on the page gives a round's answer away, even after a miss", async (t) => {
  const page = await visit(await newPage(t), site.url("cubes/"));
  const names = ["platform", "ridge", "crown", "towers", "terrace"];
  for (const [round, name] of names.entries()) {
    const { facts } = JSON.parse(site.run("solve", `content/cubes/game/${name}.toml`, "--json"));
    const right = (await labels(page)).indexOf(TOTALS[round]);
    for (const hasMissed of [false, true]) {
      const { text, buttons } = await page.locator("#game").evaluate((game) => {
        const copy = game.cloneNode(true);
        const buttons = [...copy.querySelectorAll(".pairs button:not(.blocked)")].map((each) =>
          each.outerHTML.replace(/\d+/g, ""),
        );
        // The options, the score, and the explanation of the round before.
        copy.querySelectorAll(".pairs button, .counters, details").forEach((part) => part.remove());
        const isPlace =
          /^(d|x|y|r|cx|cy|width|height|viewBox|font-size|tabindex|data-spec|data-key)$/;
        const values = [...copy.querySelectorAll("*")].flatMap((each) =>
          [...each.attributes].filter(({ name }) => !isPlace.test(name)).map(({ value }) => value),
        );
        return { text: [copy.textContent, ...values].join(" "), buttons };
      });
      const numbers = text.replace(/(Layer|round) \d/g, "").match(/\d+/g) ?? [];
      assert.deepEqual(
        numbers.filter((number) =>
          [facts.total, facts.visible, facts.hidden].includes(Number(number)),
        ),
        [],
      );
      assert.equal(new Set(buttons).size, 1);
      await HANDS.keyboard(page, hasMissed ? right : (right + 1) % 4);
    }
  }
  const spec = Buffer.from(
    await page.locator("#game .play").getAttribute("data-spec"),
    "hex",
  ).toString("latin1");
  assert.doesNotMatch(spec, /total|answer|right/);
});

const REPEATS = {
  "a double tap": doubleTap,
  "a held key": async (page, option) => {
    await option.focus();
    for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
  },
};

for (const [name, repeat] of Object.entries(REPEATS)) {
  test(`${name} answers one round, and spends no miss`, async (t) => {
    const page = await visit(await newPage(t, PHONE), site.url("cubes/"));
    await repeat(page, options(page).nth((await labels(page)).indexOf(TOTALS[0])));
    assert.equal(await counter(page, "game", "Round"), "2 of 5");
    assert.equal(await counter(page, "game", "Misses"), "0");
  });
}

test("a reload after a win comes back to the game, though it has folded away", async (t) => {
  const page = await visit(await newPage(t, PHONE), site.url("cubes/"));
  for (const total of TOTALS) await HANDS.touch(page, (await labels(page)).indexOf(total));
  await visit(page);
  await page.waitForFunction(() => {
    const { top } = document.querySelector(".mission-toggle").getBoundingClientRect();
    return top > 40 && top < 200;
  });
});

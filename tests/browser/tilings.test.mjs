// The tiling builder, by touch and by keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  Site,
  assertAccessible,
  click,
  control,
  newPage,
  status,
  visit,
} from "./harness.mjs";

const site = Site.course("tilings").build();
const THREE = "three-builder";

test("three pentominoes can be placed by touch, and are still there after a reload", async (t) => {
  const page = await visit(await newPage(t, PHONE), site.url("tilings/"));
  const tap = (x, y) => page.locator(`#${THREE} [data-do="cell ${x} ${y}"]`).tap();
  await tap(0, 1);
  await control(page, THREE, "hint").tap();
  await assertAccessible(page);
  await click(page, THREE, "piece 1");
  await tap(0, 2);
  assert.match(await status(page, THREE), /You picked up the P/);
  await tap(0, 1);
  await click(page, THREE, "piece 1", "turn", "turn", "turn");
  await tap(4, 1);
  await click(page, THREE, "flip", "turn", "turn", "flip");
  await tap(2, 1);
  assert.match(await status(page, THREE), /^Solved!/);
  await visit(page);
  assert.match(await status(page, THREE), /^Solved!/);
});

test("a strip can be tiled by keyboard alone", async (t) => {
  const page = await visit(await newPage(t), site.url("tilings/"));
  const id = await page.locator(".view-builder").first().getAttribute("id");
  await page.locator(`[id="${id}"] [data-do="place"]`).focus();
  const keys = ["Enter", "ArrowDown", "p", "ArrowRight", "ArrowRight", "ArrowRight", "r", "Space"];
  for (const key of keys) await page.keyboard.press(key);
  assert.match(await page.locator(`[id="${id}"] .status`).innerText(), /^Solved!/);
});

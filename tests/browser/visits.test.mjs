// Someone else's position is a visit, and whatever replaces a learner's work can be undone.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  PHONE,
  REPOSITORY,
  Site,
  click,
  counter,
  middleOf,
  control,
  newPage,
  upload,
  openMissions,
  sees,
  status,
  visit,
} from "./harness.mjs";

const block = (id, use, show) =>
  `\`\`\`puzzle\nid = "${id}"\nuse = "${use}"\nshow = "${show}"\n\`\`\`\n`;
const FILLER = "A line of a long lesson.\n\n".repeat(60);

const site = new Site({
  "content/worked.toml": fs.readFileSync(`${REPOSITORY}/content/marked-squares/worked.toml`),
  "content/five.toml": 'kind = "packing"\npieces = "dominoes"\nn = 5',
  "content/a.md": `+++\ncertificate = true\n+++\n${FILLER}## One\n${block("board", "worked", "builder")}
## Two\n${block("tour", "worked", "worked")}`,
  "content/b.md": block("editor", "five", "editor"),
  "content/c.md": '```puzzle\nid = "editor"\nuse = "five"\nshow = "editor"\nstart = "best"\n```',
}).build();

const SOLUTION = ["place 0 0 4", "mark 1", "place 2 1 4", "mark 2", "place 1 2 4"];
const open = async (t, address) => visit(await newPage(t, PHONE), site.url(address));
const drawn = (page, id) => page.locator(`#${id} .stage svg`).getAttribute("aria-label");

async function linkAfter(t, address, id, actions) {
  const friend = await open(t, address);
  await click(friend, id, ...actions, "share");
  return friend.locator(".notice input").inputValue();
}

async function assertInView(locator) {
  const { y, height } = await locator.boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${locator} is at ${y}`);
}

test("no move or Reset on a friend's position touches one's own, or earns anything", async (t) => {
  const link = await linkAfter(t, "a/", "board", SOLUTION.slice(0, 3));
  const page = await open(t, "a/");
  await click(page, "board", "place 1 0 3");
  const own = await drawn(page, "board");
  for (const actions of [SOLUTION.slice(3), ["reset"]]) {
    await visit(page, link);
    await sees(page, "#board .status", "someone else’s position");
    await assertInView(page.locator("#board .play-message"));
    await click(page, "board", ...actions);
    assert.notEqual(await drawn(page, "board"), own);
    await sees(page, ".contents .meter", "0 of 2 done");
    await visit(page);
    assert.equal(await drawn(page, "board"), own);
  }
  await visit(page, link);
  await click(page, "board", "leave");
  assert.equal(await drawn(page, "board"), own);
});

test("a link's notice is in view, and goes when the board changes", async (t) => {
  const page = await open(t, "a/");
  await click(page, "board", "place 0 0 4", "share");
  await assertInView(page.locator(".notice"));
  await click(page, "board", "undo");
  assert.equal(await page.locator(".notice").count(), 0);
});

test("Reset takes back no mission and no certificate, and can be undone", async (t) => {
  const page = await open(t, "a/");
  await click(page, "board", ...SOLUTION);
  await click(page, "tour", "next", "next", "next");
  const solved = await drawn(page, "board");
  await click(page, "board", "reset");
  assert.notEqual(await drawn(page, "board"), solved);
  await click(page, "board", "undo");
  assert.equal(await drawn(page, "board"), solved);
  await click(page, "board", "reset");
  await click(page, "tour", "reset");
  await openMissions(await visit(page));
  await sees(page, ".contents .meter", "2 of 2 done");
  assert.equal(await page.locator(".certificate").isVisible(), true);
});

test("the site's best layout is a visit that never becomes one's own", async (t) => {
  const page = await open(t, "b/");
  await click(page, "editor", "side 1");
  const [own, best] = [await drawn(page, "editor"), await counter(page, "editor", "Your best")];
  assert.match(best, /^\d+$/);
  for (const actions of [["best"], ["best", "side 1"], ["best", "side 1", "side -1"]]) {
    await click(page, "editor", ...actions);
    assert.notEqual(await drawn(page, "editor"), own);
    assert.equal(await counter(page, "editor", "Your best"), best);
    await visit(page);
    assert.equal(await drawn(page, "editor"), own);
    assert.equal(await counter(page, "editor", "Your best"), best);
  }
});

test("a tap on a linked layout leaves Your best alone", async (t) => {
  const link = await linkAfter(t, "b/", "editor", ["best"]);
  const page = await open(t, "b/");
  await click(page, "editor", "side 1");
  const best = await counter(page, "editor", "Your best");
  await visit(page, link);
  await sees(page, "#editor .status", "someone else’s position");
  const { x, y } = await middleOf(page.locator('[data-do="grab 4"]'));
  await page.touchscreen.tap(x, y);
  assert.match(await status(page, "editor"), /side 11/);
  assert.equal(await counter(await visit(page), "editor", "Your best"), best);
});

test("an editor that opens on the site's best does not call it Your best", async (t) => {
  const page = await open(t, "c/");
  await click(page, "editor", "side 1");
  assert.match(await status(page, "editor"), /fits in side 12/);
  assert.equal(await counter(page, "editor", "Your best"), "none yet");
});

test("undoing an import brings back Your best", async (t) => {
  const page = await open(t, "b/");
  await click(page, "editor", "side 1");
  const best = await counter(page, "editor", "Your best");
  const { answer } = JSON.parse(site.run("solve", "content/five.toml", "--json"));
  await page.locator("#editor .play-more > summary").click();
  await upload(page, control(page, "editor", "import"), JSON.stringify(answer));
  await sees(page, "#editor .status", "side 11");
  assert.equal(await counter(page, "editor", "Your best"), "11");
  await click(page, "editor", "undo");
  assert.equal(await counter(await visit(page), "editor", "Your best"), best);
});

const TROUBLES = {
  "full storage": () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  "a checker that does not load": () => {
    WebAssembly.instantiate = WebAssembly.compile = () => Promise.reject(new Error("no"));
  },
};

for (const [name, prepare] of Object.entries(TROUBLES)) {
  test(`the news of ${name} is in view, far down a lesson`, async (t) => {
    const page = await newPage(t, { ...PHONE, prepare });
    await page.goto(site.url("a/"));
    await click(page, "board", "place 0 0 4");
    await page.locator(".notice").waitFor();
    assert.ok((await page.evaluate(() => scrollY)) > 2000);
    await assertInView(page.locator(".notice"));
  });
}

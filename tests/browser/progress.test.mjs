// Saved progress, gates and shared links.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  REPOSITORY,
  Site,
  assertAccessible,
  click,
  download,
  newPage,
  openMissions,
  sees,
  status,
  upload,
  visit,
} from "./harness.mjs";

const question = (id) => `\`\`\`question\nid = "${id}"\nask = "Type 1."\nanswer = 1\n\`\`\`\n`;

function makeSite(frontMatter = "", files = {}) {
  return new Site({
    "content/worked.toml": fs.readFileSync(`${REPOSITORY}/content/marked-squares/worked.toml`),
    "content/a.md": `+++\n${frontMatter}\n+++\n## One\n${question("first")}## Two\n${question("second")}
## Three\n\`\`\`puzzle\nid = "board"\nuse = "worked"\nshow = "builder"\n\`\`\`\n`,
    "content/b.md": question("other"),
    ...files,
  }).build();
}

const site = makeSite();

async function answer(page, id) {
  await page.locator(`#${id} input`).fill("1");
  await page.keyboard.press("Enter");
  assert.match(await status(page, id), /That’s right!/);
}

async function tool(page, name) {
  await page.locator(".keeping").evaluate((panel) => (panel.open = true));
  return page.locator(`[data-keep=${name}]`);
}

const hasDone = (page, count) => sees(page, ".contents .meter", `${count} of 3 done`);

test("one exercise or a whole lesson can be reset, and no other lesson is", async (t) => {
  const page = await visit(await newPage(t), site.url("b/"));
  await answer(page, "other");
  await visit(page, site.url("a/"));
  await answer(page, "first");
  await answer(page, "second");
  await click(page, "first", "reset");
  await hasDone(page, 2);
  assert.equal(await page.locator("#first input").inputValue(), "");
  await (await tool(page, "reset")).click();
  await hasDone(await visit(page), 0);
  await visit(page, site.url("b/"));
  assert.match(await status(page, "other"), /That’s right!/);
});

test("progress moves to another browser as a file, and a bad file changes nothing", async (t) => {
  const home = await visit(await newPage(t), site.url("a/"));
  await answer(home, "first");
  await click(home, "board", "place 0 0 4");
  const file = fs.readFileSync(await download(home, await tool(home, "export")), "utf8");

  const school = await visit(await newPage(t), site.fileUrl("a/index.html"));
  await answer(school, "second");
  for (const bad of ["", "[]", "null", file.slice(0, -20), file.replace("true", "7")]) {
    await upload(school, await tool(school, "import"), bad);
    await sees(school, ".notice", "not a progress file");
    await school.locator(".notice button").click();
  }
  await upload(school, await tool(school, "import"), file.replace('"version": 1', '"version": 2'));
  await sees(school, ".notice", "newer version");
  await hasDone(school, 1);
  await upload(school, await tool(school, "import"), file);
  await hasDone(school, 2);
  assert.equal(await school.locator("#board .stage .piece").count(), 1);
});

test("progress in format 1 still opens, stored or exported", async (t) => {
  const released = JSON.parse(fs.readFileSync(`${REPOSITORY}/tests/data/progress-1.json`, "utf8"));
  const named = makeSite("", { "site.toml": 'title = "Test"\nid = "mine"' });
  for (const way of ["stored", "exported"]) {
    const page = await visit(await newPage(t), named.url("a/"));
    if (way === "stored")
      await page.evaluate((stored) => Object.assign(localStorage, stored), released.stored);
    else await upload(page, await tool(page, "import"), JSON.stringify(released.exported));
    if (way === "exported") await sees(page, ".notice", "Loaded 2 exercises");
    await hasDone(await visit(page), 2);
    await openMissions(page);
    assert.match(await status(page, "board"), /Solved/);
  }
});

const BROKEN_STORAGE = {
  "not letting": () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  "no room": () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  "could not be read": () => {
    const read = Storage.prototype.getItem;
    Storage.prototype.getItem = function (key) {
      return read.call(this, key) ?? "{oops";
    };
  },
};

for (const [notice, prepare] of Object.entries(BROKEN_STORAGE)) {
  test(`the lesson works, with a notice, when storage says: ${notice}`, async (t) => {
    const page = await visit(await newPage(t, { prepare }), site.url("a/"));
    await answer(page, "first");
    await hasDone(page, 1);
    await sees(page, ".notice", notice);
    const file = JSON.parse(
      fs.readFileSync(await download(page, await tool(page, "export")), "utf8"),
    );
    assert.equal(file.exercises.length, 1);
    await assertAccessible(page);
  });
}

test("two tabs, and two sites on one host, lose nothing to each other", async (t) => {
  const first = await visit(await newPage(t), site.url("a/"));
  const second = await visit(await first.context().newPage(), site.url("a/"));
  await answer(first, "first");
  await answer(second, "second");
  await hasDone(first, 2);
  await hasDone(await visit(second, makeSite().url("a/")), 0);
  await (await tool(second, "reset")).click();
  await hasDone(await visit(first), 2);
});

test("a gated lesson opens one mission at a time", async (t) => {
  const page = await visit(await newPage(t), makeSite("gated = true").url("a/"));
  const open = () => page.locator(".play:visible").count();
  assert.equal(await open(), 1);
  await assertAccessible(page);
  await answer(page, "first");
  assert.equal(await open(), 2);
  await visit(page, site.url("a/"));
  assert.equal(await open(), 3);
});

test("a link shows a position without replacing the visitor's work", async (t) => {
  const sender = await visit(await newPage(t), site.url("a/"));
  await click(
    sender,
    "board",
    "place 0 0 4",
    "mark 1",
    "place 2 1 4",
    "mark 2",
    "place 1 2 4",
    "share",
  );
  const link = await sender.locator(".notice input").inputValue();

  const page = await visit(await newPage(t), site.url("a/"));
  const squares = () => page.locator("#board .stage .piece").count();
  await click(page, "board", "place 1 0 3");
  await visit(page, link);
  await sees(page, "#board .status", "someone else’s position");
  assert.equal(await squares(), 3);
  await hasDone(page, 0);
  await visit(page);
  assert.equal(await squares(), 1);

  await visit(page, link.replace(/at=.*/, "at=<img src=x onerror=alert(1)>"));
  await sees(page, ".notice", "does not fit");
  assert.equal(await page.locator("img").count(), 0);
});

// A learner's way through a course: folded missions, steps, shut parts, and continuing.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PHONE, REPOSITORY, Site, assertAccessible, newPage, sees, visit } from "./harness.mjs";

const question = (id, more = "") =>
  `\`\`\`question\nid = "${id}"\nask = "Type 1."\nanswer = 1\n${more}\n\`\`\`\n`;

const LESSON = `# Alpha
## One
Aardvark.
${question("first")}
> [!AFTER first]
> Secret <b id="secret">reason</b>.

## Rest
No exercise.
## Två
${question("second")}
## Three
${question("third")}`;

function makeSite(frontMatter = "certificate = true", files = {}) {
  return new Site({
    "content/a.md": `+++\n${frontMatter}\n+++\n${LESSON}`,
    "content/b.md": `# Beta\n${question("other")}`,
    ...files,
  }).build();
}

const site = makeSite();

async function answer(page, ...ids) {
  for (const id of ids) {
    await page.locator(`#${id} input`).fill("1");
    await page.locator(`#${id} [type=submit]`).click();
    await page.locator(`#${id} .play.done`).waitFor();
  }
  // The place is saved in a task of its own.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
}

async function started(t, ids, from = site) {
  const page = await visit(await newPage(t, PHONE), from.url("a/"));
  await answer(page, ...ids);
  return page;
}

const folded = (page) => page.locator(".mission[hidden] h2").allTextContents();
const steps = (page) => page.locator(".mission-step").allTextContents();
const isShown = (page, selector) => page.locator(selector).evaluate((it) => it.checkVisibility());

async function assertInView(page, selector) {
  assert.ok(await isShown(page, selector), selector);
  const { y } = await page.locator(selector).boundingBox();
  assert.ok(y >= 0 && y < PHONE.viewport.height, `${selector} is at ${y}`);
}

test("a mission folds when the learner steps on or reloads, and not before", async (t) => {
  const page = await started(t, ["first"]);
  assert.deepEqual(await folded(page), []);
  assert.deepEqual(await steps(page), ["Next: Rest", "Next: Three", "Next: Två"]);
  await page.getByText("Next: Rest").tap();
  assert.deepEqual(await folded(page), ["One"]);
  await assertInView(page, "#rest");
  await page.getByText("Next: Three").tap();
  await answer(page, "second");
  assert.deepEqual(await folded(page), ["One"]);
  await visit(page);
  assert.deepEqual(await folded(page), ["One", "Två"]);
  await assertAccessible(page);

  const toggle = page.getByRole("button", { name: /Mission 1 of 3/ });
  await toggle.tap();
  assert.deepEqual(await folded(page), ["Två"]);
  await assertAccessible(page);
  await toggle.tap();
  assert.deepEqual(await folded(page), ["One", "Två"]);

  await page.evaluate(() => {
    localStorage.clear();
    dispatchEvent(new StorageEvent("storage"));
  });
  assert.deepEqual(await folded(page), []);
  assert.equal(await page.locator(".mission-toggle").count(), 0);
});

test("the last step leads to the certificate, or else to the next lesson", async (t) => {
  const page = await started(t, ["first", "second", "third"]);
  await page.getByText("Next: Your certificate").last().tap();
  await assertInView(page, "#your-certificate");
  const plain = await started(t, ["first", "second", "third"], makeSite(""));
  await plain.getByText("Next: Beta").last().tap();
  await sees(plain, "h1", "Beta");
  assert.equal(await plain.locator(".mission-step:visible").count(), 0);
});

test("links, find-in-page and print reach into a folded mission", async (t) => {
  const page = await started(t, ["first", "second"]);
  const key = await page.locator("#first .play").getAttribute("data-key");
  for (const [hash, selector, left] of [
    ["#tv%C3%A5", "#två", "One"],
    ["#secret", "#secret", "Två"],
    [`#${new URLSearchParams({ play: key, at: "" })}`, "#first .play", "Två"],
  ]) {
    await page.goto(site.url(""));
    await visit(page, site.url(`a/${hash}`));
    assert.deepEqual(await folded(page), [left], hash);
    await assertInView(page, selector);
  }
  await page.goto(site.url(""));
  await visit(page, site.url("a/"));
  await page.emulateMedia({ media: "print" });
  assert.ok(await isShown(page, "#first"));
  assert.equal(await page.locator(".mission-toggle:visible, .mission-step:visible").count(), 0);
  await page.emulateMedia({ media: "screen" });
  assert.equal(await isShown(page, "#first"), false);
  // A text fragment finds words as find-in-page does.
  await page.goto(site.url("a/#:~:text=Aardvark"));
  await page.locator(".mission-toggle[aria-expanded=true]").waitFor();
  assert.deepEqual(await folded(page), ["Två"]);
});

test("a shut part says what opens it, and is there in print and without scripts", async (t) => {
  const page = await started(t, []);
  assert.equal(await isShown(page, "#secret"), false);
  const note = page.locator(".shut-note");
  assert.equal(await note.innerText(), "This opens when you answer the question in “One”.");
  await assertAccessible(page);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual([await isShown(page, "#secret"), await note.isVisible()], [true, false]);
  await page.emulateMedia({ media: "screen" });
  await answer(page, "first");
  assert.deepEqual([await isShown(page, "#secret"), await note.isVisible()], [true, false]);

  const linked = await visit(await newPage(t, PHONE), site.url("a/#secret"));
  await assertInView(linked, "#secret");
  const plain = await newPage(t, { javaScriptEnabled: false });
  await plain.goto(site.url("a/"));
  assert.ok(await plain.locator("#secret").isVisible());
  assert.equal(await plain.locator(".shut-note").isVisible(), false);
});

test("the home page continues at the mission where the learner left off", async (t) => {
  const page = await visit(await newPage(t, PHONE), site.url(""));
  const cards = () => page.locator(".lesson-go").allInnerTexts();
  const way = () => page.locator(".resume").allTextContents();
  assert.deepEqual([await cards(), await way()], [["Start", "Start"], []]);

  await answer(await visit(page, site.url("a/")), "second");
  await visit(page, site.url(""));
  assert.deepEqual(await cards(), ["Continue", "Start"]);
  assert.deepEqual(await way(), ["Continue where you left off Alpha: Three"]);
  await assertAccessible(page);
  await page.locator(".resume").tap();
  await page.waitForURL(/#three$/);

  await answer(await visit(page), "third", "first");
  await visit(page, site.url(""));
  assert.deepEqual([await cards(), await way()], [["Look again", "Start"], ["Up next Beta"]]);
  const button = await page.locator(".lesson-go").last().boundingBox();
  await page.touchscreen.tap(button.x + 10, button.y + 10);
  await page.waitForURL(/b\/index\.html$/);
});

test("it continues in a lesson that is too deep to be listed", async (t) => {
  const deep = new Site({ "content/x/y/z.md": LESSON }).build();
  const page = await visit(await newPage(t), deep.url("x/y/z/"));
  await answer(page, "third");
  await visit(page, deep.url(""));
  assert.equal(await page.locator(".resume").getAttribute("href"), deep.url("x/y/z/#three"));
});

test("a theme's copy of an older script or stylesheet hides nothing for good", async (t) => {
  const read = (name) => fs.readFileSync(`${REPOSITORY}/themes/default/${name}`, "utf8");
  const older = makeSite("", {
    "site.toml": 'title = "Test"\ntheme = "old"',
    "themes/old/scripts/missions.js": read("scripts/missions.js").replace("showCourse();", ""),
  });
  const page = await started(t, [], older);
  assert.ok(await isShown(page, "#secret"));

  const strict = makeSite("", { "styles/base.css": "[hidden] { display: none !important; }" });
  const other = await visit(await started(t, ["first"], strict));
  await other.goto(strict.url("a/#:~:text=Aardvark"));
  await other.locator(".mission-toggle[aria-expanded=true]").waitFor();
});

// Progress that was saved with each release opens whole, on that release's own frozen site.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { REPOSITORY, Site, download, newPage, sees, status, upload, visit } from "./harness.mjs";
import { widgetsShown } from "./shown.mjs";

const FOLDER = `${REPOSITORY}/tests/released`;
const releases = fs.readdirSync(FOLDER).filter((name) => name !== "README.md");

async function tool(page, name) {
  await page.locator(".keeping").evaluate((panel) => (panel.open = true));
  return page.locator(`[data-keep=${name}]`);
}

/** Each page shows what it showed then, and the theme's own script reads the same score. */
async function assertOpensWhole(page, site, progress) {
  for (const [address, { score, widgets }] of Object.entries(progress.pages)) {
    await visit(page, site.url(address));
    assert.deepEqual(await widgetsShown(page), widgets, address);
    await sees(page, ".circle-score", score);
    assert.equal(await page.locator(".notice").count(), 0, address);
  }
  const file = await download(page, await tool(page, "export"));
  const { name, exercises } = JSON.parse(fs.readFileSync(file, "utf8"));
  const work = ({ lesson, exercise, done, position, record }) => [
    [lesson, exercise],
    [done, position, record],
  ];
  assert.equal(name, progress.exported.name);
  assert.deepEqual(exercises.map(work), progress.exported.exercises.map(work));
}

for (const release of releases) {
  const progress = JSON.parse(fs.readFileSync(`${FOLDER}/${release}/progress.json`, "utf8"));
  const site = new Site();
  fs.cpSync(`${FOLDER}/${release}/site`, site.root, { recursive: true });
  site.build();

  test(`progress that ${release} stored opens whole`, async (t) => {
    const page = await visit(await newPage(t), site.url(""));
    await page.evaluate((stored) => Object.assign(localStorage, stored), progress.stored);
    await assertOpensWhole(page, site, progress);
  });

  test(`progress that ${release} exported opens whole`, async (t) => {
    const page = await visit(await newPage(t), site.url("quiz/"));
    await upload(page, await tool(page, "import"), JSON.stringify(progress.exported));
    await sees(page, ".notice", `Loaded ${progress.exported.exercises.length} exercises`);
    await assertOpensWhole(page, site, progress);
  });

  test(`links that ${release} made open their positions`, async (t) => {
    for (const { url, key } of progress.links) {
      const page = await visit(await newPage(t), site.url(url));
      await sees(page, `[data-key="${key}"] [data-do=leave]`, "Back to mine");
      const { figure, entries } = (await widgetsShown(page))[key];
      const expected = progress.pages[url.split("#")[0]].widgets[key];
      assert.deepEqual([figure, entries], [expected.figure, expected.entries], url);
    }
  });

  test(`the site of ${release} can be played, with its own strings`, async (t) => {
    const page = await visit(await newPage(t), site.url("quiz/"));
    await page.locator("#number input").fill("7");
    await page.keyboard.press("Enter");
    assert.match(await status(page, "number"), /Spot on!/);
    await sees(page, ".circle-score", "Nobody: 1 of 5 done");
  });
}

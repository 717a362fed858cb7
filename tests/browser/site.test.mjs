// The site around the lessons: search, the 404 page, another language, and text that stays text.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import {
  PHONE,
  REPOSITORY,
  Site,
  assertAccessible,
  click,
  newPage,
  sees,
  status,
  upload,
  visit,
} from "./harness.mjs";

const WORKED = fs.readFileSync(path.join(REPOSITORY, "content/marked-squares/worked.toml"), "utf8");
const BUILDER = '```puzzle\nid = "b"\nuse = "worked"\nshow = "builder"\n```\n';

test("the search finds Latin, Cyrillic and Chinese text, hosted and from disk", async (t) => {
  const site = new Site({
    "content/a.md": "# Café\n\n## Later\n\nSquares and crème brûlée.",
    "content/b.md": "# Урок\n\nКвадраты на сетке.",
    "content/c.md": "# 课程\n\n每个标记都有一个正方形。",
  }).build();
  const page = await newPage(t, PHONE);
  for (const url of [site.url("search.html"), site.fileUrl("search.html")]) {
    await page.goto(url);
    for (const [words, title] of [
      ["КВАДРАТ", "Урок"],
      ["正方形", "课程"],
      ["creme squares", "Café: Later"],
    ]) {
      await page.getByRole("searchbox").fill(words);
      await sees(page, "[data-results] a", title);
      assert.equal(await page.locator("[data-results] a").count(), 1);
    }
    await assertAccessible(page);
    await page.locator("[data-results] a").click();
    assert.match(page.url(), /a\/index\.html#later$/);
  }
});

test("the 404 page has its style and a way home at any depth", async (t) => {
  const site = new Site({ "content/index.md": "# Home sweet home" });
  site.build("--base-url", site.base);
  const page = await newPage(t, { mayLog: /404/ });
  await page.goto(site.url("no/such/deep/page/"));
  assert.notEqual(
    await page.locator("main").evaluate((main) => getComputedStyle(main).maxWidth),
    "none",
  );
  await page.getByRole("link", { name: "Go to the home page" }).click();
  await sees(page, "h1", "Home sweet home");
});

test("the checker speaks the site's language", async (t) => {
  const site = new Site({
    "site.toml": 'title = "Prueba"\nlanguage = "es"',
    "content/worked.toml": WORKED,
    "content/a.md": BUILDER,
  }).build();
  const page = await visit(await newPage(t, PHONE), site.url("a/"));
  await click(page, "b", "place 1 0 3", "mark 2", "place 1 3 3");
  assert.match(await status(page, "b"), /^Bloqueado/);
  await assertAccessible(page);
});

test("titles, ids, labels, imported progress and links stay text", async (t) => {
  const trick = `"'></script></title></svg><img src=x id=injected>`;
  const quoted = JSON.stringify(trick);
  const site = new Site({
    "site.toml": `title = ${quoted}\ndescription = ${quoted}\nid = ${quoted}`,
    "strings.toml": `tools.hint = ${quoted}\npage.next = ${quoted}`,
    "content/worked.toml": WORKED.split("[expect]")[0].replace('"B1"', quoted),
    "content/a.md": `+++\ntitle = ${quoted}\ndescription = ${quoted}\nid = ${quoted}\ncertificate = true\n+++\n
{{ worked.rarest }} <b id="own">raw</b>\n\n${BUILDER}
\`\`\`puzzle\nid = ${quoted}\nuse = "worked"\nshow = "audit"\nfold = ${quoted}\n\`\`\`\n
\`\`\`question\nuse = "worked"\npick = "mark"\nask = "?"\nanswer = "{{ worked.rarest }}"\n\`\`\``,
  });
  site.build("--base-url", site.base);
  const page = await newPage(t);
  const assertInert = async () => {
    assert.equal(await page.locator("#injected").count(), 0, page.url());
    assert.equal(await page.locator("script:not([src])").count(), 0);
    assert.ok((await page.title()).includes(trick));
  };
  for (const name of ["", "404.html", "search.html?q=img", `a/#${encodeURIComponent(trick)}`]) {
    await visit(page, site.url(name));
    if (name.startsWith("search")) await sees(page, "[data-results]", trick);
    await assertInert();
  }
  assert.equal(await page.locator("b#own").count(), 1);
  await click(page, "b", "hint");
  assert.ok((await status(page, "b")).includes(trick));
  await page.locator(".keeping summary").click();
  const file = { format: "puzzlepress-progress", version: 1, name: trick, exercises: [] };
  await upload(page, page.locator('[data-keep="import"]'), JSON.stringify(file));
  await sees(page, ".notice", "Loaded");
  await visit(page);
  assert.equal(await page.locator(".certificate-name").textContent(), trick);
  await assertInert();
});

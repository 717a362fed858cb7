// The standards that every page of the shipped course must meet.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PHONE, Site, assertAccessible, newPage, visit } from "./harness.mjs";

const site = Site.course();
site.build("--base-url", site.base);

for (const name of site.pages()) {
  test(`${name} is accessible, fits a phone, and is light`, async (t) => {
    const page = await newPage(t, PHONE);
    const bodies = [];
    // The math font is outside the limit.
    page.on("response", (it) => it.url().endsWith(".woff2") || bodies.push(it.body()));
    await visit(page, site.url(name));
    const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
    t.diagnostic(`${name}: ${bytes} bytes gzipped`);
    const ownRules = await page.locator("[data-checker=logic], [data-checker=moves]").count();
    assert.ok(bytes <= (ownRules > 0 ? 200 : 150) * 1024);
    await page.locator(".fold").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
    await page.locator(".shut").evaluateAll((all) => all.forEach((it) => (it.className = "after")));
    await assertAccessible(page);
  });
}

test("without scripts, the prose, figures and tables are all there", async (t) => {
  const [plain, scripted] = [
    await newPage(t, { ...PHONE, javaScriptEnabled: false }),
    await newPage(t, PHONE),
  ];
  for (const name of site.pages()) {
    await plain.goto(site.url(name));
    await visit(scripted, site.url(name));
    for (const selector of [
      "section > p:visible",
      ".stage:visible",
      "table:visible",
      ".ask:visible",
    ]) {
      assert.ok(
        (await plain.locator(selector).count()) >= (await scripted.locator(selector).count()),
        `${name} ${selector}`,
      );
    }
    assert.equal(await plain.locator("button:visible").count(), 0, name);
  }
  await plain.goto(site.url("marked-squares/"));
  assert.equal(await plain.locator("#practice-worked tbody tr:visible").count(), 9);
});

test("only a page with something to play loads a checker", async (t) => {
  const page = await newPage(t);
  const loaded = [];
  page.on("request", (request) =>
    loaded.push(...(/([a-z-]+)-\w+\.wasm/.exec(request.url())?.slice(1) ?? [])),
  );
  await visit(page, site.url(""));
  assert.deepEqual(loaded, []);
  await visit(page, site.url("marked-squares/"));
  assert.deepEqual(loaded.sort(), ["marked-squares", "question"]);
});

test("reduced motion stops the animations", async (t) => {
  const page = await visit(await newPage(t), site.url("marked-squares/"));
  const animation = () =>
    page
      .locator(".status p")
      .first()
      .evaluate((text) => getComputedStyle(text).animationName);
  assert.equal(await animation(), "appear");
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await animation(), "none");
});

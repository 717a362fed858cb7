// The shipped course as reading matter on a phone: large text, long tables and line breaks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, Site, newPage, visit } from "./harness.mjs";

const site = Site.course();
site.build("--base-url", site.base);

const doubleText = (page) => page.addStyleTag({ content: "html { font-size: 200%; }" });

test("no page scrolls sideways at 200% text", async (t) => {
  const page = await newPage(t, PHONE);
  const tooWide = [];
  for (const name of site.pages()) {
    await visit(page, site.url(name === "search.html" ? `${name}?q=square` : name));
    await doubleText(page);
    const overflow = await page.evaluate(() => {
      document.querySelectorAll("details").forEach((fold) => (fold.open = true));
      document.querySelectorAll(".shut").forEach((part) => part.classList.remove("shut"));
      document.querySelectorAll("[data-when]").forEach((part) => (part.hidden = false));
      return document.documentElement.scrollWidth - document.documentElement.clientWidth;
    });
    if (overflow > 0) tooWide.push(`${name} by ${overflow}`);
  }
  assert.deepEqual(tooWide, []);
});

test("the table of 41 keeps its header in view, at any size of text", async (t) => {
  for (const isDoubled of [false, true]) {
    const page = await visit(await newPage(t, PHONE), site.url("packing/table/"));
    if (isDoubled) await doubleText(page);
    const isOnTop = await page.locator(".view-table table").evaluate((table) => {
      table.rows[30].scrollIntoView({ block: "center" });
      const cell = table.rows[0].cells[0];
      const { x, y, width, height } = cell.getBoundingClientRect();
      return cell.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    assert.ok(isOnTop, `doubled: ${isDoubled}`);
  }
});

test("coordinates in prose stay on one line", async (t) => {
  const page = await visit(await newPage(t, PHONE), site.url("marked-squares/"));
  const lines = await page.locator("data", { hasText: "(4, 0)" }).evaluate((fact) => {
    fact.parentElement.style.width = "1px";
    return fact.getClientRects().length;
  });
  assert.equal(lines, 1);
});

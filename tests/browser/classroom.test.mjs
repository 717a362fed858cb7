// A class of three works through a lesson and hands in, and their teacher reads the table.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PHONE, Site, assertAccessible, click, download, newPage } from "./harness.mjs";
import { openMissions, pause, sees, visit } from "./harness.mjs";

const LESSON = [
  '# Sums\n\n```question\nid = "sum"\nask = "One and one?"\nanswer = 2\nhint = "Count."\n```',
  '```puzzle\nid = "tower"\nuse = "tower"\nshow = "builder"\n```',
  '```puzzle\nid = "strip"\nuse = "strip"\nshow = "builder"\nfind = "all"\n```',
  '```question\nid = "why"\ntype = "open"\nask = "Why?"\n```',
].join("\n\n");
const site = new Site({
  "content/a.md": LESSON,
  "content/b.md": '+++\ndate = 2026-09-14\ntags = ["odd"]\nages = "7-9"\n+++\n# Young',
  "content/c.md": '+++\ndate = 2026-10-05\ntags = ["odd", "even"]\nages = "9+"\n+++\n# Old',
  "content/tower.toml": 'genre = "hanoi"\ndiscs = 1',
  "content/strip.toml":
    'kind = "tiling"\nboard = [2, 1]\npieces = [{ name = "d", shape = "##", count = "any" }]',
}).build("--answer-keys");

async function answer(page, id, text) {
  await page.locator(`#${id} :is(input, textarea)`).fill(text);
  await page.locator(`#${id} button[type=submit]`).click();
}

async function solveByHints(page, id) {
  for (const action of ["hint", "hint", "hint", "accept"]) {
    await click(page, id, action);
    await pause(page);
  }
  await page.locator(`#${id} .play.done`).waitFor();
}

async function startHandingIn(page, name) {
  await page.locator(".keeping > summary").click();
  await page.getByRole("button", { name: "Hand in your work" }).click();
  await page.getByRole("button", { name: "Copy a code" }).click();
  await sees(page, ".roster", "Type your name first");
  await page.locator(".roster input").fill(name);
}

async function handInFile(page, name) {
  await startHandingIn(page, name);
  const button = page.locator(".roster").getByRole("button", { name: "Save to a file" });
  return fs.readFileSync(await download(page, button), "utf8");
}

test("a class hands in files and a code, and both reports agree", async (t) => {
  const [ana, bo, cy] = await Promise.all(
    [0, 1, 2].map(async () => visit(await newPage(t, PHONE), site.url("a/"))),
  );
  await answer(ana, "sum", "2");
  await solveByHints(ana, "strip");
  await solveByHints(ana, "tower");
  await click(ana, "tower", "restart");
  await answer(ana, "why", "=SUM(1) <b>é</b>");
  await startHandingIn(ana, "Ana <i>");
  await ana.getByRole("button", { name: "Copy a code" }).click();
  const code = await ana.locator(".roster textarea").inputValue();
  assert.ok(code.length < 200, code);

  for (const wrong of ["3", "4"]) await answer(bo, "sum", wrong);
  await click(bo, "strip", "hint");
  const edited = (await handInFile(bo, "Бо")).replaceAll('"done": false', '"done": true');
  await answer(cy, "sum", "2");
  const files = {
    "bo.json": edited,
    "cy.json": await handInFile(cy, "Cy"),
    "cut.json": edited.slice(0, 80),
    "mail.txt": `Hello!\n> ${code.slice(0, 30)}\n> ${code.slice(30)}\nBye`,
  };

  const teacher = await visit(await newPage(t, PHONE), site.url("teacher.html"));
  const requests = [];
  teacher.on("request", (request) => requests.push(request.method()));
  const picked = Object.entries(files).map(([name, text]) => {
    site.write(`in/${name}`, text);
    return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  });
  await teacher.locator("input[type=file]").setInputFiles(picked);
  await sees(teacher, ".results", "There is work from 3 learners");
  await sees(teacher, ".results", "“cut.json” is damaged");
  const rows = await teacher.locator(".results tbody tr").allTextContents();
  assert.deepEqual(rows, [
    "Ana <i>4/4✓1 · 0✓1 · 3✓1 · 3✓1 · 0",
    "Cy1/4✓1 · 0",
    "Бо0/4?2 · 0?0 · 1",
  ]);
  assert.equal(await teacher.locator(".results dd").innerText(), "=SUM(1) <b>é</b>");
  await sees(teacher, ".results li", "3. strip: 2 of 2");
  await assertAccessible(teacher);
  assert.ok(requests.every((method) => method === "GET"));

  const saved = await download(teacher, teacher.getByRole("button", { name: /spreadsheet/ }));
  assert.equal(fs.readFileSync(saved, "utf8"), site.run("report", "in", "--format", "csv"));
  await teacher.locator(".results tbody tr button").nth(1).click();
  await sees(teacher, "dialog .status", "Solved, with 1 move");
  assert.equal(await teacher.evaluate(() => localStorage.length), 0);
  await openMissions(await visit(ana));
  await ana.locator("#tower .play.done").waitFor();
});

test("a listing filters by topic, age and month", async (t) => {
  const page = await visit(await newPage(t, PHONE), site.url(""));
  const shown = () => page.locator(".listing a:visible").allInnerTexts();
  await sees(page, ".listing time", "Sep 14, 2026");
  await page.getByLabel("Topic").selectOption("odd");
  assert.deepEqual(await shown(), ["Young", "Old"]);
  await page.getByLabel(/^Age/).selectOption("12");
  assert.deepEqual(await shown(), ["Old"]);
  await page.getByLabel("Month").selectOption("September 2026");
  assert.deepEqual(await shown(), []);
});

test("a puzzle in a strict sandbox fits its frame, and tells its parent", async (t) => {
  const frame = (id) =>
    `<iframe id="${id}" sandbox="allow-scripts" width="340" src="a/index.html?embed=${id}"></iframe>`;
  site.write(
    "public/host.html",
    `${frame("sum")}${frame("tower")}<script src="puzzlepress-embed.js"></script>`,
  );
  const prepare = () => {
    window.solved = [];
    addEventListener("puzzlepress-solved", ({ detail }) => window.solved.push(detail.id));
  };
  const page = await newPage(t, { ...PHONE, prepare, mayLog: /favicon|404/ });
  await page.goto(site.url("host.html"));
  const sum = page.frameLocator("#sum");
  await sum.locator(".play[data-ready] input").fill("2");
  await sum.locator("input").press("Enter");
  await page.frameLocator("#tower").locator('[data-ready] [data-do="tap 1"]').click();
  await page.frameLocator("#tower").locator('[data-do="tap 3"]').click();
  await page.waitForFunction(() => window.solved.length === 2);
  assert.deepEqual(await page.evaluate(() => window.solved), ["sum", "tower"]);
  for (const inner of page.frames().slice(1)) {
    await inner.waitForFunction(() => Math.abs(document.body.scrollHeight - innerHeight) <= 1);
    assert.equal(await inner.locator("h1, .notice").count(), 0);
  }
});

test("progress is shared between languages, and a board is not mirrored", async (t) => {
  const both = new Site({
    "site.toml": 'title = "T"\nlanguages = ["en", "ar"]',
    "strings.ar.toml": '[mission]\nprogress = "{done|0|1|2|few|many|other}"',
    "content/a.md": LESSON,
    "content/a.ar.md": LESSON.replace("Sums", "جمع"),
    "content/tower.toml": 'genre = "hanoi"\ndiscs = 1',
    "content/strip.toml": fs.readFileSync(site.path("content/strip.toml")),
  }).build();
  const page = await visit(await newPage(t, PHONE), both.url("a/"));
  await answer(page, "sum", "2");
  await page.locator(".languages summary").click();
  await page.getByRole("link", { name: "العربية" }).click();
  await page.locator("#sum .play.done").waitFor();
  const left = async (selector) => (await page.locator(selector).boundingBox()).x;
  assert.ok((await left(".brand")) > (await left(".languages")));
  assert.ok((await left('#tower [data-do="tap 1"]')) < (await left('#tower [data-do="tap 3"]')));
  await assertAccessible(page);
  await visit(page, both.url("ar/"));
  assert.equal(await page.locator(".meter span").innerText(), "0");
});

// Builds sites with the real binary, hosts them on loopback, and opens them in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = process.env.PUZZLEPRESS ?? path.join(REPOSITORY, "target/debug/puzzlepress");
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
export const SIDEWAYS = { viewport: { width: 740, height: 360 }, hasTouch: true };

const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'";
// There is no type for wasm, as on many hosts.
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(path.delimiter)
    .flatMap((folder) =>
      ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)),
    )
    .find((file) => fs.existsSync(file));
assert.ok(executablePath, "Chromium is missing: run scripts/setup-browser");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "puzzlepress-"));

const server = http.createServer((request, response) => {
  const [, name, ...rest] = decodeURIComponent(new URL(request.url, "http://host").pathname).split(
    "/",
  );
  const output = path.join(scratch, name, "public");
  const wanted = path.join(output, ...rest, rest.at(-1) === "" ? "index.html" : "");
  const file = fs.existsSync(wanted) ? wanted : path.join(output, "404.html");
  response.writeHead(file === wanted ? 200 : 404, {
    "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream",
    "Content-Security-Policy": POLICY,
  });
  response.end(fs.existsSync(file) ? fs.readFileSync(file) : "");
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

after(async () => {
  await browser.close();
  server.close();
  fs.rmSync(scratch, { recursive: true });
});

/** A site, hosted under a sub-path of the one test server. */
export class Site {
  constructor(files = {}) {
    this.root = fs.mkdtempSync(path.join(scratch, "site-"));
    this.base = `http://127.0.0.1:${server.address().port}/${path.basename(this.root)}/`;
    Object.entries({ "site.toml": 'title = "Test"', ...files }).forEach(([name, text]) =>
      this.write(name, text),
    );
  }

  /** The shipped course, or just some of its folders. */
  static course(...folders) {
    const site = new Site({ "site.toml": fs.readFileSync(path.join(REPOSITORY, "site.toml")) });
    for (const folder of folders.length > 0 ? folders : [""]) {
      fs.cpSync(path.join(REPOSITORY, "content", folder), site.path(`content/${folder}`), {
        recursive: true,
      });
    }
    fs.cpSync(path.join(REPOSITORY, "static"), site.path("static"), { recursive: true });
    return site;
  }

  path(name) {
    return path.join(this.root, name);
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
  }

  edit(name, change) {
    const before = fs.readFileSync(this.path(name), "utf8");
    assert.notEqual(change(before), before);
    this.write(name, change(before));
  }

  run(...words) {
    return execFileSync(BINARY, words, { cwd: this.root, encoding: "utf8", stdio: "pipe" });
  }

  build(...flags) {
    this.run("build", ...flags);
    return this;
  }

  url(page) {
    return this.base + page;
  }

  fileUrl(page) {
    return pathToFileURL(this.path(`public/${page}`)).href;
  }

  pages() {
    const files = fs.readdirSync(this.path("public"), { recursive: true });
    // A page that stands in for a translation is its original again.
    const isCopy = (name) => {
      const folder = this.path(`public/${path.dirname(name)}/index.html`);
      return fs.readFileSync(folder, "utf8").includes('class="untranslated"');
    };
    return files.filter((name) => name.endsWith(".html") && !isCopy(name)).sort();
  }
}

/**
 * A fresh browser profile. The test fails if a page logs an error or asks another host for anything.
 * `prepare` runs in each page before the page's own scripts.
 */
export async function newPage(t, { prepare, mayLog = /^$/, ...options } = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(20_000);
  if (prepare) await context.addInitScript(prepare);
  const problems = [];
  context.on("weberror", (error) => problems.push(error.error().stack));
  context.on(
    "console",
    (line) => line.type() === "error" && !mayLog.test(line.text()) && problems.push(line.text()),
  );
  context.on("request", (request) => {
    if (!/^(file:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url())) problems.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  return context.newPage();
}

/** Opens a page, or with no address reloads it, and waits for its widgets. */
export async function visit(page, url) {
  await (url ? page.goto(url) : page.reload());
  await page.locator(".play:not([data-ready])").first().waitFor({ state: "detached" });
  return page;
}

/** Opens the finished missions, which fold away on load. */
export async function openMissions(page) {
  const folded = page.locator(".mission-toggle[aria-expanded=false]");
  while ((await folded.count()) > 0) await folded.first().click();
  return page;
}

export const control = (page, id, action) => page.locator(`#${id} button[data-do="${action}"]`);
export const status = (page, id) => page.locator(`#${id} .status`).innerText();
export const counter = (page, id, label) =>
  page.locator(`#${id} dt:text-is("${label}") + dd`).innerText();

/** Unfolds a board's other controls. */
export async function openMore(page, id) {
  const shut = page.locator(`#${id} .play-more:not([open]) > summary`);
  if ((await shut.count()) > 0) await shut.click();
}

export async function click(page, id, ...actions) {
  for (const action of actions) {
    if (!(await control(page, id, action).isVisible())) await openMore(page, id);
    await control(page, id, action).click();
  }
}

/** Long enough for the next tap on the same spot to be a tap of its own. */
export const pause = (page) => page.waitForTimeout(420);

export async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The taps carry their own times, so a busy machine does not part them. */
export async function doubleTap(page, locator) {
  const point = await middleOf(locator);
  const device = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const [step, touchPoints] of [[point], [], [point], []].entries()) {
    const type = touchPoints.length > 0 ? "touchStart" : "touchEnd";
    const timestamp = start + step * 0.09;
    await device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  }
  await pause(page);
}

/** A real touch. `whileHeld` runs before the finger lifts. */
export async function touchDrag(page, from, to, whileHeld = async () => {}) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  for (const part of [0.25, 0.5, 0.75, 1]) {
    const x = from.x + part * (to.x - from.x);
    const y = from.y + part * (to.y - from.y);
    await touch("touchMove", { x, y });
  }
  await whileHeld();
  await touch("touchEnd");
}

export async function mouseDrag(page, from, to, whileHeld = async () => {}) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 5 });
  await whileHeld();
  await page.mouse.up();
}

/** Waits until an element has this text. */
export async function sees(page, selector, text) {
  await page.locator(selector).filter({ hasText: text }).first().waitFor();
}

/** Clicks something that saves a file, and returns the file's path. */
export async function download(page, locator) {
  const [file] = await Promise.all([page.waitForEvent("download"), locator.click()]);
  return file.path();
}

export async function upload(page, locator, text) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), locator.click()]);
  await chooser.setFiles({
    name: "file.json",
    mimeType: "application/json",
    buffer: Buffer.from(text),
  });
}

export function pdfPages(pdf) {
  return Number(
    /Pages:\s+(\d+)/.exec(execFileSync("pdfinfo", ["-"], { input: pdf }).toString())[1],
  );
}

const AXE = fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** WCAG 2.2 AA in both colour schemes, controls above 44 px, and no sideways scrolling. */
export async function assertAccessible(page) {
  await page.evaluate(AXE);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const violations = await page.evaluate(async () => {
      scrollTo(0, 0);
      const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
      const { violations } = await window.axe.run({
        runOnly,
        resultTypes: ["violations"],
        preload: false,
      });
      return violations.map(
        ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
      );
    });
    assert.deepEqual(violations, [], `${page.url()} in ${colorScheme}`);
  }
  const measured = await page.evaluate(() => {
    const controls =
      "button, summary, input[type=text], input[type=search], .options label, nav a, .listing a, a[download]";
    const isSmall = ({ width, height }) => Math.min(width, height) <= 44;
    const small = [...document.querySelectorAll(controls)].filter(
      (each) => each.checkVisibility() && isSmall(each.getBoundingClientRect()),
    );
    const { scrollWidth, clientWidth } = document.documentElement;
    return {
      small: small.map((each) => each.outerHTML.slice(0, 120)),
      overflow: scrollWidth - clientWidth,
    };
  });
  assert.deepEqual(measured, { small: [], overflow: 0 }, page.url());
}

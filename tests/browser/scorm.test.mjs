// A SCORM package, run by an independent runtime: scorm-again.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { PHONE, REPOSITORY, Site, newPage } from "./harness.mjs";

const RUNTIME = fs.readFileSync(`${REPOSITORY}tests/node_modules/scorm-again/dist/scorm12.min.js`);
const sum = (id) => `\`\`\`question\nid = "${id}"\nask = "One and one?"\nanswer = 2\n\`\`\`\n`;
const essay = (id) => `\`\`\`question\nid = "${id}"\ntype = "open"\nask = "Why?"\n\`\`\`\n`;

/** Builds and unpacks a package, beside a page that stands for the platform. */
function packaged(files, ...flags) {
  const site = new Site(files).build("--scorm", "course.zip", ...flags);
  fs.rmSync(site.path("public"), { recursive: true });
  execFileSync("python3", ["-m", "zipfile", "-e", "course.zip", "public/package"], {
    cwd: site.root,
  });
  site.write("public/runtime.js", RUNTIME);
  site.write("public/platform.html", '<!doctype html><script src="runtime.js"></script><body>');
  return site;
}

/** Each sitting is on a fresh device, unless it is given a page. */
async function sit(t, site, saved, page) {
  page ??= await newPage(t, { ...PHONE, mayLog: /favicon|404/ });
  await page.goto(site.url("platform.html"));
  const manifest = fs.readFileSync(site.path("public/package/imsmanifest.xml"), "utf8");
  await page.evaluate(
    ([saved, manifest]) => {
      window.API = new window.Scorm12API({ logLevel: 5 });
      window.API.loadFromJSON(saved);
      window.refusals = [];
      const set = window.API.LMSSetValue.bind(window.API);
      window.API.LMSSetValue = (name, value) => {
        const reply = set(name, value);
        if (reply !== "true") window.refusals.push(name);
        return reply;
      };
      const resource = new DOMParser()
        .parseFromString(manifest, "text/xml")
        .querySelector("resource");
      const src = `package/${resource.getAttribute("href")}`;
      document.body.append(Object.assign(document.createElement("iframe"), { src, height: 700 }));
    },
    [saved, manifest],
  );
  const course = page.frameLocator("iframe").frameLocator("iframe");
  await course.locator("h1").waitFor();
  const leave = async () => {
    await page.evaluate(() => document.querySelector("iframe").remove());
    assert.deepEqual(await page.evaluate(() => window.refusals), []);
    assert.ok(await page.evaluate(() => window.API.isTerminated()));
    const { cmi } = await page.evaluate(() => JSON.parse(window.API.renderCMIToJSONString()));
    const { lesson_location, lesson_status, score } = cmi.core;
    const core = { ...saved.core, lesson_location, lesson_status, score };
    return { core, suspend_data: cmi.suspend_data };
  };
  return { page, course, leave };
}

async function answer(course, id, text) {
  await course.locator(`#${id} [data-ready] :is(input, textarea)`).fill(text);
  await course.locator(`#${id} button[type=submit]`).click();
  await course.locator(`#${id} .play.done`).waitFor();
}

const ANA = { core: { student_id: "1", student_name: "Ruiz, Ana" } };

test("it reports a score, takes the name, and resumes on another device", async (t) => {
  const site = packaged({
    "content/a.md": `+++\ncertificate = true\n+++\n# First\n${sum("one")}${sum("two")}`,
  });
  const first = await sit(t, site, ANA);
  await first.course.getByRole("link", { name: "First" }).click();
  await answer(first.course, "one", "2");
  const saved = await first.leave();
  assert.deepEqual([saved.core.lesson_status, saved.core.score.raw], ["incomplete", "50"]);

  const classmate = await sit(
    t,
    site,
    { core: { student_id: "2", student_name: "Bo" } },
    first.page,
  );
  assert.equal((await classmate.leave()).core.score.raw, "0");

  const second = await sit(t, site, saved);
  await second.course.locator("#one .play.done[data-ready]").waitFor();
  assert.equal(await second.course.locator("#one input").inputValue(), "2");
  await answer(second.course, "two", "2");
  assert.equal(await second.course.locator(".certificate-name").innerText(), "Ana Ruiz");
  const { core } = await second.leave();
  assert.deepEqual([core.lesson_status, core.score.raw], ["completed", "100"]);
});

test("one lesson gives up positions before completions, and links to no other", async (t) => {
  const ids = ["p", "q", "r"];
  const site = packaged(
    {
      "content/a.md": `# First\n[Other](b.md)\n${ids.map(essay).join("")}`,
      "content/b.md": sum("s"),
    },
    ...["--lesson", "a"],
  );
  const first = await sit(t, site, ANA);
  for (const id of ids) await answer(first.course, id, id.repeat(600));
  assert.equal(await first.course.locator("a[href*='b/index'], a[href*=search]").count(), 0);
  const saved = await first.leave();
  assert.ok(saved.suspend_data.length <= 4096);
  assert.equal(saved.core.score.raw, "100");

  const lengths = async ({ course }) => {
    await course.locator("#r .play.done[data-ready]").waitFor();
    assert.equal(await course.locator(".play.done").count(), 3);
    return course.locator("textarea").evaluateAll((all) => all.map((it) => it.value.length));
  };
  assert.deepEqual(await lengths(await sit(t, site, saved)), [0, 600, 600]);
  assert.deepEqual(await lengths(await sit(t, site, saved, first.page)), [600, 600, 600]);
});

test("a thousand completions fit, as whole lessons", async (t) => {
  const ids = Array.from({ length: 100 }, (_, index) => `q${index}`);
  const lessons = ids.slice(0, 10).map((name) => [`content/${name}.md`, ids.map(sum).join("")]);
  const site = packaged(Object.fromEntries(lessons));
  const first = await sit(t, site, ANA);
  await first.course.locator(".listing").evaluate((listing) => {
    const root = new URL("./", location.href).pathname;
    for (const card of listing.children) {
      const [lesson, missions] = JSON.parse(card.dataset.progress);
      for (const key of missions.flat()) {
        const name = `puzzlepress:${JSON.stringify([root, lesson, key])}`;
        parent.puzzlepressStore.setItem(name, '{"v":1,"done":true,"position":"0.1.50"}');
      }
    }
  });
  const saved = await first.leave();
  assert.ok(saved.suspend_data.length <= 4096);
  assert.equal((await (await sit(t, site, saved)).leave()).core.score.raw, "100");
});

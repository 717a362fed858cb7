// What a logic puzzle says of its own reasoning: hints' reasons, candidates and the walkthrough.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PHONE, REPOSITORY, Site, assertAccessible, newPage, visit } from "./harness.mjs";

/** Each page's fixture and view. */
const PAGES = {
  knaves: ["knaves", "walkthrough"],
  several: ["magic-square", "walkthrough"],
  impossible: ["colouring(3)", "walkthrough"],
  money: ["money", "candidates"],
  queens: ["queens(4)", "builder"],
  loop: ["slitherlink", "builder"],
};

const site = new Site();
fs.cpSync(`${REPOSITORY}tests/data/logic`, site.path("content"), { recursive: true });
for (const [name, [use, show]] of Object.entries(PAGES)) {
  const embed = `id = "p"\nuse = "${use}"\nshow = "${show}"`;
  site.write(`content/page-${name}.md`, `# Reason\n\n\`\`\`puzzle\n${embed}\n\`\`\``);
}
site.build();

const open = async (t, name) => visit(await newPage(t, PHONE), site.url(`page-${name}/`));

/** Presses a button, and waits for the message to have these words. */
async function press(page, name, words) {
  await page.locator("#p").getByRole("button", { name, exact: true }).focus();
  await page.keyboard.press("Enter");
  await page.locator("#p .status", { hasText: words }).waitFor();
}

test("a walkthrough gives each step in the author's words", async (t) => {
  const page = await open(t, "knaves");
  await press(page, "Next", "“All of us are knaves.” So the answer for Ada is knave.");
  await assertAccessible(page);
  await press(page, "Next", "“Exactly one of us is a knight.” So the answer for Cy is knave.");
  await press(page, "Next", "Bo is knight.");
  await press(page, "Next", "this is the only solution");
  await press(page, "Back", "Bo is knight.");
});

test("a walkthrough stops where there is a choice, or no way on", async (t) => {
  const page = await open(t, "several");
  await press(page, "Next", "row 2, column 2 is 5");
  await press(page, "Next", "more than one solution");
  await press(await open(t, "impossible"), "Next", "has no solution");
});

test("the candidates are what no one rule excludes", async (t) => {
  const page = await open(t, "money");
  const row = page.locator("#p tbody tr").nth(4).locator("th, td");
  assert.deepEqual(await row.allInnerTexts(), ["M", "1", "1"]);
});

test("a hint supposes a value when no rule forces one", async (t) => {
  const page = await open(t, "queens");
  await press(page, "Hint", /Look at row \d, column \d\./);
  await press(
    page,
    "Why?",
    /Suppose row \d, column \d is shaded.*breaks: (Each row|No two queens)/,
  );
  await press(page, "Show me", /So row \d, column \d is empty\./);
});

test("a hint crosses out the sides of each 0 at once, and says how a loop goes on", async (t) => {
  const page = await open(t, "loop");
  await press(page, "Hint", "row 3, column 1");
  await press(page, "Why?", "A number counts the lines round its cell.");
  await press(page, "Show me", /no line along the top side .* The same goes for 7 more/);
  await press(page, "Do it", /./);
  await press(page, "Hint", "Look along the left side of row 2, column 1.");
  await press(page, "Why?", "The lines make one loop. A line here would run into a dead end.");
});

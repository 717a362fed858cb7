// The shipped JSON Schemas, read by a validator that editors use.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import Ajv from "ajv";
import { parse } from "smol-toml";

const read = (name) => fs.readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");
const validator = (name) =>
  new Ajv({ strict: false, logger: false }).compile(JSON.parse(read(`docs/schemas/${name}.json`)));

test("every shipped fixture fits the schema, and a slip does not", () => {
  const isValid = validator("fixture");
  const names = ["content", "tests/kinds", "tests/data", "src/kinds"].flatMap((folder) =>
    fs
      .readdirSync(new URL(`../../${folder}`, import.meta.url), { recursive: true })
      .map((name) => `${folder}/${name}`),
  );
  const listsWrongAnswers = (name) => name.startsWith("tests/data/genres/");
  const fixtures = names.filter((name) => name.endsWith(".toml") && !listsWrongAnswers(name));
  assert.ok(fixtures.length > 50);
  for (const name of fixtures) {
    const fixture = JSON.parse(JSON.stringify(parse(read(name), { integersAsBigInt: "asNeeded" })));
    assert.ok(isValid(fixture), `${name}: ${JSON.stringify(isValid.errors)}`);
    assert.ok(!isValid({ ...fixture, titel: "x" }) && !isValid({ ...fixture, kind: "x" }), name);
  }
  assert.ok(!isValid({ kind: "marked-squares", width: "6", height: 6, marks: [] }));
});

test("site.toml fits its schema, and needs a title", () => {
  const isValid = validator("site");
  assert.ok(isValid(parse(read("site.toml"))));
  assert.ok(!isValid({}) && !isValid({ title: "x", search: "no" }));
});

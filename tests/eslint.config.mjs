// scripts/lint names this file from the top of the repository, so paths start there.

import js from "@eslint/js";
import globals from "globals";
import { scriptRule } from "./oldest-browsers.mjs";

export default [
  { ignores: ["target/", "public/", "tests/released/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    // These are joined into one script and share their top-level names. tsc checks those names.
    files: ["themes/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-restricted-syntax": [
        "error",
        {
          selector: "Literal[regex.pattern=/\\(\\?<[=!]/]",
          message: "A lookbehind stops the whole script on an older iPad.",
        },
        {
          selector: "TemplateElement[value.raw=/\\n/]",
          message: "The build trims each line of these scripts.",
        },
      ],
    },
  },
  {
    files: ["themes/**/*.js", "src/**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { browsers: { rules: { oldest: scriptRule } } },
    rules: { "browsers/oldest": "error" },
  },
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  {
    files: ["**/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];

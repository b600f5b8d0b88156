import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

const unchecked = readFileSync(".ci/unchecked-scripts", "utf8").trim().split("\n");

export default [
  { ignores: [".venv/", "dist/", ...unchecked] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["solver/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["solver/**"], languageOptions: { globals: globals.node } },
];

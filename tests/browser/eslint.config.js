// Paths are relative to the project's root, where tools/check-web runs ESLint.

import js from "@eslint/js";
import globals from "globals";

const markupFromText = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["src/server/web/vendor"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-var": "error",
      "no-restricted-properties": ["error", ...markupFromText.map((property) => ({ property }))],
    },
  },
  {
    files: ["tests/browser/**", "bindings/js/site/write.js"],
    languageOptions: { globals: globals.node },
  },
];

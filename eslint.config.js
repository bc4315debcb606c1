const js = require("@eslint/js");

const browser = [
  "atob", "Blob", "clearInterval", "DecompressionStream", "document", "fetch", "localStorage",
  "ResizeObserver", "Response", "setInterval", "setTimeout", "URL", "window",
];

module.exports = [
  { ignores: ["**/*", "!templates/", "!templates/*/", "!templates/*/*.js"] },
  {
    files: ["templates/*/*.js"],
    languageOptions: {
      ecmaVersion: 2022,
      sourceType: "module",
      globals: Object.fromEntries(browser.map((name) => [name, "readonly"])),
    },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "max-len": ["error", { code: 100, ignoreRegExpLiterals: true }],
      "max-lines": ["error", 250],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];

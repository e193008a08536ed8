import js from "@eslint/js";
import globals from "globals";

export default [
  {
    files: ["internal/web/static/js/**/*.js"],
    languageOptions: { globals: { ...globals.browser, Idiomorph: "readonly" } },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-console": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // A hall's laptop serves plain HTTP, where browsers leave these out.
      "no-restricted-properties": [
        "error",
        { object: "crypto", property: "randomUUID" },
        { object: "crypto", property: "subtle" },
        { object: "navigator", property: "clipboard" },
        { object: "navigator", property: "serviceWorker" },
      ],
    },
  },
];

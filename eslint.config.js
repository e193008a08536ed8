import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import { tooNew } from "./eslint.floor.js";

// Every script is held to the oldest browsers in package.json's "browserslist".
const floor = {
  languageOptions: { ecmaVersion: 2021, globals: globals.browser },
  plugins: { compat },
  // The plugin cannot see the checks that guard these.
  settings: { lintAllEsApis: true, polyfills: ["Intl.supportedValuesOf", "navigator.wakeLock"] },
  rules: { "compat/compat": "error", "no-restricted-properties": ["error", ...tooNew] },
};

export default [
  { ...floor, files: ["third_party/idiomorph/*.js"] },
  {
    ...floor,
    files: ["internal/server/web/static/js/**/*.js"],
    languageOptions: { ...floor.languageOptions, globals: { ...globals.browser, Idiomorph: "readonly" } },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      ...js.configs.recommended.rules,
      ...floor.rules,
      eqeqeq: "error",
      "no-console": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...tooNew,
        // A hall's laptop serves plain HTTP, where browsers leave these out.
        { object: "crypto", property: "randomUUID" },
        { object: "crypto", property: "subtle" },
        { object: "navigator", property: "clipboard" },
        { object: "navigator", property: "serviceWorker" },
      ],
    },
  },
];

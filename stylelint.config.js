// Holds the styles to the oldest browsers in package.json's "browserslist".
// What is allowed below leaves a page whole in a browser that ignores it.
export default {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  reportNeedlessDisables: true,
  rules: {
    // MDN's data. It passes what is inside an @supports rule that asks for it.
    "plugin/browser-compat": [true, {
      allow: {
        features: [
          "at-rules.page",
          "properties.accent-color",
          "properties.field-sizing",
          "properties.outline", // older ones have square corners
          "properties.resize",
          "properties.text-size-adjust",
          "properties.text-wrap",
          "selectors.-moz-progress-bar",
          "selectors.focus-visible", // older ones draw their own ring
          "selectors.marker",
        ],
      },
    }],
    // The data of caniuse.com. It cannot see @supports, so :has() is left to the rule above.
    "plugin/no-unsupported-browser-features": [true, {
      ignorePartialSupport: true,
      ignore: ["css-focus-visible", "css-has", "css-paged-media", "css-resize", "css-touch-action"],
    }],

    // Both miss these.
    "declaration-property-value-disallowed-list": { "/^overflow/": [/\b(anywhere|clip)\b/] },
    "function-disallowed-list": ["light-dark"],
    // A selector that a browser does not know takes its whole list with it. Inside :is() it does not.
    "selector-disallowed-list": [/^[^(]*(,[^(]*:focus-visible|:focus-visible[^(]*,)/],
  },
};

// eslint-plugin-compat does not see a method that is called on a value, as in form.requestSubmit().
// This lists those from MDN's data, for the rule no-restricted-properties.
import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

// The same as package.json's "browserslist".
const oldest = { safari: 15, safari_ios: 15, chrome: 90, chrome_android: 90 };

// The scripts ask whether the browser has these, or can do without them.
const optional = ["exponentialRampToValueAtTime", "moveBefore", "supportedValuesOf", "vibrate", "wakeLock"];

const inFull = (support) => !support.flags && !support.prefix && !support.alternative_name && !support.partial_implementation;
const since = (support) => parseFloat(String(support.version_added).replace("≤", ""));
const atFloor = ({ __compat }) => Object.entries(oldest).every(([browser, version]) =>
  [__compat.support[browser]].flat().some((support) => inFull(support) && since(support) <= version));

const owners = Object.entries({ ...data.api, ...data.javascript.builtins });
const members = owners.flatMap(([owner, features]) =>
  Object.entries(features).filter(([name, { __compat }]) => __compat && /^[a-z][A-Za-z]*(_static)?$/.test(name)).map(([name, feature]) => ({
    owner,
    property: name.replace("_static", ""),
    isStatic: name.endsWith("_static"),
    old: atFloor(feature) || optional.includes(name),
    // The members of a new interface have everyday names, and the plugin reports the interface itself.
    ofOld: features.__compat && atFloor(features),
  })));

const message = "Safari 15.0 or Chrome 90 lacks it.";
const oldNames = new Set(members.filter(({ old }) => old).map(({ property }) => property));
const added = members.filter(({ old, ofOld }) => !old && ofOld);

// A linter does not know a value's type, so a name is refused only if it is new wherever it occurs.
export const tooNew = [
  ...added.filter(({ isStatic }) => isStatic).map(({ owner, property }) => ({ object: owner, property, message })),
  ...[...new Set(added.filter(({ isStatic }) => !isStatic).map(({ property }) => property))]
    .filter((property) => !oldNames.has(property)).map((property) => ({ property, message })),
];

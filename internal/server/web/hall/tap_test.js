// tap_test.go runs the same cases against the server's code.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { after, conditions, marksLine } from "../static/js/sheet.js";

const cases = JSON.parse(readFileSync(new URL("testdata/taps.json", import.meta.url), "utf8"));

// A sheet is sent as JSON, and the server leaves out a false "final".
const asSent = (sheet) => JSON.parse(JSON.stringify({ ...sheet, final: sheet.final || undefined }));

for (const c of cases.taps) {
  test(`tap: ${c.name}`, () => {
    const before = structuredClone(c.sheet);
    assert.deepEqual(asSent(after(c.sheet, c.tap, c.earlier, cases.rules[c.rules])), c.after);
    assert.deepEqual(c.sheet, before);
  });
}

for (const c of cases.shown) {
  test(`shown: ${c.name}`, () => {
    const all = conditions(c.sheet, c.earlier, cases.rules[c.rules]);
    assert.deepEqual(Object.keys(all).filter((name) => all[name]).sort(), c.holds);
    assert.equal(marksLine(c.sheet, cases), c.line);
  });
}

// What the reader has typed or chosen and not yet sent. It outlasts a redraw, until its form's subject changes.
import { subjectOf } from "./subject.js";

/**
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field
 * @typedef {{subject: string, body: URLSearchParams}} Submission
 */

/** @type {Set<Field>} */
const edited = new Set();

/** @type {Set<Submission>} Forms on their way, whose result the stream may show before their answer comes. */
export const inFlight = new Set();

/** @type {(node: unknown) => node is Field} */
const isField = (node) => node instanceof HTMLInputElement || node instanceof HTMLSelectElement || node instanceof HTMLTextAreaElement;

/**
 * @param {unknown} node
 * @returns {node is HTMLInputElement & {type: "radio" | "checkbox"}}
 */
export const isTick = (node) => node instanceof HTMLInputElement && (node.type === "radio" || node.type === "checkbox");

const fields = () => [...document.querySelectorAll("input:not([type=hidden]), select, textarea")].filter(isField);

/**
 * Identifies a field across a redraw, which may replace its element or reuse it for another.
 * @param {Field} field
 */
export const keyOf = (field) => JSON.stringify([subjectOf(field.closest("form")), field.id, field.name, isTick(field) && field.value]);

/** @param {Field} field */
function differsFromServer(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (!(field instanceof HTMLSelectElement)) return field.value !== field.defaultValue;
  return field.selectedIndex > 0 ? !field.selectedOptions[0]?.defaultSelected : [...field.options].slice(1).some((option) => option.defaultSelected);
}

document.addEventListener("input", ({ target }) => isField(target) && edited.add(target), { capture: true });
// On slow Wi-Fi people start typing before the scripts arrive.
for (const field of fields().filter(differsFromServer)) edited.add(field);

/**
 * Reports whether the reader has changed a field since its form was sent.
 * @param {Field} field
 */
export const isUnsent = (field) => edited.has(field);

/**
 * @param {Submission} submission
 * @param {Field} field
 */
const carries = ({ subject, body }, field) =>
  body.getAll(field.name).includes(field.value) === (!isTick(field) || field.checked) && subject === subjectOf(field.form);

/**
 * Gives a form's fields back to the server, but for any changed since it was sent.
 * @param {Submission} submission
 */
export function release(submission) {
  for (const field of edited) if (carries(submission, field)) edited.delete(field);
}

/** Call it before a redraw. */
export function holdEdits() {
  const focused = document.activeElement;
  const held = fields().filter((field) => edited.has(field) || field === focused).map((field) => ({
    field,
    name: field.name,
    key: keyOf(field),
    value: field.value,
    checked: isTick(field) && field.checked,
    caret: field instanceof HTMLSelectElement ? null : field.selectionEnd,
    changed: edited.has(field),
    unsaved: edited.has(field) && differsFromServer(field) && ![...inFlight].some((submission) => carries(submission, field)),
  }));
  edited.clear();
  return {
    /**
     * Reports whether a redraw must leave a field's text alone. Setting it again would move the caret, and end an IME's word.
     * @param {Node} field
     * @param {Node} next What it is being redrawn as.
     */
    keepsText: (field, next) =>
      !isTick(field) && held.some((edit) => edit.field === field && edit.changed && isField(next) && edit.key === keyOf(next)),

    /** Puts back what the redraw disturbed, and reports whether anything unsaved had no place left. */
    restore: () => held.filter((edit) => !putBack(edit, edit.field === focused)).some(({ unsaved }) => unsaved),
  };
}

/**
 * @param {{field: Field, name: string, key: string, value: string, checked: boolean, caret: number | null, changed: boolean}} edit
 * @param {boolean} focused
 */
function putBack({ field: old, name, key, value, checked, caret, changed }, focused) {
  const field = [old, ...fields()].find((each) => each.isConnected && each.name === name && keyOf(each) === key);
  if (!field || (field instanceof HTMLSelectElement && ![...field.options].some((option) => option.value === value))) return false;
  if (changed) {
    if (isTick(field)) field.checked = checked;
    else if (field.value !== value && field.type !== "file") field.value = value;
    edited.add(field);
  }
  if (focused && document.activeElement !== field) {
    field.focus({ preventScroll: true });
    if (caret !== null && !(field instanceof HTMLSelectElement)) field.setSelectionRange(caret, caret);
  }
  return true;
}

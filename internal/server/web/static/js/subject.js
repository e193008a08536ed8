// What a form or a dialog is about. A press that was begun for one subject is never used for another.

/** Hidden fields that change while the subject stays: counters, wording, and a grid's rows, which the server checks. */
const incidental = /^(version|once|drafted|zone|done|row)$|\./;

/** Said when something that the reader had begun is dropped. */
export const movedOn = "Things have moved on, so what you had started was not saved. Please take another look.";

/**
 * A form is about its address and its hidden fields.
 * @param {Element | null} form
 */
export function subjectOf(form) {
  const hidden = [...(form?.querySelectorAll("input") ?? [])].filter(({ type, name }) => type === "hidden" && !incidental.test(name));
  return JSON.stringify([form?.getAttribute("action"), hidden.map(({ name, value }) => [name, value])]);
}

/**
 * Returns the buttons that answer a dialog, without those of any dialog inside it.
 * @param {Element} dialog
 */
export const answersTo = (dialog) => [...dialog.querySelectorAll("button")].filter((b) => b.type === "submit" && b.closest("details") === dialog);

/**
 * A dialog is about the forms that it sends. One with nothing to fill in is about this round too.
 * @param {Element} dialog
 */
export function subjectOfDialog(dialog) {
  const forms = [...new Set(answersTo(dialog).map((button) => button.form))];
  const confirms = forms.length > 0 && !dialog.querySelector("input:not([type=hidden]), select, textarea");
  return JSON.stringify([dialog.id, forms.map(subjectOf), confirms && document.getElementById("view")?.dataset.round]);
}

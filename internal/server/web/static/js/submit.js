// Stands in for requestSubmit and SubmitEvent.submitter, which Safari 15.0 lacks.

/** @type {HTMLButtonElement | null} */
let clicked = null;

// Enter in a field clicks its form's first button too.
document.addEventListener("click", ({ target }) => (clicked = target instanceof Element ? target.closest("button") : null), { capture: true });

/**
 * Returns the button that caused a submit event.
 * @param {Event} event
 */
export const submitterOf = ({ target }) => (clicked?.type === "submit" && clicked.form === target ? clicked : null);

/**
 * Submits a form with no button. It must be one that the scripts send.
 * @param {HTMLFormElement | null | undefined} form
 */
export function submit(form) {
  clicked = null;
  if (form?.reportValidity()) form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
}

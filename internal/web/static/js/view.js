// The part of the page that the server sends again whenever it changes.
import "./floor.js";

/** How many views have been shown, so that a late answer can tell that it is old. */
export let shown = 0;

let latest = "";

/** Shows the latest view again, as when fields that it had to leave alone are now free. */
export const showAgain = () => show(latest);

/**
 * Updates the page in place, leaving alone whatever the reader is in the middle of.
 * @param {string} html
 */
export function show(html) {
  const view = document.getElementById("view");
  if (!view) return;
  shown++;
  latest = html;
  Idiomorph.morph(view, html, {
    callbacks: {
      beforeAttributeUpdated: (name, element) => !isTheReaders(name, element),
    },
  });
  const { title, say } = document.getElementById("view")?.dataset ?? {};
  if (title) document.title = title;
  write("say", say ?? "");
  document.dispatchEvent(new Event("view"));
}

/**
 * @param {string} attribute
 * @param {Element} element
 */
function isTheReaders(attribute, element) {
  if (element instanceof HTMLDetailsElement && attribute === "open") return true;
  if (attribute === "data-new" || attribute === "data-sending") return true;
  const edited = element.closest("input, select, textarea");
  return ["value", "checked", "selected"].includes(attribute) && edited !== null && touched.has(edited);
}

/** @type {WeakSet<EventTarget>} The fields that the reader has changed and not yet sent. */
const touched = new WeakSet();
document.addEventListener("input", (event) => event.target && touched.add(event.target));

/**
 * Reports whether the reader has changed a field since its form was sent.
 * @param {Element} field
 */
export const isUnsent = (field) => touched.has(field);

/**
 * Gives a form's fields back to the server, but for any typed in since it was sent.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} sent
 */
export function release(form, sent) {
  for (const field of form.querySelectorAll("input, select, textarea")) {
    if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement || field instanceof HTMLTextAreaElement)) continue;
    const ticks = field instanceof HTMLInputElement && (field.type === "radio" || field.type === "checkbox");
    if (sent.getAll(field.name).includes(field.value) === (!ticks || field.checked)) touched.delete(field);
  }
}

/**
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  const element = document.getElementById(id);
  if (element && element.textContent !== text) element.textContent = text;
}

let toastTimer = 0;

/**
 * Shows a message for long enough to read it twice.
 * @param {string} text
 */
export function toast(text) {
  write("toast", text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => write("toast", ""), 3000 + 80 * text.length);
}
document.getElementById("toast")?.addEventListener("click", () => toast(""));

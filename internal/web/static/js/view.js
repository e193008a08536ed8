// The part of the page that the server sends again whenever it changes.

/** Sent with our own requests, so that the server answers with that part alone. */
export const scripted = { "Bunco-Script": "1" };

/** How many views have been shown, so that a late answer can tell that it is old. */
export let shown = 0;

/**
 * Updates the page in place, leaving alone whatever the reader is in the middle of.
 * @param {string} html
 */
export function show(html) {
  const view = document.getElementById("view");
  if (!view) return;
  shown++;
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
  if (element instanceof HTMLDetailsElement) return attribute === "open";
  const edited = element.closest("input, select, textarea");
  return ["value", "checked", "selected"].includes(attribute) && edited !== null && touched.has(edited);
}

/** @type {WeakSet<EventTarget>} The fields that the reader has changed and not yet sent. */
const touched = new WeakSet();
document.addEventListener("input", (event) => event.target && touched.add(event.target));

/**
 * Gives a form back to the server, once it has been sent.
 * @param {HTMLFormElement} form
 */
export function release(form) {
  for (const field of form.elements) touched.delete(field);
  form.reset();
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

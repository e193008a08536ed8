// Sends a form without leaving the page, and shows at once that the tap was taken.
import { refresh } from "./stream.js";
import { release, scripted, show, shown, toast } from "./view.js";

/** @type {WeakSet<HTMLFormElement>} */
const sending = new WeakSet();

export function quickenForms() {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
    if (sending.has(form)) return event.preventDefault();
    sending.add(form);
    event.submitter?.classList.add("pressed");
    const done = () => {
      sending.delete(form);
      event.submitter?.classList.remove("pressed");
    };
    if (!form.hasAttribute("data-quick")) return void setTimeout(done, 2000);
    event.preventDefault();
    void send(form, fieldsOf(form, event.submitter)).finally(done);
  });
  document.addEventListener("click", (event) => {
    const id = event.target instanceof HTMLElement && event.target.dataset.copy;
    if (id) copy(id);
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function fieldsOf(form, button) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) fields.append(name, String(value));
  if (button instanceof HTMLButtonElement && button.name) fields.append(button.name, button.value);
  return fields;
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} body
 * @returns {Promise<void>}
 */
async function send(form, body) {
  const before = shown;
  let answer, text;
  try {
    answer = await fetch(location.href, { method: "POST", body, headers: scripted, signal: AbortSignal.timeout(10000) });
    text = await answer.text();
  } catch {
    return toast("We can’t reach the game just now. Please try again in a moment.");
  }
  const refusal = answer.headers.get("Bunco-Refusal");
  const next = answer.headers.get("Bunco-Go");
  if (!answer.ok) {
    // A roll that someone else got to first needs no telling off: the dice say it.
    if (refusal !== "stale" || body.get("do") !== "roll") toast(text.trim());
    return refusal === "stale" ? refresh() : undefined;
  }
  if (next) return location.assign(next);
  toast(body.get("done") ?? "");
  release(form);
  form.closest("details")?.removeAttribute("open");
  if (shown === before) show(text);
}

/**
 * The clipboard API needs HTTPS, which a hall's laptop does not have.
 * @param {string} id
 */
function copy(id) {
  const field = document.getElementById(id);
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.select();
  toast(document.execCommand("copy") ? "Copied." : "It’s selected: now copy it.");
}

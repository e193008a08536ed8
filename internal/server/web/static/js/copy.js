// Copies text without the clipboard API, which needs HTTPS. A hall's laptop has none.
import { toast } from "./messages.js";

/**
 * Copies a field's value or an element's text, and reports whether that worked. If not, it is left selected.
 * @param {string} id
 */
export function copy(id) {
  const source = document.getElementById(id);
  if (!source) return false;
  const isField = source instanceof HTMLInputElement || source instanceof HTMLTextAreaElement;
  if (isField) source.select();
  else getSelection()?.selectAllChildren(source);
  // Or a mail would be pasted with the page's colours.
  const plainText = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", isField ? source.value : source.textContent);
    event.preventDefault();
  };
  document.addEventListener("copy", plainText);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", plainText);
  if (copied && !isField) getSelection()?.removeAllRanges();
  toast(copied ? "Copied." : "It’s selected: now copy it.");
  return copied;
}

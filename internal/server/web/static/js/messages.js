// Words that the scripts put on the page.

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

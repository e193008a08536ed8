// Shows how a thread reads as soon as it is pasted, and lets dice be tapped in.
import "./floor.js";

/**
 * Drops the styles that a browser writes out on every element, but for the one that keeps line ends.
 * @param {string} html
 */
const withoutStyles = (html) => html.replace(/ style="[^"]*"/g, (style) => (/white-space[^;]*: (pre|break)/.test(style) ? ' style="white-space: pre"' : ""));

document.addEventListener("paste", (event) => {
  const box = event.target;
  // Someone who is adding to what is there has not finished.
  if (!(box instanceof HTMLTextAreaElement) || !box.hasAttribute("data-paste") || box.selectionEnd - box.selectionStart < box.value.trim().length) return;
  const [text, html] = [event.clipboardData?.getData("text/plain"), withoutStyles(event.clipboardData?.getData("text/html") ?? "")];
  const field = box.form?.querySelector("[data-most]");
  if (!text?.trim() || !(field instanceof HTMLInputElement)) return;
  event.preventDefault();
  box.value = text;
  field.value = new Blob([html]).size > Number(field.dataset.most) ? "" : html;
  box.form?.submit();
  field.value = ""; // the Back button may bring the box back, to be typed in
});

document.addEventListener("click", ({ target }) => {
  const face = target instanceof Element ? target.closest(".faces button") : null;
  const box = face?.closest("[data-dice]");
  const field = box?.querySelector("input");
  if (!(face instanceof HTMLButtonElement) || !box || !field) return;
  const faces = [...(field.value.match(/\d/g) ?? []), face.value];
  const count = Number(box.getAttribute("data-dice"));
  field.value = (faces.length > count ? [face.value] : faces).join(" ");
  if (faces.length === count) field.form?.submit();
});

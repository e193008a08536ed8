// Typing paper totals: Enter goes to the next box, and saves at the end of a row.
import "./floor.js";
import { keepDrafts } from "./drafts.js";
import { isUnsent } from "./edits.js";
import { submit } from "./submit.js";

const cells = () => [...document.querySelectorAll("input")].filter((input) => input.hasAttribute("data-cell"));

const questions = () => document.querySelectorAll(".clash");

document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (!(field instanceof HTMLInputElement) || !field.form?.hasAttribute("data-grid")) return;
  const row = field.closest("li");
  const all = cells();
  const inRow = all.filter((cell) => row?.contains(cell));
  const at = all.indexOf(field);
  if (event.key === "Enter") {
    event.preventDefault();
    const rest = all.slice((at < 0 ? all.indexOf(inRow[inRow.length - 1] ?? field) : at) + 1);
    if (rest[0] && inRow.includes(rest[0])) return focus(rest[0]);
    submit(field.form);
    // Tables that have sent their own scores are passed over.
    focus(rest.find((cell) => cell.value === "") ?? document.getElementById("save"));
  } else if (at >= 0 && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
    event.preventDefault();
    focus(all[at + (event.key === "ArrowDown" ? inRow.length : -inRow.length)]);
  }
});

/** @param {Element | null | undefined} element */
function focus(element) {
  if (element instanceof HTMLElement) element.focus();
  if (element instanceof HTMLInputElement && element.type === "text") element.select();
}

/** What each row with a problem last said, so that only a new one takes the keyboard. */
let problems = new Set();
document.addEventListener("view", () => {
  const rows = [...document.querySelectorAll("li.problem")];
  const gist = (/** @type {Element} */ row) => row.id + row.querySelector(".warn")?.textContent;
  const fresh = rows.find((row) => !problems.has(gist(row)));
  problems = new Set(rows.map(gist));
  // A host in the next box is reading from paper, and would type on into the question.
  if (fresh && !document.activeElement?.matches("input[type=text]")) ask(fresh);
});

/** @param {Element} row */
const ask = (row) => focus(row.querySelector(".choice input") ?? row.querySelector("[data-cell]"));

/** @type {Element | null} The row that has been typed in since the last save was asked for. */
let unfinished = null;
document.addEventListener("input", ({ target }) => (unfinished = target instanceof Element ? target.closest("li") : null));
document.addEventListener("submit", () => (unfinished = null), { capture: true });

// A save that had to wait its turn must not take the 1 of a half-typed 18.
document.addEventListener("formdata", (event) => {
  if (!(event instanceof FormDataEvent) || !unfinished || unfinished.matches(".problem")) return;
  for (const { name } of unfinished.querySelectorAll("input")) {
    if (name !== "row") event.formData.delete(name);
  }
});

// Leaving by a link saves first, and stays if a row or a changed winner then needs looking at.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const grid = cells().find(isUnsent)?.form;
  if (!link || !grid) return;
  event.preventDefault();
  const address = link.href;
  const asked = questions().length;
  document.addEventListener("view", () => {
    if (questions().length <= asked && problems.size === 0 && !cells().some(isUnsent)) location.assign(address);
  }, { once: true });
  submit(grid);
});

addEventListener("beforeunload", (event) => {
  if (problems.size === 0 && !cells().some(isUnsent)) return;
  event.preventDefault();
  event.returnValue = true; // Chrome before 119 asks only for this
});

keepDrafts();
history.scrollRestoration = "manual"; // or a reload would scroll back past what was not saved
const unsaved = document.querySelector("#drafts:not([hidden])");
if (unsaved) unsaved.scrollIntoView({ block: "nearest" });
else if (matchMedia("(pointer: fine)").matches) focus(cells().find((cell) => cell.value === ""));

// Rows of a grid that the host has typed and the server has not saved. Each waits
// in localStorage with what the row held before, and goes back in its boxes only
// while the server still has that. Otherwise the host is asked.
import { isUnsent } from "./edits.js";
import { submit } from "./submit.js";

/**
 * @typedef {object} Draft
 * @property {string} was What the server had when the typing began.
 * @property {Record<string, string>} cells
 * @property {string} title
 * @property {string} words The cells, for a reader.
 * @property {string} address A page that has the row.
 */

const prefix = location.pathname + "#";

/** @type {Map<string, Draft>} By the id of the row. */
const drafts = new Map();
/** @type {Set<string>} Those that are in their boxes. */
const inBoxes = new Set();
/** @type {Set<string>} Those from before this page was opened. */
const earlier = new Set();

export function keepDrafts() {
  load();
  for (const [id, draft] of drafts) {
    const row = document.getElementById(id);
    if (row && holds(row, draft)) forget(id); // only the answer was lost
    else if (row && wasOf(row) === draft.was) fill(row, draft);
  }
  paint();
  document.addEventListener("input", ({ target }) => {
    const row = target instanceof Element && target.closest(".entries > li");
    if (row) note(row);
  });
  document.addEventListener("view", () => {
    for (const id of inBoxes) {
      const row = document.getElementById(id);
      if (row && !row.matches(".problem") && ![...row.querySelectorAll("input")].some(isUnsent)) forget(id);
      else mark(id);
    }
    paint();
  });
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const id = target.closest("[data-draft]")?.getAttribute("data-draft") ?? "";
    const [row, draft] = [document.getElementById(id), drafts.get(id)];
    if (!draft) return;
    if (row && target.value === "use") {
      store(id, { ...draft, was: wasOf(row) });
      fill(row, draft);
      submit(row.closest("form"));
    } else forget(id);
    paint();
    document.getElementById("save")?.focus({ preventScroll: true });
  });
}

function load() {
  try {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(prefix)).sort()) {
      drafts.set(key.slice(prefix.length), JSON.parse(localStorage[key]));
      earlier.add(key.slice(prefix.length));
    }
  } catch {
    // Without storage there is nothing to bring back.
  }
}

/**
 * @param {string} id
 * @param {Draft} [draft]
 */
function store(id, draft) {
  if (draft) drafts.set(id, draft);
  else drafts.delete(id);
  try {
    if (draft) localStorage.setItem(prefix + id, JSON.stringify(draft));
    else localStorage.removeItem(prefix + id);
  } catch {
    // The browser still warns before the page is left.
  }
}

/** @param {string} id */
function forget(id) {
  store(id);
  inBoxes.delete(id);
  earlier.delete(id);
  mark(id);
}

/**
 * Says on a row that what is in its boxes is not saved, or puts back what the server said.
 * @param {string} id
 */
function mark(id) {
  const status = document.getElementById(id)?.querySelector(".status");
  if (!(status instanceof HTMLElement)) return;
  status.dataset.saved ??= status.textContent;
  status.textContent = inBoxes.has(id) ? "Not saved" : status.dataset.saved;
}

/**
 * @param {Element} row
 * @param {string} name
 */
function field(row, name) {
  const found = row.closest("form")?.elements.namedItem(`${row.id.replace("row-", "")}.${name}`);
  return /** @type {HTMLInputElement | RadioNodeList | null} */ (found ?? null);
}

const wasOf = (/** @type {Element} */ row) => field(row, "was")?.value ?? "";

/**
 * @param {Element} row
 * @param {Draft} draft
 */
const holds = (row, { cells }) => Object.entries(cells).every(([name, value]) => field(row, name)?.value === value);

/** @param {Element} row */
function inWords(row) {
  const filled = [...row.querySelectorAll("input")].filter((box) => box.type === "text" && box.value);
  return filled.map((box) => `${box.labels?.[0]?.textContent.trim()}: ${box.value}`).join(", ");
}

/** @param {Element} row */
function note(row) {
  /** @type {Draft["cells"]} */
  const cells = {};
  let changed = false;
  for (const [name, saved] of new URLSearchParams(wasOf(row))) {
    const box = field(row, name);
    const value = box?.value ?? saved;
    changed ||= value !== saved;
    // A score is both teams' points, even if only one was corrected.
    if (value !== saved || (box instanceof Element && box.hasAttribute("data-cell"))) cells[name] = value;
  }
  if (!changed) return forget(row.id);
  const was = (inBoxes.has(row.id) && drafts.get(row.id)?.was) || wasOf(row);
  const title = `${row.querySelector("h2")?.textContent} (${document.getElementById("drafts")?.dataset.about})`;
  store(row.id, { was, cells, title, words: inWords(row), address: row.closest("form")?.getAttribute("action") ?? "" });
  inBoxes.add(row.id);
  mark(row.id);
}

/**
 * @param {Element} row
 * @param {Draft} draft
 */
function fill(row, { cells }) {
  for (const [name, value] of Object.entries(cells)) {
    const box = field(row, name);
    if (box) box.value = value;
  }
  // As if typed, so that the next view leaves them alone.
  for (const box of row.querySelectorAll("input[type=text], :checked")) box.dispatchEvent(new Event("input", { bubbles: true }));
  inBoxes.add(row.id);
}

/** Lists the earlier drafts above the grid, each with what can be done about it. */
function paint() {
  const model = document.querySelector("#drafts template");
  if (!(model instanceof HTMLTemplateElement)) return;
  const cards = [...drafts].filter(([id]) => earlier.has(id)).map(([id, draft]) => {
    const row = document.getElementById(id);
    const state = !row ? "elsewhere" : inBoxes.has(id) ? "back" : "newer";
    const card = document.importNode(model.content, true);
    card.firstElementChild?.setAttribute("data-draft", id);
    for (const part of card.querySelectorAll("[data-when]")) {
      if (!part.matches(`[data-when~=${state}]`)) part.remove();
    }
    for (const [name, text] of Object.entries({ title: draft.title, typed: draft.words, saved: (row && inWords(row)) || "no score" })) {
      card.querySelector(`[data-text=${name}]`)?.append(text);
    }
    card.querySelector("a")?.setAttribute("href", draft.address);
    return card;
  });
  model.parentElement?.replaceChildren(model, ...cards);
  model.parentElement?.toggleAttribute("hidden", cards.length === 0);
}

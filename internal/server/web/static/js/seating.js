// The seating plan works by tapping. This lets a mouse drag names, and keeps the reader's place between taps.
import "./floor.js";
import { submit } from "./submit.js";

/** @type {{player: string, from: string} | undefined} */
let dragged;

/**
 * Returns the name or else the table that a drag is over, if dropping there would change anything.
 * @param {DragEvent} event
 */
function targetOf({ target }) {
  const found = target instanceof Element ? target.closest("[data-person], [data-table]") : null;
  if (!dragged || !(found instanceof HTMLElement) || found.dataset.person === dragged.player) return null;
  const place = found.closest("[data-table]");
  if (tableOf(found) === "0") return dragged.from !== "0" && place instanceof HTMLElement ? place : null;
  return found.dataset.person || tableOf(found) !== dragged.from ? found : null;
}

/** @param {Element} element */
const tableOf = (element) => element.closest("[data-table]")?.getAttribute("data-table") ?? "0";

/** @param {Element | null} target */
function highlight(target) {
  for (const old of document.querySelectorAll(".drop-here")) if (old !== target) old.classList.remove("drop-here");
  target?.classList.add("drop-here");
}

document.addEventListener("dragstart", ({ target }) => {
  const name = target instanceof Element ? target.closest("[data-person]") : null;
  // While someone is chosen, the forms are about them.
  const free = name && !document.querySelector(".plan-bar");
  dragged = free ? { player: name.getAttribute("data-person") ?? "", from: tableOf(name) } : undefined;
});

for (const type of /** @type {const} */ (["dragenter", "dragover"])) {
  document.addEventListener(type, (event) => {
    const target = targetOf(event);
    highlight(target);
    if (target) event.preventDefault();
  });
}

document.addEventListener("dragend", () => {
  dragged = undefined;
  highlight(null);
});

document.addEventListener("drop", (event) => {
  const target = targetOf(event);
  if (!target) return;
  event.preventDefault();
  const { person, table } = target.dataset;
  const form = document.getElementById(person ? "plan-swap" : "plan-move");
  if (!(form instanceof HTMLFormElement)) return;
  for (const [name, value] of Object.entries({ ...dragged, with: person ?? "", table: table ?? "" })) {
    form.querySelector(`[name="${name}"]`)?.setAttribute("value", value);
  }
  submit(form);
});

// Choosing a name loads the page again, which would otherwise begin at its top.
try {
  const key = "seating-place";
  const unplaced = () => document.querySelector(".plan-unplaced");
  const pageOf = () => location.pathname + (new URLSearchParams(location.search).get("page") ?? "1");
  const was = JSON.parse(sessionStorage.getItem(key) || "null");
  sessionStorage.removeItem(key);
  if (was?.page === pageOf() && document.referrer.includes(location.pathname)) {
    scrollTo(0, was.y);
    unplaced()?.scrollTo(0, was.list);
  }
  addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify({ page: pageOf(), y: scrollY, list: unplaced()?.scrollTop ?? 0 })));
} catch {
  // Without storage the page begins at its top.
}

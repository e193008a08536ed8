// A press counts only if its control was there, meaning the same, for a moment before the press began.
// So neither a double tap nor a live redraw can press something that the reader has not seen.
import { isTick } from "./edits.js";
import { toast } from "./messages.js";
import { subjectOf, subjectOfDialog } from "./subject.js";

/**
 * @typedef {{x: number, y: number}} Point
 *
 * @typedef {object} Snapshot The page just before a click or a redraw.
 * @property {number} time
 * @property {{meaning: string, box: DOMRect, onTop: boolean}[]} controls
 * @property {DOMRect[]} covers
 * @property {number} [scrollY] Just after a redraw, to tell the reader's own scrolling from a control's moving.
 * @property {{point?: Point, once?: string}} [click] `once` is its control's meaning, unless that may be pressed again at once.
 */

/** The usual double-click time, and about how long it takes to notice a change. */
const guardMs = 500;
/** How far apart the taps of a double tap may be. */
const nearPx = 60;
/** A button sinks a little while it is pressed. */
const slackPx = 6;
const keptSnapshots = 20;

const controls = "button, summary, a[href], label";
const overlays = ".pop, #toast";
const repeating = "[data-repeats], #roll, #roll-once";

/** @type {Snapshot[]} */
let snapshots = [];
/** @type {{time: number, point?: Point, held?: boolean} | undefined} */
let press;
let redrawing = false;

export function guardPresses() {
  const capture = true;
  addEventListener("pointerdown", ({ timeStamp, clientX, clientY }) => (press = { time: timeStamp, point: { x: clientX, y: clientY } }), capture);
  addEventListener("pointercancel", () => (press = undefined), capture);
  addEventListener("keydown", ({ key, target, timeStamp, repeat }) => {
    const pressing = (key === "Enter" || key === " ") && controlOf(target);
    press = pressing ? { time: timeStamp, held: repeat } : undefined;
    if (!pressing) snapshots = []; // Tab or typing shows that the next press is a new one
  }, capture);
  addEventListener("click", judge, capture);
  document.addEventListener("beforeview", () => {
    if (redrawing) return;
    redrawing = true;
    const before = snapshot();
    queueMicrotask(() => ([redrawing, before.scrollY] = [false, scrollY]));
  });
}

/** @param {MouseEvent} event */
function judge(event) {
  // A label's click is followed by its field's, and a screen reader's has no press.
  if (!press) return;
  const { time, point, held } = press;
  press = undefined;
  const control = controlOf(event.target);
  const recent = snapshots.filter((before) => time < before.time + guardMs);
  if (!control || (!held && recent.every((before) => allows(before, control, point)))) {
    snapshot().click = { point, once: control && !control.matches(repeating) ? meaningOf(control) : undefined };
    return;
  }
  event.preventDefault();
  event.stopImmediatePropagation();
  // The second half of a double tap needs no telling.
  if (!held && !recent.some(({ click }) => click && (!point || isNear(click.point, point)))) toast("The page changed just as you pressed. Please look, and press again.");
}

/**
 * @param {Snapshot} before
 * @param {Element} control
 * @param {Point} [point] Where the finger came down. A key has no place.
 */
function allows(before, control, point) {
  const meaning = meaningOf(control);
  if (before.click?.once === meaning) return false;
  const same = before.controls.filter((old) => old.meaning === meaning);
  if (!point) return same.length > 0;
  if (before.click && !isNear(before.click.point, point)) return true;
  // Phones give a near miss to the nearest control.
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const [x, y] = [Math.min(Math.max(point.x, left), right), Math.min(Math.max(point.y, top), bottom)];
  const covered = before.covers.some((cover) => holds(cover, x, y));
  // A sticky bar does not scroll with the rest.
  const scrolled = [0, scrollY - (before.scrollY ?? scrollY)];
  return same.some(({ box, onTop }) => (onTop || !covered) && scrolled.some((dy) => holds(box, x, y + dy)));
}

/** @type {(a: Point | undefined, b: Point) => boolean} */
const isNear = (a, b) => a !== undefined && Math.hypot(a.x - b.x, a.y - b.y) < nearPx;

/** @type {(box: DOMRect, x: number, y: number) => boolean} */
const holds = (box, x, y) => x > box.left - slackPx && x < box.right + slackPx && y > box.top - slackPx && y < box.bottom + slackPx;

/**
 * A label is a control only if it ticks something.
 * @param {EventTarget | null} target
 */
function controlOf(target) {
  const found = target instanceof Element ? target.closest(controls) : null;
  return found instanceof HTMLLabelElement && !isTick(found.control) ? null : found;
}

/**
 * @param {Element} control
 * @returns {string}
 */
function meaningOf(control) {
  if (control instanceof HTMLAnchorElement) return control.href;
  const input = control instanceof HTMLLabelElement ? control.control : control;
  if (!(input instanceof HTMLButtonElement || input instanceof HTMLInputElement)) return subjectOfDialog(control.parentElement ?? control) + control.textContent;
  // Roll is the same button when it says "Roll again", and a pad's keys hold the whole sheet as their value.
  const does = control.matches(repeating) ? [] : [control.textContent, input.name, input.dataset.tap ?? input.value];
  return JSON.stringify([subjectOf(input.form), input.id, does]);
}

function snapshot() {
  /** @param {string} selector */
  const showing = (selector) =>
    [...document.querySelectorAll(selector)].filter((e) => !e.closest("details:not([open]) > :not(summary)") && e.getBoundingClientRect().height > 0);
  /** @type {Snapshot} */
  const before = {
    time: performance.now(),
    controls: showing(controls).filter(controlOf).map((e) => ({ meaning: meaningOf(e), box: e.getBoundingClientRect(), onTop: e.closest(overlays) !== null })),
    covers: showing(overlays).map((e) => e.getBoundingClientRect()),
  };
  snapshots = [...snapshots.slice(1 - keptSnapshots), before];
  return before;
}

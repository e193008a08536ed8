// Sends a form without leaving the page, and shows at once that the tap was taken.
import { copy } from "./copy.js";
import { inFlight, release } from "./edits.js";
import { toast, write } from "./messages.js";
import { watchQuestions } from "./questions.js";
import { request } from "./request.js";
import { check, refresh } from "./stream.js";
import { movedOn, subjectOf } from "./subject.js";
import { submit, submitterOf } from "./submit.js";
import { show, showAgain, shown } from "./view.js";

/** @import { Submission } from "./edits.js" */

/** @type {WeakMap<HTMLFormElement, {body: string, done: Promise<unknown>}>} */
const sending = new WeakMap();

/** Longer than most answers take, even a roll's that waits out the gap between rolls. */
const slowMs = 800;
let slowForms = 0;

const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export function quickenForms() {
  document.addEventListener("submit", (event) => {
    const [form, submitter] = [event.target, submitterOf(event)];
    if (!(form instanceof HTMLFormElement) || form.method !== "post" || form.hasAttribute("data-pad")) return;
    for (const zone of form.querySelectorAll("[data-zone]")) zone.setAttribute("value", ownZone());
    const quick = form.hasAttribute("data-quick");
    const pressed = submitter?.cloneNode(); // a redraw may give the button another value
    const submission = { subject: subjectOf(form), body: fieldsOf(form, pressed) };
    const body = submission.body.toString();
    const before = sending.get(form);
    if (quick || before) event.preventDefault();
    // The same again is a double tap. Anything else waits its turn.
    if (before?.body === body) return;
    submitter?.classList.add("pressed");
    inFlight.add(submission);
    const done = (quick ? sendAfter(before?.done, form, submission, pressed) : new Promise((wake) => setTimeout(wake, 2000))).finally(() => {
      if (sending.get(form)?.done === done) sending.delete(form);
      inFlight.delete(submission);
      submitter?.classList.remove("pressed");
    });
    sending.set(form, { body, done });
    if (quick) sayIfSlow(done, submitter);
  });
  document.addEventListener("change", ({ target }) => {
    const form = target instanceof Element && target.closest("form[data-send-on-change]");
    if (form instanceof HTMLFormElement) submit(form);
  });
  for (const field of document.querySelectorAll("input")) {
    if (!field.hasAttribute("data-own-zone")) continue;
    field.value ||= ownZone();
    // The list only suggests, so an older browser offers just its own zone.
    const zones = typeof Intl.supportedValuesOf === "function" ? Intl.supportedValuesOf("timeZone") : [ownZone()];
    field.list?.append(...zones.map((zone) => new Option(zone)));
  }
  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    // A form that says "Copied" is not sent unless that is so.
    if (button?.dataset.copy && !copy(button.dataset.copy)) event.preventDefault();
    if (button?.hasAttribute("data-print")) print();
  });
  if (document.querySelector("[data-print-now]")) addEventListener("load", () => void document.fonts.ready.then(() => print()));
}

/**
 * @param {Promise<unknown>} done
 * @param {HTMLElement | null} button
 */
function sayIfSlow(done, button) {
  const count = (/** @type {number} */ more) => {
    slowForms += more;
    write("sending", slowForms > 0 ? "Sending…" : "");
    button?.toggleAttribute("data-sending", more > 0);
  };
  const timer = setTimeout(() => {
    count(1);
    void done.finally(() => count(-1));
  }, slowMs);
  void done.finally(() => clearTimeout(timer));
}

/**
 * @param {Promise<unknown> | undefined} earlier
 * @param {HTMLFormElement} form
 * @param {Submission} submission The form as it was when it was pressed.
 * @param {Node} [button]
 */
async function sendAfter(earlier, form, submission, button) {
  if (earlier) {
    await earlier;
    if (subjectOf(form) !== submission.subject) return toast(movedOn);
    // A grid sends all its rows, each with its own subject, and the earlier save has changed what some of them hold.
    if (form.hasAttribute("data-grid")) submission.body = fieldsOf(form, button);
  }
  await send(form, submission);
}

/**
 * @param {HTMLFormElement} form
 * @param {Node} [button]
 */
function fieldsOf(form, button) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) fields.append(name, String(value).replaceAll("\r\n", "\n")); // older browsers add the \r
  if (button instanceof HTMLButtonElement && button.name) fields.append(button.name, button.value);
  return fields;
}

/**
 * @param {HTMLFormElement} form
 * @param {Submission} submission
 * @returns {Promise<void>}
 */
async function send(form, submission) {
  const { body } = submission;
  const [before, showNewQuestion] = [shown, watchQuestions()];
  let answer;
  try {
    answer = await request(form.getAttribute("action") ?? location.href, 10000, body);
  } catch {
    void check();
    return toast("We can’t reach the game just now, so that may not be saved. Please try again in a moment.");
  }
  const { text, refusal, next } = answer;
  if (!answer.ok) {
    // A roll that someone else got to first needs no telling off: the dice say it.
    if (refusal !== "stale" || body.get("do") !== "roll") toast(text.trim());
    if (answer.status >= 500) void check();
    return refusal === "stale" ? refresh() : undefined;
  }
  if (next) return location.assign(next);
  toast(body.get("done") ?? "");
  release(submission);
  form.closest("details:not([data-stays-open])")?.removeAttribute("open");
  // A view that the stream brought meanwhile may be newer than this one.
  if (shown === before) show(text);
  else showAgain();
  showNewQuestion();
}

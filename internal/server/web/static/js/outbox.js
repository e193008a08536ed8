// A pad's unsent taps. Each is kept as the sheet before it and the sheet after,
// and is sent only while the server still has the one before. So a tap cannot
// count twice, overwrite another phone's, or land in the next round.
import { toast } from "./messages.js";
import { request } from "./request.js";
import { lastOf, same } from "./sheet.js";
import { refresh } from "./stream.js";
import { show } from "./view.js";

/** @import { Sheet, TableRules } from "./sheet.js" */

/**
 * The table as the server has it. hall/pad.go describes the fields.
 * @typedef {object} Saved
 * @property {number} version
 * @property {Sheet} sheet
 * @property {Sheet[]} earlier
 * @property {Sheet} [last]
 * @property {TableRules} rules
 * @property {string} round
 * @property {[string, string]} teams
 * @property {Record<string, string>} names
 * @property {Record<string, string>} marks
 *
 * @typedef {object} Unsent
 * @property {{from: Sheet, to: Sheet}[]} steps
 * @property {Pick<Saved, "round" | "teams" | "names" | "marks">} [words] For showing them after the round has gone.
 * @property {boolean} [restored] The server has gone back to before this phone's score.
 * @property {string} [refused] Why the server said no. Only the reader may then send these again.
 */

const retryMs = 2000;
const timeoutMs = 6000;

/** @type {Saved | undefined} */
export let saved;
/** @type {Unsent} */
export let unsent = load();
/** Whether the server refused the first unsent tap, or has something that it did not start from. */
export let clash = false;
/** Whether the last try did not reach the server. */
export let cutOff = false;

let busy = false;
let retry = 0;
/** @type {Promise<unknown> | undefined} */
let checking;

function load() {
  try {
    return /** @type {Unsent} */ (JSON.parse(localStorage.getItem(location.pathname) ?? '{"steps":[]}'));
  } catch {
    return { steps: [] };
  }
}

/** @param {Unsent} next */
export function keep(next) {
  unsent = next;
  try {
    if (next.steps.length > 0) localStorage.setItem(location.pathname, JSON.stringify(next));
    else localStorage.removeItem(location.pathname);
  } catch {
    // Without storage the taps still last as long as the page does.
  }
}

// The same pad may be open in a second tab, which must not send its taps again.
addEventListener("storage", (event) => {
  if (event.key !== location.pathname) return;
  unsent = load();
  changed();
});

const changed = () => document.dispatchEvent(new Event("pad"));

/** @param {ParentNode} view */
function stateIn(view) {
  const text = view.querySelector("[data-pad]")?.getAttribute("data-pad");
  return text ? /** @type {Saved} */ (JSON.parse(text)) : undefined;
}

/** @param {string} html */
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

/**
 * Takes note of a view, unless it is older than one already seen.
 * @param {ParentNode} view
 */
export function learn(view) {
  const state = stateIn(view);
  if (state && saved && state.version < saved.version) {
    checking ??= checkNotRestored(saved).catch(() => {}).finally(() => (checking = undefined));
    return false;
  }
  saved = state;
  return true;
}

/**
 * An older view is usually just late. If a fresh one is older too, the server has
 * gone back to a backup, and this phone may hold the only copy of the score.
 * @param {Saved} known
 */
async function checkNotRestored({ version, sheet, round, teams, names, marks }) {
  const { text: html } = await request(location.href, timeoutMs);
  const state = stateIn(parsed(html));
  if (!state || state.version >= version || saved?.version !== version) return;
  saved = state;
  keep({ steps: [{ from: sheet, to: lastOf(unsent.steps)?.to ?? sheet }], words: { round, teams, names, marks }, restored: true });
  show(html);
}

const dropSteps = (/** @type {number} */ n) => keep({ ...unsent, steps: unsent.steps.slice(n) });

/** Sends what can be sent, one tap at a time. */
export async function send() {
  if (busy) return;
  busy = true;
  clearTimeout(retry);
  try {
    for (let step = nextStep(); step; step = nextStep()) await post(step.to);
    cutOff = false;
  } catch {
    cutOff = true;
    retry = setTimeout(send, retryMs);
  }
  busy = false;
  changed();
}

/** Drops the taps that the server turns out to have, and returns the next if it can go. */
function nextStep() {
  const [first] = unsent.steps;
  const last = lastOf(unsent.steps);
  clash = false;
  if (!first || !last || !saved) return undefined;
  if (same(first.from, saved.sheet) && !unsent.refused) return first;
  if (same(first.to, saved.sheet)) dropSteps(1); // only the answer was lost
  else if ([saved.sheet, saved.last].some((sheet) => sheet && same(sheet, last.to))) dropSteps(unsent.steps.length);
  else return void (clash = true);
  return nextStep();
}

/** @param {Sheet} sheet */
async function post(sheet) {
  const form = document.querySelector("form[data-pad]");
  const as = form?.querySelector("input[name=as]")?.getAttribute("value");
  const version = saved?.version;
  const body = new URLSearchParams({ do: "tap", version: String(version), sheet: JSON.stringify(sheet), ...(as && { as }) });
  const { ok, status, text, refusal } = await request(location.href, timeoutMs, body);
  if (ok) {
    // Another tab may have dropped it already.
    if (unsent.steps[0] && same(unsent.steps[0].to, sheet)) dropSteps(1);
    // A view that the stream brought meanwhile has this tap too, and perhaps the bell.
    if (saved?.version === version && learn(parsed(text))) show(text);
    return;
  }
  // A stale version or a busy server has not judged the tap, and nor has a proxy's error page.
  const refused = refusal && refusal !== "stale" && status !== 429 && status < 500;
  if (refused) keep({ ...unsent, refused: text.trim() });
  await refresh();
  if (refused || saved?.version !== version) return;
  if (status < 500 && !cutOff) toast(text.trim());
  throw new Error(text);
}

// Keeps the page current. Phones kill a stream without a word, and some proxies
// hold one back, so silence is never trusted: the page then asks for itself.
import { write } from "./messages.js";
import { request } from "./request.js";
import { show, shown } from "./view.js";

const firstEventMs = 3000;
const silenceMs = 15000; // the server sends a heartbeat every 10 seconds
const retryMs = 1500;
const recheckMs = 3000;
const hiddenMs = 10000;

/** @type {EventSource | undefined} */
let source;
let watchdog = 0;
let recheck = 0;
/** A page that answers a refused form says why, and has what was typed. The stream's first view would wipe both. */
let skipView = document.querySelector("#view[data-refused]") !== null;

export function follow() {
  // A browser allows a site six connections in all, so a hidden page gives its own up.
  document.addEventListener("visibilitychange", () => (document.hidden ? close() : open()));
  addEventListener("pagehide", close);
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("online", open);
  // It still looks now and then, so that its title can say when it is the reader's turn.
  setInterval(() => document.hidden && refresh(), hiddenMs);
  if (!document.hidden) open();
}

function close() {
  source?.close();
  clearTimeout(watchdog);
}

function open() {
  close();
  source = new EventSource(location.href);
  expectWithin(firstEventMs);
  source.addEventListener("view", (event) => {
    expectWithin(silenceMs);
    notice("");
    if (!skipView) show(event.data);
    skipView = false;
  });
  source.addEventListener("alive", () => expectWithin(silenceMs));
  source.addEventListener("error", () => {
    close();
    expectWithin(retryMs);
  });
}

/** @param {number} ms */
function expectWithin(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    void refresh();
    open();
  }, ms);
}

/** Fetches the view once. */
export const refresh = () => look(true);

/** Finds out whether the trouble lasts. A page that does not follow the event is left as it is. */
export const check = () => look(document.querySelector("#view[data-follows]") !== null);

/** @param {boolean} showing */
async function look(showing) {
  const before = shown;
  let trouble = "Reconnecting…";
  try {
    const answer = await request(location.href, 8000);
    // The link was cancelled or the page is gone, and the whole page says which.
    if ([401, 403, 404].includes(answer.status)) return location.reload();
    if (answer.refusal === "not-saved") trouble = "Play can’t be saved just now. Nothing is lost. Please wait until this note goes.";
    if (!answer.ok) throw new Error(answer.text);
    if (showing && shown === before) show(answer.text);
    notice("");
  } catch {
    if (shown === before) notice(trouble);
    // The view that came meanwhile may not have been a stream's, which takes the notice down.
    else if (recheck) void check();
  }
}

/**
 * Keeps a notice up until a look succeeds. The stream would not tell, as it can outlast the database.
 * @param {string} text
 */
function notice(text) {
  write("offline", text);
  clearTimeout(recheck);
  recheck = text ? setTimeout(check, recheckMs) : 0;
}

// The tally pad: a tap shows at once, and the outbox gets it to the server.
import { write } from "./messages.js";
import { clash, cutOff, keep, learn, saved, send, unsent } from "./outbox.js";
import { after, conditions, lastOf, marksLine, remember, same } from "./sheet.js";
import { submitterOf } from "./submit.js";

/** @import { Sheet, Tap } from "./sheet.js" */
/** @import { Saved } from "./outbox.js" */

document.addEventListener("submit", (event) => {
  const button = submitterOf(event);
  const tap = button?.dataset.tap;
  if (!tap) return;
  event.preventDefault();
  button.closest("details")?.removeAttribute("open");
  take(JSON.parse(tap));
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  for (const open of document.querySelectorAll("details.ask[open]")) {
    if (!open.contains(target) || target.hasAttribute("data-cancel")) open.removeAttribute("open");
  }
  const choice = target.getAttribute("data-clash");
  const mine = lastOf(unsent.steps)?.to;
  if (!choice || !mine) return;
  keep({ words: unsent.words, steps: choice === "mine" && saved ? [{ from: saved.sheet, to: mine }] : [] });
  update();
});

document.addEventListener("view", update);
document.addEventListener("pad", () => {
  document.dispatchEvent(new Event("beforeview")); // the panel may take the place of the keys
  paint();
});
addEventListener("online", update);
update();

function update() {
  learn(document);
  void send();
  paint();
}

/**
 * Returns the table with this phone's unsent taps on top.
 * @param {Saved} state
 */
function current({ sheet, earlier }) {
  for (const step of clash ? [] : unsent.steps) {
    if (step.to.round !== sheet.round || same(step.to, sheet)) continue;
    earlier = remember(earlier, sheet, step.to);
    sheet = step.to;
  }
  return { sheet, earlier };
}

/** @param {Tap} tap */
function take(tap) {
  if (!saved || clash) return;
  const { sheet, earlier } = current(saved);
  const to = after(sheet, tap, earlier, saved.rules);
  const { round, teams, names } = saved;
  if (!same(sheet, to)) keep({ steps: [...unsent.steps, { from: sheet, to }], words: { round, teams, names, marks: saved.marks } });
  if ("vibrate" in navigator) navigator.vibrate(20);
  update();
}

function paint() {
  paintClash();
  if (!saved) return;
  const { sheet, earlier } = current(saved);
  const holds = conditions(sheet, earlier, saved.rules);
  for (const part of document.querySelectorAll("[data-on]")) {
    const needs = part.getAttribute("data-on")?.split(" ") ?? [];
    part.toggleAttribute("hidden", !needs.every((c) => (c.startsWith("!") ? !holds[c.slice(1)] : holds[c])));
  }
  // Another phone has pressed Final, and an Undo must not bring this one's question back.
  if (sheet.final) document.querySelector("details.ask[open]")?.removeAttribute("open");
  document.getElementById("undo")?.toggleAttribute("disabled", !holds.undo);
  sheet.points.forEach((points, team) => write(`points-${team}`, String(points)));
  write("tally-marks", marksLine(sheet, saved));
  const n = unsent.steps.length;
  const taps = n === 1 ? "1 tap" : `${n} taps`;
  write("unsent", n > 0 && cutOff ? `${taps} not sent yet. Play on.` : "");
}

function paintClash() {
  const mine = lastOf(unsent.steps)?.to;
  const { words } = unsent;
  // With no pad on the page, the event has moved on without these taps.
  const showing = Boolean(mine && (clash || !saved));
  document.getElementById("clash")?.toggleAttribute("hidden", !showing);
  if (!mine || !words || !showing) return;
  const closed = mine.round !== saved?.sheet.round;
  const theirs = [saved?.sheet, saved?.last].find((sheet) => sheet?.round === mine.round);
  /** @param {Sheet} sheet */
  const describe = (sheet) => {
    const score = words.teams.map((team, i) => `${team}: ${sheet.points[i]}`);
    return [...score, marksLine(sheet, words), sheet.final && "Final"].filter(Boolean).join("\n");
  };
  const why = unsent.restored ? "The saved score is older than this phone’s" : "Another phone has changed this score";
  write("clash-title", closed ? `${words.round}: some taps were not sent` : unsent.refused ? "That was not saved" : why);
  write("clash-refusal", unsent.refused ?? "");
  document.getElementById("clash-refusal")?.toggleAttribute("hidden", closed || !unsent.refused);
  write("clash-override", unsent.refused ? "Try this phone’s score again" : "Use this phone’s score");
  write("clash-mine", describe(mine));
  write("clash-theirs", theirs ? describe(theirs) : "The host has a score for that round.");
  write("clash-accept", theirs ? "Keep the saved score" : "I’ve shown the host");
  document.getElementById("clash-closed")?.toggleAttribute("hidden", !closed);
  document.getElementById("clash-override")?.toggleAttribute("hidden", closed);
}

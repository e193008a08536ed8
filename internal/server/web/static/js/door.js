// Searches the door's list as the helper types. The page holds everyone, so this needs no Wi-Fi.
import "./floor.js";
import { inFlight } from "./edits.js";
import { toast } from "./messages.js";

/** @param {string} id */
function field(id) {
  const found = document.getElementById(id);
  return found instanceof HTMLInputElement ? found : null;
}

/**
 * Drops case, accents and apostrophes.
 * @param {string} text
 */
const plain = (text) => text.normalize("NFD").replace(/[\p{M}'’.]/gu, "").toLowerCase();

/** Whether the helper has typed. Until then the server's own search stands, which also knows nicknames. */
let typed = false;

function filter() {
  const [find, list] = [field("find"), document.getElementById("parties")];
  if (!find || !list || list.hasAttribute("data-partial")) return;
  typed ||= find.value !== find.defaultValue;
  if (!typed) return;
  const words = plain(find.value).split(/\s+/);
  const parties = [...list.children].filter((party) => party instanceof HTMLElement);
  for (const party of parties) {
    const names = plain(party.dataset.words ?? "");
    party.hidden = !words.every((word) => names.includes(word));
  }
  document.getElementById("nobody")?.toggleAttribute("hidden", parties.some((party) => !party.hidden));
}

/** @type {string[]} The payments that the helper had begun, just before a redraw. */
let taking = [];

document.addEventListener("beforeview", () => {
  taking = inFlight.size > 0 ? [] : [...document.querySelectorAll("li:not([hidden]) .taking[open]")].map(({ id }) => id);
});
document.addEventListener("view", () => {
  filter();
  if (taking.some((id) => !document.getElementById(id)?.hasAttribute("open"))) {
    toast("Another helper has just seen to them. Look again before you take any money.");
  }
});
document.addEventListener("input", ({ target }) => target === field("find") && filter());

document.addEventListener("click", ({ target }) => {
  const [find, buyer] = [field("find"), field("buyer")];
  // The last arrival's name is selected, so that typing the next one replaces it.
  if (target === find) find?.select();
  // A walk-in's name has just been typed in the search.
  if (find && buyer && target === document.querySelector("#walk-in:not([open]) > summary") && find.value) {
    buyer.value = find.value.replace(/(^|\s)\p{Ll}/gu, (letter) => letter.toUpperCase());
    buyer.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

filter();

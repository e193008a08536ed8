// The part of the page that the server sends again whenever it changes.
import "./floor.js";
import { holdDialogs } from "./dialogs.js";
import { holdEdits, inFlight, keyOf } from "./edits.js";
import { toast, write } from "./messages.js";
import { movedOn } from "./subject.js";

/** How many views have been shown, so that a late answer can tell that it is old. */
export let shown = 0;

let latest = "";

/**
 * Updates the page in place, leaving alone whatever the reader is in the middle of.
 * @param {string} html
 */
export function show(html) {
  shown++;
  latest = html;
  showAgain();
}

/** Shows the latest view again, as when fields that it had to leave alone are now free. */
export function showAgain() {
  const view = document.getElementById("view");
  if (!view) return;
  document.dispatchEvent(new Event("beforeview"));
  const [edits, closeStaleDialogs] = [holdEdits(), holdDialogs()];
  const listKey = openList && keyOf(openList);
  /** @type {Set<Node>} */
  const typedIn = new Set();
  Idiomorph.morph(view, latest, {
    callbacks: {
      beforeNodeMorphed(node, next) {
        if (edits.keepsText(node, next)) typedIn.add(node);
        if (node !== openList || !(next instanceof HTMLSelectElement) || keyOf(next) !== listKey) return true;
        listIsOld ||= !node.isEqualNode(next);
        return false;
      },
      beforeAttributeUpdated: (name, element) => !(name === "value" ? typedIn.has(element) : isTheScripts(name, element)),
    },
  });
  // The reader's own form may be what closed a dialog.
  const lostQuestion = closeStaleDialogs() && inFlight.size === 0;
  if (edits.restore() || lostQuestion) toast(movedOn);
  const { title, say } = document.getElementById("view")?.dataset ?? {};
  if (title) document.title = title;
  write("say", say ?? "");
  document.dispatchEvent(new Event("view"));
}

/**
 * @param {string} attribute
 * @param {Element} element
 */
const isTheScripts = (attribute, element) =>
  attribute === "data-new" || attribute === "data-sending" || (attribute === "open" && element instanceof HTMLDetailsElement);

/** @type {HTMLSelectElement | null} A list whose options must not shift, since it may be open. No browser tells. */
let openList = null;
let listIsOld = false;
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, ({ target }) => target instanceof HTMLSelectElement && (openList = target));
}
for (const type of ["change", "focusout"]) {
  document.addEventListener(type, ({ target }) => {
    if (target !== openList) return;
    if (listIsOld) setTimeout(showAgain);
    [openList, listIsOld] = [null, false];
  });
}

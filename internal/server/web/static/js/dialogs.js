// An open <details> stays open through a redraw, until its subject changes.
import { answersTo, subjectOfDialog } from "./subject.js";

/** Call it before a redraw. After it, the result closes stale dialogs, and reports whether one was waiting for an answer. */
export function holdDialogs() {
  const held = [...document.querySelectorAll("details[open]:not([data-stays-open])")].map((dialog) => ({
    dialog,
    subject: subjectOfDialog(dialog),
    asking: answersTo(dialog).length > 0,
  }));
  return () => {
    const stale = held.filter(({ dialog, subject }) => !dialog.isConnected || subjectOfDialog(dialog) !== subject);
    for (const { dialog } of stale) dialog.removeAttribute("open");
    return stale.some(({ asking }) => asking);
  };
}

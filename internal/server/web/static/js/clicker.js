// Lets the keyboard, or a presenter's clicker, move the prize-giving on and back.

/** @type {Record<string, string>} */
const buttons = { " ": "ceremony-next", ArrowRight: "ceremony-next", PageDown: "ceremony-next", ArrowLeft: "ceremony-back", PageUp: "ceremony-back" };
/** A second press this soon is a slip, and would give a winner away. */
const guardMs = 500;

export function startClicker() {
  let last = -Infinity;
  addEventListener("keydown", (event) => {
    const button = document.getElementById(buttons[event.key] ?? "");
    const typing = event.target instanceof Element && event.target.closest(event.key === " " ? "button, summary, input, select" : "input, select");
    if (!button || typing || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.repeat || performance.now() < last + guardMs) return;
    last = performance.now();
    button.click();
  });
  // Or the space bar would press again whatever the mouse last did, such as Back.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element && document.getElementById("ceremony-next")) target.closest("button")?.blur();
  });
}

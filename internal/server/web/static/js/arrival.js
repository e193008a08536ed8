// Drops the second half of a double tap whose first half loaded this page. presses.js does the
// same within a page, but a module may run only after the page is drawn and has been tapped.
try {
  const [guardMs, nearPx] = [500, 60];
  const first = JSON.parse(sessionStorage.getItem("click") || "null");
  sessionStorage.removeItem("click");
  let [drawn, down] = [Infinity, Infinity];
  requestAnimationFrame(() => (drawn = performance.now()));
  addEventListener("pointerdown", (event) => (down = event.timeStamp), true);
  addEventListener("click", (event) => {
    const { clientX: x, clientY: y } = event;
    const began = down;
    down = Infinity;
    if (began === Infinity) return; // not a finger or a mouse
    if (first && began < Math.min(drawn, performance.now()) + guardMs && Math.hypot(x - first.x, y - first.y) < nearPx) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else sessionStorage.setItem("click", JSON.stringify({ x, y }));
  }, true);
} catch {
  // Without storage a page cannot know what was tapped before it.
}

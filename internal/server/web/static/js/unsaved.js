// Tells the host of rows that drafts.js is keeping, so that no prize is paid on an old score.

function paint() {
  const note = document.getElementById("unsaved");
  const grid = note?.querySelector("a")?.pathname;
  if (!note || !grid) return;
  try {
    note.hidden = !Object.keys(localStorage).some((key) => key.startsWith(grid + "#"));
  } catch {
    // Without storage nothing was kept.
  }
}

paint();
document.addEventListener("view", paint);
addEventListener("storage", paint);
addEventListener("pageshow", paint);

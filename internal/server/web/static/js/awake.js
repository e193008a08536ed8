// Keeps the screen on during play, so that nobody unlocks a phone for every roll.

/** @type {WakeLockSentinel | undefined} */
let lock;

export function stayAwake() {
  // Only HTTPS has it.
  if (!("wakeLock" in navigator)) return;
  let queue = Promise.resolve();
  const check = () => {
    // A phone that is saving its battery may refuse, and play goes on without.
    queue = queue.then(matchPage).catch(() => {});
  };
  // The browser takes the lock away from a hidden page, and Safari may give one only after a tap.
  for (const change of ["visibilitychange", "view", "click"]) document.addEventListener(change, check);
  check();
}

async function matchPage() {
  const wanted = !document.hidden && document.querySelector("#view[data-awake]");
  if (!wanted) await lock?.release();
  else if (!lock || lock.released) lock = await navigator.wakeLock.request("screen");
}

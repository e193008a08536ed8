// Counts deadlines down, and gives other times in the reader's own time zone.

/** A phone's clock may be wrong, so time is kept by the server's. */
const skew = Number(document.body.dataset.now) - Date.now();

const dayAndTime = new Intl.DateTimeFormat("en", { weekday: "long", hour: "numeric", minute: "2-digit", timeZoneName: "short" });
const dateAndTime = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

const shortDate = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

export function startClocks() {
  tick();
  setInterval(tick, 250);
  document.addEventListener("view", tick);
}

function tick() {
  for (const time of document.querySelectorAll("time")) {
    const at = new Date(time.dateTime);
    const text = time.hasAttribute("data-past") ? shortDate.format(at) : inWords(at, time.hasAttribute("data-countdown"));
    if (time.textContent !== text) time.textContent = text;
  }
}

/** @param {number} n */
const twoDigits = (n) => String(n).padStart(2, "0");

/**
 * @param {Date} deadline
 * @param {boolean} countdown even if it is an hour or more away
 */
function inWords(deadline, countdown) {
  const seconds = Math.ceil((deadline.getTime() - Date.now() - skew) / 1000);
  if (seconds <= 0) return "now";
  if (seconds < 60) return `in ${seconds}\u00a0sec`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `in ${minutes}:${twoDigits(seconds % 60)}`;
  if (countdown) return `in ${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}:${twoDigits(seconds % 60)}`;
  return "on " + (seconds < 6 * 86400 ? dayAndTime : dateAndTime).format(deadline);
}

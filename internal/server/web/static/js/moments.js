// Makes the bell, a Bunco and one's own turn heard and felt. The page shows each
// of them too, so nothing is lost when a phone is silent.

/**
 * @typedef {object} Moment
 * @property {number[]} buzz Milliseconds on and off.
 * @property {[hertz: number, start: number, length: number][]} notes In seconds.
 */

/** @type {Record<string, Moment>} */
const moments = {
  turn: { buzz: [80], notes: [[660, 0, 0.25], [880, 0.11, 0.35]] },
  bunco: { buzz: [80, 60, 80, 60, 240], notes: [[523, 0, 0.3], [659, 0.12, 0.3], [784, 0.24, 0.3], [1047, 0.36, 0.9]] },
  hello: { buzz: [], notes: [[784, 0, 0.3], [1047, 0.14, 0.6]] },
  drum: { buzz: [], notes: Array.from({ length: 32 }, (_, beat) => [beat % 2 ? 147 : 165, beat * 0.06, 0.09]) },
  bell: {
    buzz: [300, 120, 300, 120, 300],
    // A struck bell's overtones are not in tune with its note.
    notes: [0, 0.35, 0.7].flatMap((start) => [[1175, start, 1.6], [3243, start, 0.6]]),
  },
};

const newForMs = 3500;

/** @type {AudioContext | undefined} */
let audio;
/** @type {Set<string>} */
const had = new Set();

export function startMoments() {
  // Browsers allow sound only once the page has been touched.
  for (const type of ["pointerup", "keydown"]) {
    addEventListener(type, wake, { capture: true });
  }
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-sound-check]"))) return;
    wake();
    play("bell");
  });
  for (const { id } of document.querySelectorAll("[data-moment]")) had.add(id);
  document.addEventListener("view", () => {
    const kinds = fresh();
    kinds.forEach(play);
    if (kinds.has("turn")) document.getElementById("roll")?.scrollIntoView({ block: "nearest" });
  });
}

function wake() {
  audio ??= new AudioContext();
  void audio.resume().then(() => document.documentElement.classList.add("audible"));
}

/** Returns the kinds of moment that have come up since the last look. */
function fresh() {
  const found = [...document.querySelectorAll("[data-moment]")].filter(({ id }) => !had.has(id));
  for (const element of found) {
    had.add(element.id);
    element.toggleAttribute("data-new");
    setTimeout(() => element.removeAttribute("data-new"), newForMs);
  }
  return new Set(found.map((element) => element.getAttribute("data-moment") ?? ""));
}

/** @param {string} kind */
export function play(kind) {
  const moment = moments[kind];
  if (!moment || !audio) return;
  if ("vibrate" in navigator) navigator.vibrate(moment.buzz);
  for (const [frequency, start, length] of moment.notes) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

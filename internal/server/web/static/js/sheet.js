// One table's score for one round, and what a tap does to it. The server does
// the same in hall/tap.go for a page without scripts. The tests of both run the
// cases in hall/testdata/taps.json.

/**
 * @typedef {object} Sheet
 * @property {number} round
 * @property {number} table
 * @property {[number, number]} points
 * @property {string[]} [buncos]
 * @property {string[]} [triples]
 * @property {string[]} [wipeouts]
 * @property {boolean} [final]
 * @property {number} [winner]
 *
 * @typedef {"bunco" | "triple" | "wipeout"} Mark
 *
 * @typedef {object} Tap
 * @property {0 | 1} team
 * @property {number} [points]
 * @property {Mark} [mark]
 * @property {string} [who]
 * @property {boolean} [final]
 * @property {number} [winner]
 * @property {boolean} [undo]
 *
 * @typedef {object} TableRules hall/tap.go describes the fields.
 * @property {number} [goal]
 * @property {number} ceiling
 * @property {number} ceilingAfterGoal
 * @property {number} [unmarkedBunco]
 */

/** @type {Mark[]} */
export const marks = ["bunco", "triple", "wipeout"];

/**
 * @template T
 * @param {T[]} list
 */
export const lastOf = (list) => list[list.length - 1];

/**
 * @param {Sheet} sheet
 * @param {TableRules} rules
 */
const reached = (sheet, { goal = Infinity }) => Math.max(...sheet.points) >= goal;

/**
 * Says whether a Bunco came no later than the goal.
 * @param {Sheet} sheet
 * @param {Sheet[]} earlier
 * @param {TableRules} rules
 */
function buncoCameFirst(sheet, earlier, rules) {
  let from = earlier[0] ?? sheet;
  for (const to of [...earlier, sheet]) {
    const step = to.points[0] + to.points[1] - from.points[0] - from.points[1];
    // A correction may have taken back what an earlier sheet had.
    if ((to.buncos?.length && sheet.buncos?.length) || step === rules.unmarkedBunco) return true;
    if (reached(to, rules) && reached(sheet, rules)) break;
    from = to;
  }
  return false;
}

/**
 * @param {Sheet} sheet
 * @param {Tap} tap
 * @param {Sheet[]} earlier What Undo goes back through.
 * @param {TableRules} rules
 * @returns {Sheet}
 */
export function after(sheet, tap, earlier, rules) {
  if (tap.undo) return lastOf(earlier) ?? { ...sheet, final: false, winner: undefined };
  if (tap.final) return { ...sheet, final: true, winner: tap.winner };
  const ceiling = reached(sheet, rules) ? rules.ceilingAfterGoal : rules.ceiling;
  /** @type {Sheet} */
  const next = { ...sheet, points: [...sheet.points] };
  next.points[tap.team] = tap.mark === "wipeout" ? 0 : Math.min(sheet.points[tap.team] + (tap.points ?? 0), ceiling);
  if (tap.mark && tap.who) next[`${tap.mark}s`] = [...(sheet[`${tap.mark}s`] ?? []), tap.who];
  return next;
}

/**
 * Returns the team that has won, if the sheet is final.
 * @param {Sheet} sheet
 */
export function winner(sheet) {
  const [a, b] = sheet.points;
  if (!sheet.final) return undefined;
  return a === b ? sheet.winner : Number(b > a);
}

/**
 * @param {Sheet} a
 * @param {Sheet} b
 */
export function same(a, b) {
  /** @param {Sheet} s */
  const gist = (s) => JSON.stringify([s.round, s.points, winner(s), marks.map((m) => [...(s[`${m}s`] ?? [])].sort())]);
  return gist(a) === gist(b);
}

/**
 * Returns what Undo goes back through after one more change.
 * @param {Sheet[]} earlier
 * @param {Sheet} from
 * @param {Sheet} to
 */
export function remember(earlier, from, to) {
  const last = lastOf(earlier);
  return last && same(last, to) ? earlier.slice(0, -1) : [...earlier, from];
}

/**
 * Returns the conditions that decide which of the pad's parts are shown.
 * @param {Sheet} sheet
 * @param {Sheet[]} earlier
 * @param {TableRules} rules
 * @returns {Record<string, boolean>}
 */
export function conditions(sheet, earlier, rules) {
  const [a, b] = sheet.points;
  const final = Boolean(sheet.final);
  return {
    final,
    blank: a + b === 0 && earlier.length === 0,
    goal: reached(sheet, rules),
    bunco: buncoCameFirst(sheet, earlier, rules),
    level: a === b,
    ahead0: a > b,
    ahead1: b > a,
    won0: winner(sheet) === 0,
    won1: winner(sheet) === 1,
    undo: final || earlier.length > 0,
  };
}

/**
 * Says who has rolled what.
 * @param {Sheet} sheet
 * @param {{names: Record<string, string>, marks: Record<string, string>}} words
 */
export function marksLine(sheet, words) {
  return marks
    .map((mark) => [words.marks[mark], (sheet[`${mark}s`] ?? []).map((id) => words.names[id] ?? "someone").join(", ")])
    .filter(([, who]) => who)
    .map((parts) => parts.join(": "))
    .join(" · ");
}

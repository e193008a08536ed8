// Greets each arrival on the big screen by name. Whoever was here when the page opened has had theirs.
import { play } from "./moments.js";

/** @typedef {{id: string, name: string, hue: string, table?: number}} Arrival */

const showMs = 4000;
const longName = 14;

const board = document.createElement("div");
/** @type {Arrival[]} */
let queue = [];
let timer = 0;

export function startGreetings() {
  let before = readLobby();
  board.setAttribute("role", "status");
  document.getElementById("toast")?.after(board);
  document.addEventListener("view", () => {
    const now = readLobby();
    // Giving up checking in counts everyone as here, which is no arrival.
    const fresh = now && before && (now.door || !before.door) ? [...now.here.keys()].filter((id) => !before?.here.has(id)) : [];
    queue = [...queue.map(({ id }) => id), ...fresh].flatMap((id) => now?.here.get(id) ?? []);
    before = now;
    if (!now || !timer) greetNext();
  });
}

function readLobby() {
  const data = document.getElementById("lobby")?.dataset;
  if (!data) return undefined;
  /** @type {Arrival[]} */
  const all = JSON.parse(data.arrivals ?? "[]");
  return { door: "door" in data, here: new Map(all.map((arrival) => [arrival.id, arrival])) };
}

function greetNext() {
  clearTimeout(timer);
  // A crowd is greeted in larger groups, so that nobody has sat down before their turn.
  const group = queue.splice(0, queue.length > 8 ? 9 : 4);
  board.className = `greetings ${group.length > 4 ? "many" : group.length > 1 ? "several" : ""}`;
  board.replaceChildren(...group.map(greeting));
  timer = group.length > 0 ? setTimeout(greetNext, showMs) : 0;
  if (timer) play("hello");
}

/** @param {Arrival} arrival */
function greeting({ name, hue, table }) {
  const [card, who, where] = [document.createElement("p"), document.createElement("bdi"), document.createElement("b")];
  card.className = name.length > longName ? `${hue} long` : hue;
  who.textContent = name;
  where.textContent = table ? `Table ${table}` : "";
  card.append("Welcome, ", who, " ", where);
  return card;
}

// Draws the results picture from the words and artwork on the page. The browser does it since it has a font for every name.
import "./floor.js";

const [width, margin, shortest] = [1080, 48, 1350];

/** @type {{key: string, address?: string}} */
let drawn = { key: "" };

/** Shows the picture wherever the page has a place for it, and draws it again if its results or theme have changed. */
async function update() {
  const source = document.getElementById("keepsake");
  if (!source) return;
  for (const day of source.querySelectorAll("[data-when][data-own-zone]")) {
    day.textContent = new Date(day.getAttribute("data-when") ?? "").toLocaleDateString("en-GB", { dateStyle: "long" });
  }
  const style = getComputedStyle(document.documentElement);
  const key = source.outerHTML + style.getPropertyValue("--sky");
  if (key !== drawn.key) {
    /** @type {typeof drawn} */
    const mine = { key };
    if (drawn.address) URL.revokeObjectURL(drawn.address);
    drawn = mine;
    try {
      Object.assign(mine, { address: await draw(source, (token) => style.getPropertyValue(`--${token}`).trim()) });
    } catch {
      mine.key = ""; // some artwork did not load, so the next view tries again
    }
  }
  if (!drawn.address) return;
  document.getElementById("keepsake-image")?.setAttribute("src", drawn.address);
  document.getElementById("keepsake-shown")?.removeAttribute("hidden");
  Object.assign(document.getElementById("keepsake-save") ?? {}, { href: drawn.address, download: source.dataset.file });
}

/**
 * @param {string} address
 * @returns {Promise<HTMLImageElement>}
 */
const load = (address) => new Promise((resolve, reject) => {
  const image = Object.assign(new Image(), { onload: () => resolve(image), onerror: reject, src: address });
});

/**
 * @param {HTMLElement} source
 * @param {(token: string) => string} token
 * @returns {Promise<string>} The address of a PNG.
 */
async function draw(source, token) {
  const text = (/** @type {Element} */ within, /** @type {string} */ selector) => within.querySelector(selector)?.textContent ?? "";
  const art = (/** @type {string} */ drawing) => load((source.dataset.art ?? "").replace("DRAWING", drawing));
  const own = source.querySelector(".own-picture")?.getAttribute("src");
  const prizes = [...source.querySelectorAll(".honours > li")];
  const [sprinkle, land, garland, scene, picture, trophies] = await Promise.all([
    art("sprinkle"), art("land"), art("garland"), art("scene"), own ? load(own) : undefined,
    Promise.all(prizes.map((prize) => load(prize.querySelector("img")?.src ?? ""))), document.fonts.load("600 20px Fredoka"),
  ]);

  // The top prize has a row to itself, and the others go in pairs. The sky takes what is left.
  const [topRow, row, gap] = [250, 176, 20];
  const below = topRow + Math.ceil((prizes.length - 1) / 2) * (row + gap) + margin;
  const height = Math.max(shortest, below + 800);
  const ground = height - below;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("There is no canvas.");
  const { box, words } = tools(pen, token("display"));

  const sky = pen.createLinearGradient(0, 0, 0, ground);
  sky.addColorStop(0, token("sky"));
  sky.addColorStop(1, token("sky-low"));
  box(sky, 0, 0, width, height, 0);
  pen.globalAlpha = 0.5;
  pen.drawImage(sprinkle, 0, 0, width, width);
  pen.globalAlpha = 1;
  pen.drawImage(land, -160, ground - 220, 1400, 280);
  box(token("stage"), 0, ground + 58, width, below, 0);
  for (const x of [-270, 270, 810]) pen.drawImage(garland, x, 0, 540, 122);
  words(text(source, "h1"), token("on-sky"), width / 2, 196, width - 2 * margin, 150, 112);
  words(text(source, ".ticket"), token("sky-accent"), width / 2, 306, width - 2 * margin, 56, 46);

  const room = ground - 350;
  if (picture) {
    const scale = Math.min(760 / picture.width, (room - 70) / picture.height);
    const [w, h] = [picture.width * scale, picture.height * scale];
    pen.save();
    pen.translate(width / 2, ground - room / 2 - 8);
    pen.rotate(-0.04);
    box("#fff", -w / 2 - 14, -h / 2 - 14, w + 28, h + 28, 12);
    pen.drawImage(picture, -w / 2, -h / 2, w, h);
    pen.restore();
    pen.drawImage(scene, width - 370, ground - 216, 330, 220);
  } else pen.drawImage(scene, width / 2 - room * 0.75, ground - room + 8, room * 1.5, room);

  prizes.forEach((prize, i) => {
    const [top, alone] = [i === 0, i === 0 || (i === prizes.length - 1 && i % 2 === 1)];
    const w = alone ? width - 2 * margin : (width - 2 * margin - gap) / 2;
    const [x, h] = [alone || i % 2 ? margin : margin + w + gap, top ? topRow : row];
    const y = top ? ground : ground + topRow + gap + Math.floor((i - 1) / 2) * (row + gap);
    const [icon, ink] = [top ? 200 : 96, token(top ? "night" : "cream")];
    box(token(top ? "cream" : "stage-card"), x, y, w, h, 32);
    pen.drawImage(trophies[i] ?? scene, x + 20, y + (h - icon) / 2, icon, icon);
    const [middle, wide, more] = [x + (w + icon + 10) / 2, w - icon - 60, text(prize, "p")];
    words(text(prize, "h2"), token(top ? "plum" : "gold"), middle, y + h * 0.2, wide, h * 0.24, h * 0.17);
    words(text(prize, "strong"), ink, middle, y + h * (more ? 0.51 : 0.6), wide, h * 0.4, h * (top ? 0.36 : 0.28));
    words(more, ink, middle, y + h * 0.84, wide, h * 0.24, h * 0.13);
  });
  /** @type {Blob | null} */
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("The picture could not be made.");
  return URL.createObjectURL(png);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} family
 */
const tools = (pen, family) => ({
  /** @type {(fill: string | CanvasGradient, x: number, y: number, w: number, h: number, r: number) => void} */
  box(fill, x, y, w, h, r) {
    pen.fillStyle = fill;
    pen.beginPath();
    pen.moveTo(x + r, y);
    pen.arcTo(x + w, y, x + w, y + h, r);
    pen.arcTo(x + w, y + h, x, y + h, r);
    pen.arcTo(x, y + h, x, y, r);
    pen.arcTo(x, y, x + w, y, r);
    pen.fill();
  },

  /**
   * Writes around a point, as large as fits a space. A word that is too wide even then is squeezed.
   * @type {(text: string, fill: string, x: number, y: number, w: number, h: number, size: number) => void}
   */
  words(text, fill, x, y, w, h, size) {
    const fits = (/** @type {string} */ line) => pen.measureText(line).width <= w;
    /** @type {string[]} */
    let lines;
    for (; ; size -= 2) {
      // eslint-disable-next-line no-restricted-properties -- A canvas has always had this; the new one is elsewhere.
      pen.font = `600 ${size}px ${family}`;
      lines = [];
      for (const word of text.split(" ")) {
        const longer = `${lines[lines.length - 1]} ${word}`;
        if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
        else lines.push(word);
      }
      if (size <= 18 || (lines.length * size * 1.05 <= h && lines.every(fits))) break;
    }
    Object.assign(pen, { fillStyle: fill, textAlign: "center", textBaseline: "middle" });
    lines.forEach((line, i) => pen.fillText(line, x, y + (i - (lines.length - 1) / 2) * size * 1.05, w));
  },
});

document.addEventListener("view", update);
document.addEventListener("load", ({ target }) => target instanceof HTMLLinkElement && update(), { capture: true }); // of a new theme
void update();

// The big screen's own script.
import "./floor.js";
import "./keepsake.js";
import { startClicker } from "./clicker.js";
import { startGreetings } from "./greetings.js";

startGreetings();
startClicker();

// Nobody can scroll a TV, so the big screen shrinks until long names and wide ties fit.
const smallest = 0.5;

function fit() {
  const main = document.querySelector("main");
  if (!main) return;
  for (let scale = 1; scale >= smallest; scale -= 0.04) {
    document.documentElement.style.setProperty("--fit", String(scale));
    if (main.offsetHeight <= innerHeight || innerHeight > innerWidth) return;
  }
}

document.addEventListener("view", fit);
addEventListener("resize", fit);
document.addEventListener("load", fit, { capture: true }); // of the host's picture
fit();
// Measuring has started the typeface loading, if the page had not.
void document.fonts.ready.then(fit);

// Sends a picture as soon as it is chosen, or says at once that it is too large to send.
import "./floor.js";
import { toast, write } from "./messages.js";

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.files?.[0]) return;
  const most = Number(target.dataset.most);
  if (target.files[0].size > most) {
    target.value = "";
    return toast(`A picture can have at most ${most >> 20} MB. Please choose a smaller copy, or a screenshot of it.`);
  }
  write("sending", "Sending the picture…");
  document.getElementById("upload")?.click();
});

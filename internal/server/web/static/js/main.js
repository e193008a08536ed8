// Every page works without these scripts. They keep it current and make it quick.
import "./floor.js";
import { stayAwake } from "./awake.js";
import { startClocks } from "./clocks.js";
import { quickenForms } from "./forms.js";
import { startMoments } from "./moments.js";
import { guardPresses } from "./presses.js";
import { follow } from "./stream.js";

guardPresses();
quickenForms();
startClocks();
startMoments();
stayAwake();
if (document.querySelector("#view[data-follows]")) follow();
// Last, so that the page still says to reload if anything above has failed.
document.documentElement.classList.add("has-script");

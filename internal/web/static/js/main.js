// Every page works without these scripts. They keep it current and make it quick.
import { stayAwake } from "./awake.js";
import { startClocks } from "./clocks.js";
import { quickenForms } from "./forms.js";
import { startMoments } from "./moments.js";
import { follow } from "./stream.js";

document.documentElement.classList.add("has-script");
quickenForms();
startClocks();
startMoments();
stayAwake();
if (document.querySelector("#view[data-follows]")) follow();

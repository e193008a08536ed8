// A club's pages change seldom, so they ask now and then instead of holding a stream open.
import "./floor.js";
import { refresh } from "./stream.js";

const everyMs = 5000;

const look = () => void (document.hidden || refresh());
setInterval(look, everyMs);
document.addEventListener("visibilitychange", look);
addEventListener("pageshow", (event) => event.persisted && look());

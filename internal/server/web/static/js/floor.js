// Stops the scripts in a browser older than Safari 15 or Chrome 90, where they might
// take a form and fail to send it. A module that throws stops every module that imports it.
// Idiomorph has the newest syntax of all the scripts, so it is missing wherever one cannot be parsed.
if (typeof Idiomorph === "undefined" || !("FormDataEvent" in window) || !("replaceChildren" in document)) {
  throw new Error("This browser is too old for the scripts, so the page works without them.");
}

export {};

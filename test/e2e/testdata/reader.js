// Runs in every page before its own scripts, and finds things as a reader does: by their words.
window.reader = (() => {
  // Direction marks and kinds of space are not something that a reader sees.
  const tidy = (text) => text.replace(/[\u2066-\u2069]/g, "").replace(/\s+/g, " ").trim();
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility({ visibilityProperty: true }));
  const words = (e) => tidy(e.getAttribute("aria-label") ?? e.innerText);
  const loaded = () => document.readyState === "complete";

  // An exact match wins, so that "Ann" is not "Ann (2)".
  function named(selector, label) {
    const found = all(selector);
    return found.find((e) => words(e) === label) ?? found.find((e) => words(e).startsWith(label));
  }

  // Returns where to tap, unless something else would take the tap.
  function reach(e) {
    if (!loaded() || !e || e.matches(":disabled, [aria-disabled=true], .pressed")) return null;
    for (const scroll of [false, true]) {
      if (scroll) e.scrollIntoView({ block: "center", behavior: "instant" });
      const box = e.getClientRects()[0];
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      if (e.contains(document.elementFromPoint(x, y))) return { x, y };
    }
    return null;
  }

  const field = (label) => named("label", label)?.control ?? named(":is(select, input)[aria-label]", label);

  // The live region keeps repeating news, so it does not count as seen.
  function text() {
    return tidy([...document.body.children].flatMap((e) => (e.matches("aside") ? [...e.children] : e))
      .filter((e) => e.checkVisibility() && !e.matches(".sr-only")).map((e) => e.innerText).join(" "));
  }

  addEventListener("securitypolicyviolation", (e) => console.error(`CSP: ${e.violatedDirective} blocked ${e.blockedURI}`));

  const sent = new Set();
  const { fetch } = window;
  window.fetch = (...request) => {
    const answer = fetch(...request);
    const forget = () => sent.delete(answer);
    sent.add(answer);
    answer.then(forget, forget);
    return answer;
  };

  // A page ignores a press on a control that has only just appeared, and tests press faster than
  // people. So the page's clock jumps a second before each press, unless the press is meant to be quick.
  let [skipped, quick] = [0, false];
  const now = performance.now.bind(performance);
  const timeStamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  performance.now = () => now() + skipped;
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return timeStamp.call(this) + skipped; } });
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (skipped += quick ? 0 : 1000), true);

  // What has been copied, and how often the page has asked to print.
  let [copied, printed] = ["", 0];
  addEventListener("copy", ({ clipboardData }) => (copied = clipboardData.getData("text/plain")));
  window.print = () => printed++;

  // How the last press ended. A slow machine can stretch a tap into a long press.
  let ending = "";
  for (const type of ["click", "contextmenu"]) addEventListener(type, () => (ending = type), true);

  return {
    text,
    copied: () => copied,
    printed: () => printed,
    // For a browser that runs this script after the page's own, whose listeners then come first.
    pause: () => (skipped += 1000),
    beginPress: (isQuick) => ([quick, ending] = [isQuick, ""], true),
    endPress: () => ((quick &&= !ending), ending),
    load: () => new Promise((done) => (loaded() ? done() : addEventListener("load", done))),
    // Resolves once the page has gone a moment without changing.
    still: () => new Promise((done) => {
      const watch = new MutationObserver(() => restart());
      let timer;
      const restart = () => (clearTimeout(timer), (timer = setTimeout(() => (watch.disconnect(), done()), 250)));
      watch.observe(document.querySelector("main"), { subtree: true, childList: true, attributes: true });
      restart();
    }),
    loadedAfter: (earlier) => loaded() && performance.timeOrigin !== earlier,
    settled: () => Promise.allSettled(sent).then(() => true),
    sees: (wanted) => loaded() && text().includes(wanted),
    lacks: (unwanted) => loaded() && !text().includes(unwanted),
    texts: (selector) => all(selector).map((e) => tidy(e.innerText)),
    control: (...labels) => labels.map((l) => reach(named("button, a, summary, label", l))).find(Boolean) ?? null,
    controlAt: (selector) => reach(all(selector)[0]),
    controlIn: (part, label) => reach(named(`${part} :is(button, a, summary, label)`, label)),
    // Returns what a screen reader would call the element that has the keyboard.
    focused() {
      const e = document.activeElement;
      const labels = e.getAttribute("aria-labelledby")?.split(" ").map((id) => document.getElementById(id)) ?? e.labels ?? [];
      return e === document.body ? "" : (labels.length > 0 ? [...labels] : [e]).map(words).join(" ");
    },
    // Returns those of some elements that are off the screen or under something else.
    outOfSight: (selector) => all(selector).filter((e) => {
      const { left, right, top, bottom } = e.getBoundingClientRect();
      return ![top + 4, bottom - 4].every((y) => e.contains(document.elementFromPoint((left + right) / 2, y)));
    }).map(words),
    field: (label) => reach(field(label)),
    value: (label) => field(label)?.value ?? null,
    clear(label) {
      field(label).select();
      return document.activeElement === field(label);
    },
    pick(label, value) {
      const input = field(label);
      if (!["date", "time"].includes(input?.type)) return false;
      input.value = value;
      for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
      return input.value === value;
    },
    choose(label, option) {
      const list = field(label);
      const chosen = [...(list?.options ?? [])].find((o) => tidy(o.text) === option);
      if (!chosen) return false;
      chosen.selected = true;
      for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
      return true;
    },
    attach(label, name, content) {
      const chosen = new DataTransfer();
      chosen.items.add(new File([content], name));
      if (field(label)) field(label).files = chosen.files;
      return loaded() && Boolean(field(label));
    },
    download: (label) => fetch(named("a[download]", label).href).then((answer) => answer.text()),
    // Returns what makes the page scroll sideways, if anything does.
    tooWide(width) {
      if (document.documentElement.scrollWidth <= width) return [];
      const over = all("header *, main *").filter((e) => e.getBoundingClientRect().left + e.scrollWidth > width + 1);
      const innermost = over.filter((e) => getComputedStyle(e).overflowX === "visible" && !over.some((other) => other.parentElement === e));
      return [`${document.documentElement.scrollWidth} px`, ...innermost.slice(0, 3).map((e) => e.outerHTML.slice(0, 120))];
    },
  };
})();

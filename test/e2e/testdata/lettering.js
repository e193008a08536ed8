// Finds text that is drawn badly.
window.lettering = (() => {
  // Returns each match of a pattern in the visible text, with the boxes that it is drawn in.
  function matches(pattern) {
    const found = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node; (node = texts.nextNode()); ) {
      const parent = node.parentElement;
      if (!parent.checkVisibility() || parent.closest(".sr-only, .remote .faces p")) continue;
      for (const { 0: text, index } of node.data.matchAll(pattern)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + text.length);
        found.push({ text, parent, boxes: [...range.getClientRects()].filter((box) => box.width > 0) });
      }
    }
    return found;
  }

  const where = (e) => `.${e.closest("[class]")?.className}`;
  const pen = document.createElement("canvas").getContext("2d");

  return {
    // A long word may have to break. So may a code or an address, which are no words.
    brokenWords: () => [...new Set(matches(/(?<=^|\s)[A-Za-z]{2,8}(?=[.,:!?]?(\s|$))/g)
      .filter(({ parent, boxes }) => !parent.closest(".address, code") && boxes.some((box) => box.top > boxes[0].top + 2))
      .map(({ text, parent }) => `${text} in ${where(parent)}`))],

    // A name may be cut short at its end, so the right edge and lines that are hidden whole do not count.
    clippedLetters: () => [...new Set(matches(/[A-Za-zÀ-ỹ]/g).filter(({ text, parent, boxes: [box] }) => {
      const style = getComputedStyle(parent);
      pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
      const ink = pen.measureText(text);
      const baseline = box?.top + ink.fontBoundingBoxAscent;
      for (let e = parent; box && !e.matches("main, body"); e = e.parentElement) {
        const edge = e.getBoundingClientRect();
        if (getComputedStyle(e).overflowY !== "hidden" || box.top + box.height / 2 > edge.bottom || style.direction === "rtl") continue;
        const over = [edge.top - baseline + ink.actualBoundingBoxAscent, baseline + ink.actualBoundingBoxDescent - edge.bottom, edge.left - box.left + ink.actualBoundingBoxLeft];
        if (Math.max(...over) > 0.5) return true;
      }
      return false;
    }).map(({ text, parent }) => `${text} in ${where(parent)}`))],
  };
})();

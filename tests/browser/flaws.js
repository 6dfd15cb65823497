// Lists each text, card and die at the table that is cut off, or that another lies on.
() => {
  const SLACK = 2;
  const isSeen = (part) => part.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const parts = [];
  for (const drawing of document.querySelectorAll("#live :is(.card:not(.back), .die)")) {
    const hand = drawing.closest(".hand");
    const isInALongHand = hand?.childElementCount > 13; // which scrolls
    if (isSeen(drawing) && !isInALongHand) {
      parts.push({ element: drawing, box: drawing.getBoundingClientRect(), name: drawing.ariaLabel });
    }
  }
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement: element, data } = texts.currentNode;
    const isForReadersOnly = element.closest(".unseen") || getComputedStyle(element).clipPath !== "none";
    if (!data.trim() || !isSeen(element) || isForReadersOnly || element.closest(".card, select")) continue;
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    for (const box of range.getClientRects()) parts.push({ element, box, name: data.trim() });
  }

  const shared = (a, b) => ({
    width: Math.min(a.right, b.right) - Math.max(a.left, b.left),
    height: Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  });
  const fitsIn = (box, frame) => {
    const { width, height } = shared(box, frame);
    return width >= box.width - SLACK && height >= box.height - 2 * SLACK;
  };
  const frames = (element) => {
    if (!element) return [new DOMRect(0, 0, innerWidth, innerHeight)];
    const clips = getComputedStyle(element).overflowY !== "visible";
    return [...(clips ? [element.getBoundingClientRect()] : []), ...frames(element.parentElement)];
  };
  // The cards of a hand lie in a fan, and a six is shown in the place of the die that stands.
  const mayOverlap = (a, b) =>
    a.element === b.element || [".hand", ".thrown"].some((kind) => a.element.closest(kind)?.contains(b.element));

  const flaws = [];
  parts.forEach((part, place) => {
    if (!frames(part.element).every((frame) => fitsIn(part.box, frame))) flaws.push(`${part.name} is cut off`);
    for (const other of parts.slice(place + 1)) {
      const { width, height } = shared(part.box, other.box);
      const overlaps = width > SLACK && height > 2 * SLACK;
      if (overlaps && !mayOverlap(part, other)) flaws.push(`${other.name} covers ${part.name}`);
    }
  });
  return flaws;
}

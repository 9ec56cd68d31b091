// What a reader would see on a page. `theirs` notes where the site's own things are, and `ours` judges topictree's.
window.looks = (() => {
  const root = () => document.documentElement;
  const OURS = '[data-topictree]:not([data-topictree="replaced"])';
  const BLOCKS = ["children", "backlinks", "related", "pager"].map((name) => `nav[data-topictree="${name}"]`).join();
  const boxOf = (element) => element.getBoundingClientRect();
  const isSeen = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && boxOf(element).width > 2;
  const own = (selector) => [...document.querySelectorAll(selector)].filter((element) => !element.closest(OURS));
  const controls = () => own("a[href], button, input");

  function linesOf(element) {
    const range = document.createRange();
    range.selectNodeContents(element);
    return [...range.getClientRects()].filter((line) => line.width);
  }

  /** What lies on top at the middle of an element; null if that is off the screen. */
  function topAt(element) {
    const box = element.getClientRects()[0];
    return box && isSeen(element) ? document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2) : null;
  }

  function finishAnimations() {
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime < Infinity && animation.playbackRate) animation.finish();
    }
  }

  function theirs() {
    finishAnimations();
    const named = (elements, value) =>
      Object.fromEntries(elements.reverse().map((e) => [`${e.tagName} ${e.textContent.trim().slice(0, 40)}`, value(e)]));
    const shape = (text) => {
      const line = linesOf(text)[0] ?? boxOf(text);
      return [line.left, line.width, parseFloat(getComputedStyle(text).fontSize)];
    };
    const isFree = (control) => (topAt(control) ? control.contains(topAt(control)) : null);
    return {
      titles: named(own("h1, h2").filter(isSeen).slice(0, 3), shape),
      paragraphs: named(own("p").filter(isSeen).slice(0, 8), (text) => [boxOf(text).left, boxOf(text).width]),
      controls: named(controls().slice(0, 400), isFree),
      width: root().scrollWidth,
    };
  }

  function colourOf(element) {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    for (let outer = element; outer; outer = outer.parentElement) canvas.globalAlpha *= getComputedStyle(outer).opacity;
    canvas.fillStyle = getComputedStyle(element).color;
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data];
  }

  /** Whether something of ours touches the window's edge, on a page whose own text keeps away from it. */
  function isAtEdge(element) {
    const gapOf = (box) => Math.min(box.left, Math.max(root().clientWidth, root().scrollWidth) - box.right);
    const texts = own("h1, h2, p").filter(isSeen).flatMap(linesOf);
    return linesOf(element).some((line) => gapOf(line) < 2) && texts.length > 0 && texts.filter((line) => gapOf(line) > 8).length > 0.9 * texts.length;
  }

  function* mapFaults(map) {
    if (!map.matches(":defined") || !map.querySelector("input").checkVisibility()) yield "its script did not start";
    if (getComputedStyle(map).containerType !== "inline-size") yield "no styles";
    if (boxOf(map).width < Math.min(400, 0.65 * root().clientWidth)) yield "narrow";
    const cards = [...map.querySelectorAll(".tt-topic")].filter(isSeen).map(boxOf);
    const gapAbove = (card) =>
      Math.min(...cards.filter((other) => other.top < card.top && Math.abs(other.left - card.left) < 2).map((other) => card.top - other.bottom));
    if (cards.some((card) => gapAbove(card) > 60 && gapAbove(card) < Infinity)) yield "holes between the cards";
    const marks = (element) => ["::before", "::after"].map((part) => getComputedStyle(element, part).content);
    const items = [...map.querySelectorAll(".tt-list :is(li, a)")].slice(0, 60);
    if (items.flatMap(marks).some((mark) => !["none", "normal", '""'].includes(mark))) yield "the theme's list marks";
    if (own('a[aria-current="page"]').some((link) => isSeen(link) && link.pathname !== location.pathname)) {
      yield "another page is marked current";
    }
  }

  function* blockFaults() {
    for (const block of document.querySelectorAll(BLOCKS)) {
      if (!isSeen(block)) yield "a block is hidden";
      else if (isAtEdge(block)) yield "a block runs from edge to edge";
      else if (boxOf(block).width < 200) yield "a block is squeezed";
    }
  }

  /** The faults of the trail, the link to the map or the map, and each text's box, colour, size and link. */
  function ours() {
    finishAnimations();
    const element = document.querySelector('#topictree-map, [data-topictree="breadcrumbs"], [data-topictree="map-link"]');
    if (!element) return { faults: ["missing"], texts: [] };
    const isMap = element.id === "topictree-map";
    const faults = new Set(isMap ? mapFaults(element) : blockFaults());
    if (isAtEdge(element) && !element.hasAttribute("data-topictree-beside")) faults.add("at the window's edge");

    // The map fills the theme's column, even one that is wider than the screen.
    const isInReach = (link) => root().scrollWidth <= root().clientWidth || boxOf(link).right <= root().clientWidth;
    const links = [...element.querySelectorAll("a[href]")].filter((link) => link.checkVisibility() && isInReach(link));
    const leaves = [element, ...element.querySelectorAll("*")].filter((part) => !part.children.length);
    const labels = isMap ? links.slice(0, 3) : leaves;
    if (!labels.length) faults.add("hidden");
    // A reader scrolls only if what is sought lies beyond the first screen.
    if (labels.some((label) => boxOf(label).bottom > 0.7 * innerHeight || scrollY > 0)) {
      labels[0].scrollIntoView({ block: "center", behavior: "instant" });
    }
    const texts = [];
    for (const label of labels) {
      const [box, ...later] = linesOf(label);
      if (!isMap && later.length && label.textContent.length < 12) faults.add("a short crumb wraps");
      if (!box || !isSeen(label)) {
        faults.add("hidden");
      } else if (box.left < 0 || box.right > root().scrollWidth || box.top < 0 || box.bottom > innerHeight) {
        faults.add("off screen");
      } else if (box.right <= root().clientWidth) {
        const isOnTop = (x) => label.contains(document.elementFromPoint(x, (box.top + box.bottom) / 2));
        if (![box.left + 2, (box.left + box.right) / 2, box.right - 2].every(isOnTop)) faults.add("covered");
        const size = parseFloat(getComputedStyle(label).fontSize);
        const isLikeProse = own("p").slice(0, 20).some((text) => `${colourOf(text)}` === `${colourOf(label)}`);
        const href = label.closest("a")?.href;
        texts.push({ box: [box.left, box.top, box.right, box.bottom], colour: colourOf(label), size, href, isLikeProse });
      }
    }
    // A folded menu's links have boxes too, but nothing of them shows.
    const shows = (control, box) => document.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2).includes(control);
    const liesUnder = (control) => topAt(control)?.closest(OURS) && shows(control, control.getClientRects()[0]);
    if (!isMap && controls().some(liesUnder)) faults.add("covers a control");
    return { faults: [...faults], texts };
  }

  return { theirs, ours };
})();

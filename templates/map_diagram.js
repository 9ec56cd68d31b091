// The diagram view: a tidy tree of buttons, joined by curves.

const DIAGRAM_BATCH = 25;
// "Expand all" leaves folded what would take the diagram past this many rows.
const MOST_ROWS = 1000;
const ROW_HEIGHT = 32;
const BRANCH_GAP = 0.35; // in rows
const NODE_GAP = 5;
// A longer label is wrapped: at this many pixels, or sooner if two columns would not fit on the stage.
const WIDEST_NODE = 280;
const FEWEST_FIRST_ROWS = 2;
const COLUMN_GAP = 48;
const READABLE_ZOOM = 0.8;
const ZOOM_STEP = 1.3;

class DiagramView {
  constructor(view, entries, words, details) {
    Object.assign(this, { element: view, entries, words, details, terms: [], nodes: new Map() });
    this.stage = view.querySelector(".tt-stage");
    this.scene = view.querySelector(".tt-scene");
    this.curves = view.querySelector("svg");
    this.camera = new Camera(this.stage, this.scene);
    this.ownFolds = this.folds = new Folds(DIAGRAM_BATCH);
    const actions = {
      "zoom-in": () => this.camera.zoomBy(ZOOM_STEP),
      "zoom-out": () => this.camera.zoomBy(1 / ZOOM_STEP),
      fit: () => this.camera.fit(this.boxOf([...this.nodes.values()])),
    };
    for (const control of view.querySelectorAll("[data-action]")) {
      control.addEventListener("click", actions[control.dataset.action]);
    }
    this.scene.addEventListener("keydown", (event) => this.pressKey(event));
  }

  /** Unfolds branch after branch, from the top down, as far as `most` rows and `deepest` levels allow. */
  unfoldUpTo(folds, most, deepest = Infinity) {
    const reached = [this.entries[0]];
    let rows = 1;
    for (const entry of reached) {
      if (folds.only && !folds.narrowed.has(entry)) continue;
      const children = folds.children(entry).slice(0, DIAGRAM_BATCH);
      if (!entry.isTrunk && (rows + children.length > most || entry.level >= deepest)) continue;
      folds.show(entry, DIAGRAM_BATCH);
      reached.push(...children);
      rows += Math.max(0, children.length - 1 + BRANCH_GAP);
    }
  }

  filter(kept, terms, bestMatch) {
    this.bestMatch = bestMatch;
    this.folds = kept ? new Folds(DIAGRAM_BATCH, kept) : this.ownFolds;
    this.terms = terms;
  }

  foldAll(isFolded) {
    for (const entry of this.entries) this.folds.show(entry, 0);
    this.unfoldUpTo(this.folds, isFolded ? 0 : MOST_ROWS);
  }

  draw() {
    if (this.folds === this.ownFolds && this.folds.limits.size === 0) this.unfoldWhatFits();
    this.layOut();
    this.camera.fit(this.camera.bounds, READABLE_ZOOM);
    this.camera.include(this.boxOf([this.nodes.get(this.bestMatch) ?? this.nodes.get(this.entries[0])]));
  }

  /** The width and height of a scene that fills the stage, and is just large enough to read. */
  room() {
    return [this.stage.clientWidth, this.stage.clientHeight].map((size) => (size - 2 * STAGE_MARGIN) / READABLE_ZOOM);
  }

  /** The first view has every label whole: two levels if they fit, or else one, or else the start of one. */
  unfoldWhatFits() {
    const [width, height] = this.room();
    const fits = () => {
      this.layOut();
      const { left, right, top, bottom } = this.camera.bounds;
      return right - left <= width + 1 && bottom - top <= height;
    };
    for (const deepest of [2, 1]) {
      this.folds.limits.clear();
      this.unfoldUpTo(this.folds, height / (ROW_HEIGHT + NODE_GAP), deepest);
      if (fits()) return;
    }
    const [top] = this.entries;
    for (let rows = this.folds.shown(top).length - 2; rows >= FEWEST_FIRST_ROWS && !fits(); rows--) {
      this.folds.show(top, rows);
    }
  }

  goTo(entry) {
    this.folds.reveal(entry);
    this.draw();
    this.select(entry);
    this.bringIntoView(entry);
    this.focus(entry);
  }

  /** What hangs from an entry: its children on show, then a stand-in for the rest. */
  branchesOf(entry) {
    if (!entry.children) return [];
    const shown = this.folds.shown(entry);
    const count = this.folds.children(entry).length - shown.length;
    if (shown.length === 0 || count === 0) return shown;
    entry.rest ??= { parent: entry, topic: entry.topic };
    entry.rest.title = counted(this.words.more, count);
    return [...shown, entry.rest];
  }

  layOut() {
    const root = d3.hierarchy(this.entries[0], (entry) => this.branchesOf(entry));
    const points = [];
    root.eachBefore((point) => void points.push(point));
    const widest = Math.min(WIDEST_NODE, (this.room()[0] - COLUMN_GAP) / 2);
    this.drawNodes(points.map((point) => point.data));
    for (const node of this.nodes.values()) node.button.style.maxWidth = `${widest}px`;

    // Each column is as wide as its widest node. Right-to-left text grows the tree to the left.
    this.direction = getComputedStyle(this.stage).direction === "rtl" ? -1 : 1;
    const widths = [];
    for (const { data, depth } of points) {
      const node = this.nodes.get(data);
      Object.assign(node, { depth, width: node.button.offsetWidth, height: node.button.offsetHeight });
      widths[depth] = Math.max(widths[depth] ?? 0, node.width);
    }
    const starts = [0];
    for (const width of widths) starts.push(starts.at(-1) + width + COLUMN_GAP);
    const tidy = d3.tree().nodeSize([1, 1]);
    tidy.separation((one, other) => this.distance(one.data, other.data))(root);
    for (const { data, depth, x } of points) {
      const node = this.nodes.get(data);
      node.left = this.direction > 0 ? starts[depth] : -starts[depth] - node.width;
      node.middle = x;
      node.button.style.translate = `${node.left}px calc(${x}px - 50%)`;
    }
    this.camera.landmarks = [...this.nodes.values()].map((node) => this.boxOf([node]));
    this.camera.bounds = this.boxOf(this.nodes.values());
    this.drawCurves();
  }

  /** How far apart the middles of two neighbours in a column must be. */
  distance(one, other) {
    const gap = NODE_GAP + (one.parent === other.parent ? 0 : BRANCH_GAP * ROW_HEIGHT);
    return (this.nodes.get(one).height + this.nodes.get(other).height) / 2 + gap;
  }

  /** Keeps the buttons that are there already, and with them the focus. */
  drawNodes(entries) {
    const before = this.nodes;
    this.nodes = new Map(entries.map((entry) => [entry, before.get(entry) ?? this.newNode(entry)]));
    for (const [entry, node] of before) if (!this.nodes.has(entry)) node.button.remove();
    let previous = this.curves;
    for (const [entry, { button, title }] of this.nodes) {
      if (previous.nextSibling !== button) previous.after(button);
      previous = button;
      title.replaceChildren(...highlighted(entry.title, this.terms));
      if (entry.list) button.setAttribute("aria-expanded", this.branchesOf(entry).length > 0);
    }
    this.setTabStop(this.nodes.has(this.focused) ? this.focused : this.entries[0]);
  }

  /** The diagram is one stop for the Tab key, however many nodes it has. */
  setTabStop(focused) {
    this.focused = focused;
    for (const [entry, { button }] of this.nodes) button.tabIndex = entry === focused ? 0 : -1;
  }

  newNode(entry) {
    const title = element("span", "tt-label");
    const made = button(entry.children ? "tt-node" : "tt-node tt-rest", () => this.choose(entry), title);
    if (entry.count) made.append(element("span", "tt-count", entry.count.textContent.replace(/\D/g, "")));
    if (entry.topic) made.dataset.hue = entry.topic.rank % 8;
    made.title = entry.title;
    made.addEventListener("focus", () => {
      this.setTabStop(entry);
      if (made.matches(":focus-visible")) this.follow(entry);
    });
    return { button: made, title };
  }

  drawCurves() {
    const way = new Set(this.selected ? pathTo(this.selected) : []);
    const curves = [];
    for (const [entry, to] of this.nodes) {
      to.button.setAttribute("aria-current", entry === this.selected);
      const from = this.nodes.get(entry.parent);
      if (!from) continue;
      const start = from.left + (this.direction > 0 ? from.width : 0);
      const end = to.left + (this.direction > 0 ? 0 : to.width);
      const [fork, bend] = [end - this.direction * COLUMN_GAP, end - (this.direction * COLUMN_GAP) / 2];
      const curve = document.createElementNS(this.curves.namespaceURI, "path");
      const [y0, y1] = [from.middle, to.middle];
      curve.setAttribute("d", `M${start},${y0}H${fork}C${bend},${y0} ${bend},${y1} ${end},${y1}`);
      if (entry.topic) curve.dataset.hue = entry.topic.rank % 8;
      curve.classList.toggle("tt-way", way.has(entry));
      curves.push(curve);
    }
    this.curves.replaceChildren(...curves);
  }

  boxOf(nodes) {
    const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    for (const { left, width, middle, height } of nodes) {
      box.left = Math.min(box.left, left);
      box.right = Math.max(box.right, left + width);
      box.top = Math.min(box.top, middle - height / 2);
      box.bottom = Math.max(box.bottom, middle + height / 2);
    }
    return box;
  }

  select(entry) {
    this.selected = entry;
    this.drawCurves();
    return this.details.show(entry);
  }

  focus(entry) {
    this.nodes.get(entry)?.button.focus({ preventScroll: true });
  }

  /** Selects the node that the keyboard is on, and shows it: on the stage, and in the window. */
  follow(entry) {
    const node = this.nodes.get(entry);
    if (entry.children && entry !== this.selected) this.select(entry);
    this.camera.include(this.boxOf([node]));
    node.button.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  /** A click selects a node and unfolds it. A second click folds it. */
  choose(entry) {
    if (!entry.children) {
      const next = this.folds.children(entry.parent)[this.folds.shown(entry.parent).length];
      this.refold(entry.parent, () => this.folds.showMore(entry.parent));
      return this.focus(next);
    }
    if (entry.list && (entry === this.selected || !this.folds.isOpen(entry))) this.toggle(entry);
    else this.bringIntoView(entry);
    const isByKeyboard = this.nodes.get(entry).button.matches(":focus-visible");
    this.select(entry).then(() => isByKeyboard || this.details.peek());
  }

  toggle(entry) {
    this.refold(entry, () => this.folds.toggle(entry));
    this.bringIntoView(entry);
  }

  /** Shows an entry, with as much of its children as there is room for. */
  bringIntoView(entry) {
    const node = this.nodes.get(entry);
    this.camera.include(this.boxOf([node, ...this.branchesOf(entry).map((child) => this.nodes.get(child))]));
    this.camera.include(this.boxOf([node]));
  }

  /** Makes a change while an entry stays where the reader sees it. */
  refold(entry, change) {
    const node = this.nodes.get(entry);
    const { left, middle } = node;
    change();
    this.layOut();
    this.camera.moveBy((left - node.left) * this.camera.zoom, (middle - node.middle) * this.camera.zoom);
  }

  pressKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const entry = this.focused;
    const { depth } = this.nodes.get(entry);
    const column = [...this.nodes.keys()].filter((other) => this.nodes.get(other).depth === depth);
    const [firstChild] = this.branchesOf(entry);
    const [inwards, outwards] =
      this.direction > 0 ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
    const action = {
      ArrowUp: () => this.focus(column[column.indexOf(entry) - 1]),
      ArrowDown: () => this.focus(column[column.indexOf(entry) + 1]),
      Home: () => this.focus(column[0]),
      End: () => this.focus(column.at(-1)),
      [inwards]: () => (firstChild ? this.focus(firstChild) : entry.list && this.toggle(entry)),
      [outwards]: () => (firstChild ? this.toggle(entry) : this.focus(entry.parent)),
      // A click on the list's own link lets a theme swap the page as it would for any link.
      Enter: entry.label?.href && (() => entry.label.click()),
      "+": () => this.camera.zoomBy(ZOOM_STEP),
      "-": () => this.camera.zoomBy(1 / ZOOM_STEP),
    }[event.key];
    if (!action) return;
    // Themes turn the page on the arrow keys.
    event.stopPropagation();
    event.preventDefault();
    action();
    this.follow(this.focused);
  }
}

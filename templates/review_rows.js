const ROW_HEIGHT = 30;
const MOST_INDENTS = 16;
// A tree of up to this many nodes starts with every branch open.
const SMALL_TREE = 300;

/** The tree's rows. `onSelect` hears of each row that the user goes to. */
class Rows {
  marked = new Set();

  constructor(element, history, { onSelect, onDrop }) {
    Object.assign(this, { element, history, onSelect, onDrop });
    const { nodes, home } = history.outline;
    this.closed = new Set(nodes.size <= SMALL_TREE ? [] : [...nodes.keys()].slice(1));
    this.selectedId = home.id;
    this.scroller = new Scroller(element, ROW_HEIGHT, (at) => this.#row(at));
  }

  get selected() {
    return this.history.outline.nodes.get(this.selectedId) ?? this.history.outline.home;
  }

  /** What a command acts on: the marked nodes, in reading order and without those inside another, or the selected one. */
  get chosen() {
    const outermost = this.history.outline.walk(undefined, (node) => !this.marked.has(node.id));
    const marked = [...outermost].map(([node]) => node).filter((node) => this.marked.has(node.id));
    return marked.length ? marked : [this.selected];
  }

  /** Selects a node and brings it into view. Also shows any change to the tree. */
  show(id = this.selectedId) {
    const { outline } = this.history;
    this.selectedId = id;
    for (const above of ancestors(this.selected)) this.closed.delete(above.id);
    this.shown = [...outline.walk(undefined, (node) => !this.closed.has(node.id))];
    this.doubtsBelow = outline.tally(isOpenDoubt);
    this.at = this.shown.findIndex(([node]) => node === this.selected);
    this.scroller.show(this.shown.length, this.at);
  }

  #select(id = this.selectedId) {
    this.onSelect(id);
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  step(by, { marking = false } = {}) {
    const [node] = this.shown[Math.max(0, Math.min(this.shown.length - 1, this.at + by))];
    if (marking) this.#markUpTo(node);
    this.#select(node.id);
  }

  inward() {
    const { id, children } = this.selected;
    if (this.closed.has(id)) this.#toggle(this.selected);
    else this.#select(children[0]?.id);
  }

  outward() {
    const { id, children, parent } = this.selected;
    if (children.length && !this.closed.has(id)) this.#toggle(this.selected);
    else this.#select(parent?.id);
  }

  toggleMark(node = this.selected) {
    if (node.parent && !this.marked.delete(node.id)) this.marked.add(node.id);
    this.#select(node.id);
  }

  #markUpTo(node) {
    const end = this.shown.findIndex(([other]) => other === node);
    const range = this.shown.slice(Math.min(this.at, end), Math.max(this.at, end) + 1);
    for (const [other] of range) if (other.parent) this.marked.add(other.id);
  }

  #toggle(node) {
    if (!this.closed.delete(node.id)) this.closed.add(node.id);
    this.#select(node.id);
  }

  #click(event, node) {
    if (event.target.matches(".twisty") && node.children.length) return this.#toggle(node);
    if (event.target.matches(".mark")) return this.toggleMark(node);
    if (event.ctrlKey || event.metaKey) {
      if (!this.marked.size && this.selected !== node) this.toggleMark();
      return this.toggleMark(node);
    }
    if (event.shiftKey) this.#markUpTo(node);
    else this.marked.clear();
    this.#select(node.id);
  }

  #row(at) {
    const [node, level] = this.shown[at];
    const isOpen = node.children.length ? !this.closed.has(node.id) : undefined;
    const hidden = isOpen === false && this.doubtsBelow.get(node);
    const siblings = node.parent?.children ?? [node];
    const states = { current: at === this.at, marked: this.marked.has(node.id), group: node.isGroup };
    return make(
      "div",
      {
        role: "treeitem",
        class: ["row", ...Object.keys(states).filter((name) => states[name])].join(" "),
        style: `--level: ${Math.min(level, MOST_INDENTS)}`,
        "aria-level": level + 1,
        "aria-posinset": siblings.indexOf(node) + 1,
        "aria-setsize": siblings.length,
        "aria-expanded": isOpen,
        "aria-selected": this.marked.size ? states.marked : states.current,
        draggable: !node.isPinned,
        click: (event) => this.#click(event, node),
        ...this.#dragging(node),
      },
      make("span", { class: "mark", "aria-hidden": true, title: "Mark, to move or group several" }),
      make("span", { class: "twisty", "aria-hidden": true }),
      make("bdi", { class: "title" }, node.title),
      hidden && make("span", { class: "quiet" }, `${figure(hidden)} to check`),
      badge(node),
    );
  }

  #dragging(node) {
    return {
      dragstart: (event) => {
        this.dragged = this.marked.has(node.id) ? this.chosen : [node];
        event.dataTransfer.setData("text/plain", node.title);
      },
      dragend: () => (this.dragged = null),
      dragover: (event) => {
        if (!this.dragged?.every((one) => canHang(one, node))) return;
        event.preventDefault();
        event.currentTarget.classList.add("target");
      },
      dragleave: (event) => event.currentTarget.classList.remove("target"),
      drop: (event) => {
        event.preventDefault();
        this.onDrop(this.dragged, node);
        this.dragged = null;
      },
    };
  }
}

function badge(node) {
  if (node.isGroup) return make("span", { class: "badge" }, "group");
  if (node.never) return make("span", { class: "badge" }, "never a parent");
  if (node.isChecked) return make("span", { class: "badge checked" }, "✓ checked");
  return isDoubt(node) && make("span", { class: "badge doubt" }, node.isNew ? "new" : "unsure");
}

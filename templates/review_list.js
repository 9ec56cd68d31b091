const ITEM_HEIGHT = 46;
const MOST_SAMPLES = 4;

/** The pages that a question asks about. It knows which are ticked, and which have been on the screen. */
class PageList {
  nodes = [];
  ticked = new Set();
  #seen = new Set();
  #memories = new Map(); // by the key of a question, so that it is found again as it was left

  constructor(element, history, { onChange, onCursor, onOpen }) {
    Object.assign(this, { element, history, onCursor, onOpen });
    this.scroller = this.newScroller();
    this.scroller.onDraw = () => {
      for (const node of this.nodes.slice(...this.scroller.inView)) this.#seen.add(node.id);
      if (this.nodes.length) onChange();
    };
  }

  newScroller() {
    return new Scroller(this.element, ITEM_HEIGHT, (at) => this.#row(at));
  }

  get current() {
    return this.nodes[this.scroller.at];
  }

  get tickedNodes() {
    return this.nodes.filter((node) => this.ticked.has(node.id));
  }

  /** Shows a question's pages. A question that comes back has its place, its ticks and what was seen. */
  show(question) {
    const blank = { ticked: new Set(), seen: new Set(), nodes: [], at: 0, offset: 0 };
    const { ticked, seen, nodes, at, offset } = this.#memories.get(question.key) ?? blank;
    const known = new Set(nodes.map(({ id }) => id));
    for (const { id } of question.nodes) if (question.startsTicked && !known.has(id)) ticked.add(id);
    Object.assign(this, { question, nodes: question.nodes, ticked });
    this.#seen = seen;
    const found = this.nodes.findIndex(({ id }) => id === nodes[at]?.id);
    this.scroller.show(this.nodes.length, found < 0 ? Math.min(at, this.nodes.length - 1) : found, offset);
  }

  /** Call it before the list is hidden or shows another question. */
  leave() {
    if (this.element.hidden || !this.question) return;
    const { ticked, nodes, scroller, element } = this;
    this.#memories.set(this.question.key, {
      ticked,
      nodes,
      seen: this.#seen,
      at: scroller.at,
      offset: element.scrollTop,
    });
  }

  /** After a decision on the ticked pages, the rest start afresh. */
  resetTicks() {
    this.ticked = new Set(this.question?.startsTicked ? this.nodes.map((node) => node.id) : []);
  }

  unseenAmong(nodes) {
    return nodes.filter((node) => !this.#seen.has(node.id));
  }

  /** Scrolls to the first of the nodes that the user has not seen. Returns whether there was one. */
  reveal(nodes) {
    const at = this.nodes.indexOf(this.unseenAmong(nodes)[0]);
    if (at < 0) return false;
    this.scroller.scrollTo(at);
    this.#moveTo(at);
    return true;
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  step(by, { marking = false } = {}) {
    const to = Math.max(0, Math.min(this.nodes.length - 1, this.scroller.at + by));
    if (marking) this.#tickUpTo(to, true);
    this.#moveTo(to);
  }

  toggleMark(at = this.scroller.at) {
    const { id } = this.nodes[at];
    if (!this.ticked.delete(id)) this.ticked.add(id);
    this.#moveTo(at);
  }

  tickAll(isTicked = this.tickedNodes.length < this.nodes.length) {
    this.ticked = new Set(isTicked ? this.nodes.map((node) => node.id) : []);
    this.scroller.draw();
  }

  inward() {
    this.onOpen(this.current);
  }

  outward() {}

  #tickUpTo(end, isTicked) {
    const range = this.nodes.slice(Math.min(this.scroller.at, end), Math.max(this.scroller.at, end) + 1);
    for (const { id } of range) this.ticked[isTicked ? "add" : "delete"](id);
  }

  #moveTo(at) {
    this.scroller.show(this.nodes.length, at);
    this.onCursor(this.current);
  }

  #click(event, at) {
    if (event.target.matches(".open")) return this.onOpen(this.nodes[at]);
    if (event.shiftKey) this.#tickUpTo(at, this.ticked.has(this.current.id));
    else if (event.target.matches("[data-tick]") || event.ctrlKey || event.metaKey)
      return this.toggleMark(at);
    this.#moveTo(at);
  }

  /** The attributes of a page's element. */
  option(at, look) {
    const isTicked = this.ticked.has(this.nodes[at].id);
    return {
      role: "option",
      class: `${look}${at === this.scroller.at ? " current" : ""}${isTicked ? " marked" : ""}`,
      "aria-selected": isTicked,
      "aria-posinset": at + 1,
      "aria-setsize": this.nodes.length,
      "data-id": this.nodes[at].id,
      click: (event) => this.#click(event, at),
    };
  }

  #row(at) {
    const node = this.nodes[at];
    const size = this.history.outline.pagesBelow(node);
    return make(
      "div",
      this.option(at, "item"),
      make("span", { class: "tick", "data-tick": "", "aria-hidden": true }),
      make(
        "div",
        {},
        make(
          "div",
          {},
          make("bdi", { class: "title" }, node.title),
          !node.isGroup && make("small", { class: "path" }, pathOf(node)),
          this.question.type !== "doubts" && badge(node),
          size > 0 && make("small", { class: "size" }, `${counted(size, "page")} below`),
        ),
        make("small", {}, this.#detail(node)),
      ),
      make("span", { class: "open", "aria-hidden": true, title: "Look closer (→)" }),
    );
  }

  #detail(node) {
    const { type, targets, parent, rival, details } = this.question;
    const name = (other, look) => make("bdi", { class: look, "data-id": other.id }, other.title);
    if (details) return make("bdi", { title: details.get(node) }, details.get(node));
    if (type === "level") return make("bdi", {}, this.#samples(node) || node.excerpt);
    const now = node.parent && ["under ", name(node.parent, "parent")];
    const target = targets?.get(node);
    if (target) return [now, " → ", name(target.parent, "target")];
    const own = type === "doubts" && !rival && rivalOf(node);
    if (own) return [now, ", or ", name(own, "target")];
    return parent && node.excerpt ? make("bdi", {}, node.excerpt) : now;
  }

  /** The titles of a branch's largest parts. */
  #samples(node) {
    const { outline } = this.history;
    const largest = node.children.toSorted(
      (one, other) => outline.pagesBelow(other) - outline.pagesBelow(one),
    );
    const titles = largest.slice(0, MOST_SAMPLES).map((child) => child.title);
    return titles.join(" · ") + (largest.length > MOST_SAMPLES ? " · …" : "");
  }
}

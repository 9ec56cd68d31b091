const ITEM_HEIGHT = 46;
const MOST_SAMPLES = 4;

/** The pages that a question asks about. It knows which are ticked, and which have been on the screen. */
class PageList {
  nodes = [];
  ticked = new Set();
  #seen = new Set();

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

  /** Shows a question's pages. The same question again keeps its place, its ticks and what was seen. */
  show(question) {
    const isSame = question.key === this.question?.key;
    const known = new Set(isSame ? this.nodes.map((node) => node.id) : []);
    const at = question.nodes.findIndex((node) => node.id === this.current?.id);
    const cursor = !isSame ? 0 : at < 0 ? Math.min(this.scroller.at, question.nodes.length - 1) : at;
    if (!isSame) {
      this.ticked.clear();
      this.#seen.clear();
    }
    this.element.scrollTop = isSame ? (this.offset ?? this.element.scrollTop) : 0;
    Object.assign(this, { question, nodes: question.nodes, offset: null });
    for (const { id } of this.nodes) if (question.startsTicked && !known.has(id)) this.ticked.add(id);
    this.scroller.show(this.nodes.length, cursor);
  }

  /** Call it before the list is hidden, which loses its scroll position. */
  leave() {
    this.offset ??= this.element.scrollTop;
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

/** Items that flow like words. It stands in for a `Scroller`, and has all of them in the document. */
class Flow {
  at = 0;
  items = [];

  /** `rowAt` gives an item, after any heading that it has. */
  constructor(element, rowAt) {
    Object.assign(this, { element, rowAt });
    element.addEventListener("scroll", () => this.onDraw());
    new ResizeObserver(() => this.onDraw()).observe(element);
  }

  show(count, at, scrollTop = this.element.scrollTop) {
    Object.assign(this, { count, at });
    this.#fill();
    this.element.scrollTop = scrollTop;
    this.items[at].scrollIntoView({ block: "nearest" });
    this.onDraw();
  }

  scrollTo(at) {
    this.element.scrollTop = this.items[at].offsetTop;
  }

  get inView() {
    const { scrollTop, clientHeight } = this.element;
    const isWhole = (item) =>
      item.offsetHeight > 0 &&
      item.offsetTop >= scrollTop - 2 &&
      item.offsetTop + item.offsetHeight <= scrollTop + clientHeight + 2;
    return [Math.max(0, this.items.findIndex(isWhole)), this.items.findLastIndex(isWhole) + 1];
  }

  draw() {
    this.#fill();
    this.onDraw();
  }

  #fill() {
    const rows = Array.from({ length: this.count }, (_, at) => this.rowAt(at));
    this.items = rows.map((row, at) => Object.assign(row.at(-1), { id: `${this.element.id}-${at}` }));
    fill(this.element, make("div", { role: "presentation" }, rows));
    this.element.setAttribute("aria-activedescendant", this.items[this.at].id);
  }
}

/** A division into topics, with only the titles under each, so that dozens of pages can be judged at a glance. */
class TopicSheet extends PageList {
  newScroller() {
    return new Flow(this.element, (at) => this.#chip(at));
  }

  #chip(at) {
    const [node, before] = [this.nodes[at], this.nodes[at - 1]];
    const { targets } = this.question;
    const topic = targets.get(node).group ?? targets.get(node).parent.title;
    return [
      targets.get(node) !== targets.get(before) &&
        make("bdi", { class: "topic", "aria-hidden": true }, topic),
      make(
        "div",
        { ...this.option(at, "chip"), "aria-label": `${node.title}, into ${topic}`, title: pathOf(node) },
        make("bdi", { class: "title", "data-tick": "" }, node.title),
      ),
    ];
  }
}

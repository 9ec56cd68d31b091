const SPARE_ROWS = 8;

/** Rows of one height, of which only those in view are in the document. That keeps a large site quick. */
class Scroller {
  count = 0;
  at = 0;

  constructor(element, rowHeight, rowAt) {
    Object.assign(this, { element, rowHeight, rowAt });
    this.canvas = element.appendChild(make("div", { role: "presentation" }));
    element.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(element);
  }

  /** Shows `count` rows, with the current one in view. */
  show(count, at, scrollTop = this.element.scrollTop) {
    Object.assign(this, { count, at });
    this.canvas.style.height = `${count * this.rowHeight}px`;
    const { clientHeight } = this.element;
    const top = at * this.rowHeight;
    const overshoot =
      Math.min(0, top - scrollTop) + Math.max(0, top + this.rowHeight - scrollTop - clientHeight);
    this.element.scrollTop =
      Math.abs(overshoot) > 2 * this.rowHeight ? top - clientHeight / 3 : scrollTop + overshoot;
    this.draw();
  }

  scrollTo(at) {
    this.element.scrollTop = at * this.rowHeight;
  }

  /** The first row that is in view, and the one after the last. A sliver may be cut off either. */
  get inView() {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.ceil(scrollTop / this.rowHeight - 0.1);
    return [first, Math.min(this.count, Math.floor((scrollTop + clientHeight) / this.rowHeight + 0.1))];
  }

  draw() {
    const [first, end] = this.inView;
    // A screen reader follows the current row, so that stays when it is scrolled away.
    const places = new Set(this.at < this.count ? [this.at] : []);
    for (let at = Math.max(0, first - SPARE_ROWS); at < Math.min(this.count, end + SPARE_ROWS); at++)
      places.add(at);
    const rows = [...places]
      .sort((one, other) => one - other)
      .map((at) => {
        const row = this.rowAt(at);
        row.id = `${this.element.id}-${at}`;
        Object.assign(row.style, { top: `${at * this.rowHeight}px`, height: `${this.rowHeight}px` });
        return row;
      });
    fill(this.canvas, rows);
    this.element.setAttribute("aria-activedescendant", rows.length ? `${this.element.id}-${this.at}` : "");
    this.onDraw?.();
  }
}

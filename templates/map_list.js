// The list view: the page's own nested list, folded into an overview with a card for each topic.

const LIST_BATCH = 150;
const LARGE_SITE = 2000;
// With more topics than this, cards give no overview, and browsers run out of grid rows to pack them in.
const MOST_CARDS = 200;
// Topics after this many start folded.
const MOST_PREVIEWS = 24;
// From map_list.css: the height of a grid row in pixels, and the width of a column that does not fit.
const CARD_ROW = 4;
const SPARE_COLUMN = "1px";
const LETTERS_IN_A_LINE = 40;

class ListView {
  constructor(list, entries, words) {
    this.element = list;
    this.entries = entries;
    this.words = words;
    this.terms = [];
    this.ownFolds = this.folds = new Folds(LIST_BATCH);
    const topics = entries.filter((entry) => entry.isTopic);
    const branches = topics.filter((topic) => topic.list);
    const preview = branches.length > 6 ? 4 : branches.length > 3 ? 5 : 8;
    for (const entry of pathTo(topics[0]?.parent)) this.folds.show(entry, LIST_BATCH * 2);
    for (const topic of branches.slice(0, MOST_PREVIEWS)) {
      if (topic.item.classList.contains("tt-open")) this.folds.show(topic, preview);
    }
    topics[0]?.parent.list.classList.add("tt-topics");
    list.classList.toggle("tt-large", entries.length > LARGE_SITE);
    if (topics.length <= MOST_CARDS && branches.length) this.packCards(topics);
  }

  /** Lets each card take the grid rows that it needs, so that short cards leave no holes beside tall ones. */
  packCards(topics) {
    this.cards = topics;
    this.cardLines = topics.map((topic) => this.linesOf(topic) + 2);
    this.element.classList.add("tt-packed");
    // Setting the rows resizes the list, which an observer may not do from within its own callback.
    const sizes = new ResizeObserver(() => requestAnimationFrame(() => this.measureCards()));
    for (const topic of topics) sizes.observe(topic.item);
  }

  /** Roughly how many lines of text an entry takes, with what it shows below it. */
  linesOf(entry) {
    const lines = (text = "") => Math.ceil(text.length / LETTERS_IN_A_LINE);
    const own = lines(entry.title) + 0.6 * Math.min(2, lines(entry.about?.textContent));
    return this.folds.shown(entry).reduce((sum, child) => sum + this.linesOf(child), own);
  }

  measureCards() {
    if (!this.cards || this.element.matches(".tt-filtered, .tt-unfolded, [hidden]")) return;
    this.dealCards();
    const gap = parseFloat(getComputedStyle(this.cards[0].item).marginBottom);
    const rows = this.cards.map(({ item }) => Math.max(1, Math.ceil((item.offsetHeight + gap) / CARD_ROW)));
    this.cards.forEach(({ item }, index) => item.style.setProperty("--tt-rows", rows[index]));
  }

  /** Gives each card the shortest column. That goes by its first size, so that unfolding moves none across. */
  dealCards() {
    const columns = getComputedStyle(this.cards[0].parent.list).gridTemplateColumns.split(" ");
    const heights = columns.filter((width) => width !== SPARE_COLUMN).map(() => 0);
    this.cards.forEach(({ item }, index) => {
      const column = heights.indexOf(Math.min(...heights));
      heights[column] += this.cardLines[index];
      item.style.setProperty("--tt-column", column + 1);
    });
  }

  filter(kept, terms) {
    this.folds = kept ? new Folds(LIST_BATCH, kept) : this.ownFolds;
    this.terms = terms;
    this.element.classList.toggle("tt-filtered", Boolean(kept));
  }

  foldAll(isFolded) {
    for (const entry of this.entries) {
      if (entry.list && !(isFolded && entry.isTrunk)) this.folds.show(entry, isFolded ? 0 : Infinity);
    }
    if (this.folds === this.ownFolds) this.element.classList.toggle("tt-unfolded", !isFolded);
  }

  draw() {
    this.drawBranch(this.entries[0]);
    this.measureCards();
  }

  /** Touches only what is on show, so that the cost does not grow with the site. */
  drawBranch(entry) {
    this.drawTitle(entry);
    if (!entry.list) return;
    const total = this.folds.children(entry).length;
    const shown = new Set(this.folds.shown(entry));
    entry.item.classList.toggle("tt-open", shown.size > 0);
    if (!entry.isTrunk) this.drawToggle(entry, shown.size > 0);
    if (shown.size === 0) return;
    for (const child of entry.children) {
      if (Boolean(child.isHidden) === shown.has(child))
        child.item.hidden = child.isHidden = !shown.has(child);
    }
    this.drawMore(entry, total - shown.size);
    for (const child of shown) this.drawBranch(child);
  }

  drawTitle(entry) {
    if (this.terms.length === 0 && !entry.isMarked) return;
    entry.isMarked = this.terms.length > 0;
    entry.label.replaceChildren(...highlighted(entry.title, this.terms));
    entry.about?.replaceChildren(...highlighted(entry.about.textContent, this.terms));
  }

  drawToggle(entry, isOpen) {
    if (!entry.toggle) {
      const toggle = () => {
        this.folds.toggle(entry);
        this.draw();
      };
      entry.toggle = button("tt-toggle", toggle);
      entry.toggle.setAttribute("aria-label", entry.title);
      entry.item.prepend(entry.toggle);
      entry.item.classList.add("tt-branch");
      // A level with no page has nothing else to do when it is clicked.
      if (!entry.label.href) entry.label.addEventListener("click", toggle);
    }
    entry.toggle.setAttribute("aria-expanded", isOpen);
  }

  drawMore(entry, count) {
    if (count > 0 && !entry.more) {
      entry.more = button("tt-more", () => {
        const next = this.folds.children(entry)[this.folds.shown(entry).length];
        this.folds.showMore(entry);
        this.draw();
        (next.toggle ?? next.label).focus({ preventScroll: true });
      });
      entry.item.append(entry.more);
    }
    if (!entry.more) return;
    entry.more.hidden = count === 0;
    entry.more.textContent = counted(this.words.more, count);
  }

  mark(entry) {
    this.here?.removeAttribute("aria-current");
    this.here = entry.label;
    this.here.setAttribute("aria-current", "location");
  }

  goTo(entry) {
    this.folds.reveal(entry);
    this.mark(entry);
    this.draw();
    (entry.label.href ? entry.label : entry.toggle)?.focus({ preventScroll: true });
    entry.label.scrollIntoView({ block: "center", behavior: "instant" });
  }
}

// The tree, read from the nested list, and the record of which branches a view has unfolded.

const MOST_SINGLES = 6;
const PARTS = { "tt-title": "label", "tt-count": "count", "tt-about": "about", "tt-onward": "onward" };

/** Every entry of the list, parents first. */
function readEntries(list) {
  const entries = [];
  const read = (item, parent) => {
    const entry = { item, parent, children: [], level: parent ? parent.level + 1 : 0 };
    entries.push(entry);
    parent?.children.push(entry);
    for (let part = item.firstElementChild; part; part = part.nextElementSibling) {
      entry[part.tagName === "UL" ? "list" : PARTS[part.className.split(" ")[0]]] = part;
    }
    entry.title = entry.label.textContent;
    entry.isTopic = item.className.includes("tt-topic");
    entry.isTrunk = item.className.includes("tt-trunk");
    entry.topic = entry.isTopic ? entry : parent?.topic;
    if (entry.isTopic) entry.rank = parent.children.length - 1;
    for (let child = entry.list?.firstElementChild; child; child = child.nextElementSibling)
      read(child, entry);
  };
  read(list.firstElementChild, null);
  return entries;
}

/** Many single pages among the topics would push those off the first screen, so they go after them. */
function putTopicsFirst(list) {
  const singles = list.querySelectorAll(".tt-topic.tt-single");
  if (singles.length > MOST_SINGLES && list.querySelector(".tt-topic:not(.tt-single)")) {
    singles[0].parentElement.append(...singles);
  }
}

function pathTo(entry) {
  const path = [];
  for (let step = entry; step; step = step.parent) path.unshift(step);
  return path;
}

/** How many children each entry shows. An entry that shows none is folded. */
class Folds {
  /** `batch` is how many children unfolding shows; `only` is a set that a filter keeps. */
  constructor(batch, only = null) {
    this.batch = batch;
    this.only = only;
    this.narrowed = new Set([...(only ?? [])].map((entry) => entry.parent));
    this.limits = new Map([...this.narrowed].map((entry) => [entry, Infinity]));
  }

  /** A match with no match below it keeps all its children, folded, so that a topic can be looked into. */
  children(entry) {
    return this.narrowed.has(entry) ? entry.children.filter((child) => this.only.has(child)) : entry.children;
  }

  limit(entry) {
    return this.limits.get(entry) ?? 0;
  }

  isOpen(entry) {
    return this.limit(entry) > 0;
  }

  shown(entry) {
    const children = this.children(entry);
    const limit = this.limit(entry);
    // A button that stands for one last child would take as much room as the child.
    return limit > 0 && children.length === limit + 1 ? children : children.slice(0, limit);
  }

  show(entry, limit) {
    this.limits.set(entry, limit);
  }

  showMore(entry) {
    this.show(entry, this.limit(entry) + this.batch);
  }

  toggle(entry) {
    this.show(entry, this.isOpen(entry) ? 0 : this.batch);
  }

  /** Unfolds the way to an entry, and the entry itself. */
  reveal(entry) {
    for (const step of pathTo(entry)) {
      const place = step.parent ? step.parent.children.indexOf(step) + 1 : 0;
      if (place && place > this.limit(step.parent)) this.show(step.parent, Math.max(place + 3, this.batch));
    }
    if (!this.isOpen(entry)) this.toggle(entry);
  }
}

/** The tree as the user has edited it, with the few ways in which its shape can change. */
class Outline {
  #groupsMade = 0;
  #sizes = null;

  constructor(data) {
    const nodes = data.nodes.map((fields) => ({ ...blankNode(), ...fields }));
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    this.home = nodes[0];
    this.sure = data.sure;
    for (const node of nodes) {
      node.parent = nodes[node.parent] ?? null;
      node.parent?.children.push(node);
      node.choices = node.choices.map(([parent, chance, reasons]) => ({
        parent: nodes[parent],
        chance,
        reasons: reasons.map((number) => data.reasons[number]),
        signature: reasons.toSorted().join(),
      }));
      node.firstParent = node.parent;
      node.origin = pageAbove(node);
      node.isUnsure = node.comment.trimEnd().endsWith(data.lock.unsure);
      // A group that an override fills is the override's too.
      for (let above = node.parent; node.isPinned && above?.isGroup; above = above.parent)
        above.isPinned = true;
    }
  }

  /** The nodes from `top` down in reading order, each with its level. */
  *walk(top = this.home, isOpen = () => true) {
    const waiting = [[top, 0]];
    while (waiting.length) {
      const [node, level] = waiting.pop();
      yield [node, level];
      if (isOpen(node)) for (const child of node.children.toReversed()) waiting.push([child, level + 1]);
    }
  }

  /** Every node, in reading order. */
  get all() {
    const [found, waiting] = [[], [this.home]];
    while (waiting.length) {
      const node = waiting.pop();
      found.push(node);
      for (let at = node.children.length; at--;) waiting.push(node.children[at]);
    }
    return found;
  }

  /** For each node, how many of the nodes below it pass a test. */
  tally(test) {
    const counts = new Map();
    for (const node of this.all.reverse()) {
      if (node.parent)
        counts.set(node.parent, (counts.get(node.parent) ?? 0) + (counts.get(node) ?? 0) + test(node));
    }
    return counts;
  }

  pagesBelow(node) {
    this.#sizes ??= this.tally((other) => !other.isGroup);
    return this.#sizes.get(node) ?? 0;
  }

  /** The node that `referenceTo` named, if it is still there. */
  find(reference) {
    if (!Array.isArray(reference)) return this.nodes.get(reference);
    const [id, ...titles] = reference;
    return titles.reduce((above, title) => above && groupIn(above, title), this.nodes.get(id));
  }

  /** Hangs a node from `parent`, last or before a sibling. Returns what stands for it there. */
  hang(node, parent, before = null) {
    const former = node.parent;
    former.children.splice(former.children.indexOf(node), 1);
    const at = parent.children.indexOf(before);
    parent.children.splice(at < 0 ? parent.children.length : at, 0, node);
    node.parent = parent;
    this.#sizes = null;
    const kept = this.mergeWithNamesake(node);
    this.removeIfEmpty(former);
    return kept;
  }

  /** The group of that name under `parent`. A new one stands before `before`, and needs a member at once. */
  groupUnder(parent, title, before, id = `new group ${this.#groupsMade++}`) {
    if (groupIn(parent, title)) return groupIn(parent, title);
    const group = { ...blankNode(), id, title, isGroup: true, head: groupHead(title), parent };
    const at = parent.children.indexOf(before);
    parent.children.splice(at < 0 ? parent.children.length : at, 0, group);
    this.nodes.set(id, group);
    return group;
  }

  /** In a lock file, two groups of one name under one parent are one group. Returns the one that stays. */
  mergeWithNamesake(group) {
    const namesake = group.isGroup && groupIn(group.parent, group.title, group);
    if (!namesake) return group;
    namesake.isPinned ||= group.isPinned;
    for (const child of [...group.children]) this.hang(child, namesake);
    return namesake;
  }

  removeIfEmpty(group) {
    if (!group.isGroup || group.children.length || !this.nodes.delete(group.id)) return;
    const { parent } = group;
    parent.children.splice(parent.children.indexOf(group), 1);
    parent.above = [...parent.above, ...group.above];
    this.removeIfEmpty(parent);
  }
}

const blankNode = () => ({ above: [], comment: "", never: "", kind: 0, choices: [], children: [] });
const groupIn = (parent, title, besides) =>
  parent.children.find((child) => child.isGroup && child.title === title && child !== besides);

/** The nodes above one, from home down. */
function ancestors(node) {
  const found = [];
  for (let above = node.parent; above; above = above.parent) found.unshift(above);
  return found;
}

const pageAbove = (node) => (node.parent?.isGroup ? pageAbove(node.parent) : node.parent);
const isBelow = (node, top) => node.parent !== null && (node.parent === top || isBelow(node.parent, top));

/** Whether a node can go under `parent`, with nothing else changing its place. */
const canHang = (node, parent) => !node.isPinned && node !== parent && !isBelow(parent, node);

/** Whether a page that lies below another can take its place, and have it as a child. */
const canSwap = (node, parent) =>
  [node, parent].every((one) => !one.isPinned && !one.isGroup) && isBelow(parent, node);

/** How an edit names a node. A group goes by its page and its titles, since only those outlive a lock file. */
const referenceTo = (node) => (node.isGroup ? [referenceTo(node.parent), node.title].flat() : node.id);

/**
 * What each type of edit does to an outline. Edits are stored and played again, perhaps on a later build of the
 * site, so each does what it can, and returns false if it had to leave something undone.
 */
const EDITS = {
  /** `queried` names the pages that were on show too, and that the user held back. */
  accept(outline, nodes, { queried = [] }) {
    for (const node of nodes) if (node) node.isChecked = true;
    for (const node of queried.map((reference) => outline.find(reference))) if (node) node.isQueried = true;
    return nodes.every(Boolean);
  },

  /** Each node has its own parent, and may have the title of a group to join there, or a sibling to go before. */
  move(outline, nodes, { parents, groups = [], befores = [], areGuesses }) {
    const targets = parents.map((reference) => outline.find(reference));
    const nexts = befores.map((reference) => outline.find(reference));
    const moved = nodes.filter((node, at) => moveNode(outline, node, targets[at], groups[at], nexts[at]));
    if (areGuesses) for (const node of moved) guessAgain(node, outline.sure);
    return moved.length === nodes.length;
  },

  group(outline, nodes, { id, title }) {
    const first = nodes.find((node) => node && !node.isPinned);
    if (!first) return false;
    const isThere = first.parent.isGroup && first.parent.title === title;
    const group = isThere ? first.parent : outline.groupUnder(first.parent, title, first, id);
    const isWhole = nodes.map((node) => node === group || moveNode(outline, node, group)).every(Boolean);
    outline.removeIfEmpty(group);
    return isWhole;
  },

  /** What was under a group takes its place, and what was under a page follows it. */
  ungroup(outline, nodes) {
    const dissolve = (node) => {
      if (!node?.parent || node.children.some((child) => child.isPinned)) return false;
      const { parent, children } = node;
      if (node.isGroup && children.length)
        children[0].above = [...node.above.splice(0), ...children[0].above];
      const before = parent.children[parent.children.indexOf(node) + 1];
      // A child of the same name must not be merged into the group that it leaves.
      if (node.isGroup) node.title = null;
      for (const child of [...children]) outline.hang(child, parent, before);
      return true;
    };
    return nodes.map(dissolve).every(Boolean);
  },

  /** What was under the node goes under the other. A page goes along, and a group is no more. */
  merge(outline, [node], { parents }) {
    const target = outline.find(parents[0]);
    if (!node || !target || !canHang(node, target) || node.children.some((child) => child.isPinned))
      return false;
    const members = [...(node.isGroup ? [] : [node]), ...node.children];
    if (node.isGroup) node.title = null;
    for (const member of members) outline.hang(member, target);
    return true;
  },

  rename(outline, [node], { title }) {
    if (!node || (node.isGroup ? node.isPinned : node.isTitled)) return false;
    node.ownTitle ??= node.title;
    node.title = title || node.ownTitle;
    node.head = node.isGroup ? groupHead(title) : pageHead(node, title);
    outline.mergeWithNamesake(node);
    return true;
  },

  never(outline, nodes, { mark }) {
    for (const node of nodes) if (node) node.never = mark;
    return nodes.every(Boolean);
  },

  /** Puts siblings before another one, or last. */
  place(outline, nodes, { before }) {
    const next = before && outline.find(before);
    const parent = (next ?? nodes.find(Boolean))?.parent;
    const siblings =
      next === undefined || !parent ? [] : nodes.filter((node) => node && node.parent === parent);
    for (const node of siblings) outline.hang(node, parent, next);
    return siblings.length === nodes.length;
  },

  shift(outline, [node], { by }) {
    const siblings = node?.parent?.children;
    if (!siblings) return false;
    const at = siblings.indexOf(node);
    siblings.splice(Math.max(0, at + by), 0, ...siblings.splice(at, 1));
    return true;
  },
};

/** Makes an edit, and notes in `outline.last` what it touched. Returns whether all of it could be done. */
function applyEdit(outline, edit) {
  const nodes = edit.ids.map((reference) => outline.find(reference));
  const found = nodes.filter(Boolean);
  outline.last = { edit, nodes: found, formerParents: found.map((node) => node.parent) };
  return EDITS[edit.type](outline, nodes, edit);
}

function moveNode(outline, node, parent, groupTitle, before) {
  if (!node || !parent || !outline.nodes.has(parent.id) || !outline.nodes.has(node.id)) return false;
  if (canSwap(node, parent)) outline.hang(parent, node.parent, node);
  if (!canHang(node, parent)) return false;
  const target = groupTitle ? outline.groupUnder(parent, groupTitle, node) : parent;
  if (target !== node && target !== node.parent) outline.hang(node, target, before);
  node.isChecked = true;
  return true;
}

/** Makes a page's new place a guess, with the chances of the pages that are never parents shared out. */
function guessAgain(node, sure) {
  const left = node.choices.filter(({ parent }) => !parent.never);
  const total = left.reduce((sum, { chance }) => sum + chance, 0);
  // What was too unlikely to be measured does not become certain by standing alone.
  node.choices = left.map((choice) => ({ ...choice, chance: choice.chance / Math.max(total, 2 * UNLIKELY) }));
  const confidence = Math.min(0.99, choiceOf(node, node.parent)?.chance ?? 0);
  Object.assign(node, { origin: node.parent, source: "inferred", confidence, isChecked: false });
  node.isShaky = confidence < sure;
}

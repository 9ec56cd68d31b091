const GUESSED = ["inferred", "folder", "topic"];
const MOST_RUNNERS_UP = 3;
// A parent that is less likely than this is no rival.
const UNLIKELY = 0.05;
// From this many pages on, doubts with one cause are asked together.
const LEAST_TOGETHER = 3;
// Each row of a list with several parents or rivals needs thought, so such a list is kept short.
const MOST_MIXED = 24;

const isGuess = (node) =>
  !node.isPinned && Boolean(node.isUnsure || node.isNew || GUESSED.includes(node.source));
const isStranded = (node) => isGuess(node) && Boolean(pageAbove(node).never);
const isDoubt = (node) =>
  isStranded(node) ||
  Boolean(node.isQueried) ||
  (!node.isPinned && Boolean(node.isShaky ?? (node.isUnsure || node.isNew)));
const isOpenDoubt = (node) => isDoubt(node) && !node.isChecked;

const choiceOf = (node, parent) => node.choices.find((choice) => choice.parent === parent);

/** The choice of the parent that the page came with. */
const firstChoice = (node) => choiceOf(node, node.origin);

/** A locked page is certain by decree, so one that is marked as unsure gets the chance of its parent. */
const sureness = (node) =>
  node.source === "lock" ? (firstChoice(node)?.chance ?? 0) : (node.confidence ?? 0);

/** How many trails are expected to be wrong because of these pages. */
const costOf = (outline, nodes) =>
  nodes.reduce((sum, node) => sum + (1 - sureness(node)) * (1 + outline.pagesBelow(node)), 0);

/** The other parents that a page could move to now, the likeliest first. */
function runnersUp(node) {
  const above = pageAbove(node);
  const isPossible = ({ parent }) =>
    parent !== above && !parent.never && (canHang(node, parent) || canSwap(node, parent));
  return node.choices.filter(isPossible).slice(0, MOST_RUNNERS_UP);
}

/** The likeliest other parent, if it is a serious one. */
function rivalOf(node) {
  return runnersUp(node).find(({ parent, chance }) => chance >= UNLIKELY && canHang(node, parent))?.parent;
}

/** Why a page is in doubt. */
function causeOf(node) {
  if (isStranded(node)) return "stranded";
  if (node.isNew) return "new";
  if (!isDoubt(node)) return "sure";
  if (node.isQueried && sureness(node) >= data.sure) return "queried";
  if (node.source === "folder") return "unlinked";
  if (node.source === "lock" && sureness(node) >= data.sure) return "marked";
  return node.choices[0]?.parent === node.origin ? "weak" : "lifted";
}

/**
 * The open doubts in lists with one cause, the costliest first. Pages with the same parent and the same rival go
 * together; of the rest, those with the same parent; and then any. What is left stands alone.
 */
function doubtsByCause(outline) {
  const own = new Map(outline.all.filter(isOpenDoubt).map((node) => [node, costOf(outline, [node])]));
  let waiting = [...own.keys()].sort((one, other) => own.get(other) - own.get(one));
  const lists = [];
  const gather = (keyOf, most = Infinity) => {
    for (const [key, nodes] of gathered(waiting, keyOf)) {
      if (!key || nodes.length < LEAST_TOGETHER) continue;
      lists.push(...evenRuns(nodes, most).map((run, at) => ({ key: `${key} ${at}`, nodes: run })));
    }
    const taken = new Set(lists.flatMap(({ nodes }) => nodes));
    waiting = waiting.filter((node) => !taken.has(node));
  };
  const keyOf = (node, ...more) => JSON.stringify([causeOf(node), node.isQueried, ...more]);
  gather((node) => keyOf(node, node.parent.id, rivalOf(node)?.id ?? null));
  gather((node) => !node.isQueried && keyOf(node, node.parent.id), MOST_MIXED);
  gather((node) => !node.isQueried && !node.children.length && keyOf(node), MOST_MIXED);
  lists.push(...waiting.map((node) => ({ key: node.id, nodes: [node] })));
  const costs = new Map(lists.map((list) => [list, costOf(outline, list.nodes)]));
  return lists.sort((one, other) => costs.get(other) - costs.get(one));
}

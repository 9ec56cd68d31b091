// The commands that change the tree at any place.

function areFree(nodes) {
  const pinned = nodes.find((node) => node.isPinned);
  if (pinned) say(pinned.parent ? `${quoted(pinned)} stays. ${PINNED}` : "The home page stays at the top.");
  return !pinned;
}

function isBranch(node) {
  if (!node.children.length) say(`Nothing is under ${quoted(node)}.`);
  return node.children.length > 0;
}

/** What a command on whole branches acts on. Ticks that a question made for its own answer do not count. */
const branchesChosen = () =>
  desk.view.type === "doubts" || desk.view.type === "offer" ? [desk.current] : desk.chosen;

/** Every node that passes a test, the highest first. */
const nodesByLevel = (test) =>
  [...edits.outline.walk()]
    .filter(([node]) => test(node))
    .sort((one, other) => one[1] - other[1])
    .map(([node]) => node);

function move(nodes, parent) {
  const parents = nodes.map(() => referenceTo(parent));
  commit("move", nodes, { parents }, `Moved ${named(nodes)} under ${quoted(parent)}.`);
}

function askWhere(nodes) {
  if (!areFree(nodes) || !areSeen(nodes)) return;
  const moving = new Set(nodes);
  const isOutside = (node) => !moving.has(node) && !ancestors(node).some((above) => moving.has(above));
  const isTarget = (node) => isOutside(node) || (nodes.length === 1 && canSwap(nodes[0], node));
  // Pages that went astray together often go to the same few places.
  const lately = edits.work.edits.flatMap((edit) => edit.parents?.slice(0, 1) ?? []).reverse();
  const recent = lately
    .map((reference) => edits.outline.find(reference))
    .filter((node) => node && isTarget(node));
  pickNode(`Move ${named(nodes)} under`, [...new Set([...recent, ...nodesByLevel(isTarget)])], (parent) =>
    move(nodes, parent),
  );
}

function shift(by) {
  const node = desk.current;
  if (node.parent?.children[node.parent.children.indexOf(node) + by]) {
    commit("shift", [node], { by }, `Moved ${quoted(node)} ${by < 0 ? "up" : "down"}.`);
  }
}

/** Calls `onReady` with the chosen nodes and their other siblings, if they have one parent. */
function withSiblings(onReady) {
  const nodes = branchesChosen();
  const parent = shared(nodes, (node) => node.parent);
  if (!areSeen(nodes)) return;
  if (parent)
    onReady(
      nodes,
      parent.children.filter((child) => !nodes.includes(child)),
    );
  else say("Only pages with one parent can be put in order.");
}

function place(nodes, before) {
  const where = before ? `before ${quoted(before)}` : "last";
  commit("place", nodes, { before: before ? referenceTo(before) : null }, `Put ${named(nodes)} ${where}.`);
}

function offerSplit(parent) {
  if (!isBranch(parent)) return;
  const offer = division(edits.outline, parent, new Map(Object.entries(data.splits)).get(parent.id));
  if (!offer)
    return say(
      `No topics were found under ${quoted(parent)} when this page was written. To make one, tick some pages and press G.`,
    );
  desk.offer = keyed(offer);
  desk.show();
}

function markNever(nodes) {
  const pages = nodes.filter((node) => node.parent && !node.isGroup);
  if (!pages.length) return say("Only a page below home can be kept from being a parent.");
  const mark = pages.every((node) => node.never) ? "" : data.lock.never;
  commit(
    "never",
    pages,
    { mark },
    `${named(pages)} will ${mark ? "never be" : "again be"} taken for a parent.`,
  );
}

const SHAPING = {
  move: () => askWhere(desk.chosen),
  moveShown: () => askWhere([desk.current]),
  group() {
    const nodes = desk.chosen;
    if (!areFree(nodes) || !areSeen(nodes)) return;
    askName(`Name of the group for ${named(nodes)}`, { required: true }, (title) =>
      commit("group", nodes, { title }, `Put ${named(nodes)} in the group “${title}”.`),
    );
  },
  ungroup() {
    const chosen = branchesChosen();
    const nodes = chosen.filter((node) => node.children.length);
    if (!nodes.length) return chosen.length ? isBranch(chosen[0]) : areSeen(chosen);
    if (!areFree(nodes.flatMap((node) => (node.parent ? node.children : [node]))) || !areSeen(nodes)) return;
    if (desk.view.type === "page" && nodes[0].isGroup) desk.visit(nodes[0].children[0].id);
    commit("ungroup", nodes, {}, `Dissolved ${named(nodes)}: what was below has moved up a level.`);
  },
  merge() {
    const node = desk.current;
    if (!isBranch(node) || !areFree([node, ...node.children])) return;
    const isTopic = (other) => other.children.length > 0 && other !== node.parent && canHang(node, other);
    pickNode(`Merge ${quoted(node)} into`, nodesByLevel(isTopic), (target) => {
      if (desk.view.type === "page") desk.visit(target.id);
      commit(
        "merge",
        [node],
        { parents: [referenceTo(target)] },
        `Merged ${quoted(node)} into ${quoted(target)}.`,
      );
    });
  },
  split: () => offerSplit(desk.current),
  splitLevel: () => offerSplit(desk.view.parent),
  rename() {
    const node = desk.current;
    if (node.isTitled)
      return say(`${quoted(node)} is named by the titles option or by breadcrumb_title. Change it there.`);
    if (node.isGroup && !areFree([node])) return;
    askName(
      `Name of ${quoted(node)} in trails and on the map`,
      { value: node.title, required: node.isGroup },
      (title) => {
        if (title !== node.title)
          commit(
            "rename",
            [node],
            { title },
            `Renamed ${quoted(node)} to “${title || (node.ownTitle ?? node.title)}”.`,
          );
      },
    );
  },
  never() {
    const nodes = desk.view.type === "found" ? desk.list.tickedNodes : branchesChosen();
    if (areSeen(nodes)) markNever(nodes);
  },
  order: () =>
    withSiblings((nodes, others) => {
      const ends = [
        { title: "First", hint: "at the top of its level", before: others[0] },
        { title: "Last", hint: "at the end of its level" },
      ];
      pickNode(`Put ${named(nodes)} first, last, or before`, [...ends, ...others], (item) =>
        place(nodes, item.hint ? item.before : item),
      );
    }),
  first: () => withSiblings((nodes, others) => place(nodes, others[0])),
  last: () => withSiblings((nodes) => place(nodes)),
  earlier: () => shift(-1),
  later: () => shift(1),
};

const data = JSON.parse(byId("data").textContent);
const edits = new EditHistory(data, byId("data").dataset.edition);
const desk = new Desk(edits, { onDrop: move });

const NOT_KEPT = " This browser will not keep your work, so save before you leave.";

/** Makes an edit of `nodes`, and offers what follows from it. A doubt that it settles leads back to the questions. */
function commit(type, nodes, fields, said) {
  const { view, question } = desk;
  const wasDoubt = view.type === "page" && isOpenDoubt(view.nodes[0]);
  const asked = view === question ? question.key : undefined;
  edits.add({ type, ids: nodes.map(referenceTo), ...fields, said, asked });
  const isSettled = view.type === "found" ? type !== "rename" : wasDoubt && !isOpenDoubt(view.nodes[0]);
  if (isSettled) desk.detour = desk.behind?.detour ?? null;
  if (type !== "rename" && type !== "shift") desk.list.resetTicks();
  desk.behind = null;
  desk.rows.marked.clear();
  offerFollowUp();
  desk.refresh();
  say(said + (edits.store.isKept ? "" : NOT_KEPT));
}

let viewsMade = 0;
const keyed = (view) => ({ key: `view ${viewsMade++}`, ...view });

// What the user has turned down since the page was opened, which is not offered again.
const refused = new Set();
const pairOf = (node, parent) => `${node.id}\n${parent?.id}`;

function refuse(nodes, parentOf) {
  for (const node of nodes) refused.add(pairOf(node, parentOf(node)));
}

function refuseOffer() {
  const { offer } = desk;
  if (offer) refuse(offer.nodes, (node) => offer.targets.get(node).parent);
}

function offerFollowUp() {
  const offer = followUp(edits.outline, (node, parent) => refused.has(pairOf(node, parent)));
  desk.offer = offer && keyed({ ...offer, isFollowUp: true });
  return desk.offer;
}

/** Whether there are nodes to act on, all of which the user has seen. If not, it shows the next of them. */
function areSeen(nodes) {
  if (!nodes.length) say("Tick a page first.");
  else if (desk.hasList && desk.list.reveal(nodes))
    say("Nothing is decided until you have seen the whole list.");
  else return true;
  return false;
}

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

/** Moves each node to its own target. */
function moveEach(nodes, targetOf, fields) {
  const targets = nodes.map(targetOf);
  const place = shared(targets, ({ parent, group }) => group ?? parent.title);
  commit(
    "move",
    nodes,
    {
      parents: targets.map(({ parent }) => referenceTo(parent)),
      groups: targets.map(({ group }) => group),
      before: targets[0].before && referenceTo(targets[0].before),
      ...fields,
    },
    `Moved ${named(nodes)}${place ? ` under “${place}”` : ""}.`,
  );
}

/** The ids of the pages in the list on show that are not ticked. */
const unticked = () => desk.list.nodes.filter(({ id }) => !desk.list.ticked.has(id)).map(({ id }) => id);

function pick(number) {
  const { view, current } = desk;
  if (view.type === "page") {
    const choice = !current.isPinned && runnersUp(current)[number - 1];
    if (choice) move([current], choice.parent);
  } else if (view.type === "doubts" && number === 1) {
    const nodes = desk.chosen.filter(rivalOf);
    if (!areSeen(nodes)) return;
    refuse(view.nodes, rivalOf);
    moveEach(nodes, (node) => ({ parent: rivalOf(node) }), { wasOffered: true });
  }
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

/** Shows the place of an edit that was undone or made again. */
function showTravel(edit, deed, { isOffering }) {
  if (!edit) return say("There is nothing more.");
  refused.clear();
  desk.refresh();
  desk.ask(edit.asked);
  const node = edits.outline.find(edit.ids[0]);
  if (isOffering && offerFollowUp()) desk.show();
  else if (node && desk.question.key !== edit.asked) desk.visit(node.id);
  say(`${deed}: ${edit.said}`);
}

const commands = {
  accept() {
    const { view, list } = desk;
    if (view.type === "done") return;
    if (view.type === "note") return desk.next();
    if (view.type === "offer" || view.type === "found") {
      if (!list.reveal(list.tickedNodes) && view.type === "offer")
        say("Press T to move the ticked pages, or Esc to leave them.");
      return;
    }
    const nodes = view.type === "doubts" ? list.tickedNodes : view.nodes;
    if (view.type === "page" && (nodes[0].isGroup || nodes[0].isPinned || nodes[0].isChecked))
      return desk.next();
    if (!areSeen(nodes)) return;
    const queried = view.type === "doubts" ? unticked() : [];
    commit("accept", nodes, { queried }, `Accepted the place of ${named(nodes)}.`);
  },
  take() {
    const { view, chosen } = desk;
    if (!view.targets || !areSeen(chosen)) return;
    refuseOffer();
    moveEach(chosen, (node) => view.targets.get(node), {
      wasOffered: true,
      wasFollowUp: view.isFollowUp,
      areGuesses: view.areGuesses,
      isDivision: view.isDivision,
    });
  },
  pick1: () => pick(1),
  pick2: () => pick(2),
  pick3: () => pick(3),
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
  neverAbove: () => markNever([desk.view.parent]),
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
  save() {
    const text = lockText(edits.outline, data.lock);
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    make("a", { href, download: data.lock.path.split(/[\\/]/).at(-1) }).click();
    edits.markSaved(text);
    desk.show();
    const { all } = edits.outline;
    tellSaved(
      data.lock,
      all.filter(isOpenDoubt).length,
      all.some((node) => node.source === "nav"),
    );
  },
  find() {
    const showOne = (node) => {
      desk.rows.marked.clear();
      desk.visit(node.id);
    };
    const showAll = (found, query) => {
      const view = keyed({ type: "found", title: `Matches for “${query}”`, startsTicked: true });
      desk.look((outline) => {
        const nodes = found.map(({ id }) => outline.nodes.get(id)).filter(Boolean);
        return nodes.length > 0 && { ...view, nodes };
      });
    };
    pickNode("Find a page", edits.outline.all, showOne, showAll);
  },
  undo() {
    const edit = edits.undo();
    showTravel(edit, "Undone", { isOffering: edit?.wasFollowUp });
  },
  redo: () => showTravel(edits.redo(), "Done again", { isOffering: true }),
  reset: () => showTravel(edits.undo(edits.work.edits.length), "Undone, back to", { isOffering: false }),
  dismiss() {
    refuseOffer();
    if (desk.view.stage === "Advice") desk.next();
    else desk.back();
  },
  next() {
    refuseOffer();
    desk.next();
  },
  previous: () => desk.previous(),
  stage: (button) => desk.goToStage(button.dataset.stage),
  again() {
    desk.skipped = [];
    desk.ask();
  },
  tickAll: () => desk.list.tickAll(true),
  tickNone: () => desk.list.tickAll(false),
  toggleTree: () => document.body.classList.toggle("tree-in-front"),
  help: () => byId("help").showModal(),
};

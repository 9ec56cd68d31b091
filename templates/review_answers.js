// The commands that answer the question on show.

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
      befores: targets.map(({ before }) => before && referenceTo(before)),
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

const ANSWERS = {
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
  neverAbove: () => markNever([desk.view.parent]),
  dismiss() {
    refuseOffer();
    if (desk.view.stage === "Advice") desk.next();
    else desk.back();
  },
  next() {
    refuseOffer();
    desk.next();
  },
};

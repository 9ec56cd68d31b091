// The state of the open page, and the one way in which a decision is made.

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
  if (desk.hasList && ["accept", "move", "group"].includes(type)) desk.list.resetTicks();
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

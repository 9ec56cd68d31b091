// What the panel shows above a question's list, and the buttons below it.

function panelFor(outline, view) {
  if (view.type === "page") return pagePanel(outline, view.nodes[0]);
  const above = view.type !== "level" || view.parent.parent ? view.parent : null;
  return [
    make("h2", { "data-id": view.parent?.id, "data-rival": view.rival?.id }, view.title),
    above?.parent && make("p", { class: "quiet trail" }, `${trailEnd(above)} › ${above.title}`),
    view.note && make("p", {}, view.note),
  ];
}

function pagePanel(outline, node) {
  const below = outline.pagesBelow(node);
  return [
    make("h2", { "data-id": node.id }, make("bdi", {}, node.title), " ", badge(node)),
    make(
      "p",
      { class: "quiet" },
      node.isGroup ? "A level with no page of its own" : linkTo(node),
      below > 0 && ` · ${counted(below, "page")} below it`,
    ),
    node.excerpt && make("p", { class: "excerpt", dir: "auto" }, node.excerpt),
    node.parent ? [make("h3", {}, "It is under"), cardsFor(node)] : make("p", {}, "This is the home page."),
  ];
}

/** Each button as its command, its label, its key and its look. */
function actionsFor(view, list) {
  if (view.type === "done")
    return [["save", "Save lock file", "S", "primary"], view.hasSkipped && ["again", "Go back to those"]];
  if (view.type === "page") return [!view.nodes[0].isPinned && ["moveShown", "Move it somewhere else…", "M"]];
  if (view.type === "note") return [["accept", "Go on", "Enter", "primary"]];
  const asked = view.type === "level" ? list.nodes : list.tickedNodes;
  const unseen = list.unseenAmong(asked).length;
  const count = figure(asked.length);
  const main = (command, label, key) => [
    command,
    unseen ? `Show ${figure(unseen)} more` : label,
    key,
    "primary",
  ];
  const elsewhere = ["move", "Elsewhere…", "M"];
  const shaping = [
    ["move", "Move…", "M"],
    ["group", "Group…", "G"],
  ];
  const topics = [
    ["rename", "Rename…", "R"],
    ["merge", "Merge…", "J"],
    ["split", "Split…", "D"],
    ["ungroup", "Dissolve", "U"],
  ];
  const isWide = view.parent?.children.length > WIDE_LEVEL;
  const never = ["never", "Never a parent", "X"];
  if (view.type === "level")
    return [
      main("accept", "All are right", "Enter"),
      ...shaping,
      ...topics,
      never,
      isWide && ["splitLevel", "Split this whole level…"],
    ];
  if (view.type === "found")
    return [unseen > 0 && main("accept", "", "Enter"), ...shaping, ["order", "Order…", "O"], never];
  if (view.type === "offer")
    return [main("take", list.nodes.length > 1 ? `Move ${count}` : "Move it", "T"), ["dismiss", "No", "Esc"]];
  const rivals = asked.filter(rivalOf).length;
  const toRival = view.rival
    ? `Move ${count} under ${shortName(view.rival)}`
    : `Move ${figure(rivals)} to their runners-up`;
  return [
    main("accept", `Accept ${count}`, "Enter"),
    rivals > 0 && ["pick1", toRival, "1"],
    elsewhere,
    view.parent?.parent &&
      !view.parent.isGroup &&
      !view.parent.never && ["neverAbove", `${shortName(view.parent)} is never a parent`],
  ];
}

function lastPanel(skipped) {
  return {
    type: "done",
    key: "done",
    title: skipped ? "That was the last question" : "Nothing is left to ask",
    note: `${skipped ? `You skipped ${counted(skipped, "question")}. ` : ""}You can still change any page in the tree.`,
    hasSkipped: skipped > 0,
    nodes: [],
  };
}

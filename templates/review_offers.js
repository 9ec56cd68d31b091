// An offer is a list of `nodes`, with `targets` saying where each would go: a `parent`, and perhaps a `group` there.

// So many pages of one sort, nearly all of which the user has sent to one place, make a habit.
const LEAST_FOR_HABIT = 5;
const SHARE_FOR_HABIT = 0.9;

/** The offer that follows from the last edit, if there is one. `isRefused` tells what not to offer again. */
function followUp(outline, isRefused) {
  const { edit, nodes, formerParents } = outline.last ?? {};
  if (edit?.type === "never" && edit.mark) return rehoming(outline, nodes);
  if ((edit?.type !== "move" && edit?.type !== "group") || edit.areGuesses || edit.isDivision) return null;
  const pages = nodes.filter((node) => !node.isGroup);
  const parent = shared(pages, (node) => node.parent);
  const former = shared(formerParents, (node) => node);
  if (!parent || parent === former) return null;
  const isOpen = (node) =>
    isGuess(node) && !node.isChecked && node.parent !== parent && !isRefused(node, parent);
  const open = outline.all.filter(isOpen);
  return (
    byHabit(outline, open, pages[0], parent) ||
    (!edit.wasOffered && placedAlike(open, pages, former, parent)) ||
    alsoLikely(open, parent)
  );
}

/** What `valueOf` gives for every item, if it is the same for all. */
function shared(items, valueOf) {
  const values = new Set(items.map(valueOf));
  return values.size === 1 ? [...values][0] : undefined;
}

function offerOf(fields, pairs) {
  const possible = pairs.filter(([node, target]) => target?.parent && canHang(node, target.parent));
  if (!possible.length) return null;
  const nodes = possible.map(([node]) => node);
  return { type: "offer", startsTicked: true, ...fields, nodes, targets: new Map(possible) };
}

/** The guesses under pages that are never parents, each with the likeliest parent that is left to it. */
function rehoming(outline, pages) {
  const nextBest = (node) =>
    runnersUp(node).find(({ parent }) => canHang(node, parent))?.parent ??
    ancestors(node).findLast((above) => !above.isGroup && !above.never);
  const banned = new Set(pages);
  const children = outline.all.filter(
    (node) => !node.isGroup && !node.isPinned && banned.has(pageAbove(node)),
  );
  // Two pages must not be sent under each other.
  const planned = new Map();
  const leadsTo = (from, node) =>
    Boolean(from) && (from === node || leadsTo(planned.get(from) ?? from.parent, node));
  for (const node of children) {
    const best = nextBest(node);
    planned.set(
      node,
      leadsTo(best, node) ? ancestors(node).findLast((above) => !above.isGroup && !above.never) : best,
    );
  }
  return offerOf(
    {
      title: `Move what is under ${named(pages)}?`,
      note: "Each goes to the likeliest parent that is left. Where that is unsure, it will come up as a doubt.",
      areGuesses: true,
    },
    [...planned].map(([node, parent]) => [node, { parent }]),
  );
}

/** The division of what is under `parent` into `topics`, as far as those pages are still there. */
function division(outline, parent, topics = []) {
  const here = (id) => (outline.nodes.get(id)?.parent === parent ? outline.nodes.get(id) : null);
  const pairs = topics.flatMap(([title, headId, ids]) => {
    const head = here(headId);
    const target = head && !head.never ? { parent: head } : { parent, group: title };
    return ids
      .map(here)
      .filter(Boolean)
      .map((node) => [node, target]);
  });
  const count = new Set(pairs.map(([, target]) => target)).size;
  const title = `Split ${quoted(parent)} into ${counted(count, "topic")}?`;
  const note = "Click a page to leave it where it is. Topics can be renamed afterwards.";
  return offerOf({ title, note, isDivision: true }, pairs);
}

const folderOf = (node) => node.id.replace(/[^/]*(\/index\.html?)?$/, "");

/** The other pages of one template and folder, once the user has been moving such pages to one place. */
function byHabit(outline, open, model, parent) {
  const isOfSort = (node) => !node.isGroup && node.kind === model.kind && folderOf(node) === folderOf(model);
  const decided = outline.all.filter((node) => node.isChecked && isOfSort(node));
  const sent = decided.filter((node) => node.parent === parent && node.origin !== parent && isGuess(node));
  if (parent.isGroup || sent.length < Math.max(LEAST_FOR_HABIT, SHARE_FOR_HABIT * decided.length))
    return null;
  return offerOf(
    {
      title: `Move the rest of their sort under ${quoted(parent)} too?`,
      note: `You have moved ${counted(sent.length, "page")} there that share a template and a folder with these.`,
    },
    open
      .filter((node) => isOfSort(node) && (isDoubt(node) || !node.children.length))
      .map((node) => [node, { parent }]),
  );
}

/** The pages that were placed as `moved` were, and are probably wrong in the same way. */
function placedAlike(open, moved, former, parent) {
  const [model] = moved;
  if (!isGuess(model)) return null;
  const picked = choiceOf(model, parent);
  const reasons = (node) => firstChoice(node)?.signature;
  // A page that seemed sure is never offered on the strength of a doubt.
  const peers = open.filter((node) => node.kind === model.kind && (isDoubt(node) || !moved.every(isDoubt)));
  const targetOf = (node) => {
    const isSibling = node.parent === former;
    const own = choiceOf(node, parent);
    // Every page has home as a candidate, so that alone says nothing.
    if (
      own &&
      isSibling &&
      (parent.parent || (own.chance >= UNLIKELY && own.signature === picked?.signature))
    )
      return parent;
    if (reasons(node) !== reasons(model)) return null;
    // As each product has its own category, a page may have its own runner-up with the very same reasons.
    const twin = picked?.signature && runnersUp(node).find((choice) => choice.signature === picked.signature);
    if (twin) return (isDoubt(node) && isSibling) || twin.chance >= UNLIKELY ? twin.parent : null;
    // Where nothing else is known of a page, its folder speaks.
    const isAdrift = isSibling && isDoubt(node) && !rivalOf(node);
    return isAdrift && folderOf(node) && folderOf(node) === folderOf(model) ? parent : null;
  };
  return offerOf(
    { title: "Move these too?", note: `They were placed for the same reasons as ${named(moved)}.` },
    peers.map((node) => [node, { parent: targetOf(node) }]),
  );
}

/** The doubts for which a page that has just been given children is the strongest rival. */
function alsoLikely(open, parent) {
  const nodes = open.filter((node) => isDoubt(node) && rivalOf(node) === parent);
  return offerOf(
    {
      title: `Do these belong under ${quoted(parent)} too?`,
      note: "They are in doubt, and it is their likeliest other parent.",
    },
    parent.parent ? nodes.map((node) => [node, { parent }]) : [],
  );
}

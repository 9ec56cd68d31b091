// The advice of `check --advice`, as questions. One with a change to make is an offer, and any other is a note.

/** For each rule, the questions for its pieces of advice. Those that no longer apply are null. */
const ADVICE_QUESTIONS = {
  misfiled: (outline, advice) =>
    advice.map(({ node, target, problem, advice: remedy }) => {
      const key = `misfiled ${node.id}`;
      if (node.isPinned) return { type: "note", key, title: problem, note: remedy, nodes: [node] };
      const parent = node.parent === node.firstParent && outline.nodes.get(target);
      return (
        parent &&
        offerOf({ key, title: `Move ${quoted(node)} to ${quoted(parent)}?`, note: problem }, [
          [node, { parent }],
        ])
      );
    }),

  "wide-section"(outline, advice) {
    const offers = advice.map(({ node, topics, problem }) => {
      const offer = topics.length > 1 && division(outline, node, topics);
      const isMostlyThere = offer && 2 * offer.nodes.length > topics.flatMap(([, , ids]) => ids).length;
      return isMostlyThere && { ...offer, key: `wide ${node.id}`, note: `${problem} ${offer.note}` };
    });
    const unclear = advice.filter(({ topics }) => topics.length < 2);
    const note = "Their text shows no clear topics, so group their pages by what readers come to do.";
    return [
      ...offers,
      noteOn(unclear, "wide", "These levels have many entries side by side", note, "problem"),
    ];
  },

  "lone-section"(outline, advice) {
    const sections = advice.map(({ node }) => node).filter((node) => outline.pagesBelow(node) === 1);
    const pairs = sections.map((section) => [
      [...outline.walk(section)].at(-1)[0],
      { parent: section.parent, before: section },
    ]);
    const note = "A section with one page costs readers a click.";
    return [offerOf({ key: "lone", title: "Move each page out of its section of one?", note }, pairs)];
  },

  "listed-twice": (_, advice) =>
    advice.map(({ node, problem, advice: note }) => ({
      type: "note",
      key: `twice ${node.id}`,
      title: problem,
      note,
      nodes: [node],
    })),

  "no-text-links"(_, advice) {
    const note = "No text mentions them. Add links in your sources, from pages on the same subject.";
    return [
      noteOn(advice, "unlinked", `Only menus lead to ${counted(advice.length, "page")}`, note, "advice"),
    ];
  },
};

function adviceQuestions(outline, advice) {
  const withNodes = advice.map((one) => ({ ...one, node: outline.nodes.get(one.section ?? one.page) }));
  return [
    ...gathered(
      withNodes.filter(({ node }) => node),
      ({ rule }) => rule,
    ),
  ]
    .flatMap(([rule, own]) => ADVICE_QUESTIONS[rule](outline, own))
    .filter(Boolean)
    .map((question) => ({ ...question, key: `advice ${question.key}`, stage: "Advice" }));
}

/** One note with a row for each piece of advice, which shows that field of it. */
function noteOn(advice, key, title, note, field) {
  const details = new Map(advice.map((one) => [one.node, one[field]]));
  return details.size > 0 && { type: "note", key, title, note, nodes: [...details.keys()], details };
}

// The advice of `check --advice`, as questions. One with a change to make is an offer, and any other is a note.

/** For each rule that the page can act on, its offer, or null once that no longer applies. */
const ADVISED_OFFERS = {
  misfiled(outline, { target }, node) {
    const parent = outline.nodes.get(target);
    if (!parent || node.parent !== node.firstParent) return null;
    return offerOf({ title: `Move ${quoted(node)} to ${quoted(parent)}?` }, [[node, { parent }]]);
  },

  "wide-section"(outline, { topics }, _, section) {
    const offer = division(outline, section, topics);
    return 2 * offer?.nodes.length > topics.flatMap(([, , ids]) => ids).length ? offer : null;
  },

  "lone-section"(outline, _, __, section) {
    if (outline.pagesBelow(section) !== 1) return null;
    const [page] = [...outline.walk(section)].at(-1);
    const title = `Move ${quoted(page)} out of ${quoted(section)}?`;
    return offerOf({ title }, [[page, { parent: section.parent, before: section }]]);
  },
};

function adviceQuestions(outline, advice) {
  const isOnLinks = ({ rule }) => rule === "no-text-links";
  const unlinked = advice.filter(isOnLinks);
  const questions = advice.filter((one) => !isOnLinks(one)).map((one) => adviceQuestion(outline, one));
  return [...questions, unlinkedNote(outline, unlinked)]
    .filter(Boolean)
    .map((one) => ({ ...one, stage: "Advice" }));
}

function adviceQuestion(outline, advice) {
  const { rule, page, problem } = advice;
  const [node, section] = [outline.nodes.get(page), outline.nodes.get(advice.section ?? page)];
  if (!section) return null;
  const key = `advice ${rule} ${section.id}`;
  const hasOffer =
    rule === "wide-section" ? advice.topics.length > 1 : rule in ADVISED_OFFERS && !node.isPinned;
  if (!hasOffer) return { type: "note", key, title: problem, note: advice.advice, nodes: [section] };
  const offer = ADVISED_OFFERS[rule](outline, advice, node, section);
  return offer && { ...offer, key, note: [problem, offer.note].filter(Boolean).join(" ") };
}

function unlinkedNote(outline, advice) {
  const details = new Map(advice.map((one) => [outline.nodes.get(one.page), one.advice]));
  return (
    details.size > 0 && {
      type: "note",
      key: "advice no-text-links",
      title: `Only menus lead to ${counted(details.size, "page")}`,
      note: "No text mentions them. Add links in your sources, from pages on the same subject.",
      nodes: [...details.keys()],
      details,
    }
  );
}

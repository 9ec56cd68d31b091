// In a level wider than this, lone pages in doubt are left to be asked by their cause.
const WIDE_LEVEL = 20;

const CAUSES = {
  stranded: "They are under a page that is never a parent.",
  new: "They are new since the lock file was saved.",
  unlinked: "No page links to them, so they go by their folder.",
  sure: "Their places seem sure, but they are guesses.",
  queried: "You held them back.",
  marked: "The lock file marks them as unsure.",
  lifted: "No parent is likely enough, so they stay higher up.",
  weak: "Their parent is the likeliest, but not by much.",
};

/**
 * The open questions, from the top down: the top level, the doubts, the advice, and the other levels that hold
 * guesses. Each has a `key`, which stays the same while it is open, and the `nodes` that it asks about.
 */
function agendaOf(outline, advice) {
  const top = levelQuestion(outline, outline.home);
  return [
    ...(top.nodes.some((node) => !node.isChecked) ? [top] : []),
    ...doubtsByCause(outline).map(doubtQuestion),
    ...adviceQuestions(outline, advice),
    ...otherLevels(outline),
  ];
}

/** The levels below the top, by how many mistakes each is expected to hold. The smallest are asked together. */
function otherLevels(outline) {
  const guessesIn = (nodes) => nodes.filter((node) => isGuess(node) && !node.isChecked && !isDoubt(node));
  const parents = outline.all.filter((node) => node.parent && guessesIn(node.children).length);
  const isSmall = (parent) => parent.children.length < LEAST_TOGETHER;
  const scattered = parents.filter(isSmall).flatMap((parent) => guessesIn(parent.children));
  const questions = [
    ...parents.filter((parent) => !isSmall(parent)).map((parent) => levelQuestion(outline, parent)),
    ...evenRuns(scattered, MOST_MIXED).map((nodes, at) => ({
      ...doubtQuestion({ key: `scattered ${at}`, nodes }),
      stage: "Other levels",
    })),
  ];
  const mistakes = new Map(
    questions.map((one) => [one, guessesIn(one.nodes).reduce((sum, node) => sum + 1 - sureness(node), 0)]),
  );
  return questions.sort((one, other) => mistakes.get(other) - mistakes.get(one));
}

function levelQuestion(outline, parent) {
  const { children } = parent;
  const isLoneDoubt = (node) => isOpenDoubt(node) && !node.children.length;
  const settled = children.filter((node) => !isLoneDoubt(node));
  const nodes = children.length > WIDE_LEVEL && (settled.length || parent.parent) ? settled : [...children];
  const later = children.length - nodes.length;
  return {
    type: "level",
    key: `level ${JSON.stringify(referenceTo(parent))}`,
    stage: parent.parent ? "Other levels" : "Top level",
    title: parent.parent
      ? `Do these belong under ${quoted(parent)}?`
      : "Is this the top level that you want?",
    note:
      later > 0 &&
      `${counted(later, "more page")} here ${later === 1 ? "is" : "are"} in doubt, and will come later.`,
    parent,
    nodes,
  };
}

function doubtQuestion({ key, nodes }) {
  const common = { key: `doubt ${key}`, stage: "Doubts", nodes, isUrgent: nodes[0].isQueried };
  if (nodes.length === 1) return { ...common, type: "page" };
  const parent = shared(nodes, (node) => node.parent);
  const rival = shared(nodes, rivalOf);
  const pages = `these ${figure(nodes.length)} pages`;
  const title = parent
    ? `Do ${pages} belong under ${quoted(parent)}${rival ? `, or under ${quoted(rival)}` : ""}?`
    : `Are ${pages} in the right places?`;
  return {
    ...common,
    type: "doubts",
    startsTicked: true,
    title,
    note: CAUSES[causeOf(nodes[0])],
    parent,
    rival,
  };
}

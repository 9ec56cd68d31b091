const SOURCES = {
  lock: "The lock file puts it there.",
  nav: "The nav puts it there.",
  term: "Its category, tag or other term puts it there.",
  topic: "Its text and links are like those of the other pages there.",
  declared: "Its own breadcrumbs or up link say so.",
  folder: "No page links to it, so it goes by its folder.",
};
const PINNED =
  "An override holds it in place: the parents or groups option, or a page's own parent. Change it there.";
// With no more reasons than this, a page and all its cards fit a small window.
const MOST_REASONS = { own: 3, rival: 2 };
const LONGEST_NAME = 24;

const pathOf = (node) => (node.isGroup ? "group" : (node.file ?? node.id));
const trailText = (node) =>
  ancestors(node)
    .map((step) => step.title)
    .join(" › ");
const linkTo = (node) =>
  make(
    "a",
    { href: data.siteHref + (node.href ?? node.id), target: "_blank", rel: "noopener" },
    pathOf(node),
  );
const percent = (chance) => (chance < 0.01 ? "under 1%" : `${Math.round(100 * chance)}%`);

/** The last steps of a trail, which tell most. */
function trailEnd(node) {
  const titles = ancestors(node).map((step) => step.title);
  return (titles.length > 2 ? ["…", ...titles.slice(-2)] : titles).join(" › ");
}

/** Whether the page still stands where a guess put it, so that the model's figures and reasons apply. */
const isAsGuessed = (node) => isGuess(node) && !node.isChecked && pageAbove(node) === node.origin;

/**
 * The chance to show for each parent. There are none once somebody has decided, and the page's own parent has one
 * only if it is the likeliest. That is the figure which made the page sure or unsure, and no rival's exceeds it.
 */
function chancesOf(node) {
  const hasFigures = ["sure", "weak", "lifted", "new"].includes(causeOf(node));
  if (!isAsGuessed(node) || !hasFigures || !["inferred", "lock"].includes(node.source)) return new Map();
  const [best, ...others] = node.choices.map(({ parent, chance }) => [parent, Math.min(chance, 0.99)]);
  if (best?.[0] !== node.origin)
    return new Map([best, ...others].filter((one) => one && one[0] !== node.origin));
  const own = sureness(node);
  const scale = Math.min(1, (1 - own) / (1 - best[1]));
  return new Map([
    [node.origin, own],
    ...others.map(([parent, chance]) => [parent, Math.min(own, chance * scale)]),
  ]);
}

/** The card of the parent that a page has, and those of the others that it could have. */
function cardsFor(node) {
  const chances = chancesOf(node);
  const rivalCard = ({ parent, chance, reasons }, at) =>
    card(
      parent,
      chances.get(parent),
      [
        isBelow(parent, node) && make("p", {}, "It lies below this page now, and would take its place."),
        chance >= UNLIKELY && reasonList(node, parent, reasons, MOST_REASONS.rival),
      ],
      commandButton(`pick${at + 1}`, "Move here", `${at + 1}`),
    );
  const rivals = node.isPinned ? [] : runnersUp(node).map(rivalCard);
  return [
    currentCard(node, chances.get(node.origin)),
    rivals.length > 0 && make("h3", {}, "Or move it under"),
    rivals,
  ];
}

function currentCard(node, chance) {
  const hasReasons = isAsGuessed(node) && chance !== undefined;
  const accept = !node.isGroup && !node.isPinned && commandButton("accept", "Accept", "Enter", "primary");
  const note = !hasReasons && whyThere(node);
  const why = [
    note && make("p", {}, note),
    hasReasons && reasonList(node, node.origin, firstChoice(node).reasons, MOST_REASONS.own),
  ];
  const element = card(node.parent, chance, why, accept);
  element.classList.add("current");
  return element;
}

function whyThere(node) {
  if (node.isPinned) return PINNED;
  if (node.isGroup) return "";
  if (pageAbove(node) !== node.origin) return "You moved it there.";
  if (node.isChecked) return "You have accepted this place.";
  if (isStranded(node)) return "That page is never a parent.";
  return SOURCES[node.source] ?? "No other parent is both possible and likely enough, so it stays here.";
}

function card(parent, chance, why, button) {
  return make(
    "div",
    { class: "card", "data-id": parent.id },
    make(
      "div",
      {},
      make(
        "h4",
        {},
        make("bdi", {}, parent.title),
        " ",
        chance !== undefined && make("span", { class: "quiet chance" }, `${percent(chance)} likely`),
      ),
      make(
        "small",
        {},
        parent.isGroup ? "group" : linkTo(parent),
        parent.parent && [" · under ", make("bdi", { title: trailText(parent) }, trailEnd(parent))],
      ),
    ),
    button,
    parent.excerpt && make("small", { class: "opening", dir: "auto" }, parent.excerpt),
    why,
  );
}

/** The weightiest reasons, each of which starts with `+` or `-`. One against is never cut for one in favour. */
function reasonList(node, parent, reasons, most) {
  const against = reasons.find((text) => text[0] === "-");
  const shown = reasons.filter((text) => text !== against).slice(0, most - Boolean(against));
  const item = (text) => {
    const [look, label, sign] = text[0] === "+" ? ["for", "For:", "+"] : ["against", "Against:", "−"];
    return make(
      "li",
      {},
      make("span", { class: look, role: "img", "aria-label": label }, sign),
      withNames(text.slice(2), node, parent),
    );
  };
  return reasons.length > 0 && make("ul", {}, [...shown, ...(against ? [against] : [])].map(item));
}

function shortName({ title }) {
  const letters = [...title];
  // The marks keep a name in another direction of writing from reordering the sentence.
  return `“\u2068${
    letters.length > LONGEST_NAME
      ? `${letters
          .slice(0, LONGEST_NAME - 1)
          .join("")
          .trimEnd()}…`
      : title
  }\u2069”`;
}

/** A reason calls the candidate "it", and the page "the page". One about other lists gets their names too. */
function withNames(reason, node, parent) {
  // Only the first "it" is sure to be the candidate, and "the page of a folder" is some other page.
  const sentence = reason
    .replace(/\bthe page\b(?! of)/g, "this page")
    .replace(
      /^its (link|words|list|address)\b|\bit\b/,
      (_, noun) => (noun ? `the ${noun} of ` : "") + shortName(parent),
    );
  const isOnOthers = /narrower|nearer page|another page lists|a page (below|that lists)/.test(reason);
  const listsIt = (choice) =>
    choice.parent !== parent && choice.reasons[0]?.startsWith("+ it lists the page");
  const others = isOnOthers ? node.choices.filter(listsIt).slice(0, 2) : [];
  return others.length
    ? `${sentence}: see ${others.map((choice) => shortName(choice.parent)).join(" and ")}`
    : sentence;
}

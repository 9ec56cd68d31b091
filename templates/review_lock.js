/** The text of the lock file for an outline. Lines that the user has not changed are as they were read. */
function lockText(outline, { header, footer, newline, step, unsure }) {
  const indents = new Map();
  const nodes = outline.all;
  const lines = nodes.flatMap((node) => {
    indents.set(node, node.parent ? indents.get(node.parent) + (node.parent.step ?? step) : "");
    return [...node.above, indents.get(node) + node.head + node.never + commentOf(node, unsure)];
  });
  const needsFormat2 = nodes.some((node) => node.never);
  const format = needsFormat2 ? header.at(-1).replace(/\d+/, "2") : header.at(-1);
  return [...header.slice(0, -1), format, ...lines, ...footer, ""].join(newline);
}

/** A page that is still to be checked says so, or saving would pass it as checked. */
function commentOf(node, unsure) {
  if (node.isUnsure)
    return node.isChecked || node.isShaky === false
      ? node.comment.trimEnd().slice(0, -unsure.length)
      : node.comment;
  return isOpenDoubt(node) ? (node.comment.trimEnd() || "  #") + unsure : node.comment;
}

/** A name as the lock file spells it. Quotes are always right, and plain words read better without. */
const spelt = (name) =>
  /^[\p{L}\p{M}\p{N} ,.'&()?!:-]+$/u.test(name) && !/\(never a parent\)/i.test(name)
    ? name
    : JSON.stringify(name);
const groupHead = (title) => `[${spelt(title)}]`;
const pageHead = (node, label) => (node.name ?? node.id) + (label && ` = ${spelt(label)}`);

/** The CRC-32 of a text in UTF-8. */
function checksum(text) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

const byId = (id) => document.getElementById(id);

/** Makes an element. Strings among the children become text, never markup. */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/** Replaces an element's children, leaving out those that are false or empty. */
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

const keyCap = (key) => make("kbd", { "aria-hidden": true }, key);
const commandButton = (command, label, key, look) =>
  make("button", { "data-command": command, class: look }, label, key && [" ", keyCap(key)]);

const figure = (number) => number.toLocaleString("en");
const counted = (number, noun, plural = `${noun}s`) => `${figure(number)} ${number === 1 ? noun : plural}`;
const quoted = (node) => `“${node.title}”`;
const named = (nodes) =>
  nodes.length === 1
    ? quoted(nodes[0])
    : counted(nodes.length, nodes.some((node) => node.isGroup) ? "item" : "page");
const say = (text) => (byId("status").textContent = text);

/** The items in lists, by what `keyOf` gives for each. */
function gathered(items, keyOf) {
  const lists = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!lists.has(key)) lists.set(key, []);
    lists.get(key).push(item);
  }
  return lists;
}

/** The items in as few runs of about equal length as keep each within `most`. */
function evenRuns(items, most) {
  const count = Math.ceil(items.length / Math.min(most, items.length || 1));
  const end = (run) => Math.floor((run * items.length) / count);
  return Array.from({ length: count }, (_, run) => items.slice(end(run), end(run + 1)));
}

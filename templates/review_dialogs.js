const MOST_MATCHES = 50;

const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

/**
 * Lets the user search for one of `nodes`, and calls `onPick` with it. With `onAll`, all matches can be taken at
 * once. An item that is no node has a `title` and a `hint`.
 */
function pickNode(title, nodes, onPick, onAll) {
  const dialog = byId("picker");
  const input = dialog.querySelector("input");
  const list = byId("matches");
  const takeAll = byId("all-matches");
  const index = nodes.map((node) => ({
    node,
    name: folded(node.title),
    file: node.isGroup || node.hint ? "" : folded(pathOf(node)),
  }));
  let matches = [];
  let active = 0;

  function pick(node) {
    dialog.close();
    onPick(node);
  }

  function activate(at) {
    active = Math.max(0, Math.min(matches.length - 1, at));
    [...list.children].forEach((item, place) => item.setAttribute("aria-selected", place === active));
    list.children[active]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
  }

  function search() {
    const query = folded(input.value).trim();
    const words = query.split(/\s+/);
    const closeness = ({ name, file }) =>
      4 * (name === query || file === query) + 2 * name.startsWith(query) + name.includes(query);
    const found = index.filter(({ name, file }) =>
      words.every((word) => name.includes(word) || file.includes(word)),
    );
    if (query) found.sort((one, other) => closeness(other) - closeness(one));
    matches = found.slice(0, MOST_MATCHES).map(({ node }) => node);
    list.replaceChildren(
      ...matches.map((node, at) =>
        make(
          "li",
          { id: `match-${at}`, role: "option", "data-id": node.id, click: () => pick(node) },
          make("bdi", {}, node.title),
          make("small", {}, node.hint ?? [trailText(node), pathOf(node)].filter(Boolean).join(" · ")),
        ),
      ),
    );
    const more = found.length - matches.length;
    dialog.querySelector("p").textContent = !found.length
      ? "Nothing matches."
      : more
        ? `Type on to narrow down ${figure(more)} more.`
        : "";
    takeAll.hidden = !onAll || !query || found.length < 2;
    fill(takeAll, `Mark all ${figure(found.length)} `, keyCap("Shift+Enter"));
    takeAll.onclick = () => {
      dialog.close();
      onAll(
        found.map(({ node }) => node),
        input.value.trim(),
      );
    };
    activate(0);
  }

  input.oninput = search;
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") activate(active + 1);
    else if (event.key === "ArrowUp") activate(active - 1);
    else if (event.key === "Enter" && event.shiftKey && !takeAll.hidden) takeAll.click();
    else if (event.key === "Enter" && matches.length) pick(matches[active]);
    else return;
    event.preventDefault();
  };
  byId("picker-title").textContent = title;
  input.value = "";
  dialog.showModal();
  search();
}

/** Asks for a name, and calls `onName` with it. */
function askName(title, { value = "", required }, onName) {
  const dialog = byId("namer");
  const input = dialog.querySelector("input");
  Object.assign(input, { value, required, pattern: required ? ".*\\S.*" : ".*" });
  dialog.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    onName(input.value.trim().replace(/\s+/g, " "));
  };
  byId("namer-title").textContent = title;
  dialog.showModal();
  input.select();
}

/** Says something that the user must not miss. */
function tell(title, content, { button = "Close", onClose = null } = {}) {
  const dialog = byId("notice");
  byId("notice-title").textContent = title;
  fill(dialog.querySelector("div"), content);
  dialog.querySelector("button").textContent = button;
  dialog.onclose = onClose;
  if (!dialog.open) dialog.showModal();
}

/** Says what to do with the file that was saved. */
function tellSaved({ path, isNamed }, left, hasNav) {
  const code = (text) => make("code", {}, text);
  const toName = [
    "Then set the ",
    code("lock"),
    " option to that path, or render with ",
    code(`--lock ${path}`),
    ".",
  ];
  tell("The lock file is in your downloads", [
    make("p", {}, "Move it to ", code(path), " in your project, and commit it."),
    make("p", {}, isNamed ? "Then build or render the site again." : toName),
    hasNav && make("p", {}, "The file moves the trails and the map. Your sidebar still follows the nav."),
    left > 0 &&
      make("p", {}, `The file marks ${counted(left, "page")} as unsure, for the next review to bring up.`),
  ]);
}

/** Lists the changes that a new build did not take over. */
function tellLeftOut(leftOut, onClose) {
  const section = ({ heading, lines }) => [
    make("p", {}, heading),
    make(
      "ul",
      {},
      lines.map((line) => make("li", {}, line)),
    ),
  ];
  tell("Some of your changes were not carried over", leftOut.map(section), { onClose });
}

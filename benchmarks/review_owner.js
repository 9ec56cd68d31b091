// What the simulated owner sees on the review page. It decides nothing: the keys are pressed from Python.

/** Scrolls through the list, and calls `visit` with each row once it has been drawn. */
function eachRow(visit) {
  const list = document.getElementById("list");
  const count = list.hidden ? 0 : Number(list.querySelector(".item").ariaSetSize);
  for (let at = 0; at < count; at++) {
    const top = (at * list.scrollHeight) / count;
    if (top < list.scrollTop || top + list.scrollHeight / count > list.scrollTop + list.clientHeight) {
      list.scrollTop = top;
      list.dispatchEvent(new Event("scroll"));
    }
    visit(document.getElementById(`list-${at}`));
  }
}

window.owner = {
  read() {
    const rows = [];
    eachRow((row) =>
      rows.push({
        id: row.dataset.id,
        target: row.querySelector(".target")?.dataset.id ?? null,
        is_ticked: row.ariaSelected === "true",
      }),
    );
    return {
      view: document.getElementById("details").dataset.view,
      subject: document.querySelector("#panel h2").dataset.id ?? null,
      rival: document.querySelector("#panel h2").dataset.rival ?? null,
      cards: [...document.querySelectorAll(".card:not(.current)")].map((card) => card.dataset.id),
      rows,
    };
  },

  toggle(ids) {
    eachRow((row) => ids.includes(row.dataset.id) && row.querySelector(".tick").click());
  },

  /** The tree on the left: each node's parent, its title, and whether it is a group. */
  tree: () =>
    Object.fromEntries(edits.outline.all.map((node) => [node.id, [node.parent?.id ?? null, node.title, !!node.isGroup]])),
};

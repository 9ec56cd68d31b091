// Every command by its name, with those that save, search and travel.

/** Shows the place of an edit that was undone or made again. */
function showTravel(edit, deed, { isOffering }) {
  if (!edit) return say("There is nothing more.");
  refused.clear();
  desk.refresh();
  desk.ask(edit.asked);
  const node = edits.outline.find(edit.ids[0]);
  if (isOffering && offerFollowUp()) desk.show();
  else if (node && desk.question.key !== edit.asked) desk.visit(node.id);
  say(`${deed}: ${edit.said}`);
}

const commands = {
  ...ANSWERS,
  ...SHAPING,
  save() {
    const text = lockText(edits.outline, data.lock);
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    make("a", { href, download: data.lock.path.split(/[\\/]/).at(-1) }).click();
    edits.markSaved(text);
    desk.show();
    const { all } = edits.outline;
    tellSaved(
      data.lock,
      all.filter(isOpenDoubt).length,
      all.some((node) => node.source === "nav"),
    );
  },
  find() {
    const showOne = (node) => {
      desk.rows.marked.clear();
      desk.visit(node.id);
    };
    const showAll = (found, query) => {
      const view = keyed({ type: "found", title: `Matches for “${query}”`, startsTicked: true });
      desk.look((outline) => {
        const nodes = found.map(({ id }) => outline.nodes.get(id)).filter(Boolean);
        return nodes.length > 0 && { ...view, nodes };
      });
    };
    pickNode("Find a page", edits.outline.all, showOne, showAll);
  },
  undo() {
    const edit = edits.undo();
    showTravel(edit, "Undone", { isOffering: edit?.wasFollowUp });
  },
  redo: () => showTravel(edits.redo(), "Done again", { isOffering: true }),
  reset: () => showTravel(edits.undo(edits.work.edits.length), "Undone, back to", { isOffering: false }),
  previous: () => desk.previous(),
  stage: (button) => desk.goToStage(button.dataset.stage),
  again() {
    desk.skipped = [];
    desk.ask();
  },
  tickAll: () => desk.list.tickAll(true),
  tickNone: () => desk.list.tickAll(false),
  toggleTree: () => document.body.classList.toggle("tree-in-front"),
  help: () => byId("help").showModal(),
};

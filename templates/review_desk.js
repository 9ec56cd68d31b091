const LISTS = ["level", "doubts", "offer", "found", "note"];

/** What is on show: an offer if there is one, else what the user went to look at, else the question in turn. */
class Desk {
  offer = null;
  detour = null; // gives the view for an outline, since undo makes every node anew
  skipped = []; // the keys of questions, the latest last

  constructor(history, { onDrop }) {
    this.history = history;
    this.rows = new Rows(byId("tree"), history, { onSelect: (id) => this.visit(id), onDrop });
    const handlers = {
      onChange: () => this.#showActions(),
      onCursor: (node) => this.rows.show(node.id),
      onOpen: (node) => this.visit(node.id, { isGlance: true }),
    };
    this.lists = [
      new PageList(byId("list"), history, handlers),
      new TopicSheet(byId("sheet"), history, handlers),
    ];
  }

  get list() {
    return this.lists[this.view?.isDivision ? 1 : 0];
  }

  get hasList() {
    return LISTS.includes(this.view.type);
  }

  /** The list or the tree, whichever the arrow keys walk through. */
  get walker() {
    return this.hasList && document.activeElement !== this.rows.element ? this.list : this.rows;
  }

  /** The one node that the user is at. */
  get current() {
    return this.hasList ? this.list.current : this.rows.selected;
  }

  /** The ticked or marked nodes, or else the current one. */
  get chosen() {
    if (!this.hasList) return this.rows.chosen;
    const ticked = this.list.tickedNodes;
    const isInside = (node) => ancestors(node).some(({ id }) => this.list.ticked.has(id));
    if (this.view.type === "found") return ticked.filter((node) => !isInside(node));
    return ticked.length || this.view.startsTicked ? ticked : [this.current];
  }

  /** Call it when the outline has changed. */
  refresh() {
    this.agenda = agendaOf(this.history.outline, this.history.data.advice);
    this.show();
  }

  /** Shows one page. After a glance from a list, going back finds that list as it was, even an offer. */
  visit(id, { isGlance = false } = {}) {
    this.behind = isGlance ? { offer: this.offer, detour: this.detour } : null;
    this.look(
      (outline) => outline.nodes.has(id) && { type: "page", key: id, nodes: [outline.nodes.get(id)] },
    );
  }

  look(detour) {
    Object.assign(this, { offer: null, detour });
    this.show();
  }

  /** Leaves an offer or a detour, or else stays. */
  back() {
    Object.assign(this, this.behind ?? { offer: null, detour: this.offer ? this.detour : null }, {
      behind: null,
    });
    this.rows.marked.clear();
    this.show();
  }

  /** Goes to the question with that key, or else to the one in turn. */
  ask(key) {
    this.skipped = this.skipped.filter((other) => other !== key);
    Object.assign(this, { offer: null, detour: null, behind: null, question: { key } });
    this.rows.marked.clear();
    this.show();
  }

  /** Asks the questions of one stage before all others, with those that were skipped. */
  goToStage(stage) {
    const keys = new Set(this.agenda.filter((question) => question.stage === stage).map(({ key }) => key));
    Object.assign(this, { chosenStage: stage, skipped: this.skipped.filter((key) => !keys.has(key)) });
    this.ask();
  }

  next() {
    const isAside = this.view !== this.question;
    if (!isAside && this.view.type !== "done") this.skipped.push(this.question.key);
    this.ask(isAside ? this.question.key : undefined);
  }

  previous() {
    const isOpen = (key) => this.agenda.some((question) => question.key === key);
    this.ask(this.skipped.findLast(isOpen) ?? this.question.key);
  }

  show() {
    const { outline } = this.history;
    const skipped = new Set(this.skipped);
    const open = this.agenda.filter(({ key }) => !skipped.has(key));
    this.question =
      open.find(({ isUrgent }) => isUrgent) ??
      open.find(({ key }) => key === this.question?.key) ??
      open.find(({ stage }) => stage === this.chosenStage) ??
      open[0] ??
      lastPanel(this.agenda.length);
    const hadFocus = this.view && document.activeElement === (this.hasList ? this.list : this.rows).element;
    const formerKey = this.view?.key;
    this.view = this.offer || this.detour?.(outline) || this.question;
    if (this.offer) document.body.classList.remove("tree-in-front");
    for (const list of this.lists) {
      list.leave();
      list.element.hidden = !this.hasList || list !== this.list;
    }
    byId("ticks").hidden = !this.hasList || this.view.type === "note";
    byId("details").dataset.view = this.view.type;
    fill(byId("panel"), panelFor(outline, this.view));
    if (formerKey !== this.view.key) byId("panel").scrollTop = 0;
    if (this.hasList) this.#showList();
    else this.#showActions();
    this.rows.show(this.hasList ? this.list.current.id : this.view.nodes[0]?.id);
    this.#showProgress();
    if (hadFocus || document.activeElement === document.body) this.focus();
  }

  focus() {
    (this.hasList ? this.list : this.rows).focus();
  }

  /** The buttons come first, as their height decides which rows are in view. */
  #showList() {
    this.#showActions({ nodes: this.view.nodes, tickedNodes: this.view.nodes, unseenAmong: () => [] });
    this.list.show(this.view);
  }

  #showActions(list = this.list) {
    const actions = actionsFor(this.view, list).filter(Boolean);
    byId("ticked").textContent = `${figure(list.tickedNodes.length)} of ${figure(list.nodes.length)} ticked`;
    if (JSON.stringify(actions) === this.actions) return;
    this.actions = JSON.stringify(actions);
    fill(
      byId("actions"),
      actions.map((action) => commandButton(...action)),
    );
  }

  #showProgress() {
    const { outline, work } = this.history;
    const doubts = outline.all.filter(isDoubt);
    const left = doubts.filter(isOpenDoubt).length;
    Object.assign(byId("progress"), { max: doubts.length || 1, value: (doubts.length || 1) - left });
    const count = left ? `${counted(left, "page")} to check` : "No doubts left";
    byId("count").textContent = count + (work.isSaved ? "" : " · unsaved");
    const isAside = this.view !== this.question;
    const stageButton = ([stage, { length }]) => {
      const attributes = {
        "data-command": "stage",
        "data-stage": stage,
        "aria-current": !isAside && stage === this.question.stage,
      };
      return make("button", attributes, stage, stage !== "Top level" && ` ${figure(length)}`);
    };
    const stages = [...gathered(this.agenda, ({ stage }) => stage)].map(stageButton);
    fill(byId("stage"), this.offer?.isFollowUp ? "What follows from that" : stages);
    fill(byId("next"), isAside ? "Back " : "Skip ", keyCap("N"));
    const usable = {
      undo: work.edits.length,
      redo: work.undone.length,
      previous: this.skipped.length,
      next: isAside || this.view.type !== "done",
    };
    for (const [name, isUsable] of Object.entries(usable)) {
      document.querySelector(`[data-command="${name}"]`).setAttribute("aria-disabled", !isUsable);
    }
  }
}

// What the reader had on the screen, kept for when they come back. It is in the tab's session storage, since
// themes that swap pages without loading them write over the history's own state.

// Whether the reader came by Back, Forward or a reload, as opposed to a link.
let isReturning = ["back_forward", "reload"].includes(performance.getEntriesByType("navigation")[0]?.type);
addEventListener("popstate", () => (isReturning = true));
addEventListener("click", (event) => (isReturning &&= !event.isTrusted), true);

class Memory {
  /** Watches the map's element until `signal` says that it has left the page. */
  constructor(map, signal) {
    this.map = map;
    // Some themes scroll a box around the content, and not the window.
    this.boxes = [];
    for (let box = map.parentElement; box; box = box.parentElement) this.boxes.push(box);
    this.offsets = [];
    // Once a link is followed, a theme may scroll to the top before it takes the map away.
    let isLeaving = false;
    const noteOffsets = ({ type, target }) => {
      if (type === "scroll" && isLeaving) return;
      isLeaving = type === "click" && target.closest("a[href]") !== null;
      this.offsets = this.boxes.map((box) => box.scrollTop);
    };
    for (const type of ["scroll", "click", "wheel", "touchstart", "keydown"]) {
      addEventListener(type, noteOffsets, { capture: true, passive: true, signal });
    }
    addEventListener("pagehide", () => this.save(), { signal });
    signal.addEventListener("abort", () => this.save());
  }

  /** Runs something on the storage, which a browser may refuse or have no room in. */
  withStorage(use) {
    try {
      return use(sessionStorage, `topictree-map ${this.map.address}`);
    } catch {
      return null;
    }
  }

  save() {
    const { views, view, most, dataset } = this.map;
    const { list, diagram } = views;
    // A filter's folds also hold the top's parent, which is null, and JSON has no Infinity.
    const limitsOf = (folds) => [...folds.limits].map(([entry, limit]) => [entry?.item.id, `${limit}`]);
    const state = {
      build: dataset.links,
      view: view === diagram ? "diagram" : "list",
      most,
      folds: this.allFolds().map(limitsOf),
      isUnfolded: list.element.classList.contains("tt-unfolded"),
      selected: diagram.selected?.item.id,
      camera: [diagram.camera.x, diagram.camera.y, diagram.camera.zoom],
      offsets: this.offsets,
    };
    this.withStorage((storage, key) => storage.setItem(key, JSON.stringify(state)));
  }

  allFolds() {
    return Object.values(this.map.views).flatMap((view) => [view.ownFolds, view.folds]);
  }

  /** What was saved at this address, if the reader is coming back to the same map. */
  recall() {
    const state = isReturning && this.withStorage((storage, key) => JSON.parse(storage.getItem(key)));
    return state?.build === this.map.dataset.links ? state : null;
  }

  restore(state) {
    const { list, diagram } = this.map.views;
    const byId = new Map(this.map.entries.map((entry) => [entry.item.id, entry]));
    this.map.filter(state.most);
    this.allFolds().forEach((folds, index) => {
      const known = state.folds[index].filter(([id]) => byId.has(id));
      folds.limits = new Map(known.map(([id, limit]) => [byId.get(id), Number(limit)]));
    });
    list.element.classList.toggle("tt-unfolded", state.isUnfolded);
    if (byId.has(state.selected)) diagram.select(byId.get(state.selected));
    if (this.map.place) list.mark(this.map.place);
    this.map.switchTo(state.view);
    diagram.camera.moveTo(...state.camera);
    state.offsets.forEach((top, index) => this.boxes[index]?.scrollTo({ top, behavior: "instant" }));
  }
}

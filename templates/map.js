// The map's element, which ties the filter and the two views together. As a custom element it starts
// whenever it enters the page, so it also works with themes that swap pages without loading them.

// Drawing more matches than this at once would make typing lag. A large site's have more ancestors.
const MATCH_BATCH = 250;
const LARGE_MATCH_BATCH = 50;

class TopicMap extends HTMLElement {
  connectedCallback() {
    this.leaving = new AbortController();
    const options = { signal: this.leaving.signal };
    // While the page is still being parsed, the list is not yet complete.
    document.addEventListener("readystatechange", () => this.start(), options);
    if (document.readyState === "loading") this.classList.add("tt-loading");
    else this.start();
    addEventListener("hashchange", () => this.followAddress(), options);
  }

  disconnectedCallback() {
    this.leaving.abort();
  }

  start() {
    if (this.entries) return;
    this.classList.remove("tt-loading");
    this.words = JSON.parse(this.dataset.words);
    putTopicsFirst(this.querySelector(".tt-list"));
    this.entries = readEntries(this.querySelector(".tt-list"));
    const details = new Details(this.querySelector(".tt-details"), this.dataset.links, this.words);
    this.views = {
      list: new ListView(this.querySelector(".tt-list"), this.entries, this.words),
      diagram: new DiagramView(this.querySelector(".tt-diagram"), this.entries, this.words, details),
    };
    this.view = this.views.list;
    this.input = this.querySelector("input");
    this.listen();
    this.querySelector(".tt-tools").hidden = false;
    this.readAddress();
    const memory = new Memory(this, this.leaving.signal);
    const earlier = memory.recall();
    const arrive = () => (earlier ? memory.restore(earlier) : this.goToPlace());
    arrive();
    // Once the first screen is drawn, and before the first key is pressed.
    requestAnimationFrame(() => setTimeout(() => prepareSearch(this.entries)));
    // After instant navigation the style sheet may arrive later, and move everything.
    this.parentElement.querySelector("link[rel=stylesheet]")?.addEventListener("load", arrive);
  }

  listen() {
    this.input.addEventListener("input", () => {
      this.filter();
      this.writeAddress("");
    });
    this.input.addEventListener("keydown", (event) => {
      if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      if (this.hits.length) this.view.goTo(this.hits[0]);
    });
    for (const control of this.querySelectorAll("[data-view]")) {
      control.addEventListener("click", () => this.switchTo(control.dataset.view));
    }
    for (const control of this.querySelectorAll(".tt-folding button")) {
      control.addEventListener("click", () => this.foldAll(control.dataset.action === "fold"));
    }
  }

  /** Under a filter, all means all the matches. */
  foldAll(isFolded) {
    if (this.view.folds.only && !isFolded) return this.filter(Math.max(this.most, MOST_ROWS));
    this.view.foldAll(isFolded);
    this.view.draw();
  }

  switchTo(name) {
    this.view = this.views[name];
    for (const [other, view] of Object.entries(this.views)) {
      view.element.hidden = other !== name;
      this.querySelector(`[data-view=${other}]`).setAttribute("aria-pressed", other === name);
    }
    if (name === "diagram" && this.place && !this.view.selected && !this.input.value)
      this.view.goTo(this.place);
    else this.view.draw();
  }

  filter(most = this.entries.length > LARGE_SITE ? LARGE_MATCH_BATCH : MATCH_BATCH) {
    this.most = most;
    const terms = termsOf(this.input.value);
    this.hits = terms.length ? search(this.entries, terms, this.input.value) : [];
    const kept = terms.length ? withAncestors(this.hits.slice(0, most)) : null;
    const found = this.hits.length;
    const status = found ? counted(this.words.matches, found) : this.words.no_matches;
    this.querySelector(".tt-status").textContent = kept ? status : "";
    this.offerFurther(kept, most);
    for (const view of Object.values(this.views)) view.filter(kept, terms, this.hits[0]);
    this.view.draw();
  }

  /** Under the matches: a button for those that are not drawn, and links to the map's other pages. */
  offerFurther(kept, most) {
    const offers = [];
    const left = this.hits.filter((entry) => !kept.has(entry));
    const drawMore = () => {
      this.filter(most * 5);
      left[0].label.focus({ preventScroll: true });
    };
    if (left.length) offers.push(button("tt-more", drawMore, counted(this.words.more, left.length)));
    const parts = kept ? this.entries.filter((entry) => entry.onward) : [];
    if (parts.length) offers.push(element("span", "tt-caption", this.words.search_further));
    const query = new URLSearchParams({ filter: this.input.value });
    offers.push(...parts.map((entry) => link(entry.title, `${entry.onward.href}?${query}`)));
    const further = this.querySelector(".tt-further");
    further.replaceChildren(...offers);
    further.hidden = offers.length === 0;
  }

  /** Takes the filter from the address, and the place that its fragment names by an id or an address. */
  readAddress() {
    const name = new URLSearchParams(`=${location.hash.slice(1)}`).get("");
    const ids = name ? [name, `${name}index.html`, `${name}/index.html`, `${name}.html`] : [];
    this.place = this.entries.find((entry) => ids.includes(entry.item.id));
    // A filter might hide the place.
    this.input.value = this.place ? "" : (new URLSearchParams(location.search).get("filter") ?? "");
    this.filter();
    this.writeAddress(location.hash);
  }

  /** Puts the filter in the address, so that a reload or a copied link shows the same. */
  writeAddress(fragment) {
    const url = new URL(location.href);
    if (this.input.value.trim()) url.searchParams.set("filter", this.input.value);
    else url.searchParams.delete("filter");
    url.hash = fragment;
    this.address = url.href;
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  }

  followAddress() {
    // A theme that swaps pages changes the address before it takes the map away.
    if (!this.entries || location.pathname !== new URL(this.address).pathname) return;
    this.readAddress();
    this.goToPlace();
  }

  goToPlace() {
    if (this.place) this.view.goTo(this.place);
  }
}

if (!customElements.get("topictree-map")) customElements.define("topictree-map", TopicMap);

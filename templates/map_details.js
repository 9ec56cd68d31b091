// The panel that tells of the selected page: where it is, its click depth, and what links to it.

const MOST_ANCESTORS = 5;

class Details {
  /** `source` is the address of the script with the links, which is loaded when it is first needed. */
  constructor(panel, source, words) {
    Object.assign(this, { panel, source, words });
  }

  links() {
    return (this.loading ??= new Promise((resolve) => {
      const script = element("script");
      script.addEventListener("links", (event) => resolve(event.detail));
      script.addEventListener("error", () => {
        this.loading = null;
        resolve(null);
      });
      script.src = this.source;
      this.panel.after(script);
    }));
  }

  async show(entry) {
    this.entry = entry;
    const links = await this.links();
    if (this.entry !== entry) return;
    const place = links?.places[entry.item.id];
    const above = pathTo(entry).slice(-1 - MOST_ANCESTORS, -1);
    const name = entry.label.href ? link(entry.title, entry.label.href) : entry.title;
    const summary = [
      above.length && element("p", "tt-path", ...above.map((step) => element("span", "", step.title))),
      element("p", "tt-name", name),
      entry.about && element("p", "tt-hint", entry.about.textContent),
      place && element("p", "tt-depth", this.depth(place[0])),
      entry.onward?.cloneNode(true),
    ];
    const sources = place ? this.sources(place, links.pages) : [];
    this.panel.replaceChildren(
      element("div", "", ...summary.filter(Boolean)),
      element("div", "", ...sources),
    );
  }

  /** On a short screen the panel lies below the fold, where a selection would seem to do nothing. */
  peek() {
    this.panel.firstElementChild.scrollIntoView({ block: "nearest" });
  }

  depth(clicks) {
    return clicks === null ? this.words.unreachable : counted(this.words.click_depth, clicks);
  }

  sources([, inText, inMenus], pages) {
    const section = (caption, indexes) => {
      const items = indexes.map((index) => element("li", "", index < 0 ? "…" : link(...pages[index])));
      return items.length ? [element("p", "tt-caption", caption), element("ul", "", ...items)] : [];
    };
    const sections = [...section(this.words.linked_from, inText), ...section(this.words.in_menus, inMenus)];
    return sections.length ? sections : [element("p", "tt-hint", this.words.no_links)];
  }
}

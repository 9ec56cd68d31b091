const STORE_FORMAT = 2;

/** The work as the browser keeps it, for every tab that shows this file. */
class Store {
  key = `topictree-review ${location.pathname} ${document.title}`;
  isKept = true; // false where the browser stores nothing, or holds something that must not be overwritten
  #isForeign = false;
  #text = null; // as this tab last read or wrote it

  /** Whether another tab has written since. */
  get hasChanged() {
    return this.isKept && localStorage.getItem(this.key) !== this.#text;
  }

  /** The stored work, or null. */
  read() {
    try {
      this.#text = localStorage.getItem(this.key);
      const work = JSON.parse(this.#text);
      if (work?.format === 1) return fromFormat1(work);
      if (work === null || work.format === STORE_FORMAT) return work;
    } catch {
      // It is treated like the work of a later release.
    }
    this.#isForeign = true;
    this.isKept = false;
    return null;
  }

  write(work) {
    if (this.#isForeign) return;
    const text = JSON.stringify({ format: STORE_FORMAT, ...work });
    try {
      localStorage.setItem(this.key, text);
      this.#text = text;
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
  }
}

const fromFormat1 = ({ edition, edits, undone, savedCount, isSaved }) => ({
  edition,
  edits,
  undone,
  isSaved,
  saves: savedCount ? [{ count: savedCount }] : [],
  leftOut: [],
});

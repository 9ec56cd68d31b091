/** The user's edits, which give undo and redo, and which outlive a reload and a new build of the site. */
class EditHistory {
  store = new Store();
  isOutdated = false; // true once another tab shows a later build
  work = {
    edits: [],
    undone: [],
    isSaved: true,
    saves: [], // for each saved lock file, its checksum and the edits that it holds
    leftOut: [], // what a new build could not take over, in words, until the user has read it
  };

  constructor(data, edition) {
    this.data = data;
    const stored = this.store.read();
    Object.assign(this.work, stored, { edition, lockChecksum: data.lock.checksum });
    if (stored && stored.edition !== edition) this.#takeOver(stored);
    else this.#replay();
    this.store.write(this.work);
  }

  /** Takes up what another tab has done. Returns whether there was anything. */
  catchUp() {
    if (this.isOutdated || !this.store.hasChanged) return false;
    const stored = this.store.read();
    if (!stored) {
      this.store.write(this.work);
      return false;
    }
    this.isOutdated = stored.edition !== this.work.edition;
    if (!this.isOutdated) {
      this.work = stored;
      this.#replay();
    }
    return true;
  }

  add(edit) {
    this.work.undone = [];
    this.#apply(edit);
  }

  /** Returns the earliest of the edits that it took back. */
  undo(count = 1) {
    const { work } = this;
    const taken = work.edits.splice(-count);
    work.undone.push(...taken.toReversed());
    work.isSaved &&= !taken.length;
    for (const save of work.saves) {
      const held = taken.slice(0, Math.max(0, save.count - work.edits.length));
      save.count -= held.length;
      save.undone = [...held.map((edit) => edit.said), ...(save.undone ?? [])];
    }
    this.#replay();
    this.store.write(work);
    return taken[0];
  }

  redo() {
    const edit = this.work.undone.pop();
    if (edit) this.#apply(edit);
    return edit;
  }

  markSaved(text) {
    this.work.saves.push({ checksum: checksum(text), count: this.work.edits.length });
    this.work.isSaved = true;
    this.store.write(this.work);
  }

  forgetLeftOut() {
    this.work.leftOut = [];
    this.store.write(this.work);
  }

  /** Plays on this build those edits of an earlier one that its lock file does not hold. */
  #takeOver({ edits, saves, lockChecksum, leftOut }) {
    const read = this.data.lock.checksum;
    const exact = saves.findLast((save) => save.checksum === read);
    const isUnchanged = read === null || read === lockChecksum;
    const held = exact ?? (isUnchanged ? undefined : saves.at(-1));
    const told = (heading, lines = []) => (lines.length ? [{ heading, lines }] : []);
    const pending = edits.slice(held?.count ?? 0);
    this.outline = new Outline(this.data);
    const failed = pending.filter((edit) => !applyEdit(this.outline, edit));
    const inDoubt = exact ? [] : edits.slice(0, held?.count ?? 0).filter((edit) => !this.#isInEffect(edit));
    Object.assign(this.work, {
      edits: pending,
      undone: [],
      isSaved: !pending.length,
      // A file that was saved may yet be put in its place.
      saves: saves
        .slice(saves.lastIndexOf(held) + 1)
        .map((save) => ({ ...save, count: Math.max(0, save.count - (held?.count ?? 0)) })),
      leftOut: [
        ...leftOut,
        ...told(
          "These could not be made in full, as the site or the lock file has changed:",
          failed.map(saidOf),
        ),
        ...told("You undid these after saving, but the lock file holds them:", held?.undone),
        ...told(
          "You saved these, but the lock file has changed since, and may no longer hold them:",
          inDoubt.map(saidOf),
        ),
      ],
    });
  }

  #isInEffect(edit) {
    const outline = new Outline(this.data);
    const before = lockText(outline, this.data.lock);
    return applyEdit(outline, edit) && lockText(outline, this.data.lock) === before;
  }

  #apply(edit) {
    this.work.edits.push(edit);
    this.work.isSaved = false;
    applyEdit(this.outline, edit);
    this.store.write(this.work);
  }

  #replay() {
    this.outline = new Outline(this.data);
    for (const edit of this.work.edits) applyEdit(this.outline, edit);
  }
}

const saidOf = (edit) => edit.said;

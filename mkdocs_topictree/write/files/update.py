"""Bringing one file, and its compressed twins, up to date."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from ...layout.spots import Spots
from ...layout.templates import Layouts
from ...markup import marks
from ...markup.limits import PastLimitError, check_limits, page_bytes
from ...site.cache import key_of
from ...site.planned import Insertions, Outcome
from ..page.edit import edit_page
from . import compressed
from .folder import Folder
from .manifests import digests_of


class PageTask(NamedTuple):
    path: str
    insertions: Insertions
    twins: tuple[str, ...]  # the suffixes of those that exist
    key: bytes = b""  # this and the next two are from its `Reading`
    spots: Spots | None = None
    undoing: marks.Undoing | None = None
    may_remove: bool = False  # a page that we generated is then reported, not edited


class Saved(NamedTuple):
    changed: bool
    outcomes: frozenset[Outcome] = frozenset()
    stale_twins: tuple[str, ...] = ()
    old_digests: tuple[bytes, ...] = ()


def twins_of(path: str, files: Collection[str]) -> tuple[str, ...]:
    return tuple(suffix for suffix in compressed.SUFFIXES if path + suffix in files)


@dataclass(frozen=True)
class Saver:
    """Reads from one folder and writes to another, or to the same. All paths are real ones."""

    source: Folder
    target: Folder
    gives_digests: bool = False  # of what each file held before, and holds no longer
    layouts: Layouts = field(default_factory=Layouts)

    def update_page(self, task: PageTask) -> Saved:
        """Take out what earlier runs inserted, and put in what this one has."""
        try:
            raw = page_bytes(self.source.file(task.path))
        except OSError:
            return Saved(False, frozenset({Outcome.UNREADABLE}))
        except PastLimitError:
            return Saved(False, frozenset({Outcome.PAST_LIMIT}))
        if task.may_remove and marks.is_generated(task.path, raw):
            return Saved(False, frozenset({Outcome.GENERATED}))
        original = marks.restore(raw, task.undoing)
        # Something else may have changed the file since it was read.
        spots = task.spots if key_of(original) == task.key else None
        content, outcomes = edit_page(original, task.insertions, self.layouts, spots)
        # No later run could read such a page, or clean it.
        if not _is_within_limits(content):
            content, outcomes = original, {Outcome.PAST_LIMIT}
        return self._save(task.path, raw, content, task.twins, original)._replace(
            outcomes=frozenset(outcomes)
        )

    def save_file(self, path: str, content: bytes, suffixes: tuple[str, ...]) -> Saved:
        return self._save(path, self.source.read(path), content, suffixes)

    def _save(
        self,
        path: str,
        raw: bytes | None,
        content: bytes,
        suffixes: tuple[str, ...],
        original: bytes | None = None,
    ) -> Saved:
        # Twins go first: the file itself then still differs, and the next run finishes the job.
        stale = [path + suffix for suffix in suffixes if not self._update_twin(path, suffix, raw, content)]
        earlier = {old for old in (raw, original) if old and old != content} if self.gives_digests else ()
        return Saved(self._put(path, raw, content), stale_twins=tuple(stale), old_digests=digests_of(earlier))

    def _put(self, path: str, raw: bytes | None, content: bytes) -> bool:
        present = raw if self.source.root == self.target.root else self.target.read(path)
        if content != present:
            self.target.save_like(path, content, self.source.file(path))
        return content != present

    def _update_twin(self, path: str, suffix: str, raw: bytes | None, content: bytes) -> bool:
        """False if the twin is left stale."""
        name = path + suffix
        if not self.can_update(name):
            return content == raw and marks.MARK.encode() not in content
        if (twin := self.source.read(name)) is None:
            return True
        held = compressed.unpacked(suffix, twin)
        # A twin that never held this file is not ours to mend while the file stays as it is.
        is_same_page = (
            held is not None and _is_within_limits(held) and marks.restore(held) == marks.restore(content)
        )
        is_due = held != content and (content != raw or is_same_page)
        self._put(name, twin, compressed.CODECS[suffix].compress(content) if is_due else twin)
        return True

    def can_update(self, twin: str) -> bool:
        return twin.endswith(tuple(compressed.CODECS)) and not (self.source.root / twin).is_symlink()


def _is_within_limits(page: bytes) -> bool:
    try:
        check_limits(page)
    except PastLimitError:
        return False
    return True

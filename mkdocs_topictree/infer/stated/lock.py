"""The parents, order and labels in a lock file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ...messages import Notice, counted
from ...site import Site
from ...site.absence import why_left_out
from ...site.lock_file import LockEntry, load_lock
from .claims import Attachment, Slot


class Outdated(Notice):
    """Says that the lock file is behind the site, which `topictree lock` mends."""


@dataclass
class Locked:
    claims: dict[str, Attachment] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    order: dict[Slot, int] = field(default_factory=dict)
    new: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()


def read_lock(site: Site, file: str | None) -> Locked:
    """What was under a missing page moves up into its place. Raises OptionError."""
    locked = Locked()
    if file is None:
        return locked
    lock = load_lock(Path(file))
    pages = lock.pages(site)
    top = Attachment(site.home, "override")
    below: dict[LockEntry, Attachment] = {}
    for entry, parent in lock.entries():
        place = below[entry] = below[parent] if parent else top
        if entry.is_group:
            below[entry] = Attachment(place.parent, "override", (*place.groups, entry.name))
            locked.order.setdefault(below[entry].slot(), entry.line)
        elif page_id := pages.get(entry):
            below[entry] = Attachment(page_id, "override")
            if page_id != site.home:
                locked.claims[page_id] = place
                locked.order[place.slot(page_id)] = entry.line
            if entry.label:
                locked.labels[page_id] = entry.label
    locked.new = tuple(id_ for id_ in site.tree_pages if id_ not in locked.claims and id_ != site.home)
    locked.missing = tuple(
        why_left_out(site, entry.name) or entry.name
        for entry in below
        if not entry.is_group and entry not in pages
    )
    return locked


def lock_notices(locked: Locked, settled: Mapping[str, Attachment]) -> list[Notice]:
    outranked = tuple(id_ for id_, claim in locked.claims.items() if settled.get(id_) != claim)
    notices = (
        Outdated(
            f"The lock file lacks {counted(len(locked.new), 'page')}, which the other rules placed. "
            "Check the result with `topictree review`, or accept it with `topictree lock`.",
            locked.new,
        ),
        Outdated(
            f"The lock file names {counted(len(locked.missing), 'page')} that the site no longer has, or leaves out. "
            "Run `topictree lock` to bring it up to date.",
            locked.missing,
        ),
        Notice(
            f"An override outranks the lock file for {counted(len(outranked), 'page')}. Move the line in the "
            "lock file, or remove the override from `parents`, `groups` or the page.",
            outranked,
        ),
    )
    return [notice for notice in notices if notice.pages]

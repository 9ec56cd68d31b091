"""Bringing a lock file up to date with the tree, while changing as few lines as possible."""

from collections.abc import Mapping
from typing import NamedTuple

from ...messages import printable
from ...site import Node, Site, Tree
from ...site.lock_file import UNSURE, LockEntry, LockFile, group_head, page_head
from ...site.site import named_files
from ...site.unsure import unsure_pages
from .tree_formats import label


class LockUpdate(NamedTuple):
    lock: LockFile
    entries: Mapping[str, LockEntry]  # by the id of the node that each stands for
    added: list[str]
    dropped: list[str]


def update_lock(lock: LockFile | None, site: Site, tree: Tree) -> LockUpdate:
    """Changes the lock in place, or makes a new one.

    A line that stays is never moved, even if an override outranks it: it is the user's.
    """
    if lock is None:
        lock = LockFile(_entry_for(tree.home))
        lock.home.above = [""]
    pages = lock.pages(site)
    for entry, page_id in pages.items():
        if entry.name != page_id and page_id not in named_files(site.locator, entry.name):
            entry.name, entry.head = page_id, page_head(page_id, entry.label)
    _start_at_home(lock, tree, pages)
    dropped = _drop_missing(lock, pages)
    entries = {page_id: entry for entry, page_id in pages.items()}
    return LockUpdate(lock, entries, _add_new(tree, entries), dropped)


def _entry_for(node: Node, *, is_unsure: bool = False) -> LockEntry:
    if node.kind == "group":
        return LockEntry(node.title, True, group_head(node.title))
    comment = f"  # {printable(label(node))}{UNSURE if is_unsure else ''}"
    return LockEntry(node.id, False, page_head(node.id), comment=comment)


def _start_at_home(lock: LockFile, tree: Tree, pages: dict[LockEntry, str]) -> None:
    """When another page has become home, the old outline hangs from it."""
    if pages.get(lock.home) == tree.home.id:
        return
    home, parent = next(
        (pair for pair in lock.entries() if pages.get(pair[0]) == tree.home.id), (_entry_for(tree.home), None)
    )
    if parent is not None:
        parent.children.remove(home)
    home.children.insert(0, lock.home)
    lock.home, pages[home] = home, tree.home.id


def _drop_missing(lock: LockFile, pages: Mapping[LockEntry, str]) -> list[str]:
    """The comments above a dropped line stay, and its children move up. A group goes with its last page."""
    entries = [entry for entry, _ in lock.entries()]
    gone = set()
    for entry in reversed(entries):
        kept = [own for child in entry.children for own in (child.children if child in gone else [child])]
        if (entry.children and not kept) if entry.is_group else entry not in pages:
            gone.add(entry)
        entry.children = kept
    remarks: list[str] = []
    for entry in entries:
        remarks += entry.above
        if entry not in gone:
            entry.above, remarks = remarks, []
    lock.footer[:0] = remarks
    return [entry.name for entry in entries if entry in gone and not entry.is_group]


def _add_new(tree: Tree, entries: dict[str, LockEntry]) -> list[str]:
    """Each new line follows the sibling that it follows in the tree."""
    added = [node.id for node in tree.nodes if node.kind == "page" and node.id not in entries]
    wanted, unsure = set(added), set(unsure_pages(tree))
    for node in reversed(tree.nodes):
        if node.id in wanted and node.parent is not None and tree.by_id[node.parent].kind == "group":
            wanted.add(node.parent)
    for parent in tree.nodes:
        if (holder := entries.get(parent.id)) is None:
            continue
        groups = {child.name: child for child in reversed(holder.children) if child.is_group}
        runs: dict[LockEntry | None, list[LockEntry]] = {None: []} | {
            child: [child] for child in holder.children
        }
        run = runs[None]
        for node in tree.children[parent.id]:
            if node.kind == "group" and node.title in groups:
                entries[node.id] = groups[node.title]
            if node.id in entries:
                run = runs.get(entries[node.id], run)
            elif node.id in wanted:
                entries[node.id] = _entry_for(node, is_unsure=node.id in unsure)
                run.append(entries[node.id])
        holder.children = [entry for run in runs.values() for entry in run]
    return added

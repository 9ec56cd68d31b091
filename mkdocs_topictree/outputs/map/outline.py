"""The tree as the map shows it: with buckets and page counts, and cut into parts that one page can carry."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...site.tree import Buckets, Node, Tree

# A browser takes in this many entries within a second.
MOST_ENTRIES = 15_000
# Each level is two elements, and browsers flatten whatever lies deeper than 512.
MOST_LEVELS = 100
# A parent with more children than half a page has them put in runs, so that there are branches to cut at.
_RUNS_IN_A_PAGE = 15
_UNSAFE_IN_ANCHOR = re.compile(r"[^\w./-]")


@dataclass(eq=False, slots=True)
class MapEntry:
    """A page, a group, or a level that only the map has, whose `node` is None."""

    anchor: str
    title: str
    node: Node | None = None
    children: list["MapEntry"] = field(default_factory=list)
    pages: int = 0  # in the whole branch, this one included

    @property
    def page(self) -> str | None:
        return self.node.id if self.node and self.node.kind == "page" else None


class Row(NamedTuple):
    entry: MapEntry
    level: int
    is_cut: bool  # its children are on another page


@dataclass(eq=False)
class Part:
    """What one page of the map lists, in reading order."""

    top: MapEntry
    above: "Part | None"
    rows: list[Row] = field(default_factory=list)


def anchor_of(node_id: str) -> str:
    """The `id` of a node's place on the map: its own id, with what is awkward in a URL spelt as `~20`."""
    return _UNSAFE_IN_ANCHOR.sub(
        lambda found: "".join(f"~{byte:02x}" for byte in found[0].encode(errors="surrogatepass")), node_id
    )


def outline(tree: Tree, buckets: Buckets) -> dict[str, MapEntry]:
    """The entry of each node."""
    entries: dict[str, MapEntry] = {}
    for node in reversed(tree.nodes):
        entry = entries[node.id] = MapEntry(anchor_of(node.id), node.title or node.id, node)
        loose = {child.id: entries[child.id] for child in tree.children[node.id]}
        bucketed = [
            _level(f"{entry.anchor}~s{number}", bucket.title, [loose.pop(id_) for id_ in bucket.members])
            for number, bucket in enumerate(buckets.get(node.id, ()), 1)
        ]
        _adopt(entry, [*loose.values(), *bucketed])
    return entries


def _level(anchor: str, title: str, children: list[MapEntry]) -> MapEntry:
    level = MapEntry(anchor, title)
    _adopt(level, children)
    return level


def _adopt(parent: MapEntry, children: list[MapEntry]) -> None:
    if len(children) > MOST_ENTRIES // 2:
        length = MOST_ENTRIES // _RUNS_IN_A_PAGE
        runs = [children[start : start + length] for start in range(0, len(children), length)]
        children = [
            _level(f"{parent.anchor}~r{number}", f"{run[0].title} – {run[-1].title}", run)
            for number, run in enumerate(runs, 1)
        ]
    parent.children = children
    parent.pages = (parent.page is not None) + sum(child.pages for child in children)


def split(top: MapEntry, elsewhere: Container[MapEntry]) -> list[Part]:
    """The parts of the map of `top`, itself first. The branches `elsewhere` have maps of their own."""
    cuts = _cuts(top, elsewhere)
    parts = [Part(top, None)]
    for part in parts:
        waiting = [(part.top, 0)]
        while waiting:
            entry, level = waiting.pop()
            starts_part = bool(entry.children) and (entry in cuts or level == MOST_LEVELS)
            is_cut = level > 0 and (starts_part or entry in elsewhere)
            part.rows.append(Row(entry, level, is_cut))
            if not is_cut:
                waiting.extend((child, level + 1) for child in reversed(entry.children))
            elif entry not in elsewhere:
                parts.append(Part(entry, part))
    return parts


def _cuts(top: MapEntry, elsewhere: Container[MapEntry]) -> set[MapEntry]:
    """The branches to move to pages of their own: wherever there is too much, the largest first."""
    cuts: set[MapEntry] = set()
    sizes: dict[MapEntry, int] = {}
    for entry in reversed(list(_branch(top, elsewhere))):
        size = 1 + sum(sizes.get(child, 1) for child in entry.children)
        for child in sorted(entry.children, key=lambda child: -sizes.get(child, 1)):
            if size <= MOST_ENTRIES:
                break
            cuts.add(child)
            size -= sizes.get(child, 1) - 1
        sizes[entry] = size
    return cuts


def _branch(top: MapEntry, elsewhere: Container[MapEntry]) -> Iterator[MapEntry]:
    waiting = [top]
    while waiting:
        entry = waiting.pop()
        yield entry
        waiting.extend(child for child in entry.children if child not in elsewhere)

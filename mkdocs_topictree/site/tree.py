"""The topic tree, which every output is made from."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal

Source = Literal["home", "override", "nav", "term", "declared", "inferred", "folder", "topic"]
# The sources by which the owner names a page's parent outright.
STATED = ("override", "nav")


@dataclass(frozen=True, slots=True)
class Node:
    """A page, or a group: a level with no page of its own, whose `url` is None.

    A page's `url` is root-relative when the site's own URL is unknown.
    """

    id: str
    kind: Literal["page", "group"]
    title: str
    url: str | None
    parent: str | None
    source: Source
    confidence: float


@dataclass(frozen=True)
class Tree:
    """The nodes in reading order, parents first; the first is the home page."""

    nodes: tuple[Node, ...]
    # The home of each translated branch, where its trails start.
    language_homes: frozenset[str] = field(default=frozenset(), compare=False)
    # Pages and groups that the author gave no order to, and that therefore stand in title order.
    unordered: frozenset[str] = field(default=frozenset(), compare=False)
    # The pages whose place comes from the lock file, and those that it lacks. Both are empty without one.
    locked: frozenset[str] = field(default=frozenset(), compare=False)
    unlocked: frozenset[str] = field(default=frozenset(), compare=False)

    @property
    def home(self) -> Node:
        return self.nodes[0]

    @cached_property
    def by_id(self) -> Mapping[str, Node]:
        return {node.id: node for node in self.nodes}

    @cached_property
    def children(self) -> Mapping[str, list[Node]]:
        """Each node's children, in order."""
        children: dict[str, list[Node]] = {node.id: [] for node in self.nodes}
        for node in self.nodes:
            if node.parent is not None:
                children[node.parent].append(node)
        return children

    @cached_property
    def levels(self) -> Mapping[str, int]:
        """How many levels below home each node is."""
        levels: dict[str, int] = {}
        for node in self.nodes:
            levels[node.id] = 0 if node.parent is None else levels[node.parent] + 1
        return levels

    def ancestors(self, node_id: str) -> Iterator[Node]:
        """The nodes above one, the nearest first."""
        while (parent := self.by_id[node_id].parent) is not None:
            yield self.by_id[node_id := parent]

    def without(self, ids: Container[str]) -> "Tree":
        """The tree less some nodes below home, whose children move up into their place."""
        heirs: dict[str | None, str | None] = {None: None}
        for node in self.nodes:
            heirs[node.id] = heirs[node.parent] if node.id in ids and node.parent else node.id
        kept = (replace(node, parent=heirs[node.parent]) for node in self.nodes if heirs[node.id] == node.id)
        gone = {id_ for id_, heir in heirs.items() if heir != id_}
        sets: dict[str, Any] = {own.name: getattr(self, own.name) - gone for own in fields(self)[1:]}
        return Tree(tuple(kept), **sets)

    def pages_under(self, node_id: str) -> list[str]:
        """The ids of the pages in a node's branch, from the top down."""
        nodes = [self.by_id[node_id]]
        for node in nodes:
            nodes += self.children[node.id]
        return [node.id for node in nodes if node.kind == "page"]

    def page_above(self, node_id: str) -> Node:
        """The nearest page above any node but home, past the groups in between."""
        return next(node for node in self.ancestors(node_id) if node.kind == "page")

    def place(self, node_id: str) -> tuple[str, tuple[str, ...]]:
        """The id of that page, and the titles of the groups in between from the top down."""
        groups = takewhile(lambda node: node.kind == "group", self.ancestors(node_id))
        return self.page_above(node_id).id, tuple(node.title for node in groups)[::-1]

    def trail(self, node_id: str) -> list[Node]:
        """The path from home, or from the language's home in a translated branch, down to the node itself."""
        path = [self.by_id[node_id]]
        while (parent := path[-1].parent) is not None and path[-1].id not in self.language_homes:
            path.append(self.by_id[parent])
        return path[::-1]


@dataclass(frozen=True)
class Bucket:
    """A made-up level that splits a very wide parent on the map. It is in no trail and no saved tree."""

    title: str
    members: tuple[str, ...]


# For each parent that is split, its buckets; its children that are in no bucket stay directly under it.
Buckets = Mapping[str, tuple[Bucket, ...]]


def group_id(home: str, parent: str, titles: tuple[str, ...]) -> str:
    """The id of a group below a page. It is made of names alone, so that it is the same in the next build."""
    path = "/".join(title.replace("%", "%25").replace("/", "%2F").replace("#", "%23") for title in titles)
    return f"group:{path}" if parent == home else f"group:{parent}#{path}"

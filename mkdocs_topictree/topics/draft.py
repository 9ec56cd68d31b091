"""A tree while its levels are being rearranged."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ..site import Node, Tree
from ..site.tree import STATED, group_id
from ..site.words import natural_key

# About the share of pages whose topic their author would agree with. See `benchmarks/topics.py`.
TOPIC_CONFIDENCE = 0.75


class Draft:
    """Only `children` says where a node is. Its `parent`, and a group's id, are set right by `arranged`."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.children = {id_: list(nodes) for id_, nodes in tree.children.items()}
        self.unordered = set(tree.unordered)

    def arranged(self, arrange: Callable[[Node, str, int], None]) -> Tree:
        """The tree after `arrange` has had each parent, from the top down, with its nearest page and its level."""
        home, nodes, unordered = self._tree.home, [], []
        waiting: list[tuple[Node, str, tuple[str, ...], int]] = [(home, "", (), 0)]
        while waiting:
            node, page, titles, level = waiting.pop()
            page, titles = (node.id, ()) if node.kind == "page" else (page, (*titles, node.title))
            level = 0 if node.id in self._tree.language_homes else level
            nodes.append(replace(node, id=group_id(home.id, page, titles)) if titles else node)
            unordered += [nodes[-1].id] * (node.id in self.unordered)
            if self.children[node.id]:
                arrange(node, page, level)
            below = reversed(self.children[node.id])
            waiting += [(replace(child, parent=nodes[-1].id), page, titles, level + 1) for child in below]
        return replace(self._tree, nodes=tuple(nodes), unordered=frozenset(unordered))

    def below(self, nodes: Sequence[Node], least_confidence: float = 0) -> Iterator[Node]:
        """The nodes, and all that lies under them so surely."""
        waiting = list(nodes)
        for node in waiting:
            yield node
            waiting += (own for own in self.children[node.id] if own.confidence >= least_confidence)

    def pages(self, node: Node, least_confidence: float = 0) -> list[str]:
        return [own.id for own in self.below([node], least_confidence) if own.kind == "page"]

    def release(self, level: list[Node], is_loose: Callable[[Node, Node], bool]) -> None:
        """Lifts the loose pages from anywhere below some siblings, to stand beside them. Emptied groups go."""
        below = list(self.below(level))
        for node in below:
            own = self.children[node.id]
            level += [child for child in own if is_loose(child, node)]
            own[:] = [child for child in own if not is_loose(child, node)]
        for own in (*(self.children[node.id] for node in reversed(below)), level):
            own[:] = [child for child in own if child.kind == "page" or self.children[child.id]]

    def move(self, nodes: Sequence[Node], source: Node, target: Node) -> None:
        """The nodes go last, or by title among others that have no order."""
        ids, there = {node.id for node in nodes}, self.children[target.id]
        self.children[source.id][:] = [node for node in self.children[source.id] if node.id not in ids]
        there += (
            node if node.source == "term" else replace(node, source="topic", confidence=TOPIC_CONFIDENCE)
            for node in nodes
        )
        if all(node.id in self.unordered and node.source not in STATED for node in there):
            there.sort(key=lambda node: natural_key(node.title))

    def group(self, parent: Node, title: str) -> Node:
        """The group of that title under a parent, which is added if need be."""
        children, id_ = self.children[parent.id], f"group:{len(self.children)}\0"
        group = next((node for node in children if node.kind == "group" and node.title == title), None)
        if group is None:
            children.append(group := Node(id_, "group", title, None, None, "topic", TOPIC_CONFIDENCE))
            self.children[id_] = []
        return group

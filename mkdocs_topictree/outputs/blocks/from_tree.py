"""The blocks that follow from the tree alone."""

from collections.abc import Collection, Iterator
from itertools import islice, pairwise

from ...site import Node, Tree

_NEAREST = 10


def levels_above(tree: Tree, page_id: str) -> list[str]:
    """No more than a few, so that a site that is one long chain costs no more than others."""
    return [node.id for node in islice(tree.ancestors(page_id), _NEAREST)]


def section_contents(
    tree: Tree, page_id: str, left_out: Collection[str]
) -> Iterator[tuple[Node, Node | None]]:
    """The pages next below one, in order, each with the group that holds it. A group has no page to list them."""
    waiting: list[tuple[Node, Node | None]] = [(child, None) for child in reversed(tree.children[page_id])]
    while waiting:
        node, group = waiting.pop()
        if node.kind == "group":
            waiting += ((child, node) for child in reversed(tree.children[node.id]))
        elif node.id not in tree.language_homes and node.id not in left_out:
            yield node, group


def neighbours(tree: Tree, left_out: Collection[str]) -> tuple[dict[str, Node], dict[str, Node]]:
    """The page before each page, and the one after it. Each translation is read by itself."""
    homes: dict[str, str] = {}
    orders: dict[str, list[Node]] = {}
    for node in tree.nodes:
        homes[node.id] = (
            node.id if node.parent is None or node.id in tree.language_homes else homes[node.parent]
        )
        if node.kind == "page" and node.id not in left_out:
            orders.setdefault(homes[node.id], []).append(node)
    steps = [step for order in orders.values() for step in pairwise(order)]
    return {after.id: before for before, after in steps}, {before.id: after for before, after in steps}

"""The pages next below a page."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ...site import Detail, Node, Tree
from .context import Contents, Context

DETAIL = Detail.NONE
MOST_CHILDREN = 200


def contents(context: Context) -> Contents:
    def values(page_id: str) -> dict[str, Any]:
        found = [pair for pair in pages_below(context.tree, page_id) if pair[0] not in context.later_pages]
        groups = [
            (group.title if group else "", [context.item(page_id, id_) for id_, _ in run])
            for group, run in groupby(found[:MOST_CHILDREN], key=lambda pair: pair[1])
        ]
        return {"groups": groups, "more": len(found[MOST_CHILDREN:])}

    return values


def pages_below(tree: Tree, page_id: str) -> Iterator[tuple[str, Node | None]]:
    """The pages next below one, in order, each with the group that holds it. A group has no page to list them."""
    waiting: list[tuple[Node, Node | None]] = [(child, None) for child in reversed(tree.children[page_id])]
    while waiting:
        node, group = waiting.pop()
        if node.kind == "group":
            waiting += ((child, node) for child in reversed(tree.children[node.id]))
        elif node.id not in tree.language_homes:
            yield node.id, group

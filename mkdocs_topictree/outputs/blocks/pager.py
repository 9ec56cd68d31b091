"""The page before a page, and the one after it, in reading order. Each translation is read by itself."""

from itertools import pairwise

from ...site import Detail
from .context import Contents, Context

DETAIL = Detail.NONE


def contents(context: Context) -> Contents:
    homes: dict[str | None, str] = {}
    orders: dict[str, list[str]] = {}
    for node in context.tree.nodes:
        homes[node.id] = (
            node.id if node.id in context.tree.language_homes else homes.get(node.parent, node.id)
        )
        if node.kind == "page" and node.id not in context.later_pages:
            orders.setdefault(homes[node.id], []).append(node.id)
    after = dict(step for order in orders.values() for step in pairwise(order))
    sides = {"previous": {later: earlier for earlier, later in after.items()}, "next": after}
    return lambda id_: {
        name: context.item(id_, own[id_]) if id_ in own else None for name, own in sides.items()
    }

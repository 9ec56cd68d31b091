"""Putting attached pages and their groups into a tree, in reading order."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ...site import Node, Site, Tree
from ...site.tree import group_id
from ...site.words import natural_key
from ..stated.claims import Attachment, Slot
from .sibling_order import UNORDERED, Rank


def lay_out(
    site: Site,
    attachments: Mapping[str, Attachment],
    labels: Mapping[str, str],
    rank: Callable[[str, str], Rank],
    stated_order: Mapping[Slot, tuple[int, int]],
) -> Tree:
    def page_node(page_id: str, parent: str | None, attachment: Attachment) -> Node:
        title = labels.get(page_id) or site.pages[page_id].title
        return Node(
            page_id, "page", title, site.url(page_id), parent, attachment.source, attachment.confidence
        )

    nodes = {site.home: page_node(site.home, None, Attachment("", "home"))}
    ranks: dict[str, Rank] = {}
    slots = {page_id: attachment.slot(page_id) for page_id, attachment in attachments.items()}
    for page_id, attachment in attachments.items():
        parent = attachment.parent
        ranks[page_id] = rank(page_id, parent)
        for depth, title in enumerate(attachment.groups, start=1):
            id_ = group_id(site.home, attachment.parent, attachment.groups[:depth])
            group = Node(id_, "group", title, None, parent, attachment.source, attachment.confidence)
            # A group stands where its first member would, unless it is a term's, and is as sure as its surest one.
            known = nodes.setdefault(id_, group)
            if group.confidence > known.confidence:
                nodes[id_] = replace(known, source=group.source, confidence=group.confidence)
            own = UNORDERED if attachment.source == "term" else ranks[page_id]
            ranks[id_] = min(ranks.get(id_, own), own)
            slots[id_] = attachment.parent, attachment.groups[:depth], ""
            parent = id_
        nodes[page_id] = page_node(page_id, parent, attachment)

    children: dict[str | None, list[Node]] = {}
    for node in nodes.values():
        children.setdefault(node.parent, []).append(node)
    positions = {node_id: stated_order[slot] for node_id, slot in slots.items() if slot in stated_order}
    in_order = []
    waiting = children[None]
    while waiting:
        in_order.append(waiting.pop())
        below = children.get(in_order[-1].id, [])
        below.sort(key=lambda node: (ranks[node.id], natural_key(node.title), node.id))
        waiting += reversed(_as_stated(below, positions))
    unordered = frozenset(node_id for node_id, own in ranks.items() if own == UNORDERED)
    return Tree(tuple(in_order), unordered=unordered)


def _as_stated(siblings: list[Node], positions: Mapping[str, tuple[int, int]]) -> list[Node]:
    """While the stated order is the site's own, newcomers fall into it, as a new post does. Else they go last."""
    stated = [node for node in siblings if node.id in positions]
    in_order = sorted(stated, key=lambda node: positions[node.id])
    return siblings if in_order == stated else in_order + [n for n in siblings if n.id not in positions]

"""The tree of a site whose pages have their places already, as when its sidebar was made from them."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from ..infer.hierarchy import infer_tree
from ..messages import Notice
from ..options import INFERS, Options
from ..site import BuildFacts, Site, Tree
from ..site.build_facts import Nav, NavItem


def published_tree(site: Site, options: Options, facts: BuildFacts) -> tuple[Tree, list[Notice]]:
    """The places stand in for a written nav, unless the user asks for another way to infer them."""
    if facts.recalled and not facts.recalled.was_made_with(options, INFERS):
        return infer_tree(_without_menus(site) if facts.recalled.options.nav else site, options, facts)
    navs = (*map(_nav_of, facts.published_trees), *facts.navs)
    tree, notices = infer_tree(site, structs.replace(options, method="auto"), replace(facts, navs=navs))
    return _as_first_found(tree, facts.published_trees), notices


def _without_menus(site: Site) -> Site:
    """The sidebar that we made is never evidence."""
    pages = {
        id_: structs.replace(page, blocks=tuple(block for block in page.blocks if block.in_body))
        for id_, page in site.pages.items()
    }
    return replace(site, pages=pages)


def _nav_of(tree: Tree) -> Nav:
    items: dict[str, NavItem] = {}
    for node in reversed(tree.nodes):
        children = tuple(items.pop(child.id) for child in tree.children[node.id])
        items[node.id] = NavItem(node.title, node.id if node.kind == "page" else None, children)
    home = tree.home
    return Nav(home.id, (NavItem(home.title, home.id), *items[home.id].children))


def _as_first_found(tree: Tree, published: Sequence[Tree]) -> Tree:
    """Our nav only carried the places, so each page keeps the source and confidence that it had."""
    first = {node.id: node for own in published for node in own.nodes[1:] if node.kind == "page"}
    nodes = dict(tree.by_id)
    for node in reversed(tree.nodes):
        if node.source == "nav":
            members = (nodes[child.id] for child in tree.children[node.id] if node.kind == "group")
            like = first.get(node.id) or max(members, key=lambda member: member.confidence, default=node)
            nodes[node.id] = replace(node, source=like.source, confidence=like.confidence)
    unordered = tree.unordered.union(*(own.unordered & nodes.keys() for own in published))
    return replace(tree, nodes=tuple(nodes.values()), unordered=unordered)

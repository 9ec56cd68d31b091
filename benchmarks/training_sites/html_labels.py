"""The parents that a built site states in its breadcrumbs and menus."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .labels import Claim, Parent, settle
from .pages import Pages, hrefs


def stated_parents(pages: Pages) -> dict[str, Parent]:
    recipe = pages.recipe
    claims: list[Claim] = []
    for page in pages.files.keys() - pages.originals.keys():
        document = pages[page]
        claims += _trail_claims(pages, page, document)
        if recipe.menu and (re.search(recipe.menu_pages, page) if recipe.menu_pages else page == recipe.home):
            claims += _menu_claims(pages, page, document)
        if recipe.children:
            claims += [(child, Parent(page)) for child in pages.targets(page, document.css(recipe.children))]
    parents = settle(claims, recipe.home, recipe.unlabelled)
    return {page: parent for page, parent in parents.items() if pages.first_page(page) == page}


def other_categories(pages: Pages, parents: dict[str, Parent]) -> dict[str, list[str]]:
    """The categories, other than its parent, that each page names or that list it."""
    recipe = pages.recipe
    filed: dict[str, set[str]] = defaultdict(set)
    for page in pages.files:
        if recipe.also and page in parents:
            filed[page].update(pages.targets(page, pages[page].css(recipe.also)))
        for lists, links in recipe.also_lists.items():
            if re.search(lists, page):
                for member in pages.targets(page, pages[page].css(links)):
                    filed[member].add(pages.first_page(pages.originals.get(page, page)))
    others = {page: sorted(filed[page] - {page, parent.page}) for page, parent in parents.items()}
    return {page: categories for page, categories in others.items() if categories}


def _trail_claims(pages: Pages, page: str, document: LexborHTMLParser) -> Iterator[Claim]:
    recipe = pages.recipe
    crumbs = [_crumb(pages, page, node) for node in document.css(recipe.trail)] if recipe.trail else []
    if recipe.json_ld:
        crumbs += [_page_parent(pages.target(page, url)) for url in _json_ld_trail(document)]
    crumbs = [crumb for crumb in crumbs if crumb not in (Parent(page), Parent(pages.first_page(page)))]
    if not crumbs:
        if recipe.top and document.css_first(recipe.top):
            yield page, Parent(recipe.home)
        return
    yield page, crumbs[-1]
    if recipe.whole_trail:
        for above, below in pairwise([Parent(recipe.home), *crumbs]):
            if below and below.page and below != above:
                yield below.page, above


def _page_parent(page: str | None) -> Parent | None:
    return Parent(page) if page else None


def _crumb(pages: Pages, page: str, node: LexborNode) -> Parent | None:
    links = hrefs(node.css("[href]"))
    if links and (target := pages.target(page, links[0])):
        return Parent(target)
    return Parent(group=_words(node.text())) if pages.recipe.groups else None


def _json_ld_trail(document: LexborHTMLParser) -> list[str]:
    """The URLs in the page's first BreadcrumbList."""
    trails = []

    def note_trail(thing: dict[str, Any]) -> dict[str, Any]:
        if thing.get("@type") == "BreadcrumbList":
            trails.append([crumb.get("item") for crumb in thing.get("itemListElement", [])])
        return thing

    for script in document.css("script[type='application/ld+json']"):
        try:
            json.loads(script.text(), object_hook=note_trail, strict=False)
        except ValueError:
            continue  # search engines ignore it too, so it states nothing
    items = trails[0] if trails else []
    return [item.get("@id", "") if isinstance(item, dict) else item for item in items if item]


def _menu_claims(pages: Pages, page: str, document: LexborHTMLParser) -> Iterator[Claim]:
    """Each item's page under the item that encloses it, or under home."""
    recipe = pages.recipe
    for menu in document.css(recipe.menu):
        items = [item for item in menu.css(recipe.menu_item) if item != menu]
        item_ids = {item.mem_id for item in items}
        entry = Parent(recipe.home)
        entries: dict[int | None, Parent] = {None: entry}
        for item in items:
            above = entries[_enclosing(item, item_ids)]
            own = [node for node in item.traverse(include_text=True) if _is_own(node, item, item_ids)]
            # A heading that only opens its submenu often links to "#".
            link = next((href for href in hrefs(n for n in own if n.tag == "a") if href[:1] not in "#"), None)
            target = pages.target(page, link) if link else None
            title = next((text for node in own if (text := _words(node.text_content or ""))), "")
            # An item with no words of its own only holds the submenu of the item before it.
            entry = Parent(target) if target else Parent(group=title) if title else entry
            entries[item.mem_id] = entry
            if target and entry != above:
                yield target, above


def _is_own(node: LexborNode, item: LexborNode, item_ids: set[int]) -> bool:
    return node.mem_id == item.mem_id or (
        node.mem_id not in item_ids and _enclosing(node, item_ids) == item.mem_id
    )


def _enclosing(node: LexborNode, item_ids: set[int]) -> int | None:
    above = node.parent
    while above and above.mem_id not in item_ids:
        above = above.parent
    return above.mem_id if above else None


def _words(text: str) -> str:
    return " ".join(text.split())

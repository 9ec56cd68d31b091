"""What each block lists on each page, as its template gets it."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from ...site import Node, Page, Site, Tree
from ...site.later_pages import first_pages
from ..descriptions import own_descriptions
from .from_tree import levels_above, neighbours, section_contents
from .text_links import TextLink, is_listing, text_links

MOST_CHILDREN = 200
MOST_BACKLINKS = 50

Values = dict[str, Any]


class Item(NamedTuple):
    title: str
    href: str
    description: str
    # For a backlink, its sentence in three parts: before the link, the link's text, and after it.
    sentence: tuple[str, ...] = ()


class Contents:
    """Each block's work on the whole site is done when a page first asks for it."""

    def __init__(self, site: Site, tree: Tree, blocks_of: Callable[[str], Collection[str]]) -> None:
        self._site = site
        self._tree = tree
        self._blocks_of = blocks_of

    def values(self, name: str, page_id: str) -> Values | None:
        """None if the block has nothing to show."""
        blocks = {
            "children": self._children,
            "backlinks": self._backlinks,
            "related": self._related,
            "pager": self._pager,
        }
        values = blocks[name](page_id)
        return values if any(values.values()) else None

    def _children(self, page_id: str) -> Values:
        found = list(section_contents(self._tree, page_id, self._later_pages))
        groups = [
            (group.title if group else "", [self._item(page_id, node) for node, _ in run])
            for group, run in groupby(found[:MOST_CHILDREN], key=lambda pair: pair[1])
        ]
        return {"groups": groups, "more": len(found[MOST_CHILDREN:])}

    def _backlinks(self, page_id: str) -> Values:
        links = self._links_to.get(page_id, [])
        items = [
            self._item(page_id, self._tree.by_id[link.source])._replace(sentence=_parts(link))
            for link in links[:MOST_BACKLINKS]
        ]
        return {"items": items, "more": len(links[MOST_BACKLINKS:])}

    def _related(self, page_id: str) -> Values:
        return {
            "items": [self._item(page_id, self._tree.by_id[id_]) for id_ in self.related.get(page_id, ())]
        }

    def _pager(self, page_id: str) -> Values:
        before, after = (side.get(page_id) for side in self._neighbours)
        return {
            "previous": before and self._item(page_id, before),
            "next": after and self._item(page_id, after),
        }

    def _item(self, page_id: str, node: Node) -> Item:
        return Item(node.title, self._site.href(page_id, node.id), self._descriptions.get(node.id, ""))

    @cached_property
    def related(self) -> dict[str, list[str]]:
        from .related import related_pages

        site, tree = self._site, self._tree
        ids = (node.id for node in tree.nodes if node.kind == "page" and node.id not in self._later_pages)
        pages = [site.pages[id_] for id_ in ids if not is_listing(site.pages[id_])]
        shown = {page.id: set(self._shown_otherwise(page)) for page in pages}

        def may_show(page: Page, other: Page) -> bool:
            # A page with the same title is most likely another version of this one.
            is_known = other.id in shown[page.id] or other.title == page.title or other.id == site.home
            return not (is_known or other.id in site.kept_back.unquoted) and _language(other) == _language(
                page
            )

        return related_pages(pages, self._text_links, may_show) if pages else {}

    def _shown_otherwise(self, page: Page) -> Iterable[str | None]:
        yield from (self._site.page_at(mention.address) for mention in page.mentions)
        yield from levels_above(self._tree, page.id)
        yield from (node.id for node, _ in section_contents(self._tree, page.id, ()))
        if "backlinks" in self._blocks_of(page.id):
            yield from (link.source for link in self._links_to.get(page.id, [])[:MOST_BACKLINKS])

    @cached_property
    def _text_links(self) -> list[TextLink]:
        return [link for link in text_links(self._site, self._tree) if link.source not in self._later_pages]

    @cached_property
    def _links_to(self) -> dict[str, list[TextLink]]:
        links: dict[str, list[TextLink]] = {}
        for link in self._text_links:
            links.setdefault(link.target, []).append(link)
        return links

    @cached_property
    def _later_pages(self) -> Collection[str]:
        return first_pages(self._site)

    @cached_property
    def _neighbours(self) -> tuple[dict[str, Node], dict[str, Node]]:
        return neighbours(self._tree, self._later_pages)

    @cached_property
    def _descriptions(self) -> dict[str, str]:
        return own_descriptions(self._site)


def _parts(link: TextLink) -> tuple[str, ...]:
    if not link.sentence:
        return ()
    return link.sentence.partition(link.text) if link.text else (link.sentence, "", "")


def _language(page: Page) -> str:
    return page.lang[:2].lower()

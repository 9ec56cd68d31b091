"""Making MkDocs' nav follow the tree, with as little change as a written nav allows."""

import html
from collections.abc import Iterable, Iterator
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import InclusionLevel
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from ..site import Node, Tree
from ..site.nav_order import in_tree_order
from .editions import Edition
from .nav_items import INDEX_PAGES, NavConverter, blogs_of
from .page_in_nav import PageInNav
from .title_text import folder_title, plain_title

# These show an item that is both a page and a section. In others, a section's page is its first entry.
_THEMES_WITH_SECTION_PAGES = ("readthedocs",)


def follow_tree(nav: Navigation, tree: Tree, edition: Edition, config: MkDocsConfig) -> None:
    """Arrange the nav as the tree. It changes `nav` and its pages in place, since MkDocs holds on to them."""
    written = list(nav.items) if edition.nav_is_written else []
    for id_, file in edition.files.items():
        if file.page and id_ in tree.by_id and folder_title(file.page):
            file.page.title = html.escape(tree.by_id[id_].title)
    items = _Arranger(written, tree.without(edition.hidden), edition, config).arranged()
    if config.theme.name == "material" and not edition.nav_is_written:
        config.theme["features"] = list(dict.fromkeys([*(config.theme.get("features") or ()), INDEX_PAGES]))
    for page in nav.pages:
        page.parent = page.previous_page = page.next_page = None
    nav.items, nav.pages = items, list(_adopted(items, None, set()))
    for before, page, after in zip([None, *nav.pages], nav.pages, [*nav.pages[1:], None], strict=False):
        page.previous_page, page.next_page = before, after
    for first in _lists_of_posts(config):
        for later in first.pages[1:]:
            later.parent = first.parent
            later.previous_page, later.next_page = first.previous_page, first.next_page


def _lists_of_posts(config: MkDocsConfig) -> list[Any]:
    """The first page of each blog, archive and category."""
    return [view for blog in blogs_of(config) for view in (blog, *blog.views)]


def _adopted(items: Iterable[Any], parent: Any, seen: set[str]) -> Iterator[Page]:
    """Gives each item its parent, and yields the pages in reading order, each at its first place."""
    for item in items:
        if not isinstance(item, Page):
            item.parent = parent
        elif item.file.dest_uri not in seen:
            seen.add(item.file.dest_uri)
            item.parent = parent
            yield item
        yield from _adopted(item.children or (), item, seen)


class _Arranger:
    def __init__(self, items: list[Any], tree: Tree, edition: Edition, config: MkDocsConfig) -> None:
        self._top, self._tree, self._files = items, tree, edition.files
        self._has_section_pages = config.theme.name in _THEMES_WITH_SECTION_PAGES
        self._own_page = NavConverter(items, config, edition.files).own_page
        lists = _lists_of_posts(config)
        self._first_lists = {first.file.dest_uri for first in lists}
        self._later_lists = {later.file.dest_uri for first in lists for later in first.pages[1:]}
        # Each node's item, the node that each item stands for, and the items that are in the right place.
        self._items: dict[str, Any] = {}
        self._nodes: dict[int, Node] = {}
        self._settled: set[str] = {tree.home.id}

    def arranged(self) -> list[StructureItem]:
        home = self._tree.home
        self._find(self._top, home.id)
        top = self._level(home, self._kept(self._top))
        return top if self._top else [self._leaf(home, None), *top]

    def _find(self, items: list[Any], above: str | None) -> None:
        """Matches the items of a written nav with nodes. A page that is listed twice has its first place."""
        by_id = self._tree.by_id
        groups = {
            node.title: node for node in self._tree.children.get(above or "", ()) if node.kind == "group"
        }
        for at, item in enumerate(items):
            if id(item) in self._nodes:  # MkDocs has one object for both places
                items[at] = PageInNav(item, item.title, is_index=item.is_index)
                continue
            node = by_id.get(self._own_page(item) or "")
            node = node or (groups.get(plain_title(item.title)) if item.children else None)
            if node and node.id not in self._items:
                self._items[node.id], self._nodes[id(item)] = item, node
                if node.parent == above:
                    self._settled.add(node.id)
            self._find(item.children or [], node.id if node else None)

    def _kept(self, items: Iterable[Any]) -> list[Any]:
        """The items that stay in a list, each with all that belongs under it."""
        kept = []
        for item in items:
            node = self._nodes.get(id(item))
            if node is self._tree.home and not item.children:
                kept.append(item if plain_title(item.title) == node.title else self._leaf(node, item))
            elif node is self._tree.home or node is None:
                was_section = bool(item.children)
                if was_section:
                    item.children = self._kept(item.children)
                if item.children or item.is_page or not was_section:
                    kept.append(item)
            elif node.id in self._settled and (built := self._item(node)):
                kept.append(built)
        return kept

    def _level(self, node: Node, kept: list[Any]) -> list[Any]:
        """The kept items with a node's other children. What is not in the tree, such as a link, keeps its place."""
        ids = [child.id for child in self._tree.children[node.id]]
        items = {id_: self._item(self._tree.by_id[id_]) for id_ in ids if id_ not in self._settled}
        items |= {
            own.id: item for item in kept if (own := self._nodes.get(id(item))) and own.parent == node.id
        }
        keys = {id(item): id_ for id_, item in items.items()}
        entries = in_tree_order(
            [keys.get(id(item), item) for item in kept], [id_ for id_ in ids if items.get(id_)]
        )
        return [items[entry] if isinstance(entry, str) else entry for entry in entries]

    def _item(self, node: Node) -> StructureItem | None:
        """A node's item with all that belongs under it, or None if the nav leaves it out."""
        written: Any = self._items.get(node.id)
        item: StructureItem | None
        if written is not None and written.children:
            written.children = self._level(node, self._kept(written.children))
            written.title = _title(node, written)
            item = written if written.children or written.is_page else None
        elif children := self._level(node, []):
            item = self._section(node, written, children)
        elif node.id in self._settled and plain_title(written.title) == node.title:
            item = written
        else:
            item = self._leaf(node, written) if written is not None or self._is_listed(node) else None
        if item is not None:
            self._nodes[id(item)] = node
        return item

    def _is_listed(self, node: Node) -> bool:
        """Whether a page may be added. `not_in_nav` keeps it out, as Material's blog does its posts and later lists."""
        if node.kind == "group" or node.id in self._later_lists:
            return False
        return node.id in self._first_lists or self._files[node.id].inclusion is InclusionLevel.INCLUDED

    def _leaf(self, node: Node, written: Any, *, is_index: bool = False) -> StructureItem:
        file = self._files[node.id]
        if file.page is None or not file.is_documentation_page():
            return Link(_title(node, written), file.url)
        # Material shows a tab's icon only for an index page. In a section, it would take one for the section's own.
        is_index |= file.page.is_index and node.parent in (None, self._tree.home.id)
        return PageInNav(file.page, _title(node, written or file.page), is_index=is_index)

    def _section(self, node: Node, written: Any, children: list[Any]) -> StructureItem:
        if node.kind == "group":
            return Section(_title(node, None), children)
        first = self._leaf(node, written, is_index=True)
        if self._has_section_pages and isinstance(first, Page):
            return PageInNav(first, first.title or "", children=children)
        section = Section(first.title or "", [first, *children])
        vars(section)["typeset"] = getattr(first, "typeset", None)
        return section


def _title(node: Node, item: Any) -> str:
    """A node's title as HTML, since themes do not escape it. One that the author styled stays as it is."""
    is_the_same = item is not None and plain_title(item.title) == node.title
    return str(item.title) if is_the_same else html.escape(node.title)

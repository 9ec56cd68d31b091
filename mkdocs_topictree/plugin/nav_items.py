"""MkDocs' nav, and the parts of Material's blogs that lie outside it, as `NavItem`s."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File
from mkdocs.structure.nav import Link
from mkdocs.structure.pages import Page
from msgspec.structs import replace

from .. import urls
from ..site import UNKNOWN_ORIGIN, Locator
from ..site.build_facts import Nav, NavItem
from ..urls import is_section_page
from .languages import language_folder
from .title_text import folder_title, plain_title

INDEX_PAGES = "navigation.indexes"


def blogs_of(config: MkDocsConfig) -> list[Any]:
    """The first page of each of Material's blogs."""
    blogs = (getattr(plugin, "blog", None) for plugin in config.plugins.values())
    return [blog for blog in blogs if hasattr(blog, "posts")]


class NavConverter:
    """Takes the entries of a written nav, and the `built` pages by id."""

    def __init__(
        self, items: Sequence[StructureItem], config: MkDocsConfig, built: Mapping[str, File]
    ) -> None:
        self._items = items
        self._built = built
        self._home = language_folder(config) + "index.html"
        self._has_index_pages = INDEX_PAGES in (config.theme.get("features") or ())
        mount = urls.site_url(config.site_url or "") or f"{UNKNOWN_ORIGIN}/"
        self._locator = Locator({id_: id_ for id_ in built}, {mount: ""})
        self._blogs = {blog.file.dest_uri: blog for blog in blogs_of(config)}
        # A blog appends its sections of archives and categories beside itself. They belong under it.
        self._blog_sections = {
            id(section)
            for blog in self._blogs.values()
            for section, _ in groupby(blog.views, key=lambda view: view.parent)
            if section and all(child in blog.views for child in section.children)
        }
        self._in_nav = set(self._written_pages(items))

    def nav(self) -> Nav:
        """The written entries, then any blog that they leave out."""
        return Nav(self._home, self._convert([*self._items, *self._outside_nav(self._blogs.values())]))

    def own_page(self, item: StructureItem) -> str | None:
        """The page that an entry leads to, or that a section stands for."""
        index = self._index_among(getattr(item, "children", None) or (), plain_title(item.title))
        return self._page_of(item) or (self._page_of(index) if index else None)

    def _written_pages(self, items: Iterable[StructureItem]) -> Iterator[str]:
        for item in items:
            if isinstance(item, Page):
                yield item.file.dest_uri
            if id(item) not in self._blog_sections:
                yield from self._written_pages(getattr(item, "children", None) or ())

    def _outside_nav(self, pages: Iterable[Any]) -> list[Any]:
        return [page for page in pages if page.file.dest_uri not in self._in_nav]

    def _convert(self, items: Iterable[StructureItem]) -> tuple[NavItem, ...]:
        converted = (self._item(item) for item in items if id(item) not in self._blog_sections)
        return tuple(item for item in converted if item.page or item.children or item.link)

    def _item(self, item: StructureItem) -> NavItem:
        title, page = folder_title(item) or plain_title(item.title), self._page_of(item)
        entries = getattr(item, "children", None) or ()
        if page is None and (index := self._index_among(entries, title)):
            own, others = self._item(index), self._convert(entry for entry in entries if entry is not index)
            return NavItem(title, own.page, own.children + others)
        children = self._convert(entries)
        if page in self._blogs:
            children += self._under_blog(self._blogs[page])
        # A list of posts knows its own pages, of which it is the first.
        for number, later in enumerate(getattr(item, "pages", ())[1:], start=2):
            children += (NavItem(title and f"{title} ({number})", later.file.dest_uri),)
        return NavItem(title, page, children, item.url if isinstance(item, Link) and not page else "")

    def _page_of(self, item: StructureItem) -> str | None:
        if isinstance(item, Page):
            return item.file.dest_uri if item.file.dest_uri in self._built else None
        # An entry written as a URL places a page of the site, unless that page has a place already.
        if isinstance(item, Link) and (target := urls.resolve("", item.url)) and not target[1]:
            page = self._locator.file_at(target[0])
            return None if page in self._in_nav else page
        return None

    def _index_among(self, entries: Sequence[StructureItem], title: str) -> Page | None:
        """The entry that is a section's own page, as only the theme and the sources' names can tell."""
        first = entries[0] if entries and isinstance(entries[0], Page) and not entries[0].is_section else None
        if first and plain_title(first.title) == title and self._page_of(first) not in (None, self._home):
            return first
        pages = (entry for entry in entries if isinstance(entry, Page) and not entry.is_section)
        index = next((page for page in pages if page.is_index and self._page_of(page)), None)
        if index is None or self._has_index_pages:
            return index
        if index is not entries[0] or index.file.dest_uri == self._home:
            return None
        others = list(self._written_pages(entries[1:]))
        return index if not others or is_section_page(index.file.dest_uri, others) else None

    def _under_blog(self, blog: Any) -> tuple[NavItem, ...]:
        items = tuple(replace(post, is_implied=True) for post in self._convert(self._outside_nav(blog.posts)))
        for section, views in groupby(self._outside_nav(blog.views), key=lambda view: view.parent):
            members = self._convert(views)
            items += (NavItem(plain_title(section.title), None, members),) if section else members
        return items

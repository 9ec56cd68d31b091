"""MkDocs' nav, and the parts of Material's blogs that lie outside it, as `NavItem`s."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File
from mkdocs.structure.nav import Link, Navigation
from mkdocs.structure.pages import Page

from .. import urls
from ..facts import NavItem
from ..site import UNKNOWN_ORIGIN, Locator
from .titles import plain_title


def nav_items(nav: Navigation | None, config: MkDocsConfig, built: Mapping[str, File]) -> tuple[NavItem, ...]:
    """The entries of a written nav, then any blog that it leaves out. `built` holds the pages by id."""
    blogs = [
        plugin.blog for plugin in config.plugins.values() if hasattr(getattr(plugin, "blog", None), "posts")
    ]
    converter = _Converter(nav.items if nav else [], blogs, built, config.site_url)
    return converter.convert([*(nav or ()), *converter.outside_nav(blogs)])


class _Converter:
    def __init__(
        self, items: list[StructureItem], blogs: list[Any], built: Mapping[str, File], site_url: str | None
    ) -> None:
        self._built = built
        self._blogs = {blog.file.dest_uri: blog for blog in blogs}
        # The blog appends its sections of archives and categories beside itself. They belong under it.
        self._blog_sections = {
            id(view.parent)
            for blog in blogs
            for view in blog.views
            if view.parent and all(child in blog.views for child in view.parent.children)
        }
        self._in_nav = set(self._pages_in(items))
        mount = urls.site_url(site_url or "") or f"{UNKNOWN_ORIGIN}/"
        self._locator = Locator({id_: id_ for id_ in built}, {mount: ""})

    def outside_nav(self, pages: Iterable[Page]) -> list[Page]:
        return [page for page in pages if page.file.dest_uri not in self._in_nav]

    def convert(self, items: Iterable[StructureItem]) -> tuple[NavItem, ...]:
        converted = (self._item(item) for item in items if id(item) not in self._blog_sections)
        return tuple(item for item in converted if item.page or item.children)

    def _pages_in(self, items: Iterable[StructureItem]) -> Iterator[str]:
        for item in items:
            if isinstance(item, Page):
                yield item.file.dest_uri
            if id(item) not in self._blog_sections:
                yield from self._pages_in(getattr(item, "children", None) or ())

    def _item(self, item: StructureItem) -> NavItem:
        title, page = plain_title(item.title), self._page_of(item)
        children = self.convert(getattr(item, "children", None) or ())
        if page in self._blogs:
            children += self._under_blog(self._blogs[page])
        # A view of a blog lists its own pages, of which it is the first.
        for number, later in enumerate(getattr(item, "pages", ())[1:], start=2):
            children += (NavItem(title and f"{title} ({number})", later.file.dest_uri),)
        return NavItem(title, page, children)

    def _page_of(self, item: StructureItem) -> str | None:
        if isinstance(item, Page):
            return item.file.dest_uri if item.file.dest_uri in self._built else None
        # An entry written as a URL places a page of the site, unless that page has a place already.
        if isinstance(item, Link) and (target := urls.resolve("", item.url)) and not target[1]:
            page = self._locator.file_at(target[0])
            return None if page in self._in_nav else page
        return None

    def _under_blog(self, blog: Any) -> tuple[NavItem, ...]:
        items = self.convert(self.outside_nav(blog.posts))
        for section, views in groupby(self.outside_nav(blog.views), key=lambda view: view.parent):
            members = self.convert(views)
            items += (NavItem(plain_title(section.title), None, members),) if section else members
        return items

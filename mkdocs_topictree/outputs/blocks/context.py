"""What the blocks are made from."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ...site import Site, Tree
from ...site.later_pages import first_pages
from ..descriptions import own_descriptions
from .text_links import TextLink, text_links

# The values for a block's template on a page. If all are empty, the page gets no such block.
Contents = Callable[[str], dict[str, Any]]


class Item(NamedTuple):
    title: str
    href: str
    description: str
    # For a backlink, its sentence in three parts: before the link, the link's text, and after it.
    sentence: tuple[str, ...] = ()


@dataclass(frozen=True)
class Context:
    site: Site
    tree: Tree
    blocks_of: Callable[[str], Collection[str]]

    def item(self, page_id: str, target: str) -> Item:
        href = self.site.href(page_id, target)
        return Item(self.tree.by_id[target].title, href, self._descriptions.get(target, ""))

    @cached_property
    def later_pages(self) -> Collection[str]:
        return first_pages(self.site)

    @cached_property
    def links_to(self) -> dict[str, list[TextLink]]:
        """The links that authors wrote in their text, by target."""
        links: dict[str, list[TextLink]] = {}
        for link in text_links(self.site, self.tree):
            if link.source not in self.later_pages:
                links.setdefault(link.target, []).append(link)
        return links

    @cached_property
    def _descriptions(self) -> dict[str, str]:
        return own_descriptions(self.site)

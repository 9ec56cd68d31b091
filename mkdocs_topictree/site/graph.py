"""The site as a graph of pages and links, handling each repeated bundle once."""

from collections import deque
from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from typing import TYPE_CHECKING

from .pages import LinkBundle, Page, Role, holders

if TYPE_CHECKING:
    from .site import Site

_MENU_FROM = 3


class LinkGraph:
    """Links between the pages of the tree. What we inserted or generated never counts. `Site.graph` is one."""

    def __init__(self, site: "Site") -> None:
        self._site = site
        self._targets: dict[LinkBundle, tuple[str | None, ...]] = {}

    def targets(self, bundle: LinkBundle) -> tuple[str | None, ...]:
        """The page that each entry of a bundle leads to; None for a caption or a link that leads to no page."""
        if (known := self._targets.get(bundle)) is None:
            known = self._targets[bundle] = tuple(map(self._site.page_at, bundle.addresses))
        return known

    def bundles(self, page_id: str) -> Iterator[LinkBundle]:
        """A page's own bundles, then those of the fragments that it loads into a frame."""
        page = self._site.pages[page_id]
        yield from page.bundles
        for address in page.scripts:
            file = self._site.locate(address).file
            if file is not None and self._site.roles.get(file) is Role.FRAGMENT:
                yield from self._site.pages[file].bundles

    @cached_property
    def sources(self) -> list[Page]:
        """The pages of the tree, and the fragments that they may load."""
        return [
            page
            for id_, page in self._site.pages.items()
            if self._site.roles[id_] in (Role.PAGE, Role.FRAGMENT)
        ]

    def inlinks(self, page_id: str) -> int:
        """How many links other pages have to a page, counting once those of one bundle."""
        return sum(len(ids) - (page_id in ids) for ids in self._bundles_to.get(page_id, {}).values())

    def link_texts(self, page_id: str) -> Iterator[str]:
        for bundle in self._bundles_to.get(page_id, ()):
            yield from (
                text for text, to in zip(bundle.texts, self.targets(bundle), strict=True) if to == page_id
            )

    @cached_property
    def _bundles_to(self) -> dict[str | None, dict[LinkBundle, list[str]]]:
        """For each page, the bundles that link to it, with their holders."""
        found: dict[str | None, dict[LinkBundle, list[str]]] = {}
        for bundle, ids in holders(self.sources).items():
            for target in self.targets(bundle):
                found.setdefault(target, {})[bundle] = ids
        return found

    @cached_property
    def text_targets(self) -> dict[str, set[str]]:
        """The other pages that each page's own text links to. A list that several pages repeat is a menu."""
        pages = self._site.tree_pages
        found: dict[str, set[str]] = {page_id: set() for page_id in pages}
        for bundle, ids in holders(pages.values()).items():
            is_list = bundle.listed and len(bundle.addresses) >= _MENU_FROM
            if bundle.in_body and len(ids) < (_MENU_FROM if is_list else max(2 * _MENU_FROM, len(pages) / 2)):
                for page_id in ids:
                    found[page_id].update(own for own in self.targets(bundle) if own and own != page_id)
        return found

    def click_depths(self) -> dict[str, int]:
        """The fewest clicks from home to each page that can be reached."""
        return self._click_depths.copy()

    def unreached(self, ids: Set[str]) -> set[str]:
        """Those of some pages to which no chain of links leads from the other pages."""
        return set(ids).difference(self._depths_from({page.id for page in self.sources} - ids) if ids else ())

    @cached_property
    def _click_depths(self) -> dict[str, int]:
        return self._depths_from([self._site.home])

    def _depths_from(self, starts: Iterable[str]) -> dict[str, int]:
        depths = dict.fromkeys(starts, 0)
        waiting = deque(depths)
        followed: set[LinkBundle] = set()
        while waiting:
            page_id = waiting.popleft()
            for bundle in self.bundles(page_id):
                if bundle in followed:
                    continue
                followed.add(bundle)
                for target in self.targets(bundle):
                    if target is not None and target not in depths:
                        depths[target] = depths[page_id] + 1
                        waiting.append(target)
        return depths

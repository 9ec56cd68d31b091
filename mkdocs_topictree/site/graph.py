"""The site as a graph of pages and links, handling each repeated bundle once."""

from collections import deque
from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from typing import TYPE_CHECKING

from .pages import LinkBundle, Role

if TYPE_CHECKING:
    from .site import Site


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

    def click_depths(self) -> dict[str, int]:
        """The fewest clicks from home to each page that can be reached."""
        return self._click_depths.copy()

    def unreached(self, ids: Set[str]) -> set[str]:
        """Those of some pages to which no chain of links leads from the other pages."""
        return set(ids).difference(self._depths_from(self._site.tree_pages.keys() - ids) if ids else ())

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

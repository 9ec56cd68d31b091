"""The order of siblings: the author's where the site shows it, else by title."""

from collections.abc import Mapping

from ..evidence.gather import Evidence
from ..evidence.listings import LISTS, LISTS_DEEPER

# The kind of evidence, the strongest lowest, and then the place that it gives.
Rank = tuple[int, ...]

_NAV, _MENU, _LISTING, _OUTLINE, _DATE, _NEXT, _MENTION = range(7)
UNORDERED: Rank = (7,)
_LAST: Rank = (8,)


class Ranking:
    def __init__(self, evidence: Evidence, nav_order: Mapping[str, str]) -> None:
        self._evidence = evidence
        self._nav = {page_id: position for position, page_id in enumerate(nav_order)}
        self._listed: dict[str, dict[str, int]] = {}

    def rank(self, page_id: str, parent: str) -> Rank:
        evidence = self._evidence
        branch = evidence.branches.of(page_id)
        if branch is not None and branch != evidence.branches.of(parent) and branch.root == page_id:
            return _LAST
        if page_id in self._nav:
            return _NAV, self._nav[page_id]
        if page_id in evidence.first_pages:
            return _LAST
        place = evidence.menus.firm_place(page_id)
        if place and evidence.menus.parent(page_id, place) == parent:
            tab = evidence.menus.root(page_id, place).tab
            return _MENU, *(evidence.menus.order(tab) if tab else ()), *evidence.menus.order(place)
        links = evidence.listings.links[parent]
        if parent not in self._listed:
            self._listed[parent] = {target: position for position, target in enumerate(links)}
        if links.get(page_id, 0) & (LISTS | LISTS_DEEPER):
            return _LISTING, self._listed[parent][page_id]
        if (position := evidence.listings.nested_order.get((parent, page_id))) is not None:
            return _OUTLINE, position
        if date := evidence.site.pages[page_id].published:
            return _DATE, -int(date.replace("-", ""))
        if page_id in evidence.order.places:
            return _NEXT, *evidence.order.places[page_id]
        return (_MENTION, self._listed[parent][page_id]) if page_id in links else UNORDERED

"""Everything that inference knows of a site, each part worked out when it is first needed."""

import heapq
from collections.abc import Mapping, Set
from functools import cached_property
from pathlib import Path

from ...options import Options
from ...site import BuildFacts, Site, patterns
from ...site.later_pages import first_pages
from ...site.lock_file import load_lock
from ...site.page_kinds import page_kinds
from ...site.sources import plain_source
from ...site.terms import PageTerms
from .branches import Branches
from .folders import Folders
from .listings import AS_RELATED, LISTS, LISTS_WHOLE, PLAIN, Listings
from .menu_choice import Menus
from .name_hints import name_hint
from .reading_order import ReadingOrder, numbered_parents
from .site_terms import SiteTerms

# A page that links to more of the site than this shortens every path, and so tells nothing of depth.
_MOST_OF_THE_SITE = 0.7
_DETOUR = 3
_PLAIN_ENTRY = LISTS_WHOLE | PLAIN


class Evidence:
    def __init__(
        self,
        site: Site,
        *,
        automatic_nav: bool = False,
        barred: Set[str] = frozenset(),
        front_matter: Mapping[str, PageTerms] | None = None,
    ) -> None:
        self.site = site
        self.barred = barred  # the pages under which nothing may be inferred
        self._front_matter = front_matter or {}
        self.graph = site.graph
        self.folders = Folders(site)
        self.branches = Branches(site, self.folders)
        self.first_pages = first_pages(site)
        self.menus = Menus(site, self.graph, self.folders, self.branches, automatic=automatic_nav)

    @cached_property
    def listings(self) -> Listings:
        return Listings(self.site, self.graph, self.menus, self.first_pages)

    @cached_property
    def terms(self) -> SiteTerms:
        return SiteTerms(self, self._front_matter)

    @cached_property
    def kinds(self) -> dict[str, int]:
        return page_kinds(self.site)

    @cached_property
    def hints(self) -> dict[str, str]:
        """A folder that is named like a category is one too: `posts/tea/` beside `categories/tea/`."""
        hints = {page.id: name_hint(page) for page in self.site.tree_pages.values()}
        names = {id_: stem.rpartition("/")[2] for id_, stem in self.folders.stems.items()}
        categories = {names[id_] for id_, hint in hints.items() if hint == "category"}
        sections = filter(None, map(self.folders.page_of, self.folders.members if categories else ()))
        return hints | {id_: "category" for id_ in sections if names[id_] in categories and not hints[id_]}

    @cached_property
    def order(self) -> ReadingOrder:
        return ReadingOrder(self.site, self.site.tree_pages if self.menus.is_automatic else self.first_pages)

    @cached_property
    def numbered(self) -> dict[str, str]:
        places = filter(None, map(self.menus.place, self.site.tree_pages))
        labels = {
            place.menu.targets[place.entry] or "": place.menu.bundle.texts[place.entry] for place in places
        }
        return numbered_parents(self.site, self.order, labels | self.listings.labels)

    @cached_property
    def clicks(self) -> dict[str, int]:
        return self.graph.click_depths()

    @cached_property
    def homes(self) -> set[str]:
        """The site's home, and that of each language or version."""
        return set(map(self.branches.home_for, self.site.tree_pages))

    @cached_property
    def _in_main_menu(self) -> set[str]:
        shown = (menu for home in self.homes for menu in self.menus.shown[home])
        return {
            page for menu in shown if not self.menus.is_selection(menu) for page in menu.top_pages
        } - self.homes

    @cached_property
    def top_pages(self) -> set[str]:
        """The main sections: the top of the main menu or, if there is none, what home links to."""
        listed = (page_id for page_id, depth in self.depths.items() if depth == 1)
        return set(self._in_main_menu if len(self._in_main_menu) > 1 else listed)

    @cached_property
    def depths(self) -> dict[str, int]:
        """How far each page is from home, by the top of the main menu and then by pages' own links.

        A passing mention on a page that lists others is a detour, or one shortcut would upset a whole branch.
        """
        links = self.listings.links
        depths = self._depths_from(self._in_main_menu)
        if 2 * len(depths) < len(links):
            # Many vaults have no note that leads to the rest. Their top notes are those that no other lists.
            listed = {page_id for own in links.values() for page_id, ways in own.items() if ways & LISTS}
            tops = {id_ for id_, own in links.items() if len(own) > 2 and id_ not in listed}
            depths = self._depths_from(tops) | depths
        return depths

    def _depths_from(self, tops: set[str]) -> dict[str, int]:
        links, branch_of = self.listings.links, self.branches.of
        depths: dict[str, int] = {}
        waiting = sorted([(0, home) for home in self.homes] + [(1, page_id) for page_id in tops])
        while waiting:
            depth, page_id = heapq.heappop(waiting)
            if page_id in depths:
                continue
            depths[page_id], own = depth, links[page_id]
            if depth and (len(own) > _MOST_OF_THE_SITE * len(links) or self.hints[page_id] == "index"):
                continue
            has_list = sum(ways & _PLAIN_ENTRY == _PLAIN_ENTRY for ways in own.values()) > 2
            for target, ways in own.items():
                if target not in depths and branch_of(target) is branch_of(page_id):
                    is_related = ways & (AS_RELATED | PLAIN) == AS_RELATED
                    is_detour = is_related or (has_list and not ways & LISTS)
                    heapq.heappush(waiting, (depth + (_DETOUR if is_detour else 1), target))
        return depths


def evidence_of(site: Site, options: Options, facts: BuildFacts) -> Evidence:
    matches = patterns.matcher(options.never_parent)
    barred = {
        id_
        for id_ in site.tree_pages
        if options.never_parent and (matches(id_) or matches(plain_source(id_)))
    }
    barred.update(filter(None, map(site.find_page, options.never_parent)))
    if options.lock:
        barred.update(id_ for entry, id_ in load_lock(Path(options.lock)).pages(site).items() if entry.never)
    return Evidence(
        site, automatic_nav=facts.automatic_nav, barred=barred - {site.home}, front_matter=facts.terms
    )

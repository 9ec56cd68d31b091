"""The menus of a site, what each is for, and each page's places in them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import dropwhile
from typing import NamedTuple

from ...site import LinkBundle, LinkGraph, Role, Site
from ...site.pages import AFTER
from ...site.sources import plain_source
from .branches import Branch, Branches
from .folders import Folders
from .menu_outline import Menu, Place, Step
from .name_hints import name_hint

# A list that more pages than this repeat belongs to the template.
MOST_HOLDERS = 4
# Captions that name a menu. Most are known by their place, in any language; see `_is_wrapper`.
_NO_TOPIC = re.compile(
    r"(?i)(?:(?:main|site|primary|sidebar|docs?|section|toggle|table of) )*(?:navigation|menu|contents?|sidebar)\W*"
    r"|(?:on )?this page|(?:next|previous)(?: topic| page)?\W*|(?:collapse|expand|hide|show|close|open|skip to) .*"
)
_BESIDE_CONTENT = re.compile("aside|sidebar|widget")
_CHANGING = re.compile("backlink|related")
_IS_NAMED_MENU = re.compile("side|nav|menu")
_LEAST_AUTOMATIC = 6
_MOST_PLACES = 3


class Root(NamedTuple):
    """What the top entries of a menu hang from: a page (None for home), and the tab that opens the menu."""

    page: str | None
    tab: Place | None = None


class Menus:
    def __init__(
        self, site: Site, graph: LinkGraph, folders: Folders, branches: Branches, *, automatic: bool
    ) -> None:
        self._site = site
        self._branches = branches
        self._folders = folders
        # Whether the builder made the menus from the files, and with them any "next" links and breadcrumbs.
        self.is_automatic = automatic
        self._ignores_all = automatic
        self.holders = Counter(bundle for page in site.tree_pages.values() for bundle in set(page.bundles))
        self._graph = graph
        menus: dict[LinkBundle, Menu | None] = {}
        switches = _switch_labels(site, graph)

        def read(bundle: LinkBundle) -> Menu | None:
            if bundle not in menus:
                targets = graph.targets(bundle)
                if switches and not switches.isdisjoint(bundle.texts):
                    targets = tuple(
                        None if text in switches else to
                        for text, to in zip(bundle.texts, targets, strict=True)
                    )
                menu = Menu(bundle, targets)
                menus[bundle] = menu if menu.pages and not self._mirrors_files(menu) else None
            return menus[bundle]

        # An outline in a file of its own is one that a script puts on every page.
        fragments = (page for page in site.pages.values() if site.roles[page.id] is Role.FRAGMENT)
        loaded = [
            menu for page in fragments for bundle in page.bundles if bundle.listed and (menu := read(bundle))
        ]
        self._loaded: dict[str | None, list[Menu]] = {}
        for menu in loaded:
            for page_id in menu.pages:
                self._loaded.setdefault(page_id, []).append(menu)
        self.shown = {
            page.id: [menu for bundle in page.bundles if self._is_menu(bundle) and (menu := read(bundle))]
            for page in site.tree_pages.values()
        }
        self._all = list(dict.fromkeys([*self.shown[site.home], *loaded, *filter(None, menus.values())]))
        self._site_wide = {menu.family for menu in (*self.shown[site.home], *loaded)}
        self._no_topics = {"", site.name, *switches}
        self.places = cache(self._places)
        self.is_selection = cache(self._is_selection)
        self._is_everything = cache(self._holds_everything)
        self._roots: dict[tuple[tuple[str, ...], str, Branch | None], Root] = {}

    def _is_menu(self, bundle: LinkBundle) -> bool:
        is_repeated = self.holders[bundle] > MOST_HOLDERS and len(bundle.texts) > 3
        if not bundle.listed or (bundle.in_body and not is_repeated):
            return False
        return not _CHANGING.search(bundle.slot) and bundle.texts[0].casefold() != "backlinks"

    def place(self, page_id: str) -> Place | None:
        return next(iter(self.places(page_id)), None)

    def _places(self, page_id: str) -> list[Place]:
        """The page's places in the menus that it shows, else in one that any page shows; the fullest first."""
        places = [self._place_in(menu, page_id, is_own=True) for menu in self._own(page_id)]
        if all(not place or self.is_selection(place.menu) for place in places) and page_id in self._elsewhere:
            places.append(self._place_in(self._elsewhere[page_id], page_id, is_own=False))
        found = sorted(filter(None, places), key=self._fullness, reverse=True)
        # A tab's own page belongs in the sidebar that the tab opens.
        opened = [place for place in found[1:] if not found[0].steps and self.root(page_id, place).tab]
        return [*opened[:1], *(place for place in found if place not in opened[:1])][:_MOST_PLACES]

    def _fullness(self, place: Place) -> tuple[bool, bool, bool, int]:
        menu = place.menu
        return not self.is_selection(menu), place.is_own, menu.is_nested, len(menu.pages)

    def parent(self, page_id: str, place: Place) -> str:
        """The page that a menu shows above this one, or that the menu as a whole hangs from."""
        above = place.nested_under or self.root(page_id, place).page
        is_allowed = above and above != page_id and self._branches.allows(above, page_id)
        return above if above and is_allowed else self._branches.home_for(page_id)

    def _is_selection(self, menu: Menu) -> bool:
        """A footer, or a box of quick links or latest posts beside a main menu: it shows pages, but places none."""
        slot = menu.bundle.slot
        is_after = slot.startswith(AFTER) or menu.bundle.in_body
        is_at_foot = is_after and menu.family in self._site_wide and not _IS_NAMED_MENU.search(slot)
        if "footer" in slot or (is_at_foot and self.inside[menu.family] < 0.8):
            return True
        is_aside = is_after or _BESIDE_CONTENT.search(slot) is not None
        return (
            is_aside and self.inside[menu.family] < 0.5 and (self._has_main_menu or self._is_of_posts(menu))
        )

    def _is_of_posts(self, menu: Menu) -> bool:
        return 2 * sum(bool(self._site.pages[page_id or ""].published) for page_id in menu.pages) > len(
            menu.pages
        )

    @cached_property
    def _has_main_menu(self) -> bool:
        bundles = (menu.bundle for menu in self.shown[self._site.home] if len(menu.pages) > 1)
        return any(
            not (b.in_body or b.slot.startswith(AFTER) or _BESIDE_CONTENT.search(b.slot)) for b in bundles
        )

    @cached_property
    def inside(self) -> dict[tuple[str, ...], float]:
        """For each family, the share of the pages showing it that are in it: nearly all, for a sidebar."""
        counts = Counter(family for id_ in self.shown for family in {menu.family for menu in self._own(id_)})
        return {
            family: counts[family] / len(holders) if holders else 1
            for family, holders in self.holders_of.items()
        }

    @cached_property
    def everywhere(self) -> set[str | None]:
        """The pages that the furniture of over a third of the site links to."""
        times: Counter[str | None] = Counter()
        for bundle, holders in self.holders.items():
            if not bundle.in_body:
                targets = set(self._graph.targets(bundle))
                times.update(targets if holders == 1 else dict.fromkeys(targets, holders))
        return {page for page, count in times.items() if count > max(2, len(self.shown) / 3)}

    def is_sidebar(self, bundle: LinkBundle, page_id: str) -> bool:
        """Whether a bundle of furniture has the page's own place in it."""
        return any(menu.bundle is bundle for menu in self._own(page_id))

    def root(self, page_id: str, place: Place) -> Root:
        menu = place.menu
        if menu.family in self._site_wide:
            return Root(None)
        key = (menu.family, menu.folder, self._branches.of(page_id))
        if key not in self._roots:
            self._roots[key] = self._find_root(page_id, menu)
        return self._roots[key]

    def firm_place(self, page_id: str) -> Place | None:
        """The page's first place, if that may also name its groups and give its order."""
        place = self.place(page_id)
        if place is None or self.is_selection(place.menu):
            return None
        return place if place.is_own or self._is_widely_shown(place.menu) else None

    def _is_widely_shown(self, menu: Menu) -> bool:
        is_unfolding = menu in self._showing_holder and len(self.holders_of[menu.family]) > MOST_HOLDERS
        return is_unfolding or self.holders[menu.bundle] > MOST_HOLDERS

    def is_anchored(self, page_id: str, place: Place) -> bool:
        """Whether a menu says what the page hangs from, as opposed to floating in some part of the site."""
        return bool(
            place.nested_under or place.menu.family in self._site_wide or any(self.root(page_id, place))
        )

    def section_page(self, page_id: str) -> str | None:
        """The entry of the main menu that opens a smaller menu with the page in it."""
        tabs = (self.root(page_id, place).tab for place in self.places(page_id))
        return next((tab.menu.targets[tab.entry] for tab in tabs if tab), None)

    def order(self, place: Place) -> tuple[int, ...]:
        menu = place.menu
        return (self._family_ranks[menu.family], *(menu.ordinals[index] for index in menu.chain(place.entry)))

    def _own(self, page_id: str) -> list[Menu]:
        return [menu for menu in self.shown[page_id] if page_id in menu.pages] + self._loaded.get(page_id, [])

    def _place_in(self, menu: Menu, page_id: str, *, is_own: bool) -> Place | None:
        entry = menu.entry_of(page_id)
        if entry is None or len(menu.pages) < 2 or self._is_switcher(menu, entry, page_id):
            return None
        steps = menu.steps(entry)
        # What lies above the logo, a site map or the menu's own name is no part of the page's place.
        tops = [at for at, step in enumerate(steps) if step.page and self._is_everything(step.page)]
        levels = list(zip(steps, menu.chain(entry), strict=False))[max(tops, default=-1) + 1 :]
        topics = dropwhile(lambda level: self._is_wrapper(menu, *level), levels)
        return Place(menu, entry, tuple(step for step, _ in topics), is_own)

    def _holds_everything(self, page_id: str) -> bool:
        return page_id == self._site.home or name_hint(self._site.pages[page_id]) == "index"

    def _is_switcher(self, menu: Menu, entry: int, page_id: str) -> bool:
        """Whether an entry stands beside the same page in another language or version."""
        above, of = menu.bundle.above, self._branches.of
        beside = (
            index
            for index in (entry - 1, entry + 1)
            if 0 <= index < len(above) and above[index] == above[entry]
        )
        others = [page for index in beside if (page := menu.targets[index]) is not None]
        return bool(others) and all(of(page) is not of(page_id) for page in others)

    def _is_wrapper(self, menu: Menu, step: Step, entry: int) -> bool:
        """Whether a level at the top of a menu names the menu and not a topic."""
        if step.page is not None:
            return False
        if step.label in self._no_topics or _NO_TOPIC.fullmatch(step.label):
            return True
        # A caption over all of the site's main menu divides nothing, unless a folder bears its name.
        if step.label.casefold() in (
            self._folders.holder(menu.targets[entry + 1] or self._site.home)
        ).casefold().split("/"):
            return False
        return menu.family in self._site_wide and menu.pages_under(entry) >= menu.pages - {self._site.home}

    def _is_standing(self, menu: Menu) -> bool:
        """Not a pair of "previous" and "next" links, nor any other few that change from page to page."""
        return (
            self.holders[menu.bundle] != 1
            or menu in self._showing_holder
            or menu in self.shown[self._site.home]
        )

    @cached_property
    def _showing_holder(self) -> set[Menu]:
        """Sidebars that unfold around the current page, and so differ on each."""
        return {menu for page_id, shown in self.shown.items() for menu in shown if page_id in menu.pages}

    @cached_property
    def _elsewhere(self) -> dict[str | None, Menu]:
        menus = sorted(
            filter(self._is_standing, self._all),
            key=lambda menu: (not self.is_selection(menu), len(menu.pages)),
        )
        return {page_id: menu for menu in menus for page_id in menu.pages}

    @cached_property
    def holders_of(self) -> dict[tuple[str, ...], list[str]]:
        holders: dict[tuple[str, ...], list[str]] = {menu.family: [] for menu in self._all}
        for page_id, shown in self.shown.items():
            for family in {menu.family for menu in shown}:
                holders[family].append(page_id)
        return holders

    @cached_property
    def _family_ranks(self) -> dict[tuple[str, ...], int]:
        return {family: rank for rank, family in enumerate(self.holders_of)}

    def _find_root(self, page_id: str, menu: Menu) -> Root:
        home, branch = self._branches.home_for(page_id), self._branches.of(page_id)
        holders = self.holders_of[menu.family]
        if home in menu.top_pages or home in holders:
            return Root(None)
        folder_page = self._folders.page_of(menu.folder)
        if folder_page not in (None, home) and folder_page not in menu.pages:
            return Root(folder_page)
        members = {holder for holder in holders if self._branches.of(holder) is branch}
        for bar in self.shown[page_id]:
            is_wider = bar.family != menu.family and len(self.holders_of[bar.family]) > len(holders)
            if is_wider and not self.is_selection(bar):
                tabs = [target for target in bar.targets if target in members and target is not None]
                if len(set(tabs)) == 1 and (tab := self._place_in(bar, tabs[0], is_own=True)):
                    return Root(None, tab) if tabs[0] in menu.pages else Root(tabs[0])
        return Root(None)

    def _mirrors_files(self, menu: Menu) -> bool:
        """A flat list of nearly every page says nothing when it is in file order, or the folders say more."""
        site = self._site
        if self._ignores_all:
            return True
        if len(menu.pages) < max(_LEAST_AUTOMATIC, 0.8 * len(site.tree_pages)):
            return False
        above, targets = menu.bundle.above, menu.targets
        pages = [page for page in dict.fromkeys(targets) if page is not None and page != site.home]
        if len({above[menu.entry_of(page) or 0] for page in pages}) > 1:
            return False
        names = list(map(plain_source, pages))
        self.is_automatic |= names == sorted(names)
        return names == sorted(names) or len(set(map(self._folders.holder, pages))) > 1


def _switch_labels(site: Site, graph: LinkGraph) -> set[str]:
    """Texts such as "ENG", which on each page lead to that very page."""
    owners: dict[str, set[str]] = {}
    for page in site.tree_pages.values():
        for bundle in page.bundles:
            if bundle.listed and not bundle.in_body and page.id in (targets := graph.targets(bundle)):
                for text in (bundle.texts[at] for at in _positions(targets, page.id)):
                    if text not in page.head_title:
                        owners.setdefault(text, set()).add(page.id)
    common = {
        text: pages for text, pages in owners.items() if len(pages) >= max(3, len(site.tree_pages) / 10)
    }
    # Each section may have an "Overview" too, but then its other pages link there by that name as well.
    uses: Counter[str] = Counter()
    for page in site.tree_pages.values() if common else ():
        bundles = (bundle for bundle in page.bundles if not common.keys().isdisjoint(bundle.texts))
        named = (pair for bundle in bundles for pair in zip(bundle.texts, graph.targets(bundle), strict=True))
        uses.update(
            text
            for text, to in set(named)
            if text in common and to in common[text] and site.pages[to or ""].lang == page.lang
        )
    return {text for text, pages in common.items() if uses[text] < 2 * len(pages)}


def _positions(targets: tuple[str | None, ...], page_id: str) -> Iterator[int]:
    at = -1
    for _ in range(targets.count(page_id)):
        yield (at := targets.index(page_id, at + 1))

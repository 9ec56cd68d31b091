"""Where sidebars and other menus put a page."""

import posixpath
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .. import urls
from ..graph import LinkGraph
from ..model import Block, Role
from ..site import Site
from .branches import Branch, Branches
from .folders import Folders, stem

# Captions of a menu as a whole, or of a selection that changes with the page or the day.
_NO_TOPIC = re.compile(
    r"(?:(?:main|site|primary|sidebar|docs?|section|toggle|table of) )*(?:navigation|menu|contents?|sidebar)\W*"
    r"|(?:on )?this page|(?:next|previous)(?: topic| page)?\W*|see also\W*|(?:quick|common|useful) links"
    r"|(?:collapse|expand|hide|show|close|open|search|skip to)(?: sidebar| menu| all| content| main).*|search"
    r"|(?:recent|related|popular|trending|latest|featured)(?:ly)? \w+",
    re.IGNORECASE,
)
_LEAST_AUTOMATIC = 6
_MOST_RARE = 2


class Step(NamedTuple):
    """A level of a menu: a page, or a caption where `page` is None."""

    page: str | None
    label: str


class Menu:
    """One block of furniture, read as an outline of pages."""

    def __init__(self, block: Block, targets: tuple[str | None, ...]) -> None:
        self.block = block
        self.targets = targets
        self.pages = frozenset(targets) - {None}
        self._section_pages: dict[int, str | None] = {}

    @cached_property
    def family(self) -> tuple[str, ...]:
        """The top entries, which stay the same however the menu is unfolded."""
        return tuple(self.block.texts[index] for index in self._top_entries)

    @cached_property
    def top_pages(self) -> list[str]:
        return [page for index in self._top_entries if (page := self.targets[index]) is not None]

    @cached_property
    def _top_entries(self) -> list[int]:
        """The highest level that has several entries, past a logo or a caption that wraps the whole menu."""
        above = self.block.above
        owner = -1
        while above.count(owner) == 1 and owner + 1 in above:
            owner += 1
        return [index for index, own in enumerate(above) if own == owner]

    @cached_property
    def is_nested(self) -> bool:
        return max(self.block.above) >= self._top_entries[0]

    @cached_property
    def _entries_of(self) -> dict[str | None, int]:
        """Each page's entry: the first that links to it whole and is not a section that borrows its address."""
        block, targets = self.block, self.targets
        entries: dict[str | None, int] = {}
        for index, target in enumerate(targets):
            if target is None or block.fragments[index]:
                continue
            known = entries.setdefault(target, index)
            if (
                known != index
                and block.addresses[known] == block.addresses[index]
                and known in self.chain(index)
            ):
                entries[target] = index
        return entries

    def entry_of(self, page_id: str) -> int | None:
        return self._entries_of.get(page_id)

    def chain(self, entry: int) -> list[int]:
        """The entry and those above it, from the top down."""
        chain = []
        while entry >= 0:
            chain.append(entry)
            entry = self.block.above[entry]
        return chain[::-1]

    def steps(self, entry: int) -> list[Step]:
        """The levels above an entry. A section whose page is the entry's own is left out."""
        page_id = self.targets[entry]
        steps = [Step(self.page_of(index), self.block.texts[index]) for index in self.chain(entry)[:-1]]
        own = [step.page for step in steps]
        return steps[: own.index(page_id)] if page_id in own else steps

    def page_of(self, index: int) -> str | None:
        """The page that an entry with children counts as."""
        if index not in self._section_pages:
            self._section_pages[index] = self._find_section_page(index)
        return self._section_pages[index]

    def _find_section_page(self, index: int) -> str | None:
        block, target = self.block, self.targets[index]
        if target is not None and (
            block.fragments[index] or index not in self.chain(self.entry_of(target) or 0)[:-1]
        ):
            return target
        end = index + 1
        while end < len(block.above) and block.above[end] >= index:
            end += 1
        first = self.targets[index + 1]
        is_leaf = end == index + 2 or block.above[index + 2] != index + 1
        others = [page for page in dict.fromkeys(self.targets[index + 2 : end]) if page and page != first]
        return first if first is not None and is_leaf and urls.is_section_page(first, others) else None

    @cached_property
    def ordinals(self) -> list[int]:
        """Each entry's place among its siblings, which does not depend on what is unfolded."""
        seen: Counter[int] = Counter()
        ordinals = []
        for above in self.block.above:
            ordinals.append(seen[above])
            seen[above] += 1
        return ordinals


@dataclass(frozen=True)
class Place:
    """A page's place in a menu."""

    menu: Menu
    entry: int
    steps: tuple[Step, ...]
    is_own: bool  # the page itself shows this menu

    @property
    def nested_under(self) -> str | None:
        return next((step.page for step in reversed(self.steps) if step.page is not None), None)

    def captions_below(self, page_id: str | None) -> tuple[str, ...]:
        """The captions between a page above and this one, or, for None, all above this one."""
        pages = [step.page for step in self.steps]
        start = 0 if page_id is None else len(pages) - pages[::-1].index(page_id)
        return tuple(step.label for step in self.steps[start:] if step.page is None)

    @property
    def section_label(self) -> str | None:
        """The label of the section whose page this is."""
        menu, page_id = self.menu, self.menu.targets[self.entry]
        above = menu.block.above[self.entry]
        if above >= 0 and menu.page_of(above) == page_id:
            return menu.block.texts[above]
        has_children = self.entry + 1 < len(menu.targets) and menu.block.above[self.entry + 1] == self.entry
        return menu.block.texts[self.entry] if has_children else None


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
        menus: dict[Block, Menu | None] = {}

        def read(block: Block) -> Menu | None:
            if block not in menus:
                menu = Menu(block, graph.targets(block))
                menus[block] = menu if menu.pages and not self._mirrors_files(menu) else None
            return menus[block]

        # An outline in a file of its own is one that a script puts on every page.
        fragments = (page for page in site.pages.values() if site.roles[page.id] is Role.FRAGMENT)
        loaded = [
            menu for page in fragments for block in page.blocks if block.listed and (menu := read(block))
        ]
        self._loaded: dict[str | None, list[Menu]] = {}
        for menu in loaded:
            for page_id in menu.pages:
                self._loaded.setdefault(page_id, []).append(menu)
        self.shown = {
            page.id: [menu for b in page.blocks if b.listed and not b.in_body and (menu := read(b))]
            for page in site.tree_pages.values()
        }
        self._all = list(dict.fromkeys([*self.shown[site.home], *loaded, *filter(None, menus.values())]))
        self._places: dict[str, Place | None] = {}
        self._roots: dict[tuple[tuple[str, ...], Branch | None], Root] = {}
        self._hosted: Counter[Menu] = Counter(menu for shown in self.shown.values() for menu in shown)

    def place(self, page_id: str) -> Place | None:
        """The page's place in the fullest outline that it shows, else in the fullest that any page shows."""
        if page_id not in self._places:
            own = self._own(page_id)
            places = [self._place_in(menu, page_id, is_own=True) for menu in own]
            if not any(places) and (elsewhere := self._elsewhere.get(page_id)):
                places = [self._place_in(elsewhere, page_id, is_own=False)]
            self._places[page_id] = max(filter(None, places), key=_fullness, default=None)
        return self._places[page_id]

    def root(self, page_id: str, place: Place) -> Root:
        key = (place.menu.family, self._branches.of(page_id))
        if key not in self._roots:
            self._roots[key] = self._find_root(page_id, place.menu)
        return self._roots[key]

    def order(self, place: Place) -> tuple[int, ...]:
        menu = place.menu
        return (self._family_ranks[menu.family], *(menu.ordinals[index] for index in menu.chain(place.entry)))

    def own_lists(self, page_id: str) -> list[Block]:
        """Furniture that lists other pages on this page alone, as a box of a section's children does."""
        menus = (menu for menu in self.shown[page_id] if page_id not in menu.pages and len(menu.pages) > 2)
        return [menu.block for menu in menus if self._hosted[menu] == 1 and self._is_rare(menu)]

    def _is_rare(self, menu: Menu) -> bool:
        return 2 * sum(self._times_shown[page] <= _MOST_RARE for page in menu.pages) > len(menu.pages)

    @cached_property
    def _times_shown(self) -> Counter[str | None]:
        """On how many pages each page is in some menu, as far as that tells rare from common."""
        times: Counter[str | None] = Counter()
        for menu, hosts in self._hosted.items():
            for _ in range(min(hosts, _MOST_RARE + 1)):
                times.update(menu.pages)
        return times

    def _own(self, page_id: str) -> list[Menu]:
        return [menu for menu in self.shown[page_id] if page_id in menu.pages] + self._loaded.get(page_id, [])

    def _place_in(self, menu: Menu, page_id: str, *, is_own: bool) -> Place | None:
        entry = menu.entry_of(page_id)
        if entry is None or len(menu.pages) < 2 or self._is_switcher(menu, entry, page_id):
            return None
        home = self._site.home
        steps = [
            step
            for step in menu.steps(entry)
            if (step.page != home if step.page else self._is_topic(step.label))
        ]
        return Place(menu, entry, tuple(steps), is_own)

    def _is_switcher(self, menu: Menu, entry: int, page_id: str) -> bool:
        """Whether an entry stands beside the same page in another language or version."""
        above, of = menu.block.above, self._branches.of
        beside = (
            index
            for index in (entry - 1, entry + 1)
            if 0 <= index < len(above) and above[index] == above[entry]
        )
        others = [page for index in beside if (page := menu.targets[index]) is not None]
        return bool(others) and all(of(page) is not of(page_id) for page in others)

    def _is_topic(self, caption: str) -> bool:
        site = self._site
        names = (site.name, site.pages[site.home].title, site.pages[site.home].head_title)
        return (
            bool(caption)
            and not (caption.isdecimal() and len(caption) < 4)
            and caption not in names
            and not _NO_TOPIC.fullmatch(caption)
        )

    def _is_standing(self, menu: Menu) -> bool:
        """Not a pair of "previous" and "next" links, nor any other few that change from page to page."""
        return self._hosted[menu] != 1 or menu in self._showing_host or menu in self.shown[self._site.home]

    @cached_property
    def _showing_host(self) -> set[Menu]:
        """Sidebars that unfold around the current page, and so differ on each."""
        return {menu for page_id, shown in self.shown.items() for menu in shown if page_id in menu.pages}

    @cached_property
    def _elsewhere(self) -> dict[str | None, Menu]:
        menus = sorted(
            (menu for menu in self._all if self._is_standing(menu)), key=lambda menu: len(menu.pages)
        )
        return {page_id: menu for menu in menus for page_id in menu.pages}

    @cached_property
    def _hosts(self) -> dict[tuple[str, ...], list[str]]:
        hosts: dict[tuple[str, ...], list[str]] = {menu.family: [] for menu in self._all}
        for page_id, shown in self.shown.items():
            for family in {menu.family for menu in shown}:
                hosts[family].append(page_id)
        return hosts

    @cached_property
    def _family_ranks(self) -> dict[tuple[str, ...], int]:
        return {family: rank for rank, family in enumerate(self._hosts)}

    def _find_root(self, page_id: str, menu: Menu) -> Root:
        home, branch = self._branches.home_for(page_id), self._branches.of(page_id)
        hosts = self._hosts[menu.family]
        if home in menu.top_pages or home in hosts or not hosts:
            return Root(None)
        folder = (
            posixpath.commonpath([stem(page) for page in menu.pages if page and page != home]) + "/"
        ).lstrip("/")
        folder_page = self._folders.page_of(folder)
        if folder_page not in (None, home) and folder_page not in menu.pages:
            return Root(folder_page)
        members = {host for host in hosts if self._branches.of(host) is branch}
        for bar in self.shown[page_id]:
            if bar.family != menu.family and len(self._hosts[bar.family]) > len(hosts):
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
        above, targets = menu.block.above, menu.targets
        pages = [page for page in dict.fromkeys(targets) if page is not None and page != site.home]
        if len({above[menu.entry_of(page) or 0] for page in pages}) > 1:
            return False
        names = [stem(page) + ".md" for page in pages]
        self.is_automatic |= names == sorted(names)
        return names == sorted(names) or len(set(map(self._folders.holder, pages))) > 1


def _fullness(place: Place) -> tuple[bool, int]:
    return place.menu.is_nested, len(place.menu.pages)

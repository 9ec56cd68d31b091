"""One sidebar or menu, read as an outline of pages."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ... import urls
from ...site import LinkBundle


class Step(NamedTuple):
    """A level of a menu: a page, or a caption where `page` is None."""

    page: str | None
    label: str


class Menu:
    """One bundle of furniture, read as an outline of pages."""

    def __init__(self, bundle: LinkBundle, targets: tuple[str | None, ...]) -> None:
        self.bundle = bundle
        self.targets = targets
        self.pages = frozenset(targets) - {None}
        self._section_pages: dict[int, str | None] = {}

    @cached_property
    def family(self) -> tuple[str, ...]:
        """The top entries, which stay the same however the menu is unfolded."""
        return tuple(self.bundle.texts[index] for index in self._top_entries)

    @cached_property
    def top_pages(self) -> list[str]:
        return [page for index in self._top_entries if (page := self.targets[index]) is not None]

    @cached_property
    def folder(self) -> str:
        """The deepest folder that holds all its pages but the logo's."""
        pages = [page for page in self.targets[self._top_entries[0] :] if page is not None] or [""]
        first, last = min(pages), max(pages)
        while not last.startswith(folder := urls.folder_of(first)):
            first = folder[:-1]
        return folder

    @cached_property
    def _top_entries(self) -> list[int]:
        """The highest level that has several entries, past a logo or a caption that wraps the whole menu."""
        above = self.bundle.above
        owner = -1
        while above.count(owner) == 1 and owner + 1 in above:
            owner += 1
        return [index for index, own in enumerate(above) if own == owner]

    @cached_property
    def is_nested(self) -> bool:
        return max(self.bundle.above) >= self._top_entries[0]

    @cached_property
    def _entries_of(self) -> dict[str | None, int]:
        """Each page's entry: the first that links to it whole and is not a section that borrows its address."""
        bundle, targets = self.bundle, self.targets
        entries: dict[str | None, int] = {}
        for index, target in enumerate(targets):
            if target is None or bundle.fragments[index]:
                continue
            known = entries.setdefault(target, index)
            if (
                known != index
                and bundle.addresses[known] == bundle.addresses[index]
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
            entry = self.bundle.above[entry]
        return chain[::-1]

    def steps(self, entry: int) -> list[Step]:
        """The levels above an entry. A section whose page is the entry's own is left out."""
        page_id = self.targets[entry]
        steps = [Step(self.page_of(index), self.bundle.texts[index]) for index in self.chain(entry)[:-1]]
        own = [step.page for step in steps]
        return steps[: own.index(page_id)] if page_id in own else steps

    def page_of(self, index: int) -> str | None:
        """The page that an entry with children counts as."""
        if index not in self._section_pages:
            self._section_pages[index] = self._find_section_page(index)
        return self._section_pages[index]

    def _find_section_page(self, index: int) -> str | None:
        bundle, target = self.bundle, self.targets[index]
        if target is not None and (
            bundle.fragments[index] or index not in self.chain(self.entry_of(target) or 0)[:-1]
        ):
            return target
        end = self._end_of(index)
        first = self.targets[index + 1]
        is_leaf = end == index + 2 or bundle.above[index + 2] != index + 1
        others = [page for page in dict.fromkeys(self.targets[index + 2 : end]) if page and page != first]
        return first if first is not None and is_leaf and urls.is_section_page(first, others) else None

    def _end_of(self, index: int) -> int:
        """The index past the entries that are nested under one."""
        above = self.bundle.above
        return next((end for end in range(index + 1, len(above)) if above[end] < index), len(above))

    def pages_under(self, index: int) -> set[str | None]:
        return set(self.targets[index + 1 : self._end_of(index)])

    @cached_property
    def ordinals(self) -> list[int]:
        """Each entry's place among its siblings, which does not depend on what is unfolded."""
        seen: Counter[int] = Counter()
        ordinals = []
        for above in self.bundle.above:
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
        above = menu.bundle.above[self.entry]
        if above >= 0 and menu.page_of(above) == page_id:
            return menu.bundle.texts[above]
        has_children = self.entry + 1 < len(menu.targets) and menu.bundle.above[self.entry + 1] == self.entry
        return menu.bundle.texts[self.entry] if has_children else None

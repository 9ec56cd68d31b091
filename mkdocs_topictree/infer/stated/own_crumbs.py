"""Which of the trails in a page are its own, judged against the whole site."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache, cached_property

from ... import urls
from ...site import Site
from ...site.pages import Crumb, DeclaredTrail, Page
from ..evidence.folders import Folders

_NOT_A_LETTER = re.compile(r"[\W_]+")
FEWEST_FOR_A_HABIT = 3


class OwnCrumbs:
    def __init__(self, site: Site, folders: Folders, *, from_theme: bool) -> None:
        self._site, self._folders = site, folders
        self._linked = cache(self._linked_from)
        self._trails: Mapping[str, list[DeclaredTrail]] = {
            page.id: [trail for trail in page.trails if from_theme or trail.kind == "jsonld"]
            for page in site.tree_pages.values()
        }
        shown = [(site.pages[id_], trail) for id_, trails in self._trails.items() for trail in trails]
        self._uses = Counter(trail for _, trail in shown)
        self._trails_are_usual = 2 * sum(map(bool, self._trails.values())) > len(self._trails)
        # A row in which a page stands before later ones is the steps of a form, on its last page too.
        self._steps = {_texts(trail) for page, trail in shown if self._runs_past(page, trail)}
        self._adrift_is_usual = (
            len({page.id for page, trail in shown if self._is_adrift(page, trail)}) >= FEWEST_FOR_A_HABIT
        )
        # A script that makes a trail of each address knows nothing of pages that lie in no folder.
        self.spell_addresses = 2 * sum(_spells_address(page, trail) for page, trail in shown) > len(shown)

    def of(self, page: Page) -> list[DeclaredTrail]:
        trails = [trail for trail in self._trails[page.id] if _texts(trail) not in self._steps]
        ending_here = [trail for trail in trails if self._is_page(page, trail.crumbs[-1])]
        # Others may stop at the parent, and so may the path under a widget's link to another page.
        others = [
            trail
            for trail in trails
            if trail not in ending_here
            and not self._names_another(page, trail)
            and not self._is_borrowed(page, trail)
            and (self._adrift_is_usual or not self._is_adrift(page, trail))
        ]
        if shown := [trail for trail in ending_here if trail.kind != "jsonld"]:
            passed = {self._site.page_at(crumb.address) for trail in shown for crumb in trail.crumbs}
            others = [trail for trail in others if trail.kind == "jsonld" or self._last_page(trail) in passed]
        elif len(set(map(self._last_page, others))) > 1:
            marked = [trail for trail in others if trail.kind != "theme"]
            others = marked or [trail for trail in others if page.id in self._linked(self._last_page(trail))]
        return [trail for trail in trails if trail in ending_here or trail in others]

    def _is_page(self, page: Page, crumb: Crumb) -> bool:
        if crumb.address is not None:
            return self._site.page_at(crumb.address) == page.id
        return bool(crumb.text) and _plain(crumb.text) in _names(page)

    def _runs_past(self, page: Page, trail: DeclaredTrail) -> bool:
        """A section's crumb may share the page's name, or link to its first page; then no bare crumb follows."""
        *before, last = trail.crumbs
        if trail.kind == "jsonld" or self._starts_at_home(trail) or self._is_page(page, last):
            return False
        return any(self._is_page(page, crumb) for crumb in before) and not self._may_name(page, last)

    def _is_adrift(self, page: Page, trail: DeclaredTrail) -> bool:
        """Whether it neither starts at home nor ends with this page or a link."""
        last = trail.crumbs[-1]
        return last.address is None and not self._starts_at_home(trail) and not self._may_name(page, last)

    def _starts_at_home(self, trail: DeclaredTrail) -> bool:
        return any(self._site.page_at(crumb.address) == self._site.home for crumb in trail.crumbs[:2])

    def _may_name(self, page: Page, crumb: Crumb) -> bool:
        text = _plain(crumb.text)
        return any(text in name or name in text for name in _names(page))

    def _names_another(self, page: Page, trail: DeclaredTrail) -> bool:
        """Where most pages have a trail, one that no other shows is the page's own, whatever it calls the page."""
        last = trail.crumbs[-1]
        if last.address is not None or (self._trails_are_usual and self._uses[trail] == 1):
            return False
        return _plain(last.text) in self._titles and not self._may_name(page, last)

    def _is_borrowed(self, page: Page, trail: DeclaredTrail) -> bool:
        """Some themes show on a list's page the trail of a post. It ends below the page, or beside it."""
        last, holder = self._site.page_at(trail.crumbs[-1].address), self._folders.parent(page.id)
        if last is None or last in (holder, self._site.home):
            return False
        if self._folders.stems[last].startswith(self._folders.stems[page.id] + "/"):
            return True
        is_elsewhere = holder != self._site.home and page.id not in self._linked(last)
        return is_elsewhere and self._folders.parent(last) == holder and page.id in self._linked(holder)

    @cached_property
    def _titles(self) -> set[str]:
        return {_plain(page.title) for page in self._site.tree_pages.values()}

    def _last_page(self, trail: DeclaredTrail) -> str | None:
        return next(filter(None, (self._site.page_at(crumb.address) for crumb in trail.crumbs[::-1])), None)

    def _linked_from(self, source: str | None) -> set[str | None]:
        bundles = self._site.pages[source].bundles if source else ()
        addresses = (address for bundle in bundles if bundle.in_body for address in bundle.addresses)
        return set(map(self._site.page_at, addresses))


def _plain(text: str) -> str:
    return _NOT_A_LETTER.sub("", text.casefold()) or text


def _file_name(page: Page) -> str:
    return _plain(urls.page_stem(page.id).rpartition("/")[2])


def _names(page: Page) -> set[str]:
    return {_plain(page.title), _plain(page.heading), _file_name(page)} - {""}


def _texts(trail: DeclaredTrail) -> tuple[str, ...]:
    return tuple(crumb.text for crumb in trail.crumbs)


def _spells_address(page: Page, trail: DeclaredTrail) -> bool:
    text = trail.crumbs[-1].text
    return text not in (page.title, page.heading) and _plain(text) == _file_name(page)

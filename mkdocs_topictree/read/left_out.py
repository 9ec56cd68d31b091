"""Files that look like pages, and that their author would not want in a map, a trail or a sitemap."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path

from .. import urls
from ..options import Options
from ..site import BuildFacts, LinkBundle, Locator, Page, Role, patterns
from ..site.lock_file import load_lock
from ..site.privacy import is_preview
from ..site.site import named_files
from ..site.sources import plain_source
from .copies import QUERY, twins
from .stock_pages import NAV_SOURCE, is_search_results, says_not_found

_MOST_ERROR_TEXT = 1000
_MOST_SHELL_TEXT = 200  # room for "Loading" and a request to turn scripts on
_SPA_FALLBACK = re.compile(r"200\.html?")


def leave_out(
    pages: Mapping[str, Page],
    roles: Mapping[str, Role],
    stand_ins: Mapping[str, str],
    locator: Locator,
    home: str,
    options: Options,
    facts: BuildFacts,
) -> tuple[dict[str, Role], dict[str, str]]:
    """The roles and stand-ins once more. Home always stays, and a page that the user placed unless it is locked."""
    candidates = {id_: page for id_, page in pages.items() if roles[id_] is Role.PAGE}
    is_placed = _placed(pages, locator, options, facts)
    links = _Links(pages, roles, stand_ins, locator)

    copies: dict[str, str] = {}
    for same in twins(candidates):
        kept = min(
            same,
            key=lambda id_: (
                id_ != home,
                not is_placed(id_),
                pages[id_].noindex,
                bool(QUERY.search(id_)),
                -links.count(id_),
                len(id_),
            ),
        )
        copies |= {id_: kept for id_ in same if id_ != kept and not is_placed(id_)}
    onward = {file: copies.get(page, page) for file, page in stand_ins.items()} | copies
    if copies:
        links = _Links(pages, roles, onward, locator)
        candidates = {id_: page for id_, page in candidates.items() if id_ not in copies}

    found = dict.fromkeys(copies, Role.COPY)
    shells_are_few = 2 * sum(map(_is_shell, candidates.values())) <= len(candidates)
    for id_, page in candidates.items():
        role = None if id_ == home else _role_of(page, links, shells_are_few)
        if role is Role.PROTECTED or (role and not is_placed(id_)):
            found[id_] = role
    noindex = {id_ for id_, page in candidates.items() if page.noindex}
    if home not in noindex and not is_preview(candidates.values()):
        hidden = {id_ for id_ in noindex if id_ not in found and not is_placed(id_)}
        found |= dict.fromkeys(links.unreached(hidden), Role.UNLISTED)
    return {**roles, **found}, {file: page for file, page in onward.items() if page not in found}


def _placed(
    pages: Mapping[str, Page], locator: Locator, options: Options, facts: BuildFacts
) -> Callable[[str], bool]:
    """A test of whether a nav or an override names a page, or the page asks for the map."""
    ids = {id_ for id_, page in pages.items() if page.parent_hint is not None or page.has_map_placeholder}
    ids |= {
        locator.file_at(page.parent_hint) or "" for page in pages.values() if page.parent_hint is not None
    }
    items = [item for nav in facts.navs for item in nav.items]
    while items:
        item = items.pop()
        ids.add(item.page or "")
        items += item.children
    ids |= {*facts.parents, *(nav.home for nav in facts.navs)}
    children = [*options.parents, *(name for group in options.groups.values() for name in group.pages)]
    parents = [*options.parents.values(), *facts.parents.values()]
    parents += [group.parent for group in options.groups.values() if group.parent]
    ids.update(file for name in {*children, *parents} for file in named_files(locator, name)[:1])
    # A pattern says where pages go, not that a copy or an error page which it matches is wanted.
    matches = patterns.matcher(filter(patterns.WILDCARD.search, children))
    # The lock command names a file that may not exist yet.
    has_lock = options.lock is not None and Path(options.lock).is_file()
    locked = {entry.name for entry, _ in load_lock(Path(options.lock or "")).entries()} if has_lock else set()
    return lambda id_: (
        id_ in ids or (pages[id_].noindex and (id_ in locked or matches(id_) or matches(plain_source(id_))))
    )


def _role_of(page: Page, links: "_Links", shells_are_few: bool) -> Role | None:
    if page.marked_as:
        return page.marked_as
    if is_search_results(page):
        return Role.SEARCH_RESULTS
    # A mirror saves the error page for each dead link. A page *about* the error is linked by that name.
    if (says_not_found(page.head_title) or says_not_found(page.heading)) and (
        not links.count(page.id)
        or (page.text_length <= _MOST_ERROR_TEXT and not any(map(says_not_found, links.texts(page.id))))
    ):
        return Role.NOT_FOUND
    is_shell = _is_shell(page) and (shells_are_few or _SPA_FALLBACK.fullmatch(page.id))
    if (is_shell or NAV_SOURCE.search(urls.page_stem(page.id))) and not links.count(page.id):
        return Role.MACHINERY
    if page.id in links.embedded and not links.count(page.id):
        return Role.FRAGMENT
    return None


def _is_shell(page: Page) -> bool:
    """Whether all that a reader would see is drawn by a script."""
    is_bare = not page.heading and not page.bundles and page.text_length <= _MOST_SHELL_TEXT
    return is_bare and bool(page.scripts or _SPA_FALLBACK.fullmatch(page.id))


class _Links:
    """Which pages link to a file. Most sites never ask, so nothing is worked out beforehand."""

    def __init__(
        self,
        pages: Mapping[str, Page],
        roles: Mapping[str, Role],
        stand_ins: Mapping[str, str],
        locator: Locator,
    ) -> None:
        self._pages = [page for id_, page in pages.items() if roles[id_] in (Role.PAGE, Role.FRAGMENT)]
        self._stand_ins = stand_ins
        self._locator = locator

    @cached_property
    def embedded(self) -> set[str | None]:
        addresses = {address for page in self._pages for address in page.scripts}
        return set(map(self._locator.file_at, addresses))

    def count(self, page_id: str) -> int:
        """How many links other pages have to it."""
        holders = (self._holders[bundle] for bundle in self._bundles_to.get(page_id, ()))
        return sum(len(ids) - (page_id in ids) for ids in holders)

    def texts(self, page_id: str) -> Iterator[str]:
        for bundle in self._bundles_to.get(page_id, ()):
            yield from (link.text for link in bundle.links() if self._targets[link.address] == page_id)

    def unreached(self, ids: set[str]) -> set[str]:
        """Those of some pages to which no chain of links leads from the rest of the site."""
        left = set(ids)
        waiting = [page for page in self._pages if page.id not in ids] if ids else []
        by_id = {page.id: page for page in self._pages}
        seen: set[LinkBundle] = set()
        while waiting and left:
            for bundle in set(waiting.pop().bundles) - seen:
                seen.add(bundle)
                reached = left.intersection(self._targets[link.address] for link in bundle.links())
                left -= reached
                waiting += map(by_id.__getitem__, reached)
        return left

    @cached_property
    def _holders(self) -> dict[LinkBundle, set[str]]:
        found: dict[LinkBundle, set[str]] = {}
        for page in self._pages:
            for bundle in page.bundles:
                found.setdefault(bundle, set()).add(self._stand_ins.get(page.id, page.id))
        return found

    @cached_property
    def _targets(self) -> dict[str | None, str]:
        addresses = {
            address for bundle in self._holders for address in bundle.addresses if address is not None
        }
        files = {address: self._locator.file_at(address) or "" for address in addresses}
        return {address: self._stand_ins.get(file, file) for address, file in files.items()}

    @cached_property
    def _bundles_to(self) -> dict[str | None, list[LinkBundle]]:
        found: dict[str | None, list[LinkBundle]] = {}
        for bundle in self._holders:
            for target in set(map(self._targets.get, bundle.addresses)):
                found.setdefault(target, []).append(bundle)
        return found

"""Files that look like pages, and that their author would not want in a map, a trail or a sitemap."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .. import urls
from ..options import Options
from ..site import BuildFacts, LinkGraph, Page, Role, Site, patterns
from ..site.build_facts import pages_in
from ..site.lock_file import load_lock
from ..site.privacy import is_preview
from ..site.site import named_files
from ..site.sources import plain_source
from .copies import QUERY, twins
from .stock_pages import NAV_SOURCE, is_search_results, says_not_found

_MOST_ERROR_TEXT = 1000
_MOST_SHELL_TEXT = 200  # room for "Loading" and a request to turn scripts on
_SPA_FALLBACK = re.compile(r"200\.html?")


def leave_out(site: Site, options: Options, facts: BuildFacts) -> Site:
    """The site with their roles. Home always stays, and a page that the user placed unless it is locked."""
    is_placed = _placed(site, options, facts)

    def flaws(id_: str) -> tuple[int, ...]:
        is_noindex, has_query = site.pages[id_].noindex, bool(QUERY.search(id_))
        return id_ != site.home, not is_placed(id_), is_noindex, has_query, -site.graph.inlinks(id_), len(id_)

    copies: dict[str, str] = {}
    for same in twins(site.tree_pages):
        kept = min(same, key=flaws)
        copies |= {id_: kept for id_ in same if id_ != kept and not is_placed(id_)}
    onward = {file: copies.get(page, page) for file, page in site.stand_ins.items()} | copies
    site = replace(site, roles={**site.roles, **dict.fromkeys(copies, Role.COPY)}, stand_ins=onward)

    pages, found = site.tree_pages, {}
    shells_are_few = 2 * sum(map(_is_shell, pages.values())) <= len(pages)
    embedded = set(map(site.page_at, {address for page in site.graph.sources for address in page.scripts}))
    for id_, page in pages.items():
        role = None if id_ == site.home else _role_of(page, site.graph, shells_are_few, id_ in embedded)
        if role is Role.PROTECTED or (role and not is_placed(id_)):
            found[id_] = role
    if not pages[site.home].noindex and not is_preview(pages.values()):
        hidden = {
            id_ for id_, page in pages.items() if page.noindex and id_ not in found and not is_placed(id_)
        }
        found |= dict.fromkeys(site.graph.unreached(hidden), Role.UNLISTED)
    onward = {file: page for file, page in onward.items() if page not in found}
    return replace(site, roles={**site.roles, **found}, stand_ins=onward)


def _placed(site: Site, options: Options, facts: BuildFacts) -> Callable[[str], bool]:
    """A test of whether a nav or an override names a page, or the page asks for the map."""
    pages, locator = site.pages, site.locator
    ids = {id_ for id_, page in pages.items() if page.parent_hint is not None or page.has_map_placeholder}
    ids |= {
        locator.file_at(page.parent_hint) or "" for page in pages.values() if page.parent_hint is not None
    }
    ids.update(id_ for nav in facts.navs for id_ in pages_in(nav.items))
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


def _role_of(page: Page, graph: LinkGraph, shells_are_few: bool, is_embedded: bool) -> Role | None:
    if page.marked_as:
        return page.marked_as
    if is_search_results(page):
        return Role.SEARCH_RESULTS
    # A mirror saves the error page for each dead link. A page *about* the error is linked by that name.
    if (says_not_found(page.head_title) or says_not_found(page.heading)) and (
        not graph.inlinks(page.id)
        or (page.text_length <= _MOST_ERROR_TEXT and not any(map(says_not_found, graph.link_texts(page.id))))
    ):
        return Role.NOT_FOUND
    is_shell = _is_shell(page) and (shells_are_few or _SPA_FALLBACK.fullmatch(page.id))
    if (is_shell or NAV_SOURCE.search(urls.page_stem(page.id))) and not graph.inlinks(page.id):
        return Role.MACHINERY
    if is_embedded and not graph.inlinks(page.id):
        return Role.FRAGMENT
    return None


def _is_shell(page: Page) -> bool:
    """Whether all that a reader would see is drawn by a script."""
    is_bare = not page.heading and not page.bundles and page.text_length <= _MOST_SHELL_TEXT
    return is_bare and bool(page.scripts or _SPA_FALLBACK.fullmatch(page.id))

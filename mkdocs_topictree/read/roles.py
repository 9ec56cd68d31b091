"""Deciding which HTML files are pages, and which page stands for each redirect and copy."""

import re
from collections.abc import Mapping
from functools import cache

from .. import urls
from ..site import Locator, Page, Role
from .page.parse import MOST_STUB_TEXT

_NOT_FOUND = re.compile(
    r"(?:^|/)(?:404|_?not[-_]found)(?:(?:\.[a-z]{2}(?:-[a-z]{2})?)?\.html?)?(?:/index\.html?)?$",
    re.IGNORECASE,
)
_SERVER_ERROR = re.compile(r"(?:40[013]|50[0-4x])(?:/index)?\.html?", re.IGNORECASE)
_OWNERSHIP = re.compile(
    r"(?:google[0-9a-f]{12,}|yandex_[0-9a-f]+|baidu_verify_[\w-]+|naver[0-9a-f]{16,}|pinterest-[0-9a-f]+)\.html"
)


def assign_roles(pages: Mapping[str, Page], locator: Locator) -> tuple[dict[str, Role], dict[str, str]]:
    """Each page's role, and `Site.stand_ins`."""

    @cache
    def linked() -> set[str | None]:
        sources = (page for page in pages.values() if page.is_document and not _NOT_FOUND.search(page.id))
        bundles = {bundle for page in sources if not page.is_generated for bundle in page.bundles}
        addresses = {address for bundle in bundles for address in bundle.addresses if address is not None}
        return set(map(locator.file_at, addresses))

    roles: dict[str, Role] = {}
    onward: dict[str, str | None] = {}
    for page in pages.values():
        role = Role.PAGE
        if page.is_generated:
            role = Role.MAP
        elif page.redirect is not None and not _reloads(page, locator):
            role, onward[page.id] = Role.REDIRECT, locator.file_at(page.redirect)
        elif _NOT_FOUND.match(page.id) or (_may_be_error_page(page.id) and page.id not in linked()):
            role = Role.NOT_FOUND
        elif _OWNERSHIP.fullmatch(page.id) or (not page.is_document and not _is_bare_page(page, linked())):
            role = Role.FRAGMENT
        roles[page.id] = role

    destinations = _ends(onward)
    originals: dict[str, str | None] = {}
    for page in pages.values():
        if roles[page.id] is Role.PAGE and page.canonical is not None:
            named = locator.file_at(page.canonical) or ""
            named = destinations.get(named, named) or ""
            if named != page.id and roles.get(named) is Role.PAGE:
                originals[page.id] = named
    # Pages that name each other have no original, so they all stay.
    copies = {page_id: original for page_id, original in _ends(originals).items() if original is not None}
    roles |= dict.fromkeys(copies, Role.COPY)
    stubs = {stub: copies.get(end, end) for stub, end in destinations.items() if end is not None}
    return roles, {file: page for file, page in (stubs | copies).items() if roles.get(page) is Role.PAGE}


def _reloads(page: Page, locator: Locator) -> bool:
    """A full page may refresh itself; a stub that does is a redirect in a loop."""
    return page.text_length > MOST_STUB_TEXT and locator.file_at(page.redirect or "") == page.id


def _may_be_error_page(page_id: str) -> bool:
    """Each language may have its own 404 page, but `errors/404.html` may also be a page about that error."""
    return bool(_NOT_FOUND.search(page_id) or _SERVER_ERROR.fullmatch(page_id))


def _is_bare_page(page: Page, linked: set[str | None]) -> bool:
    """A file with no title or heading is still a page when readers are sent to it."""
    return bool(page.text_length or page.bundles or page.scripts) and (
        page.id in linked or urls.is_index(page.id)
    )


def _ends(steps: Mapping[str, str | None]) -> dict[str, str | None]:
    """Where each chain of steps ends; None if it leaves the site or runs into a loop."""
    ends: dict[str, str | None] = {}
    for start in steps:
        chain: dict[str, None] = {}
        at: str | None = start
        while at is not None and at in steps and at not in ends and at not in chain:
            chain[at] = None
            at = steps[at]
        end = None if at is None or at in chain else ends.get(at, at)
        ends.update(dict.fromkeys(chain, end))
    return ends

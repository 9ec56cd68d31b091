"""Lists that go on over several pages: `news/page/2/`, `news/seite/2/`, `news-page=2.html`, `news2.html`."""

import re
from collections.abc import Iterator
from enum import IntEnum

from .. import urls
from .pages import Page, Role
from .site import Site

# The list's own path, perhaps a word for "page" in any language, and the number.
_NUMBERED = re.compile(r"(.*?)[-_/.=]?(\d{1,4})")
_LAST_WORD = re.compile(r"(.*?)(?:^|[-_/.])([^\W\d_]{1,12})")
# What a mirror makes of `news?start=20`.
_QUERY = re.compile(r"(?i)(.*?)(?:[?@]|%3F)(?:.*&)?[^=&]*(page|start|offset|\bp)[^=&]*")
_DATE = re.compile(r"(?:^|[-_/])(?:19|20)\d\d(?:[-_/]\d\d?){0,2}$")
_SAYS_PAGE = frozenset({"page", "pages", "paged", "seite", "pagina", "strona", "sida"})
_IN_PAGER = re.compile(r"\d+|[<>«»‹›⟨⟩⟪⟫←→⇐⇒]{1,2}")
_MOST_ADDED_LETTERS = 24


class _Proof(IntEnum):
    """What else must show that a page continues a list, beyond its address."""

    NOTHING = 0  # `news/page/2/`
    TITLE = 1  # `page2.html` and `news/2/` may have a subject of their own
    PAGER = 2  # `hat-2` is another product, though its title is the same


def first_pages(site: Site) -> dict[str, str]:
    """For each later page of a list, its first page."""
    stems = {urls.page_stem(page_id).removesuffix(".1"): page for page_id, page in site.tree_pages.items()}
    found: dict[str, str] = {}
    for stem, page in stems.items():
        if stem[-1:].isdecimal() and (numbered := _NUMBERED.fullmatch(stem)) and not _DATE.search(stem):
            for path, proof in _list_paths(numbered[1], is_folder=stem.endswith(f"/{numbered[2]}")):
                first = stems.get(path, page)
                if first is not page and _is_proved(site, page, first, proof):
                    found.setdefault(page.id, first.id)
    return {later: first for later, first in found.items() if first not in found}


def hidden_pages(site: Site) -> dict[str, str]:
    """For each later page that names the first as its canonical, and so is not in the tree, that first page."""
    return {
        page_id: first
        for page_id, first in site.stand_ins.items()
        if site.roles[page_id] is Role.COPY
        and (stem := urls.page_stem(page_id))[-1:].isdecimal()
        and stem.startswith(urls.page_stem(first))
    }


def _list_paths(start: str, *, is_folder: bool) -> Iterator[tuple[str, _Proof]]:
    """The paths that the list's first page may have, given what stands before the number."""
    if query := _QUERY.fullmatch(start):
        path = urls.page_stem(query[1]).removesuffix("/")
        yield path, _Proof.TITLE if query[2] == "p" else _Proof.NOTHING
    elif worded := _LAST_WORD.fullmatch(start):
        path, says_page = worded[1].removesuffix("index").removesuffix("/"), worded[2].lower() in _SAYS_PAGE
        if says_page and (is_folder or (path and "/" not in start[len(path) :])):
            yield path, _Proof.NOTHING
        yield path, _Proof.TITLE if says_page or is_folder or worded[2] == "index" else _Proof.PAGER
    yield start, _Proof.TITLE if is_folder else _Proof.PAGER


def _is_proved(site: Site, page: Page, first: Page, proof: _Proof) -> bool:
    if proof < _Proof.PAGER:
        return proof is _Proof.NOTHING or _repeats_title(page, first)
    links = (link for source in (first, page) for bundle in source.bundles for link in bundle.links())
    pager = (link for link in links if _IN_PAGER.fullmatch(link.text))
    return _repeats_title(page, first) and any(
        site.page_at(link.address) in (first.id, page.id) for link in pager
    )


def _repeats_title(page: Page, first: Page) -> bool:
    """Its title is the first page's, perhaps with a number and a word or two."""
    added = page.head_title
    if added == "index":
        return False  # a builder's title for any untitled note of that name
    for word in first.head_title.split():
        if word not in added:
            return False
        added = added.replace(word, "", 1)
    is_numbered = any(map(str.isdecimal, added)) and len(added.strip()) <= _MOST_ADDED_LETTERS
    return not added.strip() or (is_numbered and page.heading == first.heading)

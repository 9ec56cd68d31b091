"""Second copies of a page that no canonical link points out, as mirrors and exports leave them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher

from .. import urls
from ..site import Page

# wget writes `@` for the `?` that Windows forbids in a file's name.
QUERY = re.compile(r"(?:\?|%3F|@(?=[^/]*=)).*", re.DOTALL)
# What may differ between the addresses of one page: extensions, an index's name, and "page 1" of a list.
_SPELLING = re.compile(
    r"(?:(?:^|/)(?:index|default|page/1)|\.(?:[sx]?html?|php|aspx?|jsp|cfm))$", re.IGNORECASE
)
_CLASH_NUMBER = re.compile(r"\.\d$")  # wget adds it to a name that is taken
_SHORTEST_TELLING_TEXT = 200
_LEAST_LIKENESS = 0.9


def twins(pages: Mapping[str, Page]) -> Iterator[list[str]]:
    """Sets of files that are one page.

    Their addresses must be akin too: versions and untranslated pages repeat a text, and are pages of their own.
    """
    titles = Counter(page.head_title for page in pages.values())
    namesakes = [page for page in pages.values() if titles[page.head_title] > 1]
    folders = {urls.folder_of(page_id) for page_id in pages if not urls.is_index(page_id)}
    folders |= {urls.folder_of(folder[:-1]) for folder in set(map(urls.folder_of, pages))}
    indexes = {
        (urls.folder_of(page.id), _content(page)): page.id for page in namesakes if urls.is_index(page.id)
    }
    above_others = {page.up for page in pages.values()}
    by_address: dict[tuple[str, str], list[Page]] = {}
    for page in namesakes:
        stem = urls.page_stem(page.id)
        # Builders copy a folder's top page to its index. If that is just the first chapter, it keeps its place.
        is_chapter = page.next is not None and urls.encode_path(page.id) not in above_others
        may_be_index = (
            f"{stem}/" not in folders and page.text_length >= _SHORTEST_TELLING_TEXT and not is_chapter
        )
        index = indexes.get((urls.folder_of(stem), _content(page))) if may_be_index else None
        if page.fingerprint:
            by_address.setdefault((_bare(index or page.id), page.head_title), []).append(page)
    for akin in (akin for akin in by_address.values() if len(akin) > 1):
        plainest = min(akin, key=lambda page: (bool(QUERY.search(page.id)), len(page.id)))
        same: dict[bytes, list[str]] = {}
        for page in akin:
            is_like = page.fingerprint == plainest.fingerprint or _is_nearly(page, plainest)
            same.setdefault((plainest if is_like else page).fingerprint, []).append(page.id)
        yield from (ids for ids in same.values() if len(ids) > 1)


def _content(page: Page) -> tuple[str, str, bytes]:
    return page.head_title, page.lang, page.fingerprint


def _bare(path: str) -> str:
    """A path without what may differ between copies."""
    path = QUERY.sub("", path).strip("/")
    while (shorter := _SPELLING.sub("", _CLASH_NUMBER.sub("", path))) != path:
        path = shorter
    return path


def _is_nearly(page: Page, other: Page) -> bool:
    """A server may change a counter or a date between two requests. A query may also choose other content."""
    shorter, longer = sorted((page.text_length, other.text_length))
    if page.heading != other.heading or shorter < _LEAST_LIKENESS * longer or QUERY.search(other.id):
        return False
    is_variant = QUERY.search(page.id) or _CLASH_NUMBER.search(urls.page_stem(page.id))
    if is_variant and (shorter < _SHORTEST_TELLING_TEXT or _listed(page) != _listed(other)):
        return False
    return SequenceMatcher(None, page.excerpt.split(), other.excerpt.split()).ratio() >= _LEAST_LIKENESS


def _listed(page: Page) -> set[str]:
    return {text for bundle in page.bundles if bundle.in_body for text in bundle.texts}

"""Recognising a page at a new address by its title and its text."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cache, cached_property
from itertools import pairwise

from .. import urls
from ..site import Page
from .builds import Build

# The share of their phrases that two pages must have in common, with the same title and without it.
_ALIKE_WITH_TITLE = 0.2
_ALIKE = 0.5
_TEMPLATE_SAMPLE = 9
# A phrase that more new pages have than this points at none of them.
_TELLING_PAGES = 3
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_TERM = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")

Phrases = frozenset[tuple[str, str]]


class _Wording:
    """The pairs of adjacent words in each page of a build, without those of its template."""

    def __init__(self, build: Build) -> None:
        self._build = build
        self.of = cache(self._of)

    def _of(self, page_id: str) -> Phrases:
        return self._all_of(page_id) - self._template

    @cached_property
    def _template(self) -> Phrases:
        pages = list(self._build.paths)
        sample = pages[:: len(pages) // _TEMPLATE_SAMPLE + 1]
        counts = Counter(phrase for page_id in sample for phrase in self._all_of(page_id))
        return frozenset(phrase for phrase, count in counts.items() if count > max(1, len(sample) / 2))

    def _all_of(self, page_id: str) -> Phrases:
        text = self._build.text_of(page_id) if self._build.text_of else ""
        return frozenset(pairwise(_TERM.findall(text.casefold())))


def find_renames(old: Build, new: Build, gone: Iterable[str], fresh: Iterable[str]) -> dict[str, str]:
    """The new id of each page that is recognised. Pages that could be confused are left unpaired."""
    before = {page_id: old.site.pages[page_id] for page_id in gone}
    after = {page_id: new.site.pages[page_id] for page_id in fresh}
    was, now = _Wording(old), _Wording(new)
    renames: dict[str, str] = {}

    def take(pairs: Iterable[tuple[str, str]]) -> None:
        for source, target in pairs:
            if source in before and target in after:
                renames[before.pop(source).id] = after.pop(target).id

    for names in (3, 2, 1, 0):
        take(_unique_pairs(before, after, lambda page: page.excerpt and (page.title, page.excerpt), names))
    for names in (3, 2, 1, 0):
        pairs = _unique_pairs(before, after, lambda page: page.title, names)
        take(pair for pair in pairs if not _differ(was.of(pair[0]), now.of(pair[1])))
    if before and after:
        take(_alike_pairs({id_: was.of(id_) for id_ in before}, {id_: now.of(id_) for id_ in after}))
    return renames


def namesakes(old: Build, new: Build, gone: Iterable[str], fresh: Iterable[str]) -> dict[str, str]:
    """The new page with the same file name as each old one: too little to call it the same page."""
    before = {page_id: old.site.pages[page_id] for page_id in gone}
    after = {page_id: new.site.pages[page_id] for page_id in fresh}
    return dict(pair for names in (1, 2, 3) for pair in _unique_pairs(before, after, lambda _: True, names))


def _unique_pairs(
    before: dict[str, Page], after: dict[str, Page], key: Callable[[Page], Hashable], names: int
) -> list[tuple[str, str]]:
    """The pages that alone, on both sides, have their key and the last few `names` of their path."""
    sides: dict[Hashable, tuple[list[str], list[str]]] = {}
    for side, pages in enumerate((before, after)):
        for page in pages.values():
            if value := key(page):
                ending = tuple(urls.without_suffix(page.id).removesuffix("/index").split("/")[::-1][:names])
                sides.setdefault((value, ending), ([], []))[side].append(page.id)
    return [(olds[0], news[0]) for olds, news in sides.values() if len(olds) == len(news) == 1]


def _differ(one: Phrases, other: Phrases) -> bool:
    """Whether two pages both have text, and too little of it in common."""
    return bool(one and other) and _likeness(one, other) < _ALIKE_WITH_TITLE


def _alike_pairs(before: dict[str, Phrases], after: dict[str, Phrases]) -> list[tuple[str, str]]:
    """Each old page with the new one that shares most of its rare phrases, the closest pairs first."""
    holders: dict[tuple[str, str], list[str]] = {}
    for page_id, phrases in after.items():
        for phrase in phrases:
            holders.setdefault(phrase, []).append(page_id)
    scored = []
    for source, phrases in before.items():
        telling = (ids for phrase in phrases if len(ids := holders.get(phrase, [])) <= _TELLING_PAGES)
        if votes := Counter(page_id for ids in telling for page_id in ids):
            target = min(votes, key=lambda page_id: (-votes[page_id], page_id))
            scored.append((-_likeness(phrases, after[target]), source, target))
    return [(source, target) for score, source, target in sorted(scored) if -score >= _ALIKE]


def _likeness(one: Phrases, other: Phrases) -> float:
    return len(one & other) / len(one | other)

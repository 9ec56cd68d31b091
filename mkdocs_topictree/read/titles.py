"""Finding each page's own name in a title that also names the site."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from .. import urls
from ..model import Page

_SEPARATOR = re.compile(r"\s+(?:[|\-–—·•»«›/~]|::)\s+|\s*[|｜]\s*|: |：| (?=\()")
_MOST_SEPARATORS = 8


def name_pages(pages: Mapping[str, Page], home: str) -> tuple[dict[str, str], str]:
    """The title of each page, and the name of the site."""
    titles: dict[str, str] = {}
    name = ""
    by_language: dict[str, list[Page]] = {}
    for page in pages.values():
        by_language.setdefault(page.lang.lower(), []).append(page)
    everywhere = _Affixes(list(pages.values()))
    for same_language in by_language.values():
        affixes = everywhere if len(by_language) == 1 else _Affixes(same_language)
        for page in same_language:
            title = affixes.own_name(page)
            if title == page.head_title:
                title = everywhere.own_name(page)
            if page.id != home and page.heading and affixes.names_only_the_site(title, page):
                title = page.heading
            titles[page.id] = title or page.heading or _from_path(page.id)
            if page.id == home:
                name = affixes.site_name()
    return titles, name or titles[home]


class _Affixes:
    """The starts and ends that many titles share."""

    def __init__(self, pages: list[Page]) -> None:
        self._titles = Counter(page.head_title for page in pages)
        self._headings = Counter(page.heading for page in pages)
        self._total = len(pages)
        self._ends: Counter[str] = Counter()
        self._starts: Counter[str] = Counter()
        for title, count in self._titles.items():
            for before, after in _splits(title):
                self._ends[after] += count
                self._starts[before] += count

    def own_name(self, page: Page) -> str:
        splits = list(_splits(page.head_title))
        for before, after in splits:
            if before == page.heading and self._ends[after] + self._titles[after] >= 2:
                return before
            if after == page.heading and self._starts[before] + self._titles[before] >= 2:
                return after
        # What the heading holds too is part of the page's name, unless nearly every title has it.
        share = 0.9 if page.heading == page.head_title else 0.4
        for before, after in splits:
            if self._is_common(self._ends, after, share):
                return before
        for before, after in reversed(splits):
            if self._is_common(self._starts, before, max(share, 0.7)):
                return after
        return page.head_title

    def names_only_the_site(self, title: str, page: Page) -> bool:
        if self._headings[page.heading] > max(1, self._total // 2):
            return False
        return self._titles[title] > max(1, self._total // 2) or self._is_common(self._ends, title, 0.4)

    def site_name(self) -> str:
        for affixes, share in ((self._ends, 0.4), (self._starts, 0.7)):
            if common := [text for text in affixes if self._is_common(affixes, text, share)]:
                name = max(common, key=lambda text: (round(affixes[text] / self._total, 1), len(text)))
                return name[1:-1] if name.startswith("(") and name.endswith(")") else name
        return ""

    def _is_common(self, affixes: Counter[str], text: str, share: float) -> bool:
        return affixes[text] > 0 and affixes[text] + self._titles[text] >= max(2, share * self._total)


def _splits(title: str) -> Iterator[tuple[str, str]]:
    for separator in list(_SEPARATOR.finditer(title))[-_MOST_SEPARATORS:]:
        before, after = title[: separator.start()], title[separator.end() :]
        if before and after:
            yield before, after


def _from_path(page_id: str) -> str:
    path = urls.folder_of(page_id).rstrip("/") if urls.is_index(page_id) else urls.without_suffix(page_id)
    return urls.name_as_title(path.rpartition("/")[2]) or "Home"

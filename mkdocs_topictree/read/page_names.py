"""Finding each page's own name in a title that also names the site."""

import html.entities
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from .. import urls
from ..site import Page

_SEPARATOR = re.compile(r"(?:^| )(?:[|\-–—·•»«›/~]|::) | ?[|｜] ?| ?: |：| (?=\()")
_MOST_SEPARATORS = 8
_DASH = re.compile(r" (?:[|\-–—·•»«›~]|::) | ?[|｜] ?")  # unlike a colon or a bracket, seldom part of a name
_TAGLINE = re.compile(rf"{_DASH.pattern}|: |：")
_LONGEST_SITE_NAME = 30
_DATE_PREFIX = re.compile(r"^(?:19|20)\d\d-\d\d?-\d\d?-(?=.)")
_WORD = re.compile(r"\w+")
_TEX = re.compile(r"\\\((.+?)\\\)|\${1,2}(?=\S)([^$]*[\\^][^$]*)(?<=\S)\${1,2}")
_TEX_COMMAND = re.compile(r"\\(?:math|text|operatorname|left|right)[a-z]*|\\([A-Za-z]+)|[{}]")


def name_pages(pages: Mapping[str, Page], home: str) -> tuple[dict[str, str], str]:
    """The title of each page, and the name of the site."""
    titles: dict[str, str] = {}
    name = ""
    by_language: dict[str, list[Page]] = {}
    for page in pages.values():
        by_language.setdefault(page.lang.lower(), []).append(page)
    everywhere = _Affixes(list(pages.values()), pages[home].head_title)
    for same_language in by_language.values():
        affixes = everywhere if len(by_language) == 1 else _Affixes(same_language, pages[home].head_title)
        for page in same_language:
            title = affixes.own_name(page)
            if title == page.head_title:
                title = everywhere.own_name(page)
            if page.id != home and page.heading and affixes.names_only_the_site(title, page):
                title = page.heading
            titles[page.id] = title or page.heading or _from_path(page.id)
            if page.id == home:
                name = affixes.site_name()
    name = _short_name(name or titles[home], pages)
    known = {*titles.values(), name}
    headings = Counter(page.heading for page in pages.values())
    for page in pages.values():
        title = titles[page.id]
        if page.id == home:
            has_tagline = len(title) > _LONGEST_SITE_NAME and _DASH.search(title)
            title = name if has_tagline or title == "index" else title
        elif title != page.heading:
            title = _without_sections(title, page, known, name)
            if headings[page.heading] == 1 and _is_padded(title, page):
                title = page.heading
        titles[page.id] = _TEX.sub(_plain_formula, title)
    return titles, name


def _short_name(name: str, pages: Mapping[str, Page]) -> str:
    """The site's name without its tagline. Its metadata may give one where the titles give none."""
    stated, count = Counter(page.site_name for page in pages.values()).most_common(1)[0]
    is_in_titles = sum(name in page.head_title for page in pages.values()) > len(pages) // 3
    if (
        stated
        and 2 * count > len(pages)
        and (not is_in_titles or len(name) > max(len(stated), _LONGEST_SITE_NAME))
    ):
        name = stated
    return (_TAGLINE.split(name)[0] or name) if len(name) > _LONGEST_SITE_NAME else name


def _without_sections(title: str, page: Page, known: set[str], site_name: str) -> str:
    """Of "Child - Section" only the child is left, since the trail names the section."""
    for dash in list(_DASH.finditer(title))[-_MOST_SEPARATORS:][::-1]:
        before, after = title[: dash.start()], title[dash.end() :]
        is_site = " " in after and site_name.startswith(after)
        if before and after not in page.heading and (after in known or is_site):
            title = before
    for before, after in _splits(title):
        if before in known and after in (page.heading, *_last_crumbs(page)):
            return after
    return title


def _last_crumbs(page: Page) -> list[str]:
    return [trail.crumbs[-1].text for trail in page.trails]


def _is_padded(title: str, page: Page) -> bool:
    """Whether the heading is the page's name, and the title that name with words for search engines or TeX."""
    if _TEX.search(title):
        return bool(page.heading) and page.heading[:1] in title
    words = set(_WORD.findall(page.heading.casefold()))
    if not words or len(page.heading) >= len(title):
        return False
    if page.heading in _last_crumbs(page):
        return True
    start, *rest = _DASH.split(title)
    has_own_padding = page.heading.startswith(start) and page.heading != start
    shared = words.intersection(_WORD.findall(title.casefold()))
    return bool(rest) and not has_own_padding and 2 * len(shared) > len(words)


def _plain_formula(formula: re.Match[str]) -> str:
    """TeX that a script would draw. HTML knows most of its symbols by the same names."""
    return _TEX_COMMAND.sub(
        lambda command: html.entities.html5.get(f"{command[1]};", command[1] or ""), formula[1] or formula[2]
    )


class _Affixes:
    """The starts and ends that many titles share."""

    def __init__(self, pages: list[Page], home_title: str) -> None:
        self._home_title = home_title
        self._titles = Counter(page.head_title for page in pages)
        self._headings = Counter(page.heading for page in pages)
        self._after_headings = Counter(map(_after_heading, pages))
        self._total = len(pages)
        self._ends: Counter[str] = Counter()
        self._starts: Counter[str] = Counter()
        self._splits = {title: list(_splits(title)) for title in self._titles}
        for title, count in self._titles.items():
            for before, after in self._splits[title]:
                self._ends[after] += count
                self._starts[before] += count

    def own_name(self, page: Page) -> str:
        splits = self._splits[page.head_title]
        for before, after in splits:
            # A heading may be the site's logo. The site's name is the part that more titles share.
            starts, ends = self._starts[before], self._ends[after]
            if before == page.heading and ends + self._titles[after] >= max(2, starts):
                return before
            if after == page.heading and starts + self._titles[before] >= max(2, ends):
                return after
        # What the heading holds too is part of the page's name, unless nearly every title has it.
        is_heading = page.heading == page.head_title
        share = 0.9 if is_heading else 0.4
        for before, after in splits:
            if self._is_common(self._ends, after, share):
                return before
        for before, _ in splits:
            # The name that other titles end with is followed by the site's tagline on its home page.
            if page.head_title == self._home_title and self._is_common(self._ends, before, share):
                return before
        for before, after in reversed(splits):
            starts_as_home = before == self._home_title and self._starts[before] >= 2 and not is_heading
            if before and (starts_as_home or self._is_common(self._starts, before, max(share, 0.7))):
                return after
        if (rest := _after_heading(page)) and self._after_headings[rest] >= max(3, 0.7 * self._total):
            return page.heading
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
    """The first part is empty where a template was given no name for the page."""
    for separator in list(_SEPARATOR.finditer(title))[-_MOST_SEPARATORS:]:
        before, after = title[: separator.start()], title[separator.end() :]
        if after:
            yield before, after


def _after_heading(page: Page) -> str:
    """Words that a template adds with no separator, such as "API documentation"."""
    starts_with_heading = page.heading and page.head_title.startswith(page.heading)
    return page.head_title[len(page.heading) :] if starts_with_heading else ""


def _from_path(page_id: str) -> str:
    return urls.name_as_title(_DATE_PREFIX.sub("", urls.page_stem(page_id).rpartition("/")[2])) or "Home"

"""Telling the furniture that a site's pages repeat from what is one page's own. Names are only hints."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

from ..markup.offsets import lineage
from ..markup.parser import Element, Text, elements
from ..markup.vocabulary import Selector, Vocabulary

_MENUS = "nav, aside, [role=navigation], [role=complementary], [class*=sidebar i], [id*=sidebar i]"
_EDGES = (
    "header, footer, [role=banner], [role=contentinfo], #header, #footer, #nav, #menu, #navigation, "
    ".navheader, .navfooter, .navbar, .menu, .nav, .header, .footer, .navigation"
)
# The surest first. They are hints, for themes that mark no main element.
LANDMARK_IDS = (("main-content", "maincontent"), ("content", "main", "page-content"))
UNSEEN = "script, style, noscript, template, link, meta, svg, dialog, [hidden], [role=dialog], .modal"
# What may stand in the content, and is no part of its text.
BESIDE_TEXT = (
    f"{UNSEEN}, hr, address, footer, #footer, .footer, [class^=aside], #comments, .comments, .comments-area, "
    "#disqus_thread, .giscus"
)
_IN_LANDMARK, _IN_BODY = Selector(_MENUS), Selector(f"{_MENUS}, {_EDGES}")
_NO_BOXES = frozenset({"span", "a", "td", "tr", "li"})
_PROSE = frozenset({"p", "pre", "a", "h1", "h2", "h3", "h4"})
# Such a box lays out a page with or without a sidebar, and holds the text.
_NAMES_A_LAYOUT = re.compile(r"(?<![a-z])(?:no|has|with|without|hide)[-_]?(?:\w+-)?sidebar", re.IGNORECASE)
# A text is furniture if this share of the pages have it. A list's page may repeat a post's, so two are too few.
_LEAST_SHARE, _FEWEST_PAGES = 0.3, 3
# Menus differ between sections too, so a link says less than prose about where the content is.
_LINK_WEIGHT = 0.2
# A long text may be content, even if pages repeat it.
_LONG_TEXT, _REPEATED_WEIGHT = 80, 0.25


def repeated(pages: Sequence[Iterable[str]]) -> frozenset[str]:
    """The texts that many of the pages have."""
    least = max(2, min(_FEWEST_PAGES, len(pages)), _LEAST_SHARE * len(pages))
    return frozenset(
        text for text, count in Counter(t for own in pages for t in set(own)).items() if count >= least
    )


def is_landmark(box: Element) -> bool:
    return (
        box.tag == "main" or box.attr("role") == "main" or any(box.attr("id") in ids for ids in LANDMARK_IDS)
    )


def named_furniture(content: Element, title: Element | None, vocabulary: Vocabulary) -> Iterator[Element]:
    """The boxes in the content that are called menus or sidebars, and outside a landmark also headers and footers."""
    around_title = set(lineage(title)) if title else ()
    for box in (_IN_LANDMARK if is_landmark(content) else _IN_BODY).select(content, vocabulary):
        is_layout = box in around_title and (box.tag != "aside" or content.find("article") is None)
        if box.tag in _NO_BOXES or is_layout or box.find("article") is not None:
            continue
        if box.tag in ("nav", "aside") or not _NAMES_A_LAYOUT.search(box.attr("class") or ""):
            yield box


def is_repeated(box: Element, shared: Collection[str]) -> bool:
    """Whether a box only says what other pages say too, as a header or a line of small print does."""
    if box.tag in _PROSE or not all(text in shared for text in box.stripped_strings):
        return False
    longest = max(map(len, box.stripped_strings), default=0)
    return longest > 0 and (longest < _LONG_TEXT or box.find("a") is not None)


class Weights:
    """How much of a page's own text each of its elements holds. Furniture and the title weigh nothing."""

    def __init__(self, weightless: Iterable[Element], shared: Collection[str]) -> None:
        self._shared = shared
        self._known: dict[Element, float] = dict.fromkeys(weightless, 0)
        self._mixed = {outer for box in self._known for outer in box.ancestors}

    def of(self, element: Element) -> float:
        waiting = [element]
        while waiting:
            box = waiting.pop()
            if box in self._known:
                continue
            if box not in self._mixed:
                links = box.iter_elements("a", include_self=True)
                linked = self._of_texts(chain.from_iterable(link.stripped_strings for link in links))
                self._known[box] = max(0, self._of_texts(box.stripped_strings) - (1 - _LINK_WEIGHT) * linked)
            elif unknown := [child for child in elements(box) if child not in self._known]:
                waiting += [box, *unknown]
            else:
                self._known[box] = self.loose_in(box) + sum(map(self._known.__getitem__, elements(box)))
        return self._known[element]

    def loose_in(self, box: Element) -> float:
        """The weight of the text that stands in a box itself."""
        return self._of_texts(node.data.strip() for node in box if isinstance(node, Text))

    def parts(self, box: Element) -> list[Element]:
        """The children that weigh anything."""
        return [child for child in elements(box) if self.of(child)]

    def _of_texts(self, texts: Iterable[str]) -> float:
        texts = list(texts)
        shared = list(map(len, filter(self._shared.__contains__, texts)))
        long = sum([length for length in shared if length >= _LONG_TEXT])
        return sum(map(len, texts)) - sum(shared) + _REPEATED_WEIGHT * long

"""Finding the heading that names a page."""

import re
from collections.abc import Collection
from itertools import islice

from ..markup.offsets import lineage
from ..markup.parser import Element, elements
from .furniture import UNSEEN

_NO_PLACE_FOR_TITLE = f"{UNSEEN}, nav, aside, footer, [role=navigation], #sidebar, .sidebar, .navbar"
_SITE_HEADER = "[role=banner], body > header, #header, #masthead, .site-header"
# A heading with more prose than this above it starts a section, not the page.
_MOST_TEXT_ABOVE = 200
_MOST_HEADINGS = 8
_LINK_HOME = re.compile(r"(?:(?:\.\.?/)*|/|(?:https?:)?//[^/]+/?)(?:index\.html?)?")
_NOT_LETTERS = re.compile(r"[\W_]+")


def letters(text: str) -> str:
    """A name without the spacing, case and marks in which a heading may differ from it."""
    return _NOT_LETTERS.sub("", text).casefold()


def find_title(scope: Element, name: str, site_headings: Collection[str]) -> Element | None:
    """An `h1` near the top or, failing that, a lesser heading that says a part of `name`, the page's `title`."""
    name = letters(name)
    for heading in (
        each for tags in ("h1", "h2, h3, h4") for each in islice(scope.select(tags), _MOST_HEADINGS)
    ):
        said = letters(heading.text)
        if not said or said in site_headings or heading.closest(_NO_PLACE_FOR_TITLE):
            continue
        link = heading.closest("a[href]") or heading.select_one("a[href]")
        is_logo = link is not None and said in letters(link.text) and leads_home(link)
        may_differ = heading.tag == "h1" and heading.closest(_SITE_HEADER) is None
        if not is_logo and (may_differ or said in name) and _opens(heading, scope):
            return heading
    return None


def leads_home(link: Element) -> bool:
    return _LINK_HOME.fullmatch(link.attr("href") or "#") is not None


def _opens(heading: Element, scope: Element) -> bool:
    length = 0
    for box in lineage(heading):
        if box == scope:
            break
        for earlier in elements(box.previous_siblings):
            prose = earlier.iter_elements(("p", "pre"), include_self=True)
            length += sum(
                len(p.text) for p in prose if p.closest(f"{_NO_PLACE_FOR_TITLE}, {_SITE_HEADER}") is None
            )
    return length <= _MOST_TEXT_ABOVE

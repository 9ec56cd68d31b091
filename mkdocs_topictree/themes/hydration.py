"""Recognising pages that a script takes over in the browser.

React and Vue expect the markup in their root to be what they rendered, and drop whatever else is there. They
also change pages without loading them, so anything about one page that stays outside the root goes stale.
Astro's islands and Material's instant navigation do neither.
"""

import re
from enum import Enum, auto
from functools import lru_cache

from ..markup.parser import Document
from ..markup.vocabulary import Selector, Vocabulary
from .records import THEMES, joined


class Hydration(Enum):
    NONE = auto()
    LIKELY = auto()  # the page looks like a hand-made app, but a plain theme may look so too
    ROOT = auto()  # a framework owns one element of the body
    DOCUMENT = auto()  # a framework owns the head as well


_APP_MARKS = {
    Selector(joined("app_root")): Hydration.ROOT,
    Selector(joined("app_document")): Hydration.DOCUMENT,
}
_APP_ROOT = "body > div:is(#root, #app, #__app)"
_SCRIPT_SIGNS = {
    sign: Hydration.DOCUMENT if theme.app_document else Hydration.ROOT
    for theme in THEMES
    for sign in theme.app_script.split()
}
_ANY_SIGN = re.compile("|".join(map(re.escape, _SCRIPT_SIGNS)))


@lru_cache(maxsize=64)
def _by_script(code: str) -> Hydration | None:
    sign = _ANY_SIGN.search(code)
    return sign and _SCRIPT_SIGNS[sign[0]]


def hydration(document: Document, vocabulary: Vocabulary) -> Hydration:
    # A page that only writes about a framework has its words in data or in prose, not in code.
    inline = document.select("script:not([src])")
    scripts = (one.attr("id") or "" if "json" in (one.attr("type") or "") else one.text for one in inline)
    marked = (kind for mark, kind in _APP_MARKS.items() if mark.is_in(document, vocabulary))
    if kind := next(filter(None, map(_by_script, scripts)), None) or next(marked, None):
        return kind
    is_likely = document.select_one(_APP_ROOT) and document.select_one("script:not([type*=json])")
    return Hydration.LIKELY if is_likely else Hydration.NONE


def is_hydrated(document: Document) -> bool:
    """Whether a framework owns the page's content once its scripts have run."""
    return hydration(document, Vocabulary(document)) is not Hydration.NONE

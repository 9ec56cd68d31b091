"""Sparing the search for classes and ids that a page does not use.

The parser tries each alternative of a selector on each element, and most of ours name a class of some other
theme. Listing a page's names once costs about as much as four such alternatives.
"""

import re

from .parser import Document, Element

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\]]*\]")
_ALTERNATIVE = re.compile(rf"(?:{_BRACKETED.pattern}|[^,()])+")
_NAME = re.compile(r"[.#]([\w-]+)")
_STEM = re.compile(r"\[(?:class|id)\*=([\w-]+)(?: i)?\]")


class Vocabulary:
    """The class names and ids of a page. It stays of use while elements are taken out, but not if any is added."""

    def __init__(self, document: Document) -> None:
        written = {*document.xpath("/descendant::*/@class"), *document.xpath("/descendant::*/@id")}
        # Without a doctype, a selector matches names in either case.
        self.text = " ".join(written).lower()
        self.names = set(self.text.split())


class Selector:
    """A selector that leaves out the alternatives which cannot match on a page."""

    def __init__(self, alternatives: str) -> None:
        each = _ALTERNATIVE.findall(alternatives)
        if ",".join(each) != alternatives:
            raise ValueError(f"Round brackets may not nest in {alternatives}")
        by_needs: dict[tuple[frozenset[str], str], list[str]] = {}
        for alternative in each:
            by_needs.setdefault(_needs(alternative), []).append(alternative)
        self._each = [(alternative, *_needs(alternative)) for alternative in each]
        self._parts = [(",".join(alike), *needs) for needs, alike in by_needs.items()]

    def on(self, page: Vocabulary) -> str:
        """What is left of the selector, which may be nothing."""
        names, text = page.names, page.text
        return ",".join([part for part, needed, stem in self._parts if needed <= names and stem in text])

    def select(self, scope: Document | Element, page: Vocabulary) -> list[Element]:
        return scope.select(selector) if (selector := self.on(page)) else []

    def is_in(self, document: Document, page: Vocabulary) -> bool:
        """Whether anything matches. Tried alone, an alternative that names a tag is found by the parser's index."""
        names, text = page.names, page.text
        return any(
            document.select_one(one) for one, needed, stem in self._each if needed <= names and stem in text
        )


def _needs(alternative: str) -> tuple[frozenset[str], str]:
    """The whole names, and a part of a name, that a page must have for the alternative to match."""
    stem = None if "(" in alternative else _STEM.search(alternative)
    names = _NAME.findall(_BRACKETED.sub("", alternative).lower())
    return frozenset(names), stem[1].lower() if stem else ""

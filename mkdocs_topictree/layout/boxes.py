"""Working out one page's layout from its markup, the site's styles, and what other pages repeat."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from msgspec import Struct

from ..markup.offsets import lineage
from ..markup.parser import Element, elements
from ..markup.vocabulary import Vocabulary
from ..themes.records import joined
from .furniture import BESIDE_TEXT, LANDMARK_IDS, Weights, named_furniture
from .styles import Sheet, Styles
from .title import find_title, leads_home

Side = Literal["before", "inside", "after"]

_LANDMARKS = ("[role=main], main", *(", ".join(f"#{id_}" for id_ in ids) for ids in LANDMARK_IDS))
_THEME_PLACE, _THEME_COLUMN = joined("trail_place"), joined("content")
_WRAPPERS = frozenset({"div", "section", "article", "main", "center", "form", "td"})
_TABLE_PARTS = frozenset({"table", "tbody", "tr"})
_PROSE = frozenset({"h2", "h3", "p", "pre"})
# A script shows only a part of what such a box holds.
_SLIDES = re.compile(r"(?<!has-)(?<!with-)(?:slider|carousel|swiper)", re.IGNORECASE)
_BANNER_NAME = re.compile("hero|banner|jumbotron|masthead|cover|slide|carousel", re.IGNORECASE)
# Of a page's own text, a landmark holds at least the first share, and a box that stands in for one the second.
_LEAST_IN_LANDMARK, _LEAST_IN_CONTENT = 0.25, 0.9
# A box that other text follows is the text's column only if it has this much, and so many times the rest.
_LEAST_TEXT, _LEAST_RATIO = 200, 4


class Shared(Struct, frozen=True):
    """What the pages of a site have in common."""

    texts: frozenset[str] = frozenset()
    headings: frozenset[str] = frozenset()  # as `letters` gives them
    sheet: Sheet = {}


class Boxes(NamedTuple):
    """The layout of one page."""

    content: Element  # all that is the page's own; what lies outside it is furniture
    title: Element | None
    column: Element  # the box of the text, which blocks end and the map fills
    anchor: Element  # the trail goes on `side` of this
    side: Side
    is_guess: bool = False  # no place by the title or the text was found


def find_boxes(body: Element, name: str, shared: Shared, vocabulary: Vocabulary) -> Boxes:
    """`name` is the text of the page's `title` element."""
    landmark = _landmark(body)
    title = (landmark and find_title(landmark, name, shared.headings)) or find_title(
        body, name, shared.headings
    )
    weights = _weights(body, landmark, title, shared, vocabulary)
    if landmark is None or weights.of(landmark) < _LEAST_IN_LANDMARK * weights.of(body):
        landmark = _smallest_around_content(body, title, weights)
    return _Finder(landmark, title, weights, Styles(shared.sheet, body)).boxes()


def _landmark(body: Element) -> Element | None:
    for selector in _LANDMARKS:
        # A skip link's target may be empty, and a theme may nest one main element in another.
        shown = (main for main in body.select(selector) if main.closest("template") is None)
        if filled := [main for main in shown if next(main.stripped_strings, None)]:
            # Measuring a text means copying it, which a lone landmark is spared.
            return filled[0] if len(filled) == 1 else max(reversed(filled), key=lambda main: len(main.text))
    return None


def _weights(
    body: Element, landmark: Element | None, title: Element | None, shared: Shared, vocabulary: Vocabulary
) -> Weights:
    kept = {*(lineage(landmark) if landmark else ()), *(lineage(title) if title else ())}
    named = [box for box in named_furniture(body, title, vocabulary) if not box.matches("article header")]
    beside = [box for box in body.select(BESIDE_TEXT) if "footnote" not in (box.attr("class") or "")]
    # Beside a landmark, a sidebar is not the content even if it quotes whole posts.
    beside += body.select("aside, #sidebar, .sidebar") if landmark else []
    # A header that no name gives away.
    first = next((box for box in elements(body) if box.text.strip() and box not in beside), None)
    is_header = first and any(map(leads_home, first.select("a"))) and 2 * len(first.text) < len(body.text)
    furniture = [box for box in (*named, *beside, first if is_header else None) if box and box not in kept]
    return Weights([*furniture, *([title] if title else ())], shared.texts)


def _smallest_around_content(body: Element, title: Element | None, weights: Weights) -> Element:
    box = found = body
    while parts := weights.parts(box):
        box = max(parts, key=weights.of)
        holds_title = title is None or box in title.ancestors
        if not (holds_title and _may_wrap(box) and weights.of(box) >= _LEAST_IN_CONTENT * weights.of(body)):
            break
        found = found if box.tag in _TABLE_PARTS else box
    return found


def _may_wrap(box: Element) -> bool:
    is_wrapper = box.tag in _WRAPPERS or box.tag in _TABLE_PARTS or "-" in box.tag
    return is_wrapper and not _SLIDES.search(f"{box.attr('class')} {box.attr('id')}")


def _are_alike(one: Element, other: Element) -> bool:
    names = [(element.attr("class") or "").split()[:1] for element in (one, other)]
    is_telling = one.tag in ("section", "article") or (one.tag in ("div", "a") and bool(names[0]))
    return is_telling and one.tag == other.tag and names[0] == names[1]


class _Finder:
    """Finds the text's column and the trail's place in the content."""

    def __init__(self, content: Element, title: Element | None, weights: Weights, styles: Styles) -> None:
        self._content, self._weights, self._styles = content, weights, styles
        self._title = title if title and content in title.ancestors else None
        self._any_title = title
        # From the content down to the innermost box around its text.
        self._text_boxes = [content]
        while inner := self._inner_text_box(self._text_boxes[-1]):
            self._text_boxes.append(inner)

    def boxes(self) -> Boxes:
        body = self._content.closest("body") or self._content
        column = body.select_one(_THEME_COLUMN) or self._column()
        # Text may lie around the main element too, in bands that span the window.
        column = column.select_one("main:not(template *)") or column
        if themed := body.select_one(_THEME_PLACE):
            return Boxes(self._content, self._any_title, column, themed, "inside")
        anchor, side = self._by_title(self._title) if self._title else self._opening(self._content)
        holder = anchor if side == "inside" else anchor.parent
        is_guess = isinstance(holder, Element) and self._styles.is_row(holder)
        return Boxes(self._content, self._any_title, column, anchor, side, is_guess)

    def _inner_text_box(self, box: Element) -> Element | None:
        """The one among a box's children that holds its text, unless the text stands in the box itself."""
        weight, parts = self._weights.of, self._weights.parts(box)
        is_row = box.tag == "tr" or self._styles.is_row(box)
        has_prose = any(part.tag in _PROSE for part in parts) or (self._title and self._title.parent == box)
        if not parts or (has_prose and not is_row):
            return None
        largest = max(parts, key=weight)
        later = sum(map(weight, parts[parts.index(largest) + 1 :]))
        is_most = not later or is_row or weight(largest) >= max(_LEAST_TEXT, _LEAST_RATIO * later)
        is_one_of_many = any(part != largest and _are_alike(largest, part) for part in parts)
        fits = _may_wrap(largest) and 2 * weight(largest) > weight(box)
        return largest if fits and is_most and not is_one_of_many else None

    def _lays_out(self, box: Element) -> bool:
        """Whether one more child would become a column, or a cell among cards."""
        parts = self._weights.parts(box)
        holds_cards = len(parts) > 1 and all(_are_alike(parts[0], part) for part in parts[1:])
        is_stack = box == self._content or all(part.tag == "section" for part in parts)
        return box.tag in _TABLE_PARTS or self._styles.is_row(box) or (holds_cards and not is_stack)

    def _is_inset(self, box: Element) -> bool:
        """Whether what a box holds keeps away from the window's edges."""
        return any(self._styles.has(outer, "narrow", "padded") for outer in lineage(box))

    def _column(self) -> Element:
        # The innermost box that is plain or, failing that, is at least no row.
        column = min(
            reversed(self._text_boxes), key=lambda box: (self._styles.is_row(box), self._lays_out(box))
        )
        # Each section of a landing page spans the window, and has a narrower box inside.
        box = column
        while (parts := self._weights.parts(box)) and _may_wrap(parts[-1]):
            if self._is_inset(box) and (self._title or not self._is_band(parts[-1])):
                break
            box = parts[-1]
            box = self._weights.parts(box)[0] if self._is_band(box) else box
        return box if self._is_inset(box) and not self._lays_out(box) else column

    def _is_band(self, box: Element) -> bool:
        parts = self._weights.parts(box)
        return len(parts) == 1 and _may_wrap(parts[0]) and self._styles.has(parts[0], "narrow")

    def _around(self, element: Element) -> Iterator[Element]:
        """An element and the boxes around it, short of the nearest that holds the text."""
        return takewhile(lambda box: box not in self._text_boxes, lineage(element))

    def _by_title(self, title: Element) -> tuple[Element, Side]:
        """Above the title's row, or below a banner that holds it."""
        styles, around = self._styles, list(self._around(title))
        banner = next((box for box in reversed(around[1:]) if self._is_banner(box)), None)
        if banner and (below := self._text_below(banner)):
            return self._opening(below) if _may_wrap(below) else (below, "before")
        # A page builder's bands bring their own margins. A title with none is hidden, and the first band has one.
        bands = self._weights.parts(self._text_boxes[-1])
        if (
            bands
            and not self._is_inset(title)
            and not {*bands} & {*lineage(title)}
            and any(map(self._is_band, bands))
        ):
            return bands[0], "after"
        anchor = title
        for box in lineage(title):
            # Where a header gives the title its margins the trail needs them too, but not the header's colours.
            is_painted = styles.has(box, "dark") and styles.has(box, "coloured")
            has_margins = styles.has(box, "narrow", "padded", "high")
            is_title_block = box.tag in ("header", "hgroup") and (is_painted or not has_margins)
            is_beside_text = anchor.parent == box or box in around[1:] or box == around[-1].parent
            if box == self._content:
                break
            if (styles.is_row(box) and is_beside_text) or (is_title_block and anchor.parent == box):
                anchor = box
        above = next(elements(anchor.previous_siblings), None)
        if above and (date := next(above.iter_elements("time", include_self=True), None)):
            anchor = above if date.text.strip() == above.text.strip() else anchor
        return anchor, "after" if self._clears_header(anchor) else "before"

    def _is_banner(self, box: Element) -> bool:
        """Whether the theme's text may not show in a box, or not fit there."""
        has = self._styles.has
        is_named = _BANNER_NAME.search(f"{box.attr('class')} {box.attr('id')}") is not None
        return (
            is_named
            or has(box, "picture", "unfit", "fixed")
            or (has(box, "dark") and not has(box, "coloured"))
        )

    def _text_below(self, banner: Element) -> Element | None:
        later = (box for outer in self._around(banner) for box in elements(outer.next_siblings))
        return next(filter(self._weights.of, later), None)

    def _clears_header(self, box: Element) -> bool:
        """Whether only a box's own margin or padding keeps it from lying under a fixed header."""
        has, (_, *outer) = self._styles.has, lineage(box)
        earlier = (one for each in (box, *outer) for one in elements(each.previous_siblings))
        bars = (bar for one in earlier for bar in (one, *one.select("header, nav")))
        return (
            has(box, "high")
            and not any(has(one, "high") for one in outer)
            and any(has(b, "fixed") for b in bars)
        )

    def _opening(self, box: Element) -> tuple[Element, Side]:
        """The start of the text in a box: within the wrappers that give it its margins, and outside any row."""
        found: tuple[Element, Side] = box, "inside" if box == self._content else "before"
        while True:
            parts = self._weights.parts(box)
            first = next(iter(parts), None)
            if (
                first
                and (self._is_banner(first) or self._styles.has(first, "floating"))
                and first not in self._text_boxes
            ):
                return found if self._lays_out(box) else (first, "before")
            if not self._lays_out(box):
                found = (first, "before") if first and _follows_furniture(first) else (box, "inside")
            elif first not in self._text_boxes:
                return found
            if first is None or not _may_wrap(first):
                return found
            if first.tag != "section" and any(_are_alike(first, part) for part in parts[1:]):
                return found
            if first not in self._text_boxes and (self._is_inset(box) or self._weights.loose_in(box)):
                return found
            box = first


def _follows_furniture(first: Element) -> bool:
    """Whether anything with text, and so of the site's, stands before a box's first own part."""
    return any(
        not box.matches("script, style") and box.text.strip() for box in elements(first.previous_siblings)
    )

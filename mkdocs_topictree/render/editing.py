"""Putting a page's insertions into its bytes."""

import codecs
import re

from .. import marks
from ..marks import Splice
from ..markup import Document, Element, parse_with_offsets
from . import jsonld, placement, spots, theme_trails
from .hydration import Hydration, hydration, is_marked
from .insertions import Insertions, Outcome

# In UTF-16, and in ISO-2022-JP once it has shifted, a byte that looks like ASCII need not be.
_UTF_16_STARTS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, b"<\0", b"\0<")
_ISO_2022_SHIFT = re.compile(rb"\x1b\$[@B]")


class _NoSafeSpotError(Exception):
    """The page's markup leaves no place where an insertion is sure to be harmless."""


def edit_page(original: bytes, wanted: Insertions) -> tuple[bytes, set[Outcome]]:
    """A page with its insertions, or as it was if that is not safe. `original` has nothing of ours in it."""
    if wanted == Insertions():
        return original, set()
    if original.startswith(_UTF_16_STARTS) or (b"\x1b" in original and _ISO_2022_SHIFT.search(original)):
        return original, {Outcome.STATEFUL_ENCODING}
    edit = _Edit(original, wanted)
    try:
        return edit.result(), edit.outcomes
    except _NoSafeSpotError:
        return original, {Outcome.NO_SAFE_SPOT}


def _opening(raw: bytes, wanted: Insertions) -> Document | None:
    """The page as far as its title, if what follows cannot matter. That spares most of the parsing."""
    start, title_end, rest = raw.partition(b"</h1>")
    if not title_end or wanted.has_own_trail or wanted.selector:
        return None
    has_late_charset = b"charset" in raw[len(start) : spots.CHARSET_WITHIN].lower()
    if has_late_charset or marks.MARK.encode() in raw or b"BreadcrumbList" in raw:
        return None
    document = parse_with_offsets(start + title_end)
    return document if placement.is_settled(document, rest) and not is_marked(document) else None


class _Edit:
    """Gathers the splices for one page."""

    def __init__(self, raw: bytes, wanted: Insertions) -> None:
        self.outcomes: set[Outcome] = set()
        self._raw = raw
        self._wanted = wanted
        opening = _opening(raw, wanted)
        self._document = opening or parse_with_offsets(raw)
        self._is_plain = opening is not None
        self._head = b""
        self._splices: list[Splice] = []

    def result(self) -> bytes:
        self._fill_map()
        if self._wanted.trail or self._wanted.map_link or self._wanted.listed:
            self._add_navigation()
        if self._head:
            self._splices.insert(0, _insertion(spots.in_head(self._document), self._head))
        edited = marks.spliced(self._raw, self._splices)
        if self._displaces_charset() or (self._is_irregular() and marks.restore(edited) != self._raw):
            raise _NoSafeSpotError
        return edited

    def _fill_map(self) -> None:
        if contents := self._wanted.map_contents:
            placeholder = self._document.select_one(marks.MAP_PLACEHOLDER)
            spot = None if placeholder is None else spots.inside(placeholder)
            self._splices.append(_insertion(spot, contents))

    def _add_navigation(self) -> None:
        app = Hydration.NONE if self._is_plain else hydration(self._document)
        if app is Hydration.DOCUMENT:
            self.outcomes.add(Outcome.WHOLLY_HYDRATED)
        elif app is Hydration.NONE or (app is Hydration.LIKELY and self._wanted.selector):
            if app is Hydration.LIKELY:
                self.outcomes.add(Outcome.TRAIL_IN_APP)
            self._add_visible()
            self._add_list(replace=self._wanted.replace)
        else:
            if self._wanted.trail:
                self.outcomes.add(Outcome.HYDRATED)
            self._add_list(replace=False)
            if Outcome.JSONLD in self.outcomes:
                self._head += self._wanted.expiry
                self.outcomes.add(Outcome.NEEDS_EXPIRY)

    def _add_visible(self) -> None:
        wanted = self._wanted
        if not (wanted.trail or wanted.map_link):
            return
        if b"md-path" in self._raw and self._document.select_one(theme_trails.SWITCHED_OFF):
            return
        theirs = (
            [] if self._is_plain else theme_trails.shown_trails(self._document, with_copies=wanted.replace)
        )
        if theirs and wanted.replace and wanted.trail and (splices := self._replacing(theirs)):
            self.outcomes.add(Outcome.TRAIL)
        elif theirs:
            splices = self._beside(theirs[0])
        else:
            splices = self._placed(wanted.trail or wanted.map_link)
            if wanted.trail:
                self.outcomes.add(Outcome.TRAIL)
        if splices:
            self._splices += splices
            self._head += wanted.style
            self.outcomes.add(Outcome.NEEDS_STYLE)

    def _beside(self, theirs: Element) -> list[Splice]:
        self.outcomes.add(Outcome.THEME_TRAIL_KEPT)
        if self._wanted.replace and self._wanted.trail:
            self.outcomes.add(Outcome.NOT_REPLACED)
        if not self._wanted.map_link:
            return []
        return [_insertion(placement.beside(self._document, theirs), self._wanted.map_link)]

    def _replacing(self, theirs: list[Element]) -> list[Splice]:
        """Ours takes the place of the first, unless the user has chosen another. Empty if one must stay."""
        ours = self._wanted.trail
        if not (removal := theme_trails.replacement(self._raw, theirs, b"")):
            return []
        is_unstyled = theirs[0].matches(placement.UNSTYLED_PLACE)
        elsewhere = self._placed(ours) if is_unstyled else self._in_chosen_place(ours)
        if elsewhere and not any(gone.start < elsewhere[0].start < gone.end for gone in removal):
            return [*elsewhere, *removal]
        return theme_trails.replacement(self._raw, theirs, ours)

    def _placed(self, markup: bytes) -> list[Splice]:
        return self._in_chosen_place(markup) or [_insertion(placement.usual_spot(self._document), markup)]

    def _in_chosen_place(self, markup: bytes) -> list[Splice]:
        if marks.MARK.encode() in self._raw and (placeholder := self._document.select_one(marks.TRAIL)):
            if splice := placement.in_placeholder(self._raw, placeholder, markup):
                return [splice]
            return [_insertion(spots.before(placeholder), markup)]
        if self._wanted.selector:
            if (spot := placement.selected_spot(self._document, self._wanted.selector)) is not None:
                return [_insertion(spot, markup)]
            self.outcomes.add(Outcome.SELECTOR_MISSED)
        return []

    def _add_list(self, *, replace: bool) -> None:
        if not self._wanted.listed:
            return
        list_id = None
        if jsonld.has_own_list(self._raw, self._document):
            if not replace or Outcome.NOT_REPLACED in self.outcomes:
                return
            if (removal := jsonld.removal(self._raw, self._document, self._splices)) is None:
                self.outcomes.add(Outcome.NOT_REPLACED)
                return
            self._splices += removal.splices
            list_id = removal.list_id
        self._head += jsonld.list_script(self._wanted.listed, list_id)
        self.outcomes.add(Outcome.JSONLD)

    def _displaces_charset(self) -> bool:
        if (end := spots.end_of_charset(self._document)) is None:
            return False
        earlier = (splice for splice in self._splices if splice.start < end)
        growth = sum(len(markup) - (stop - start) for start, stop, markup in earlier)
        return end + growth > spots.CHARSET_WITHIN

    def _is_irregular(self) -> bool:
        """Whether the edit is more than our own markup at spots that are known to be safe."""
        body = self._document.select_one("body")
        has_implied_body = body is None or body.source_location is None
        replaces = any(splice.start != splice.end for splice in self._splices)
        return has_implied_body or replaces or bool(self._wanted.map_contents)


def _insertion(spot: int | None, markup: bytes) -> Splice:
    if spot is None:
        raise _NoSafeSpotError
    return Splice(spot, spot, markup)

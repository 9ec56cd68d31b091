"""Putting a page's insertions into its bytes."""

from ...layout.spots import Spots
from ...layout.templates import Layouts
from ...markup import marks, offsets
from ...markup.marks import Splice
from ...markup.parser import Document, Element
from ...site.planned import Insertions, Outcome
from ...themes.hydration import Hydration
from ...themes.own_trails import own_trails
from ...themes.records import joined
from ...themes.shown_trails import shown_trails
from . import amp, chosen_places, jsonld, server_code, theme_trails
from .original import Original

_UNSTYLED_PLACE = joined("cramped_trail", joined("phone_trail"))
# Search indexers skip a `nav` by themselves, but not a link that stands alone.
_NOT_INDEXED = b'data-pagefind-ignore="all"'
# By this, trail.css puts the link in the row of the theme's trail.
_BESIDE = b'data-topictree-beside=""'


class _NoSafeSpotError(Exception):
    """The page's markup leaves no place where an insertion is sure to be harmless."""


def edit_page(
    raw: bytes, wanted: Insertions, layouts: Layouts, spots: Spots | None = None
) -> tuple[bytes, set[Outcome]]:
    """A page with its insertions, or as it was if that is not safe. `raw` has nothing of ours in it."""
    if wanted == Insertions():
        return raw, set()
    original = Original(raw, layouts, spots)
    if original.has_stateful_encoding():
        return raw, {Outcome.STATEFUL_ENCODING}
    try:
        edit = _Edit(raw, original, wanted)
        if edit.touches(server_code.apparent_code(raw, starting_before=edit.end)):
            code = server_code.code_in(raw, original.document)
            edit = _Edit(raw, Original(server_code.blanked(raw, code), layouts), wanted)
            if edit.touches(code):
                raise _NoSafeSpotError
        return edit.result(), edit.outcomes
    except _NoSafeSpotError:
        return raw, {Outcome.NO_SAFE_SPOT}


class _Edit:
    """Gathers the splices for one page. `original` has the offsets of `raw`, and perhaps less of its text."""

    def __init__(self, raw: bytes, original: Original, wanted: Insertions) -> None:
        self.outcomes: set[Outcome] = set()
        self._original = original
        self._raw = raw
        self._spots = original.spots
        self._wanted = wanted
        self._head = b""
        self._splices: list[Splice] = []
        self._is_amp = amp.is_amp(original)
        self._gather()

    @property
    def _document(self) -> Document:
        return self._original.document

    @property
    def _lone_map_link(self) -> bytes:
        return marks.with_attribute(self._wanted.map_link, _NOT_INDEXED)

    def _gather(self) -> None:
        self._fill_map()
        if self._is_amp:
            self._fill_placeholders_alone()
        else:
            if self._wanted.trail or self._wanted.map_link or self._wanted.listed:
                self._add_navigation()
            self._add_blocks()
        if self._spots.hydration is not Hydration.DOCUMENT:
            self._head += self._wanted.search_fields
        if self._head:
            self._splices.insert(0, _insertion(self._spots.head, self._head))

    @property
    def end(self) -> int:
        return max((splice.end for splice in self._splices), default=0)

    def touches(self, code: list[server_code.Span]) -> bool:
        return server_code.touches(self._splices, code)

    def result(self) -> bytes:
        edited = marks.spliced(self._raw, self._splices)
        if self._displaces_charset() or (self._is_irregular() and marks.restore(edited) != self._raw):
            raise _NoSafeSpotError
        return edited

    def _fill_map(self) -> None:
        if contents := self._wanted.map_contents:
            placeholder = self._document.select_one(marks.MAP_PLACEHOLDER)
            spot = None if placeholder is None else offsets.inside(placeholder)
            self._splices.append(_insertion(spot, amp.without_assets(contents) if self._is_amp else contents))

    def _fill_placeholders_alone(self) -> None:
        self.outcomes.add(Outcome.AMP)
        if self._wanted.trail and (placeholder := self._document.select_one(marks.TRAIL)):
            self._splices.append(self._filling(placeholder, self._wanted.trail))
            self.outcomes.add(Outcome.TRAIL)
        self._fill_block_placeholders()

    def _placeholders(self, selector: str) -> list[Element]:
        return self._document.select(selector) if marks.MARK.encode() in self._raw else []

    def _filling(self, placeholder: Element, markup: bytes) -> Splice:
        splice = chosen_places.in_placeholder(self._raw, placeholder, markup)
        return splice or _insertion(offsets.before(placeholder), _as_inserted(markup))

    def _add_blocks(self) -> None:
        if not self._wanted.blocks:
            return
        app = self._spots.hydration
        # A placeholder is the author's word that a page which only looks like an app is none.
        rest = self._fill_block_placeholders() if app in (Hydration.NONE, Hydration.LIKELY) else None
        if rest is None or (rest and app is Hydration.LIKELY):
            self.outcomes.add(Outcome.BLOCKS_IN_APP)
        elif rest and (spot := self._original.text_end) is not None:
            self._splices.append(_insertion(spot, b"".join(map(_as_inserted, rest))))
            self.outcomes.add(Outcome.BLOCKS)
        elif rest:
            self.outcomes.add(Outcome.NO_SPOT_FOR_BLOCKS)
        if Outcome.BLOCKS in self.outcomes:
            self._head += self._wanted.block_style
            self.outcomes.add(Outcome.NEEDS_BLOCK_STYLE)

    def _fill_block_placeholders(self) -> list[bytes]:
        """Returns the blocks that have none. One with content is the author's own version of its block."""
        rest = []
        for name, markup in self._wanted.blocks:
            places = self._placeholders(f'[{marks.MARK}="{name}"]:not(template *)')
            if not places:
                rest.append(markup)
            for place in places:
                if place.select_one("*") is None and not place.text.strip():
                    self._splices.append(self._filling(place, markup))
                    self.outcomes.add(Outcome.BLOCKS)
        return rest

    def _add_navigation(self) -> None:
        app = self._spots.hydration
        if app is Hydration.DOCUMENT:
            self.outcomes.add(Outcome.WHOLLY_HYDRATED)
        elif app is Hydration.NONE or (app is Hydration.LIKELY and self._wanted.selector):
            if app is Hydration.LIKELY:
                self.outcomes.add(Outcome.TRAIL_IN_APP)
            self._add_visible()
            self._add_list(replace=self._wanted.replace or self._wanted.overrules_list)
        else:
            if self._wanted.trail:
                self.outcomes.add(Outcome.HYDRATED)
            self._add_list(replace=False)
            if Outcome.JSONLD in self.outcomes:
                self._head += self._wanted.expiry
                self.outcomes.add(Outcome.NEEDS_EXPIRY)

    def _add_visible(self) -> None:
        wanted, has_theirs = self._wanted, self._spots.has_theme_trail
        if not (wanted.trail or wanted.map_link) or self._spots.is_switched_off:
            return
        if has_theirs and wanted.replace and wanted.trail and (splices := self._replacing()):
            self.outcomes.add(Outcome.TRAIL)
        elif has_theirs:
            splices = self._beside()
        else:
            markup = wanted.trail or self._lone_map_link
            splices = self._in_chosen_place(markup) or [self._in_usual_place(markup)]
            if wanted.trail:
                self.outcomes.add(Outcome.TRAIL)
        if splices:
            self._splices += splices
            self._head += wanted.style
            self.outcomes.add(Outcome.NEEDS_STYLE)

    def _in_usual_place(self, markup: bytes) -> Splice:
        """On a home page that does not open like a document, the link to the map waits until the text ends."""
        if (
            not (self._wanted.trail or self._spots.opens_text)
            and (end := self._original.text_end) is not None
        ):
            return _insertion(end, markup)
        if self._spots.is_guess:
            self.outcomes.add(Outcome.PLAIN_PLACE)
        return _insertion(self._spots.trail, markup)

    def _beside(self) -> list[Splice]:
        self.outcomes.add(Outcome.THEME_TRAIL_KEPT)
        if self._wanted.replace and self._wanted.trail:
            self.outcomes.add(Outcome.NOT_REPLACED)
        if not self._wanted.map_link:
            return []
        return [_insertion(self._spots.beside, marks.with_attribute(self._lone_map_link, _BESIDE))]

    def _replacing(self) -> list[Splice]:
        """Ours takes the place of the first, unless the user has chosen another. Empty if one must stay."""
        ours = self._wanted.trail
        theirs = shown_trails(own_trails(self._document), with_copies=True)
        if not (removal := theme_trails.replacement(self._raw, theirs, b"")):
            return []
        elsewhere = self._in_chosen_place(ours)
        if not elsewhere and theirs[0].matches(_UNSTYLED_PLACE):
            elsewhere = [self._in_usual_place(ours)]
        if elsewhere and not any(gone.start < elsewhere[0].start < gone.end for gone in removal):
            return [*elsewhere, *removal]
        return theme_trails.replacement(self._raw, theirs, ours)

    def _in_chosen_place(self, markup: bytes) -> list[Splice]:
        if placeholders := self._placeholders(marks.TRAIL):
            return [self._filling(placeholders[0], markup)]
        if self._wanted.selector:
            if (spot := chosen_places.selected_spot(self._document, self._wanted.selector)) is not None:
                return [_insertion(spot, markup)]
            self.outcomes.add(Outcome.SELECTOR_MISSED)
        return []

    def _add_list(self, *, replace: bool) -> None:
        if not self._wanted.listed:
            return
        list_id = None
        if self._wanted.has_own_list or (jsonld.may_have_list(self._raw) and jsonld.has_list(self._document)):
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
        if (end := self._spots.charset_end) is None:
            return False
        earlier = (splice for splice in self._splices if splice.start < end)
        growth = sum(len(markup) - (stop - start) for start, stop, markup in earlier)
        return end + growth > offsets.CHARSET_WITHIN

    def _is_irregular(self) -> bool:
        """Whether the edit is more than our own markup at spots that are known to be safe."""
        replaces = any(splice.start != splice.end for splice in self._splices)
        is_more = bool(self._wanted.map_contents or self._wanted.blocks) or self._original.raw != self._raw
        return not self._spots.has_body_tag or replaces or is_more


def _as_inserted(markup: bytes) -> bytes:
    """An element that took the place of nothing says so, which tells it from a placeholder."""
    return marks.with_attribute(markup, marks.original_attribute(b""))


def _insertion(spot: int | None, markup: bytes) -> Splice:
    if spot is None:
        raise _NoSafeSpotError
    return Splice(spot, spot, markup)

"""The offsets in a page's bytes at which its layout puts our markup."""

from collections.abc import Collection

from msgspec import Struct

from ..markup import offsets
from ..markup.parser import Element, Source, Text
from ..markup.vocabulary import Selector, Vocabulary
from ..themes.hydration import Hydration, hydration
from ..themes.own_trails import own_trails
from ..themes.records import joined
from ..themes.shown_trails import shown_trails
from .boxes import Boxes
from .furniture import BESIDE_TEXT, is_repeated
from .templates import Layouts

_TRAIL_OFF = Selector(joined("trail_off"))
_ONLY_ON_PHONES = joined("phone_trail")
_AFTER_TEXT = (
    f":is({BESIDE_TEXT}, nav, aside, [role=navigation], [role=complementary], [role=contentinfo], .navfooter, "
    "#sidebar, .sidebar):not([class*=footnote])"
)


class Spots(Struct, frozen=True, kw_only=True, array_like=True, gc=False):
    """All that an edit with the default options needs to know of a page. An offset is None if none is safe."""

    head: int | None
    trail: int | None
    beside: int | None  # for the link to the map, if the theme shows a trail
    charset_end: int | None
    hydration: Hydration
    has_body_tag: bool
    has_theme_trail: bool
    is_switched_off: bool
    is_guess: bool  # see `Boxes`
    opens_text: bool  # the trail would stand in the text's own box, and not in a banner or a section


def find_spots(raw: bytes, layouts: Layouts) -> Spots:
    """The spots of a page that is not parsed yet."""
    source = Source(raw, scripting=True)
    vocabulary = Vocabulary(source.document)
    boxes = layouts.boxes_of(source.document, vocabulary)
    return spots_in(source, boxes, own_trails(source.document, vocabulary), vocabulary)


def spots_in(source: Source, boxes: Boxes | None, trails: list[Element], vocabulary: Vocabulary) -> Spots:
    """`trails` are the theme's, as `own_trails` gives them."""
    document, body = source.document, source.document.select_one("body")
    sides = {"before": offsets.before, "inside": offsets.inside, "after": offsets.after}
    trail = beside = boxes and sides[boxes.side](boxes.anchor)
    if trail is None and body is not None:
        trail = beside = offsets.in_head(document) if body.source_location is None else offsets.inside(body)
    theirs = next(iter(shown_trails(trails, with_copies=False)), None)
    if theirs and not theirs.matches(_ONLY_ON_PHONES):
        beside = offsets.before(theirs.select_one("ol, ul") or theirs)
    return Spots(
        head=source.in_bytes(offsets.in_head(document)),
        trail=source.in_bytes(trail),
        beside=source.in_bytes(beside) if theirs else None,
        charset_end=source.in_bytes(offsets.end_of_charset(document)),
        hydration=hydration(document, vocabulary),
        has_body_tag=body is not None and body.source_location is not None,
        has_theme_trail=theirs is not None,
        is_switched_off=_TRAIL_OFF.is_in(document, vocabulary),
        is_guess=boxes is not None and boxes.is_guess,
        opens_text=boxes is not None and _opens_text(boxes),
    )


def _opens_text(boxes: Boxes) -> bool:
    holder = boxes.anchor if boxes.side == "inside" else boxes.anchor.parent
    return (
        boxes.title is not None
        and boxes.column in boxes.title.ancestors
        and holder in offsets.lineage(boxes.column)
    )


def text_end(raw: bytes, layouts: Layouts) -> int | None:
    """The end of the text's column, above any footer or comments in it."""
    source = Source(raw, scripting=True)
    boxes = layouts.boxes_of(source.document)
    ends = (
        _end_of(box, source, layouts.shared.texts) for box in (offsets.lineage(boxes.column) if boxes else ())
    )
    return next((end for end in ends if end is not None), None)


def _end_of(box: Element, source: Source, shared: Collection[str]) -> int | None:
    if not offsets.holds_blocks(box):
        return None
    location = box.source_location
    end = source.in_bytes(location.end_tag.start_offset) if location and location.end_tag else None
    # A minifier drops the end tags of the body and the page.
    if end is None and box.tag == "body":
        end = len(source.raw.rstrip().removesuffix(b"</html>").rstrip().removesuffix(b"</body>"))
    for node in reversed(box.children):
        if isinstance(node, Text) and node.data.strip():
            break
        if not isinstance(node, Element):
            continue
        if node.matches(_AFTER_TEXT) or (box.tag == "body" and is_repeated(node, shared)):
            end = source.in_bytes(offsets.start_of(node))
        else:
            return source.in_bytes(offsets.end_of(node)) or (
                end if offsets.is_ended_by_a_block(node) else None
            )
    return end

"""The places that a user has chosen in a page, with a selector or a placeholder."""

from ...errors import OptionError
from ...markup import offsets
from ...markup.marks import Splice, original_attribute
from ...markup.parser import Document, Element, parse, parse_with_offsets


def check_selector(selector: str) -> None:
    """Raises OptionError unless it is valid CSS."""
    try:
        parse(b"").select_one(selector)
    except ValueError as error:
        raise OptionError(
            f"breadcrumbs_selector {selector!r} is not a CSS selector: {error}. Write it like '#content'."
        ) from error


def selected_spot(document: Document, selector: str) -> int | None:
    """The start of the element that the user chose."""
    # The document has a character for each byte, so a class name outside ASCII must be spelt likewise.
    element = document.select_one(selector.encode(errors="surrogateescape").decode("latin-1"))
    return None if element is None else offsets.inside(element)


def in_placeholder(raw: bytes, placeholder: Element, markup: bytes) -> Splice | None:
    """Our `nav` in the placeholder's stead, with its attributes. None if no `nav` can stand there."""
    theirs, ours = (
        placeholder.source_location,
        parse_with_offsets(markup).select("body > *")[0].source_location,
    )
    if theirs is None or ours is None or not markup.startswith(b"<nav"):
        return None
    start, end = theirs.start_tag.start_offset, theirs.start_tag.end_offset
    if not raw.endswith(b"/>", start, end):
        if theirs.end_tag is None or placeholder.select_one("*") is not None:
            return None
        end = theirs.end_tag.end_offset
    if offsets.before(placeholder) != start:
        return None
    attributes = {
        name: source[span.start_offset : span.end_offset]
        for source, location in ((markup, ours), (raw, theirs))
        for name, span in location.attrs.items()
    }
    start_tag = b"<nav %s %s>" % (b" ".join(attributes.values()), original_attribute(raw[start:end]))
    return Splice(start, end, start_tag + markup[ours.start_tag.end_offset :])

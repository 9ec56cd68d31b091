"""Offsets in a page at which markup can go without changing how the rest of the page is parsed.

All documents and elements here come from `parse_with_offsets`, or from a `Source`, which counts in characters.
"""

from .parser import Document, Element, elements

# A `nav` that holds a list of links is valid in these, and closes none of them.
_SECTIONS = {"body", "main", "article", "section", "header", "footer", "aside", "nav"}
_CONTAINERS = _SECTIONS | {"div", "form", "center", "blockquote", "li", "dd", "td", "th"}
# These may stand further out. A paragraph or a link may not: our `nav` or our links would close it.
_TABLE_PARTS = {"table", "thead", "tbody", "tfoot", "tr"}
_SURROUNDINGS = _CONTAINERS | _TABLE_PARTS | {"html", "ul", "ol", "dl", "span", "font"}
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_CHARSET = "meta[charset], meta[http-equiv=content-type i]"
# Browsers look no further than this for the `meta` that names the encoding.
CHARSET_WITHIN = 1024


def lineage(element: Element) -> list[Element]:
    """An element, then those around it."""
    return [element, *elements(element.ancestors)]


def start_of(element: Element) -> int | None:
    """None for an element that the parser supplied."""
    return location.start_tag.start_offset if (location := element.source_location) else None


def end_of(element: Element) -> int | None:
    """The offset past an element; None if its end tag is left out."""
    if (location := element.source_location) is None:
        return None
    last_tag = location.start_tag if element.tag in _VOID else location.end_tag
    return last_tag.end_offset if last_tag else None


def holds_blocks(element: Element) -> bool:
    if element.tag not in _CONTAINERS and "-" not in element.tag:
        return False
    around = {outer.tag for outer in elements(element.ancestors)}
    return all("-" in tag for tag in around - _SURROUNDINGS)


def inside(element: Element) -> int | None:
    """The spot at an element's start or, if it can hold no block, the nearest before it."""
    if (location := element.source_location) and holds_blocks(element):
        return location.start_tag.end_offset
    return before(element)


def before(element: Element) -> int | None:
    """The nearest spot before an element."""
    fitting = (outer for outer in lineage(element) if _may_have_neighbour(outer) and _follows_closed(outer))
    return next((start for start in map(start_of, fitting) if start is not None), None)


def after(element: Element) -> int | None:
    """The spot past an element or, if that is not safe, the nearest before it."""
    return (_may_have_neighbour(element) and end_of(element)) or before(element)


def _may_have_neighbour(element: Element) -> bool:
    parent = element.parent
    return isinstance(parent, Element) and holds_blocks(parent)


def _follows_closed(element: Element) -> bool:
    previous = next(elements(element.previous_siblings), None)
    return previous is None or end_of(previous) is not None or is_ended_by_a_block(previous)


def is_ended_by_a_block(element: Element) -> bool:
    """Whether our `nav` would end an element whose end tag is left out. It ends a paragraph, and nothing else."""
    return element.tag == "p" and None not in map(end_of, element.select("*"))


def in_head(document: Document) -> int | None:
    """The end of the head, and in any case past the `meta` that names the encoding."""
    head, body = document.select_one("head"), document.select_one("body")
    if head is None or body is None:
        return None
    last = next(elements(reversed(head.children)), None)
    if last and end_of(last) is None:
        return None
    offsets = [end_of(last) if last else None, end_of_charset(document)]
    if location := head.source_location:
        offsets.append(location.end_tag.start_offset if location.end_tag else location.start_tag.end_offset)
    if known := [offset for offset in offsets if offset is not None]:
        return max(known)
    return start_of(body) if body.source_location else next(map(start_of, body.select("*")), None)


def end_of_charset(document: Document) -> int | None:
    """The offset past the `meta` that names the encoding, if it stands where browsers look for it."""
    meta = document.select_one(_CHARSET)
    end = None if meta is None else end_of(meta)
    return end if end is not None and end <= CHARSET_WITHIN else None

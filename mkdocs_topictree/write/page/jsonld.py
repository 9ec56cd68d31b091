"""Writing a BreadcrumbList, and finding or taking out the ones that a page came with."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...markup import offsets
from ...markup.marks import MARK, Splice, original_attribute
from ...markup.parser import Document, Element, parse
from ...themes.shown_trails import is_hidden
from .theme_trails import stand_in

_TYPE = "BreadcrumbList"
_SCRIPTS = "script[type*='ld+json' i]:not(noscript *)"
_MICRODATA = f"[itemtype*={_TYPE}], [typeof*={_TYPE}]"
# A script's text is not unescaped in HTML but is in XHTML, so it holds none of these.
_MARKUP = re.compile("[<>&]")
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class Removal(NamedTuple):
    splices: list[Splice]
    # The `@id` by which the page's other data refers to its list.
    list_id: str | None


def list_script(items: Sequence[tuple[str, str]], list_id: str | None = None) -> bytes:
    """The element for a trail, given as the name and absolute URL of each page."""
    entries = [
        {"@type": "ListItem", "position": position, "name": name, "item": url}
        for position, (name, url) in enumerate(items, 1)
    ]
    data = {"@context": "https://schema.org", "@type": _TYPE, "itemListElement": entries}
    return _script(b"jsonld", data if list_id is None else {"@id": list_id, **data})


def may_have_list(raw: bytes) -> bool:
    return _TYPE.encode() in raw


def has_list(document: Document) -> bool:
    return document.select_one(_MICRODATA) is not None or any(map(_holds_list, document.select(_SCRIPTS)))


def _holds_list(script: Element) -> bool:
    """JSON that is too faulty for us may still be a list to a search engine."""
    if _TYPE not in script.text:
        return False
    found: list[dict[str, Any]] = []
    try:
        _without_lists(json.loads(script.text, strict=False), found)
    except (ValueError, RecursionError):
        return True
    return bool(found)


def removal(raw: bytes, document: Document, gone: Sequence[Splice]) -> Removal | None:
    """Takes out each of the page's lists that is not `gone` already. None if one cannot be taken out."""

    def remains(element: Element) -> bool:
        return not any(splice.start <= (offsets.start_of(element) or 0) < splice.end for splice in gone)

    splices = []
    for element in filter(remains, document.select(_MICRODATA)):
        start, end = offsets.start_of(element), offsets.end_of(element)
        if start is None or end is None or not _is_unseen(element):
            return None
        splices.append(stand_in(raw, start, end))
    lists: list[dict[str, Any]] = []
    # Only the page as a browser decodes it has the right text, and only `document` has the offsets.
    for script, decoded in zip(document.select(_SCRIPTS), parse(raw).select(_SCRIPTS), strict=False):
        if remains(script) and _holds_list(script):
            if (splice := _script_without_lists(raw, script, decoded.text, lists)) is None:
                return None
            splices.append(splice)
    return Removal(
        splices, next((found["@id"] for found in lists if isinstance(found.get("@id"), str)), None)
    )


def _is_unseen(element: Element) -> bool:
    return is_hidden(element) or not (element.text.strip() or element.select_one("img, svg"))


def _script_without_lists(
    raw: bytes, script: Element, text: str, lists: list[dict[str, Any]]
) -> Splice | None:
    start, end = offsets.start_of(script), offsets.end_of(script)
    try:
        rest = _without_lists(json.loads(text, strict=False), lists)
    except (ValueError, RecursionError):
        return None
    if start is None or end is None:
        return None
    original = b" " + original_attribute(raw[start:end])
    return Splice(start, end, _script(b"replaced", rest or None, original))


def _without_lists(data: Any, found: list[dict[str, Any]]) -> Any:
    """JSON data without its lists, however deep they lie. They are added to `found`."""
    if _is_list(data):
        found.append(data)
        return None
    if isinstance(data, list):
        found += filter(_is_list, data)
        return [_without_lists(item, found) for item in data if not _is_list(item)]
    if isinstance(data, dict):
        found += filter(_is_list, data.values())
        return {key: _without_lists(item, found) for key, item in data.items() if not _is_list(item)}
    return data


def _is_list(data: Any) -> bool:
    return isinstance(data, dict) and _TYPE in str(data.get("@type"))


def _script(kind: bytes, data: Any, attributes: bytes = b"") -> bytes:
    media_type = b"text/plain" if data is None else b"application/ld+json"
    text = "" if data is None else _MARKUP.sub(lambda found: f"\\u{ord(found[0]):04x}", _ENCODER.encode(data))
    return b'<script type="%s" %s="%s"%s>%s</script>' % (
        media_type,
        MARK.encode(),
        kind,
        attributes,
        text.encode(),
    )

"""The door to the HTML parser."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

import turbohtml
import turbohtml.detect  # which registers the parser's own decoders as codecs

from .nodes import Document, Element, Text

__all__ = ["Document", "Element", "Text"]

PARSER_VERSION: str = turbohtml.__version__
_HEAD_BYTES = 4096

_parse: Callable[..., Document] = turbohtml.parse  # type: ignore[assignment]


def parse(raw: bytes, **how: bool) -> Document:
    """Decode and parse a page as a browser with scripts off would."""
    parsed = partial(_parse, raw, positions=False, allow_declarative_shadow_roots=False, **how)
    try:
        return parsed(encoding=_xml_encoding(raw))
    except LookupError:  # a browser passes over a name that it does not know
        return parsed()


class Source:
    """A page with its text as `parse` gives it, and the way back from its tags to its bytes."""

    def __init__(self, raw: bytes, *, scripting: bool = False) -> None:
        self.raw = raw
        self.document = parse(raw, source_locations=True, scripting=scripting)

    def in_bytes(self, offset: int | None) -> int | None:
        """The offset in `raw` of a tag's start or end, which `source_location` counts in characters."""
        if offset is None or ((start := self.raw[: offset + 1]).isascii() and b"\r" not in start):
            return offset
        if self.raw.startswith(start := self._text[:offset].encode()):
            return len(start)
        # In each encoding that we edit, the bytes of `<` and `>` are part of no other character.
        bracket = "<" if self._text.startswith("<", offset) else ">"
        earlier = self._text.count(bracket, 0, offset) - (bracket == ">")
        return self.raw.replace(bracket.encode(), b" ", earlier).find(bracket.encode()) + (bracket == ">")

    @cached_property
    def _text(self) -> str:
        text = self.raw.decode(f"whatwg-{self.document.encoding}").removeprefix("\ufeff")
        return text.replace("\r\n", "\n") if b"\r" in self.raw else text


def _xml_encoding(raw: bytes) -> str | None:
    """The encoding in an XML declaration, which the parser does not read. A `meta` element outranks it."""
    if not raw.startswith(b"<?xml") or b"charset" in raw[:_HEAD_BYTES].lower():
        return None
    from bs4.dammit import EncodingDetector

    encoding = EncodingDetector.find_declared_encoding(raw[:_HEAD_BYTES])
    # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    return None if encoding is None or encoding.startswith("utf-16") else encoding


def parse_with_offsets(raw: bytes) -> Document:
    """Parse one character for each byte, so that `source_location` gives offsets into `raw`.

    The text of this view is garbled wherever it is not ASCII. It is of no use for UTF-16 and ISO-2022-JP.
    """
    # The parser would fold CRLF into one character, and take a byte order mark for text that starts the body.
    view = raw.decode("latin-1").replace("\r", " ")
    if view.startswith("\xef\xbb\xbf"):
        view = "   " + view[3:]
    return _parse(view, source_locations=True, scripting=True, allow_declarative_shadow_roots=False)


def elements(nodes: Iterable[object]) -> Iterator[Element]:
    return (node for node in nodes if isinstance(node, Element))


def first(scope: Element | None, tag: str) -> Element | None:
    return None if scope is None else scope.find(tag)


def take_out(element: Element) -> None:
    """Remove an element. A comment keeps the texts around it apart, so that equal markup means equal nodes."""
    after = element.next_sibling
    if isinstance(after, Text) and not after.data.isspace() and isinstance(element.previous_sibling, Text):
        element.insert_before(turbohtml.Comment(""))
    element.extract()


def clean_text(text: str) -> str:
    """Text with each run of white space as one space."""
    return " ".join(text.split())


def refresh_of(meta: Element) -> tuple[float, str] | None:
    """The delay and target of a `meta` refresh, even of one that a `noscript` wraps."""
    return turbohtml.parse(meta.html).meta_refresh()

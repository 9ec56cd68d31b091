"""A page's bytes with nothing of ours in them, parsed only if an edit needs more than its spots."""

import codecs
import re
from functools import cached_property

from ...layout.spots import Spots, find_spots, text_end
from ...layout.templates import Layouts
from ...markup.parser import Document, parse_with_offsets

# In UTF-16, and in ISO-2022-JP once it has shifted, a byte that looks like ASCII need not be.
_UTF_16_STARTS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, b"<\0", b"\0<")
_ISO_2022_SHIFT = re.compile(rb"\x1b\$[@B]")


class Original:
    def __init__(self, raw: bytes, layouts: Layouts, spots: Spots | None = None) -> None:
        """`spots` are those that the reader found in these very bytes."""
        self.raw = raw
        self._layouts = layouts
        self._spots = spots

    @cached_property
    def document(self) -> Document:
        return parse_with_offsets(self.raw)

    @cached_property
    def spots(self) -> Spots:
        return self._spots or find_spots(self.raw, self._layouts)

    @cached_property
    def text_end(self) -> int | None:
        return text_end(self.raw, self._layouts)

    def has_stateful_encoding(self) -> bool:
        raw = self.raw
        return raw.startswith(_UTF_16_STARTS) or (b"\x1b" in raw and _ISO_2022_SHIFT.search(raw) is not None)

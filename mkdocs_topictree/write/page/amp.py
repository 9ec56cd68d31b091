"""AMP pages, which are invalid with a style sheet or a script of ours."""

import re

from ...markup import offsets
from ...markup.marks import Splice, spliced
from ...markup.parser import parse_with_offsets
from .original import Original

# As `parse_with_offsets` spells them.
_ATTRIBUTES = ("amp", "⚡".encode().decode("latin-1"))
_SIGN = re.compile(r"<html\b[^>]{0,2000}\s(?:amp|⚡)".encode(), re.IGNORECASE)
_SIGN_WITHIN = 8192


def is_amp(page: Original) -> bool:
    root = page.document.root if _SIGN.search(page.raw, 0, _SIGN_WITHIN) else None
    return root is not None and any(root.attr(name) is not None for name in _ATTRIBUTES)


def without_assets(markup: bytes) -> bytes:
    assets = parse_with_offsets(markup).select("link, script")
    spans = ((offsets.start_of(asset) or 0, offsets.end_of(asset) or 0) for asset in assets)
    return spliced(markup, (Splice(start, end, b"") for start, end in spans))

"""MkDocs' titles as a reader sees them."""

import html
import re

from ..markup import clean_text

# Themes print titles unescaped, so authors style them. Other brackets, as in `List<T>`, are text.
_STYLING = re.compile(
    r"</?(?:abbr|b|br|code|del|div|em|i|img|kbd|mark|path|small|span|strong|sub|sup|svg|tt)(?:\s[^<>]*|/)?>"
)


def plain_title(title: object) -> str:
    """YAML may have made the title a number or a date. A page that `--dirty` skipped has none."""
    return "" if title is None else clean_text(html.unescape(_STYLING.sub("", str(title))))

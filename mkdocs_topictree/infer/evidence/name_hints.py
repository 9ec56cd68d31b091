"""What a page's path or title suggests that it is. These are hints for the scorer, and forbid nothing."""

import re

from ... import urls
from ...site import Page

_WORD = r"(?:^|[/_.?-])(?:{})(?:[/=:_-]|$)"
_BY_PATH = {
    "category": _WORD.format("[ck]at[eé]gor[a-zí]{1,4}|cat|collections(?=/)|rubri[a-z]+|danh-muc"),
    "tag": _WORD.format("tags?|tagged|labels?|etiquet[a-z]+|schlagwort|keywords?|brands?"),
    "author": _WORD.format("authors?|aut(?:or|eur)[a-z]{0,2}|users?"),
    "archive": r"(?:^|/)(?:archiv[a-z]{0,2}|(?:19|20)\d\d(?:[/-][01]?\d){0,2})$",
    "index": r"(?:^|/)(?:site[-_]?map|genindex[^/]*|py-modindex|_print|all(?:[-_]?(?:pages|classes|packages)[^/]*)?"
    r"|index-all|index-files/.*|(?:overview|package)-tree|class-use/.*|package-use|recent-?changes"
    r"|pages?-?list|list(?:e-des|-of(?:-all)?)-pages|plan-du-site|mapa-del-sitio|alle-seiten)$",
}
_PATTERNS = {hint: re.compile(pattern, re.IGNORECASE) for hint, pattern in _BY_PATH.items()}
_INDEX_TITLE = re.compile(
    r"(?i)(?:^|(?:concept|keyword|general|title|subject|function) )index$|^site ?map$|^alphabeti|^a[-–]z\b"
)


def name_hint(page: Page) -> str:
    """`category`, `tag`, `author`, `archive`, `index`, or the empty string."""
    if _INDEX_TITLE.search(page.title) and not urls.is_index(page.id):
        return "index"
    path = urls.page_stem(page.id)
    # A word in the page's own name, as in `price-tags`, says nothing unless it is the whole name.
    folder, _, name = path.rpartition("/")
    told = f"{folder}/{name if name.isalpha() or '=' in name or ':' in name else ''}"
    found = (
        hint
        for hint, pattern in _PATTERNS.items()
        if pattern.search(path if hint in ("archive", "index") else told)
    )
    return next(found, "")

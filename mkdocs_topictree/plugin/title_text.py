"""MkDocs' titles as a reader sees them."""

import html
import re
from pathlib import PurePosixPath

from mkdocs.structure.files import File
from mkdocs.structure.pages import Page
from mkdocs.utils import dirname_to_title
from mkdocs.utils.meta import get_data

from ..markup.parser import clean_text
from ..site.front_matter import FrontMatter

_OPENING_HEADING = re.compile(r"\s*# [# ]*(.+)")
# Themes print titles unescaped, so authors style them. Other brackets, as in `List<T>`, are text.
_STYLING = re.compile(
    r"</?(?:abbr|b|br|code|del|div|em|i|img|kbd|mark|path|small|span|strong|sub|sup|svg|tt)(?:\s[^<>]*|/)?>"
)


def page_title(file: File, meta: FrontMatter) -> str:
    """A page's own title. It is empty for a page that `--dirty` skipped, as the built page tells it well enough."""
    if file.page is None or not file.is_documentation_page():
        return ""
    title = folder_title(file.page) or file.page.title or meta.get("title")
    if title is None and file.page.is_homepage:  # themes give it the site's name
        heading = _OPENING_HEADING.match(get_data(file.content_string)[0])
        title = heading[1] if heading else "Home"
    return plain_title(title)


def folder_title(item: object) -> str:
    """The name of its folder for a page that MkDocs calls "Index" for want of a title. Else the empty string."""
    if not isinstance(item, Page) or item.title != "Index" or not item.is_index:
        return ""
    is_meant = "title" in vars(item) or "title" in item.meta or "<h1" in (item.content or "")
    return "" if is_meant else dirname_to_title(PurePosixPath(item.file.src_uri).parent.name)


def plain_title(title: object) -> str:
    """A title as text, without its styling. YAML may have made it a number or a date."""
    return "" if title is None else clean_text(html.unescape(_STYLING.sub("", str(title))))

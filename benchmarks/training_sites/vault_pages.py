"""A vault's notes as plain pages, without the parents that they state.

Every figure for vaults rests on this conversion, so a change here changes what those figures mean.
"""

import html
import re
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

import markdown

from .sources import Files
from .vault import FRONT_MATTER, MARKDOWN_LINK, WIKI_LINK, Vault, folded

# These are removed from every vault, whichever field gives its labels.
PARENT_FIELDS = ("up", "parent", "parents", "родитель", "область")

COMMENT_OR_QUERY = re.compile(
    r"^[> \t]*```(?:breadcrumbs|compressed-json|dataview\w*|query)\b.*?```|%%.*?%%", re.DOTALL | re.MULTILINE
)
# Where a note merely mentions one of these tags, the tag would swallow the rest of the page.
SWALLOWING_TAG = re.compile(r"<(?=/?(?:iframe|main|plaintext|script|style|textarea|title)\b)", re.IGNORECASE)
# Note apps read these two otherwise than Python-Markdown does.
HASHTAG = re.compile(r"^#(?=[^#\s])", re.MULTILINE)
TEXT_ABOVE_A_LIST = re.compile(r"^(?![ \t]*(?:[-*+>|]|\d+\.) )\S.*\n(?=(?:[-*+]|1\.) )", re.MULTILINE)
MEANINGLESS_NAME = re.compile(r"index|readme|[\d\W_]+", re.IGNORECASE)

PAGE = """<!doctype html>
<html><head><meta charset="utf-8"><title>{title}</title></head>
<body><header><a href="index.html">Home</a></header>
<main><h1>{title}</h1>
{body}
</main></body></html>
"""


def field_lines(fields: tuple[str, ...]) -> re.Pattern[str]:
    """Matches a line that gives one of the fields, with the list of links below it."""
    names = "|".join(map(re.escape, fields))
    return re.compile(
        rf"""^[-_*> \t]*
        (?: (?i:{names}) [*_]* [ \t]* : (?: :.* | [*_ \t]* (?:\[.*)? )  # "up:: A", "**Up:** [[A]]" or "up:"
          | Parents?:[ ].*
        )$
        (?: \n [ \t]* - [ ]* \[\[ [^]]* \]\] [ \t]* $ )*""",
        re.MULTILINE | re.VERBOSE,
    )


def vault_pages(vault: Vault, fields: tuple[str, ...]) -> Files:
    parent_lines = field_lines(PARENT_FIELDS + fields)
    pages = {}
    for note, text in vault.notes.items():
        for unseen in (FRONT_MATTER, COMMENT_OR_QUERY, parent_lines):
            text = unseen.sub("", text)
        text = _with_html_links(vault, note, SWALLOWING_TAG.sub("&lt;", text))
        text = TEXT_ABOVE_A_LIST.sub(r"\g<0>\n", HASHTAG.sub(r"\\#", text))
        body = markdown.markdown(text, extensions=["tables", "fenced_code"])
        pages[vault.page_of[note]] = _page(PurePosixPath(note).stem, body).encode()
    return pages


def _with_html_links(vault: Vault, note: str, text: str) -> str:
    def anchor(name: str, words: str) -> str:
        shown = html.escape(words).replace("|", "&#124;")  # a bare bar would split a table's cell
        page = vault.target(note, name) if name else None
        return f'<a href="{quote(page)}">{shown}</a>' if page else shown

    def wiki_anchor(link: re.Match[str]) -> str:
        return anchor(link["note"], link["text"] or link["note"].rpartition("/")[2] or link["heading"] or "")

    text = WIKI_LINK.sub(wiki_anchor, text)
    return MARKDOWN_LINK.sub(lambda link: anchor(unquote(link["note"]), link["text"]), text)


def _page(name: str, body: str) -> str:
    """The whole page. Its title is the note's name, unless an opening heading repeats it or says more."""
    title = html.escape(name)
    opening = re.match(r"<h1>([^<]+)</h1>", body)
    if opening and (MEANINGLESS_NAME.fullmatch(title) or folded(opening[1]) == folded(title)):
        title, body = opening[1], body[opening.end() :]
    return PAGE.format(title=title, body=body.replace("<h1>", "<h2>").replace("</h1>", "</h2>"))

"""The text that a page's main content shows, and the sentence in which each of its links stands."""

import re
from collections.abc import Iterator
from typing import Any

from ...markup.parser import Element, Text, clean_text
from ...markup.vocabulary import Selector, Vocabulary
from ...site.pages import Mention
from .hrefs import PageLinks
from .labels import UNSEEN

_UNQUOTED = Selector(
    f"{UNSEEN}, .hidden, .d-none, [aria-hidden=true], [data-nosnippet], dialog:not([open]), noscript"
)
_HEADINGS = "h1, h2, h3, h4"
_LONGEST_START = 6000
_MOST_CONTEXT = 120  # on each side of a link
_SENTENCE_END = re.compile(r"[.!?…؟।][\"'”’»)]*(?=\s)|[。！？\0]")
_BREAK = "\0"  # the parser lets none through, so it can stand for the edge of a paragraph
_PHRASING = re.compile(
    "a|abbr|b|bd[io]|big|cite|code|data|del|dfn|em|font|i|img|ins|kbd|mark|q|s|samp|small|span|strong|su[bp]|time|tt|u|var|wbr"
)


def passages(main: Element, vocabulary: Vocabulary, links: PageLinks) -> dict[str, Any]:
    """The fields of a `Page` that `Detail.PASSAGES` asks for."""
    text, spans = _text_and_links(main, vocabulary)
    mentions: dict[str, Mention] = {}
    under = None
    for link, start, end in spans:
        href = link.attr("href") or "#"
        address = None if links.is_local(href) else links.address(href)
        if address is not None and (link.closest(_HEADINGS) or link.select_one(_HEADINGS)):
            under = address
        if address is not None and (address not in mentions or not mentions[address].is_in_prose):
            before, after = _before(text, start), _after(text, end)
            label = text[start:end][: 2 * _MOST_CONTEXT]
            mentions[address] = Mention(address, _plain(label), _plain(before + label + after), under)
    return {"mentions": tuple(mentions.values())}


def quotable_start(main: Element, text: str, vocabulary: Vocabulary) -> str:
    """The start of the content's `text` without what is hidden. It is much quicker than `passages`."""
    start = text.lstrip()
    for element in _UNQUOTED.select(main, vocabulary):
        if (own := element.text.strip()) and (at := start.find(own, 0, _LONGEST_START + len(own))) >= 0:
            start = f"{start[:at]} {start[at + len(own) :]}"
    return start[:_LONGEST_START]


def _text_and_links(main: Element, vocabulary: Vocabulary) -> tuple[str, list[tuple[Element, int, int]]]:
    """The text that may be quoted, and each link with its range in it."""
    parts: list[str] = []
    spans = []
    length = 0
    unquoted = set(_UNQUOTED.select(main, vocabulary))
    opened: list[tuple[Element, Iterator[Any], int]] = [(main, iter(main), 0)]
    while opened:
        element, children, start = opened[-1]
        node = next(children, None)
        part = ""
        if node is None:
            opened.pop()
            if element.tag == "a":
                spans.append((element, start, length))
            part = "" if _PHRASING.fullmatch(element.tag) else _BREAK
        elif isinstance(node, Element) and node not in unquoted:
            opened.append((node, iter(node), length))
            part = "" if _PHRASING.fullmatch(node.tag) else _BREAK
        elif isinstance(node, Text):
            part = re.sub(r"\s+", " ", node.data)
        parts.append(part)
        length += len(part)
    return "".join(parts), spans


def _before(text: str, start: int) -> str:
    context = text[max(0, start - _MOST_CONTEXT) : start]
    if ends := list(_SENTENCE_END.finditer(context)):
        return context[ends[-1].end() :]
    return context if start <= _MOST_CONTEXT else "…" + context.split(" ", 1)[-1]


def _after(text: str, end: int) -> str:
    context = text[end : end + _MOST_CONTEXT]
    found = _SENTENCE_END.search(context)
    return context[: found.end()] if found else context.rsplit(" ", 1)[0] + "…"


def _plain(text: str) -> str:
    return clean_text(text.replace(_BREAK, " "))

"""Outlines that are no lists: lines that are nested only by their indents or their numbers."""

import re
from itertools import islice

from ...markup.parser import Element, Text
from .outline import MenuEntry

_INLINE = frozenset(
    {"span", "b", "i", "em", "strong", "code", "tt", "font", "small", "big", "kbd", "sup", "q"}
)
# What may stand before a link that starts its line: bullets, arrows and a section number.
_LEAD_IN = re.compile(r"[\s|•·*\-–—»›▼►▶▸▾]*(?:\d+(?:\.\d+)*\.?\s*)?")
_WIDTH = re.compile(r"(?:(?<!-)width|padding-left|margin-left)\s*:\s*(\d{1,4})(?:\.\d+)?(r?em)?")
_SECTION_NUMBER = re.compile(r"(\d{1,3}(?:\.\d{1,3}){0,8})\.? [^\W\d]")
# Indents are in CSS pixels.
_SPACE = 4
_STEP = 16
_DEEPEST = 10
_LONGEST_LEAD_IN = 40


def indent_of(link: Element) -> int | None:
    """How far a link that starts its line or cell is indented; None for a link within a sentence."""
    node = link
    indent = 0
    while True:
        before = node.previous_sibling
        passed = 0
        while before is not None and passed < _LONGEST_LEAD_IN:
            if isinstance(before, Text):
                if not _LEAD_IN.fullmatch(text := before.data):
                    return None
                indent += _SPACE * text.count("\xa0")
            elif isinstance(before, Element):
                if before.tag not in _INLINE:
                    return indent
                if not _LEAD_IN.fullmatch(text := before.text):
                    return None
                spacer = _width(before.attr("style")) or _STEP * (text.strip() in "▼►▶▸▾")
                indent += spacer or _SPACE * text.count("\xa0")
            before = before.previous_sibling
            passed += 1
        parent = node.parent
        if not isinstance(parent, Element):
            return indent
        if (tag := parent.tag) == "td":
            return indent + _STEP * _empty_cells(parent)
        if tag not in _INLINE:
            style = parent.attr("style")
            return indent + _width(style) if style and "width" not in style else indent
        node = parent


def _width(style: str | None) -> int:
    found = _WIDTH.search(style) if style else None
    return int(found[1]) * (_STEP if found[2] else 1) if found else 0


def _empty_cells(cell: Element) -> int:
    """How many empty cells the row starts with. Its later cells belong to the same line."""
    cells = cell.parent.iter_elements("td") if isinstance(cell.parent, Element) else ()
    for count, other in enumerate(islice(cells, _DEEPEST)):
        if other.text.strip():
            return count
    return 0


def by_number(texts: tuple[str, ...]) -> tuple[int, ...]:
    """For each entry of a flat list, the index of the one whose section number holds its own, or -1."""
    latest: dict[str, int] = {}
    above = [-1] * len(texts)
    for index, text in enumerate(texts):
        if text[:1].isdecimal() and (number := _SECTION_NUMBER.match(text)):
            above[index] = latest.get(number[1].rpartition(".")[0], -1)
            latest[number[1]] = index
    return tuple(above)


def by_indent(lines: list[tuple[int, MenuEntry]]) -> tuple[MenuEntry, ...]:
    """Nest each line under the last one before it that is indented less."""
    levels: list[tuple[int, list[MenuEntry]]] = [(min((indent for indent, _ in lines), default=0), [])]
    closed: list[tuple[int, MenuEntry | None]] = [*lines, (-1, None)]
    for indent, entry in closed:
        while len(levels) > 1 and indent < levels[-1][0]:
            children = levels.pop()[1]
            owner = levels[-1][1][-1]
            levels[-1][1][-1] = MenuEntry(owner.href, owner.text, (*owner.children, *children))
        if entry is not None:
            if indent > levels[-1][0] and levels[-1][1] and len(levels) < _DEEPEST:
                levels.append((indent, []))
            levels[-1][1].append(entry)
    return tuple(levels[0][1])

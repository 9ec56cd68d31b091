"""Reading the nesting of a menu or list from its structure, whatever tags it is made of."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from ...markup.parser import Element, Text, clean_text

# The href of an entry that shows the current page without linking to it.
THIS_PAGE = ""

_LISTS = frozenset({"ul", "ol", "dl", "menu", "dd"})
_ITEMS = frozenset({"li", "dt"})
_LINES = frozenset({"p", "tr", "h1", "h2", "h3", "h4", "h5", "h6"})
_SILENT = frozenset({"script", "style", "svg", "img", "input", "select", "textarea", "template", "br", "hr"})
# What is struck out, or belongs to a form, names nothing.
_NO_CAPTIONS = frozenset({"s", "del", "strike", "form", "search", "address", "noscript"})
_UNREAD = "script, style, svg, select, s, del, strike, [class*=search i]"
_TOGGLES = frozenset({"a", "button", "summary"})
_HEADING_RANKS = {f"h{rank}": rank for rank in range(1, 7)}
_PLAIN_RANK = 7
_TOGGLE_RANK = 8
_UNSEEN = re.compile(
    r"sr-only|visually-?hidden|screen-reader|icon|badge|search|no-?results?|(?<![a-z])lang|separator|divider",
    re.IGNORECASE,
)
_CURRENT = re.compile(r"current|active|selected")
_ON_THE_WAY = "li:is(.current, .active)"
_OPENS_MENU = re.compile(r"dropdown|toggle")
_WORD = re.compile(r"[^\W_]")
_NUMBER = re.compile(r"\W*(\w+\W+)?[\dA-Z]{1,4}(\.\d+)*\W*")
# A few words before an item's only link, unless they say that it is a neighbour and no child.
_LEAD_IN = re.compile(r"(?!previous\b|next\b|see also).{1,40}", re.IGNORECASE)
_LONGEST_CAPTION = 80
_LONGEST_TEXT = 200
_DEEPEST = 150
_BOXES = frozenset({"div", "header", "footer", "nav", "aside", "form", "table"})
# Markup is spelt out again for each box around it that is new, so only the outer boxes are looked up.
_DEEPEST_BOX = 5
_MOST_REMEMBERED = 4_000_000  # characters


class MenuEntry(Struct, frozen=True, gc=False):
    href: str | None  # None for a caption
    text: str
    children: tuple["MenuEntry", ...] = ()


class _Shape:
    """Plain numbers, since looking up an enum's members is slow in the innermost loop."""

    HEAD = 0  # one link or caption, which may own what follows it
    ITEM = 1  # one entry that is complete with its children
    LIST = 2  # entries that belong to the head before them, if there is one


class Part(Struct, gc=False):
    """What one element contributes to an outline."""

    shape: int
    entries: tuple[MenuEntry, ...]
    loose: tuple[MenuEntry, ...] = ()  # links that head no entry, such as those in an item's description
    wrapping: int = 0  # how many elements deep its first entry lies
    rank: int = _PLAIN_RANK  # of a caption: it ends at the next caption of its own rank or a lower one


class _Memory:
    """What was read from some markup at some depth.

    A template's boxes repeat on every page. So do the items of its menus, but for those on the way to the page.
    """

    def __init__(self) -> None:
        self._by_depth: defaultdict[int, dict[str, Part | None]] = defaultdict(dict)
        self._size = 0

    def read(self, nodes: Iterable[object], depth: int, fresh: Element | None = None) -> list[Part]:
        """The parts of the elements among `nodes`. Looking up `fresh` would be in vain."""
        if self._size > _MOST_REMEMBERED:
            self._by_depth.clear()
            self._size = 0
        known = self._by_depth[depth]
        parts = []
        for node in nodes:
            if not isinstance(node, Element):
                continue
            if node == fresh:
                part = _read(node, depth)
            elif (markup := node.html) in known:
                part = known[markup]
            else:
                part = known[markup] = _read(node, depth)
                self._size += len(markup)
            if part is not None:
                parts.append(part)
        return parts


_memory = _Memory()


def read_outline(element: Element, depth: int = 0) -> Part | None:
    tag = element.tag
    if tag == "a":
        return _anchor(element)
    if tag in _BOXES and depth <= _DEEPEST_BOX and element.select_one("ul, ol") is None:
        return next(iter(_memory.read([element], depth)), None)
    return _read(element, depth)


def _read(element: Element, depth: int) -> Part | None:
    tag = element.tag
    if tag == "a" or tag == "area":
        return _anchor(element)
    if tag in _SILENT:
        return None
    if element.select_one("a, area") is None:
        return _caption(element)
    if depth > _DEEPEST:
        return Part(_Shape.LIST, (), tuple(map(link_entry, element.select("a[href]"))))
    if tag != "ul" and tag != "ol":
        return _combined(element, depth)
    return _joined(tag, _memory.read(element, depth + 1, element.select_one(_ON_THE_WAY)))


def link_entry(anchor: Element) -> MenuEntry:
    text = clean_text(anchor.text)
    # A card's link holds a date and a summary too; its heading is its name.
    if len(text) > _LONGEST_CAPTION // 2 and (heading := next(anchor.iter_elements(_HEADING_RANKS), None)):
        text = clean_text(heading.text)
    return MenuEntry(
        anchor.attr("href") or "",
        (text or anchor.attr("aria-label") or anchor.attr("alt") or "")[:_LONGEST_TEXT],
    )


def _anchor(anchor: Element) -> Part | None:
    href = anchor.attr("href")
    if href and href != "#" and not href.startswith("javascript:"):
        entry = link_entry(anchor)
        may_head = entry.text and not href.startswith(("tel:", "mailto:")) and anchor.attr("hreflang") is None
        return Part(_Shape.HEAD, (entry,)) if may_head else Part(_Shape.LIST, (), (entry,))
    classes = anchor.attr("class") or ""
    if href in ("", "#") and _CURRENT.search(classes) and not _OPENS_MENU.search(classes):
        return Part(_Shape.HEAD, (MenuEntry(THIS_PAGE, clean_text(anchor.text)),))
    return _caption(anchor)


def _caption(element: Element) -> Part | None:
    text = element.text
    tag = element.tag
    if (
        not _WORD.search(text)
        or tag in _NO_CAPTIONS
        or _UNSEEN.search(f"{element.attr('class')} {element.attr('id')}")
    ):
        return None
    if element.select_one("input[type=search], input[type=text], input:not([type])") is not None:
        return None
    if unread := set(element.select(_UNREAD)):
        nodes = (node for node in element.descendants if isinstance(node, Text))
        text = "".join([node.data for node in nodes if unread.isdisjoint(node.ancestors)])
    if tag == "li" and _CURRENT.search(element.attr("class") or ""):
        return Part(_Shape.ITEM, (MenuEntry(THIS_PAGE, clean_text(text)[:_LONGEST_TEXT]),))
    return _text(text, _TOGGLE_RANK if tag in _TOGGLES else _HEADING_RANKS.get(tag, _PLAIN_RANK))


def _text(text: str, rank: int = _PLAIN_RANK) -> Part | None:
    if not _WORD.search(text):
        return None
    return Part(
        _Shape.HEAD, (MenuEntry(None, clean_text(text).strip("▼►▶▸▾›» ")[:_LONGEST_TEXT]),), rank=rank
    )


def _combined(element: Element, depth: int) -> Part | None:
    parts: list[Part] = []
    classes, nested = element.attr("class"), 0
    for child in element:
        if isinstance(child, Element):
            part = read_outline(child, depth + 1)
            nested += bool(classes and parts and part and child.attr("class") == classes)
        elif isinstance(child, Text) and not child.data.isspace():
            part = _text(child.data)
        else:
            continue
        if part is not None:
            parts.append(part)
    # A box that holds a link, and then only boxes like itself, is a branch of a tree.
    if nested and nested == len(parts) - 1 and parts[0].shape == _Shape.HEAD:
        parts[1:] = [_joined("ul", parts[1:])]
    return _joined(element.tag, parts)


def _joined(tag: str, parts: list[Part]) -> Part:
    if (
        tag == "li"
        and len(parts) == 1
        and parts[0].shape == _Shape.HEAD
        and parts[0].entries[0].href is not None
    ):
        return Part(_Shape.ITEM, parts[0].entries, parts[0].loose, 1)
    loose = tuple([entry for part in parts if part.loose for entry in part.loose])
    parts = [part for part in parts if part.entries]
    if not parts:
        return Part(_Shape.LIST, (), loose)
    if tag in _ITEMS or (tag in _LINES and _is_one_line(parts)):
        item = _item(parts, loose)
        return item if tag == "li" or item.shape == _Shape.LIST else _as_head(item)
    first = parts[0]
    if len(parts) == 1 and tag not in _LISTS:
        return Part(first.shape, first.entries, loose, first.wrapping + 1, first.rank)
    entries = _nested(parts)
    if len(entries) != 1 or tag in _LISTS:
        return Part(_Shape.LIST, entries, loose, first.wrapping + 1)
    return _as_head(Part(_Shape.ITEM, entries, loose, first.wrapping + 1, first.rank))


def _is_one_line(parts: list[Part]) -> bool:
    """One link with its number or description, as opposed to a bar of links or a table that lays out a page."""
    heads = [part.entries[0] for part in parts if part.shape == _Shape.HEAD]
    return len(heads) == len(parts) and (
        heads[0].href is None or sum(head.href is not None for head in heads) < 2
    )


def _as_head(part: Part) -> Part:
    if part.entries and not part.entries[0].children:
        return Part(_Shape.HEAD, part.entries, part.loose, part.wrapping, part.rank)
    return part


def _item(parts: list[Part], loose: tuple[MenuEntry, ...]) -> Part:
    """A list item is headed by the link that it starts with, else by its caption; the rest hangs from that."""
    heads = [part.entries[0] for part in parts if part.shape == _Shape.HEAD]
    nested = [part for part in parts if part.shape != _Shape.HEAD]
    if not heads or (parts[0].shape == _Shape.ITEM and heads[0].href is None):
        entries = _nested(parts)
        is_list = parts[0].shape == _Shape.LIST or len(entries) != 1
        return Part(_Shape.LIST if is_list else _Shape.ITEM, entries, loose)
    links = [entry for entry in heads if entry.href is not None]
    head = heads[0]
    if head.href is None and links:
        if _NUMBER.fullmatch(head.text):
            head = MenuEntry(
                links.pop(0).href, f"{head.text} {next(e.text for e in heads if e.href is not None)}"
            )
        elif head.text == links[0].text or (len(links) == 1 and not nested and _LEAD_IN.fullmatch(head.text)):
            head = links.pop(0)
    elif links:
        links.pop(0)
    children = tuple(entry for part in nested for entry in part.entries)
    if len(children) == 1 and children[0].href is None and children[0].text == head.text:
        children = children[0].children
    if head.href is None and (links or len(head.text) > _LONGEST_CAPTION) and not children:
        return Part(_Shape.LIST, (), (*loose, *links))
    is_divider = head.href is None and not children and parts[0].rank != _TOGGLE_RANK
    shape = _Shape.HEAD if is_divider else _Shape.ITEM
    return Part(shape, (MenuEntry(head.href, head.text, children),), (*loose, *links), 1, parts[0].rank)


def _nested(parts: list[Part]) -> tuple[MenuEntry, ...]:
    """Siblings in the markup: a caption owns the list or the run of entries after it, and a link the list."""
    item, wrapping = _Shape.ITEM, parts[0].wrapping
    items = [part.entries[0] for part in parts if part.shape == item and part.wrapping == wrapping]
    if len(items) == len(parts):
        return tuple(items)
    levels: list[tuple[int, list[MenuEntry]]] = [(0, [])]

    def close(rank: int) -> None:
        while len(levels) > 1 and levels[-1][0] >= rank:
            children = levels.pop()[1]
            siblings = levels[-1][1]
            siblings[-1] = MenuEntry(None, siblings[-1].text, tuple(children))

    previous = None
    for part in parts:
        siblings = levels[-1][1]
        if part.shape == _Shape.HEAD and part.entries[0].href is None:
            close(min(part.rank, _PLAIN_RANK))
            levels[-1][1].append(part.entries[0])
            levels.append((part.rank, []))
        elif previous is not None and siblings and _owns(previous, part, is_first=previous is parts[0]):
            siblings[-1] = MenuEntry(siblings[-1].href, siblings[-1].text, part.entries)
        else:
            is_only_list = part.shape == _Shape.LIST and not siblings
            siblings.extend(part.entries)
            if is_only_list and len(levels) > 1:
                close(levels[-1][0])
        previous = part
    close(0)
    return tuple(levels[0][1])


def _owns(head: Part, part: Part, *, is_first: bool) -> bool:
    if head.shape == _Shape.LIST or head.entries[0].children:
        return False
    if head.wrapping == 0 and (head.entries[0].href or "").startswith("#") and is_first:
        return False  # a skip link
    # Entries of one level come from one template, so their links lie equally deep in their wrappers.
    return part.shape == _Shape.LIST or (is_first and part.wrapping >= head.wrapping + 2)

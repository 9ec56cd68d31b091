"""Turning a page's links into blocks: the menus around its content, its lists, and its prose."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from .. import urls
from ..markup import Element
from ..model import Block
from .indents import by_indent, indent_of
from .outline import THIS_PAGE, Entry, link_entry, read_outline

_LINKS_AND_LISTS = "a[href], area[href], ul, ol, dl"
# A `dl` with more text than this for each link documents an API or defines terms; it lists no pages.
_MOST_TEXT_PER_TERM = 160


class PageLinks:
    """Resolves the hrefs of one page."""

    def __init__(self, page_id: str, base: str | None) -> None:
        self.own_address = urls.encode_path(page_id)
        self.base = self.own_address if base is None else base
        folders = urls.folder_of(self.base).split("/")[:-1] if base is None else []
        # The page's folder, then each folder above it.
        self._folders = ["".join(f"{name}/" for name in folders[:end]) for end in range(len(folders), -1, -1)]
        self._has_base = base is not None

    def resolve(self, href: str) -> tuple[str, str] | None:
        steps = None if self._has_base else _steps(href)
        if steps is None or steps[0] >= len(self._folders):
            return urls.resolve(self.base, href)
        climb, rest, fragment = steps
        return (rest if climb < 0 else self._folders[climb] + rest), fragment

    def address(self, href: str | None) -> str | None:
        resolved = None if href is None else self.resolve(href)
        return None if resolved is None else resolved[0]

    def is_local(self, href: str) -> bool:
        return href.startswith("#") and not self._has_base

    def block(self, entries: Iterable[Entry], *, in_body: bool, listed: bool) -> Block | None:
        """Entries that lead nowhere, or only within the page, are kept just where links are nested under them."""
        rows: list[tuple[str | None, str, str, int]] = []
        self._add(rows, entries, -1)
        if not rows:
            return None
        addresses, fragments, texts, above = zip(*rows, strict=True)
        return _shared(Block(in_body, listed, addresses, fragments, texts, above))

    def _add(
        self, rows: list[tuple[str | None, str, str, int]], entries: Iterable[Entry], above: int
    ) -> None:
        for href, text, children in entries:
            is_local = href is not None and self.is_local(href)
            if is_local and not children:
                continue
            resolved = (
                None if href is None else (self.own_address, "") if href == THIS_PAGE else self.resolve(href)
            )
            index = len(rows)
            rows.append((None, "", text, above) if resolved is None else (*resolved, text, above))
            if children:
                self._add(rows, children, index)
            if (resolved is None or is_local) and len(rows) == index + 1:
                rows.pop()


@lru_cache(maxsize=1 << 16)
def _steps(href: str) -> tuple[int, str, str] | None:
    """How many folders a link climbs (-1 if it is not relative), the rest, and its fragment, on any page."""
    resolved = urls.resolve("~", href)
    if resolved is None or resolved[0].startswith(("~", "./")) or href.count("..") > 7:
        return None
    address, fragment = resolved
    if address.startswith("/") or urls.is_absolute(address):
        return -1, address, fragment
    rest = address
    while rest.startswith("../"):
        rest = rest[3:]
    return (len(address) - len(rest)) // 3, rest, fragment


@lru_cache(maxsize=2048)
def _shared(block: Block) -> Block:
    """The first of equal blocks, so that a repeated one is stored and sent between processes once."""
    return block


def furniture_blocks(element: Element, links: PageLinks) -> Iterator[Block | None]:
    if part := read_outline(element):
        yield links.block(part.entries, in_body=False, listed=True)
        yield links.block(part.loose, in_body=False, listed=False)


def body_blocks(body: Element, links: PageLinks) -> Iterator[Block | None]:
    """Each list is a block. Between lists, so are the links that stand alone; those in sentences come last."""
    standing: list[tuple[int, Entry]] = []
    mentioned: dict[Entry, None] = {}
    found = body.select(_LINKS_AND_LISTS)
    skip_to = 0
    for position, element in enumerate(found):
        if position < skip_to:
            continue
        if element.tag in ("a", "area"):
            if not links.is_local(element.attr("href") or ""):
                indent = indent_of(element)
                if indent is None:
                    mentioned[link_entry(element)] = None
                else:
                    standing.append((indent, link_entry(element)))
            continue
        inside = element.select(_LINKS_AND_LISTS)
        if not inside or (element.tag == "dl" and not _lists_pages(element, len(inside))):
            continue
        skip_to = position + 1 + len(inside)
        if part := read_outline(element):
            if standing:
                yield links.block(by_indent(standing), in_body=True, listed=True)
                standing = []
            yield links.block(part.entries, in_body=True, listed=True)
            mentioned.update(dict.fromkeys(part.loose))
    yield links.block(by_indent(standing), in_body=True, listed=True)
    yield links.block(mentioned, in_body=True, listed=False)


def _lists_pages(definitions: Element, link_count: int) -> bool:
    term = definitions.select_one("dt")
    link = None if term is None else term.select_one("a[href]")
    if term is None or link is None or 2 * len(link.text) < len(term.text.strip()):
        return False
    return len(definitions.text) <= _MOST_TEXT_PER_TERM * link_count

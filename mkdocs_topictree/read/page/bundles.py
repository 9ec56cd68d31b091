"""Turning a page's links into bundles: the menus around its content, its lists, and its prose."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from ...markup.parser import Element, take_out
from ...site import LinkBundle
from .hrefs import PageLinks
from .indents import by_indent, by_number, indent_of
from .outline import THIS_PAGE, MenuEntry, link_entry, read_outline
from .regions import Furniture
from .slots import Slots, heading_above

_Row = tuple[str | None, str, str, int]

_LINKS_AND_LISTS = "a[href], area[href], ul, ol, dl"
_OUTWARD_LINKS_AND_LISTS = "a[href]:not([href^='#']), area[href]:not([href^='#']), ul, ol, dl"
# A list that holds these lays out a page's content, such as the members of a class; it lists no pages.
_CONTENT = "pre, section"
# So does a `dl` with more text than this for each link.
_MOST_TEXT_PER_TERM = 160
_SUBHEADINGS = frozenset({"h2", "h3", "h4", "h5", "h6"})
_MOST_PARAGRAPHS_ABOVE_LIST = 2


def bundle_of(
    entries: Iterable[MenuEntry],
    links: PageLinks,
    *,
    in_body: bool,
    listed: bool,
    slot: str = "",
    heading: str = "",
) -> LinkBundle | None:
    """Entries that lead nowhere, or only within the page, are kept just where links are nested under them."""
    rows: list[_Row] = []
    _add_rows(rows, entries, -1, links)
    if not rows:
        return None
    addresses, fragments, texts, above = zip(*rows, strict=True)
    if listed and max(above) < 0:
        above = by_number(texts)
    return _shared(LinkBundle(in_body, listed, addresses, fragments, texts, above, slot, heading))


def _add_rows(rows: list[_Row], entries: Iterable[MenuEntry], above: int, links: PageLinks) -> None:
    known = links.known.get
    for entry in entries:
        href = entry.href
        resolved = known(href)
        is_local = False
        if resolved is None:
            if not href:
                resolved = (links.own_address, "") if href == THIS_PAGE else None
            elif href[0] == "#" and not links.has_base:
                resolved, is_local = (links.own_address, href[1:]), True
            else:
                resolved = links.resolve(href)
        if not entry.children:
            if resolved is not None and not is_local:
                rows.append((resolved[0], resolved[1], entry.text, above))
            continue
        address, fragment = resolved or (None, "")
        rows.append((address, fragment, entry.text, above))
        count = len(rows)
        _add_rows(rows, entry.children, count - 1, links)
        if (resolved is None or is_local) and len(rows) == count:
            rows.pop()


@lru_cache(maxsize=512)
def _shared(bundle: LinkBundle) -> LinkBundle:
    """The first of equal bundles, so that a repeated one is stored and sent between processes once."""
    return bundle


def furniture_bundles(furniture: Furniture, links: PageLinks) -> Iterator[LinkBundle | None]:
    """Each `nav` is a menu of its own, unless it is a level of a larger one. So is a footer."""
    element = furniture.element
    if element.tag not in ("a", "area") and element.select_one("a, area") is None:
        return
    slots = Slots(element.parent if isinstance(element.parent, Element) else None)
    menus = [menu for menu in element.iter_elements(("nav", "footer")) if not _is_level(menu)]
    pieces = [(piece, furniture.side + slots.of(piece)) for piece in (*menus, element)]
    for menu in menus:
        take_out(menu)
    for piece, slot in pieces:
        if any(article.select_one("h1, h2") for article in piece.iter_elements("article")):
            yield from body_bundles(piece, links)  # a featured post is content, wherever it stands
        elif part := read_outline(piece):
            yield bundle_of(part.entries, links, in_body=False, listed=True, slot=slot)
            yield bundle_of(part.loose, links, in_body=False, listed=False, slot=slot)


def plain_bundles(furniture: Furniture, links: PageLinks) -> Iterator[LinkBundle | None]:
    known = links.known.get
    hrefs = furniture.element.xpath("descendant-or-self::a/@href")
    found = dict.fromkeys(
        [known(href) or links.resolve(href) for href in hrefs if href and (href[0] != "#" or links.has_base)]
    )
    if resolved := list(filter(None, found)):
        addresses, fragments = zip(*resolved, strict=True)
        yield _shared(
            LinkBundle(False, False, addresses, fragments, ("",) * len(resolved), (-1,) * len(resolved))
        )


def _is_level(nav: Element) -> bool:
    before = next((node for node in nav.previous_siblings if isinstance(node, Element)), None)
    has_caption = before is not None and before.matches("h2, h3, h4, h5, h6, p, strong, summary")
    return has_caption or (nav.parent is not None and nav.parent.closest("li, nav, details") is not None)


def body_bundles(body: Element, links: PageLinks) -> Iterator[LinkBundle | None]:
    """Each list is a bundle. Between lists, so are the links that stand alone; those in sentences come last."""
    standing: list[tuple[str, int, MenuEntry]] = []
    mentioned: dict[str, dict[MenuEntry, None]] = {}
    selector = _LINKS_AND_LISTS if links.has_base else _OUTWARD_LINKS_AND_LISTS
    slots = Slots(body)
    skip_to = 0
    for position, element in enumerate(body.select(selector)):
        if position < skip_to:
            continue
        tag = element.tag
        if tag == "a" or tag == "area":
            if (indent := indent_of(element)) is None:
                mentioned.setdefault(slots.of_link(element), {})[link_entry(element)] = None
            else:
                standing.append((slots.of_link(element), indent, link_entry(element)))
        elif inside := _outline_size(element, selector):
            skip_to = position + 1 + inside
            slot, heading = slots.of(element), heading_above(element)
            if part := read_outline(element):
                yield from _standing_bundles(standing, links)
                standing = []
                outline = _under_linked_heading(element, part.entries)
                yield bundle_of(outline, links, in_body=True, listed=True, slot=slot, heading=heading)
                mentioned.setdefault(slot, {}).update(dict.fromkeys(part.loose))
    yield from _standing_bundles(standing, links)
    for slot, entries in mentioned.items():
        yield bundle_of(entries, links, in_body=True, listed=False, slot=slot)


def _under_linked_heading(a_list: Element, entries: tuple[MenuEntry, ...]) -> tuple[MenuEntry, ...]:
    """A list that an author wrote under a heading that is a link lies under that link. A theme's has a class."""
    before = () if a_list.attr("class") else a_list.previous_siblings
    nearest = islice((node for node in before if isinstance(node, Element)), _MOST_PARAGRAPHS_ABOVE_LIST + 1)
    heading = next((element for element in nearest if element.tag != "p"), None)
    link = heading.find("a") if heading is not None and heading.tag in _SUBHEADINGS else None
    if heading is None or link is None or 2 * len(link.text) < len(heading.text.strip()):
        return entries
    head = link_entry(link)
    return (MenuEntry(head.href, head.text, entries),) if (head.href or "#")[0] != "#" else entries


def _standing_bundles(
    standing: list[tuple[str, int, MenuEntry]], links: PageLinks
) -> Iterator[LinkBundle | None]:
    """One for each slot, unless indents make them all one outline."""
    if not standing:
        return
    indents = [indent for _, indent, _ in standing]
    unindented = indents.count(min(indents))
    is_outline = unindented < 0.8 * len(indents)
    by_slot: dict[str, list[tuple[int, MenuEntry]]] = {}
    for slot, indent, entry in standing:
        by_slot.setdefault("" if is_outline else slot, []).append((indent, entry))
    for slot, lines in by_slot.items():
        entries = [entry for _, entry in lines] if unindented == len(indents) else by_indent(lines)
        yield bundle_of(entries, links, in_body=True, listed=True, slot=slot)


def _outline_size(a_list: Element, selector: str) -> int:
    """How many links and lists a list holds, or 0 if it is no outline."""
    if a_list.tag == "dl":
        term = a_list.find("dt")
        link = None if term is None else term.find("a")
        if term is None or link is None or 2 * len(link.text) < len(term.text.strip()):
            return 0
    elif a_list.find("a") is None:
        return 0
    if a_list.select_one(_CONTENT) is not None:
        return 0
    size = len(a_list.select(selector))
    return 0 if a_list.tag == "dl" and len(a_list.text) > _MOST_TEXT_PER_TERM * size else size

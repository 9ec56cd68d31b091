"""Finding where a borrowed page has its content, and taking out all that speaks of that page."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from ...markup import marks
from ...markup.parser import Document, Element, Text, clean_text
from ...themes.own_trails import own_trails
from ...themes.records import joined
from .shell_furniture import Comparison, box_name

# Marks the element that is to hold the map. With the value `STAND_IN`, it only keeps the place for a `div`.
SLOT = "data-map-slot"
STAND_IN = "stand-in"

# Where pages say that their content is. Some have the site's header in there too.
_LANDMARKS = (
    ":is(main, [role=main]) article:has(h1):not(article article)",
    "main:not(:has(main, [role=main]))",
    "[role=main]",
    "article:has(h1)",
    ":is(#content, #main, #main-content):has(h1)",
)
_BOXES = frozenset({"body", "div", "main", "article", "section", "td", "center", "form"})
_LAYOUT_TABLE = frozenset({"table", "tbody", "tr"})
# It juts out on both sides, for the padding of its columns to take back.
_GRID_ROW = ".row, [class$='-row']"
# An element is where the content is if it holds this share of what is the page's own.
_MOST = 0.7
# A menu has this share of the links that the site's pages share, or else one of these names.
_LARGE_MENU = 0.25
_MENU_NAME = re.compile("head|foot|nav|menu|side|top|bottom|brand|logo", re.IGNORECASE)
# What speaks of the borrowed page alone, outside its content.
_PAGE_FURNITURE = joined(
    "page_extras",
    "#TableOfContents, .post-toc, nav.pagination, .edit-this-page, .page-edit, .edit-link, #edit-this-page",
    "a[href*='/edit/'], a[href*='_sources/'], [aria-label='source link']",
    "a[rel~=prev], a[rel~=next], a[rel~=previous], a[accesskey=N i], a[accesskey=P i], a[accesskey=U i]",
    "#comments, #respond, #backlinks, .backlinks",
    "#disqus_thread, .giscus, .utterances, script[src*='giscus'], script[src*='utteranc']",
    "script[type='application/ld+json'], meta[itemprop]",
)
_HIDING_STYLE = re.compile(r"(opacity:\s*0|visibility:\s*hidden|display:\s*none)\s*(;|$)")
_HOLDS_SLOT = f"[{SLOT}], :has([{SLOT}])"
# In Sphinx's classic themes the trail is the site's header too.
_KEPT_TRAIL = f"{_HOLDS_SLOT}, .related > ul"


def hollow_by_record(document: Document) -> bool:
    """Empties a page whose theme has a record of where its content is. Returns whether it has."""
    content = _only(document, [joined("content")])
    if content is not None:
        _make_slot(content)
        _drop_page_furniture(document)
    return content is not None


def hollow_by_comparison(page: Comparison) -> bool:
    """Empties a page of what other pages lack. Returns False, and changes nothing, if it has no such place."""
    document = page.sample.document
    landmark = _only(document, _LANDMARKS)
    # A landmark that holds little of the page's own text is a teaser or a banner.
    if (
        landmark is not None
        and page.whole.shared_links
        and page.of(landmark).content < page.whole.content / 4
    ):
        landmark = None
    start = landmark or page.sample.body
    if start is None or not (landmark or (page.whole.content and _has_a_look(page))):
        return False
    slot = _clear_content(page, _innermost_box(page, start, is_landmark=landmark is not None))
    if slot is None:
        return False
    for node in _beside(slot, page.sample.body):
        if landmark is not None and landmark in node.ancestors and not _is_site_menu(page, node):
            _drop_all_but_heading(page, node)
        elif page.whole.shared_links:
            _drop_own(page, node)
    _drop_page_furniture(document)
    return True


def _only(document: Document, selectors: Iterable[str]) -> Element | None:
    """The element of the first selector that matches exactly one."""
    for selector in selectors:
        found = document.select(selector)
        if len(found) == 1 and found[0].tag not in ("html", "body"):
            return found[0]
    return None


def _has_a_look(page: Comparison) -> bool:
    """Whether the emptied page would have anything of the site in it."""
    return bool(page.whole.shared or page.sample.document.select_one("link[rel~=stylesheet i], style"))


def _children(element: Element) -> list[Element | Text]:
    return [node for node in element.children if isinstance(node, Element | Text)]


def _heaviest(nodes: Iterable[object], weight: Callable[[Element], float]) -> Element | None:
    return max((node for node in nodes if isinstance(node, Element)), key=weight, default=None)


def _innermost_box(page: Comparison, start: Element, *, is_landmark: bool) -> Element:
    """Goes down through the template's wrappers, which give the content its width and its background."""

    def weight(element: Element) -> float:
        tally = page.of(element)
        # All of an article is content, even what other pages say too.
        return tally.own + tally.shared if start.tag == "article" else tally.content

    box = element = start
    while (child := _heaviest(element.children, weight)) and weight(child) > _MOST * weight(start):
        is_wrapper = child.tag in _BOXES | _LAYOUT_TABLE or "-" in child.tag
        leaves_menu = page.of(element).shared_links > page.of(child).shared_links
        # A template that boxes the heading apart from the text styles each box, so both are worth keeping.
        headings = element.select("h1")
        is_boxed = is_landmark and all(heading.parent != element for heading in headings)
        leaves_heading = bool(headings) and not is_boxed and child.select_one("h1") is None
        holds_menu = page.of(child).shared_links > 0
        if not is_wrapper or not (holds_menu or page.is_from_template(child)):
            break
        if leaves_heading and not leaves_menu and not holds_menu:
            break
        element = child
        box = child if child.tag in _BOXES and not child.matches(_GRID_ROW) else box
    return box


def _clear_content(page: Comparison, box: Element) -> Element | None:
    """Makes the slot: of the whole box, or of its run of content if the site's menus stand in it too."""
    children = _children(box)
    if box.tag != "body" and not any(_is_site_menu(page, child) for child in children):
        return _make_slot(box)
    heaviest = _heaviest(children, page.content_of)
    own = [
        place
        for place, child in enumerate(children)
        if page.of(child).content > page.of(child).shared and not _is_site_menu(page, child)
    ]
    run = children[own[0] : own[-1] + 1] if own else [heaviest] if heaviest else []
    # A header may follow something of the page's own, such as a banner or a notice.
    content = [node for node in run if node == heaviest or not _is_site_menu(page, node)]
    slot = _heaviest(content, page.content_of)
    if slot is None:
        return None
    for node in content:
        if node != slot:
            _drop(node)
    is_wrapper = slot.tag in _BOXES and page.is_from_template(slot)
    return _make_slot(slot, "" if is_wrapper else STAND_IN)


def _is_site_menu(page: Comparison, node: Element | Text) -> bool:
    tally = page.of(node)
    if not isinstance(node, Element) or tally.content > 2 * tally.shared or node.closest("article"):
        return False
    if node.tag in ("header", "footer") and tally.shared and not tally.own:
        return True
    # Content may repeat a link from page to page too, as in "Write to us".
    is_large = tally.shared_links >= _LARGE_MENU * page.whole.shared_links
    return tally.shared_links > 0 and (is_large or _MENU_NAME.search(box_name(node)) is not None)


def _make_slot(element: Element, kind: str = "") -> Element:
    element.clear()
    element.attrs[SLOT] = kind
    # Content may start out hidden, for a script to fade it in that the map's page does not run.
    for box in (element, *element.ancestors):
        if isinstance(box, Element):
            box.attrs.pop("hidden", None)
            if _HIDING_STYLE.search(box.attr("style") or ""):
                del box.attrs["style"]
    return element


def _beside(inner: Element | Text, top: Element | Text | None) -> Iterator[Element | Text]:
    """The rest of `top`: the siblings of an element in it, and of each element around that."""
    while inner != top and isinstance(outer := inner.parent, Element):
        yield from (node for node in _children(outer) if node != inner)
        inner = outer


def _drop_all_but_heading(page: Comparison, node: Element | Text) -> None:
    """The page's heading stays, with nothing but its name in it, to bear the map's."""
    name = _banner(node, page)
    for other in _beside(name, node) if name is not None and name.closest("h1") else [node]:
        _drop(other)


def _drop(node: Element | Text) -> None:
    if isinstance(node, Text):
        node.data = " "
    elif node.tag not in ("style", "link"):
        node.extract()


def _drop_own(page: Comparison, top: Element | Text) -> None:
    """Takes out dates, tags, neighbours and the like. A banner with the page's name stays, to bear the map's."""
    waiting = [top]
    while waiting:
        node = waiting.pop()
        tally = page.of(node)
        if isinstance(node, Text):
            if tally.own and not _is_name(node, page):
                _drop(node)
        elif not tally.own or (node.tag in ("ul", "ol", "nav") and tally.shared_links):
            continue  # a menu may unfold the page's section
        elif not tally.is_own or _banner(node, page) is not None:
            waiting += _children(node)
        elif node == top and node.tag in _BOXES | {"aside"}:
            node.clear()  # the layout may count on its column
        else:
            _drop(node)


def _banner(node: Element | Text, page: Comparison) -> Text | None:
    """The first text in it that is the page's name, and is no menu's."""
    texts = (text for text in node.descendants if isinstance(text, Text))
    return next((text for text in texts if _is_name(text, page) and not text.closest("a, li")), None)


def _is_name(text: Text, page: Comparison) -> bool:
    return clean_text(text.data) in {page.sample.page.title, page.sample.page.heading} - {""}


def _drop_page_furniture(document: Document) -> None:
    for element in document.select(f"{_PAGE_FURNITURE}, {marks.MAP_PLACEHOLDER}"):
        if element.matches(_HOLDS_SLOT):
            continue
        around = element.parent
        element.extract()
        # The bars and arrows between links to the neighbours would be left standing.
        if (
            isinstance(around, Element)
            and not around.select_one("*")
            and not any(map(str.isalnum, around.text))
        ):
            around.clear()
    for trail in takewhile(lambda trail: not trail.matches(_KEPT_TRAIL), own_trails(document)):
        trail.extract()

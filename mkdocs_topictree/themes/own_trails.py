"""How a theme's own breadcrumbs are recognised, by the stage that reads them and the one that adds ours."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, takewhile

from ..markup.offsets import lineage
from ..markup.parser import Document, Element, Text
from ..markup.vocabulary import Selector, Vocabulary
from .records import joined

HIDDEN_LABEL = (
    ".visually-hidden, .visuallyhidden, .sr-only, .screen-reader-text, .element-invisible, .hidden, [hidden]"
)
LABEL = re.compile(
    r"(?:you are here|breadcrumbs?|sie sind hier|vous êtes ici|(?:usted )?está aquí|sei qui"
    r"|u bent hier|現在[地位]置?)\W*",
    re.IGNORECASE,
)

_SURE = joined("trail", "[itemtype*=BreadcrumbList], [typeof*=BreadcrumbList]")
# The selector is loose; `_NAME` then decides.
_STEMS = ("crumb", "path", "kuzu", "ariane")
_WHOLE_NAMES = ".youarehere, .rootline, #rootline, .bread, #bread, .migas, #migas, .brotkrumen, .kruimelpad"
_LOOSE = ", ".join(f"[{name}*={stem} i]" for stem in _STEMS for name in ("class", "id"))
_NAMED = Selector(f"{_SURE}, {_WHOLE_NAMES}")
_ANY_TRAIL = Selector(f"{_SURE}, {_WHOLE_NAMES}, {_LOOSE}, [aria-label]:is(nav, [aria-label*=crumb i])")
_NAME = re.compile(
    r"bread[-_ ]?crumb|(?<![a-z])crumbs(?![a-z])|crumb[-_]?(?:trail|nav|bar|list)|pan[-_]?kuzu|topic[-_]?path"
    r"|(?<![a-z])(?:fil[-_]?d?)?ariane|(?<![\w-])pathway(?![\w-])|you are here|brotkr|migas de pan|kruimelpad"
    r"|briciole|パンくず|面包屑|крошки",
    re.IGNORECASE,
)
_NEVER_A_TRAIL = frozenset({"html", "body", "main", "article", "a", "script", "style", "link", "svg", "code"})
_HEADINGS = "h1, h2, h3, h4, h5, h6"
_LONGEST_TRAIL = 600
# Boxes that show other pages' paths, the steps of a purchase, and DokuWiki's list of pages last visited.
_OTHER_PATHS = re.compile(
    r"(?<![a-z])(?:(?:random|related|recent|popular)[-_]?(?:post|article|entr|product|item)|random\b|search-result"
    r"|checkout[-_](?:step|breadcrumb|progress)|steps\b|stepper|wizard)",
    re.IGNORECASE,
)
_VISITED = ".trace > .bchead"

_ARROWS = ">»›→❯＞≫▸"
# The writer sees one character for each byte.
_ARROW = re.compile("|".join([*(arrow.encode().decode("latin-1") for arrow in _ARROWS[1:]), *_ARROWS]))
_BETWEEN_CRUMBS = re.compile(rf"[\sÂ-]*(?:(?:{_ARROW.pattern})[\sÂ]*)+")
_GAP_STARTS = f"Â-{_ARROW.pattern}"  # holds each letter with which `_BETWEEN_CRUMBS` can start
_TOP = re.compile(r"(?:(?:https?:)?//[^/]+/?|[./]*)(?:(?:index|default|home)\.\w+)?", re.IGNORECASE)
_MOST_FIRST_LINKS = 12
_LONGEST_PLAIN_CRUMB = 100


def own_trails(document: Document, vocabulary: Vocabulary | None = None) -> list[Element]:
    """The outermost element of each trail that the theme shows, in a page with nothing of ours in it."""
    vocabulary = vocabulary or Vocabulary(document)
    trails: list[Element] = []
    candidates = [element for element in _ANY_TRAIL.select(document, vocabulary) if element.select_one("*")]
    named = _NAMED.on(vocabulary) if candidates else ""
    for element in candidates:
        if _is_named(element, named) and (not trails or trails[-1] not in element.ancestors):
            trail = element if _is_trail(element) else _list_in_banner(element, named)
            if trail is not None and not _is_other_path(trail):
                trails.append(trail)
    return trails or list(islice(_unnamed_trails(document), 1))


def _names(element: Element) -> str:
    return f"{element.attr('class') or ''} {element.attr('id') or ''} {element.attr('aria-label') or ''}"


def _is_named(element: Element, named: str) -> bool:
    is_crumb_bar = (
        element.matches("div.crumb, nav.crumb, p.crumb") and element.select_one("* + *") is not None
    )
    return (
        element.matches(named) or _says_trail(_names(element)) or (is_crumb_bar and _starts_at_top(element))
    )


@lru_cache(maxsize=4096)
def _says_trail(names: str) -> bool:
    return _NAME.search(names) is not None


def _is_trail(element: Element) -> bool:
    """Pages *about* breadcrumbs, and layouts named `has-breadcrumbs`, match the selectors too."""
    return (
        element.tag not in _NEVER_A_TRAIL
        and element.closest(f"{_HEADINGS}, pre, template") is None
        and element.select_one(f"h1, pre, main, article, {_VISITED}") is None
        and element.select_one("a[href], li") is not None
        and _is_short(element)
        and all(_is_label(heading, element) for heading in element.select(_HEADINGS))
    )


def _is_short(element: Element) -> bool:
    return len("".join(element.text.split())) <= _LONGEST_TRAIL


def _is_label(heading: Element, trail: Element) -> bool:
    """A section of a manual may be headed "Breadcrumbs" too, but it does not start with a link home."""
    is_unseen = heading.matches(HIDDEN_LABEL) or "none" in (heading.attr("style") or "")
    return is_unseen or (bool(LABEL.fullmatch(heading.text.strip())) and _starts_at_top(trail))


def _starts_at_top(element: Element) -> bool:
    link = element.select_one("a[href]")
    return link is not None and _leads_to_top(link)


def _leads_to_top(link: Element) -> bool:
    href = link.attr("href")
    return bool(href and (_TOP.fullmatch(href) or link.text.strip().lower() == "home"))


def _list_in_banner(banner: Element, named: str) -> Element | None:
    """Many themes give the name to a banner that holds the page's heading and a plain list."""
    if banner.tag not in ("div", "section", "header") or not _NAME.search(banner.attr("class") or ""):
        return None
    lists = banner.select("ul, ol") if banner.select_one("main, article") is None else []
    is_trail = len(lists) == 1 and _is_short(banner) and _is_trail(lists[0]) and _starts_at_top(lists[0])
    # A named wrapper of the list is found in its turn, with whatever else belongs to the trail.
    wrappers = takewhile(lambda box: box != banner, lineage(lists[0]) if is_trail else ())
    return lists[0] if is_trail and not any(_is_named(box, named) for box in wrappers) else None


def _is_other_path(trail: Element) -> bool:
    return any(
        _OTHER_PATHS.search(_names(box)) and box.tag != "body" and box.select_one("h1, main") is None
        for box in lineage(trail)
    )


def _unnamed_trails(document: Document) -> Iterator[Element]:
    """A line that is only a link to the top, and crumbs with an arrow before each. Trails come early."""
    # A search from the document itself would first build the parser's index again.
    links = document.root.select(":not(li) > a[href]:first-of-type") if document.root else []
    for link in links[:_MOST_FIRST_LINKS]:
        line, after = link.parent, link.next_sibling
        is_cut_off = after is None or (isinstance(after, Text) and after.data.lstrip()[:1] not in _GAP_STARTS)
        if is_cut_off or not isinstance(line, Element) or not _leads_to_top(link):
            continue
        if _is_arrowed(line) and _is_trail(line) and not _is_other_path(line):
            yield line


def _is_arrowed(line: Element) -> bool:
    between = [""]
    for node in line.children:
        if isinstance(node, Element) and node.tag == "a":
            between.append("")
        elif isinstance(node, Element | Text):
            between[-1] += node.text
    label, *gaps, last = between
    label, last = label.strip(), last.strip()
    ends_well = (
        bool(_BETWEEN_CRUMBS.match(last)) and len(last) <= _LONGEST_PLAIN_CRUMB if last else bool(gaps)
    )
    has_second_crumb = bool(gaps) or not _BETWEEN_CRUMBS.fullmatch(last)
    is_label = not label or label.endswith((":", "：")) or bool(LABEL.fullmatch(label))
    return ends_well and has_second_crumb and is_label and all(map(_BETWEEN_CRUMBS.match, gaps))

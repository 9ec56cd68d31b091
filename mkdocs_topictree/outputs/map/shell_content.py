"""Emptying a borrowed page of all that speaks of that page, by its layout and by what other pages share."""

import re
from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import NamedTuple

from ... import urls
from ...layout.boxes import Boxes
from ...layout.styles import Styles
from ...layout.templates import Layouts, names_of
from ...layout.title import letters
from ...markup import marks
from ...markup.offsets import lineage
from ...markup.parser import Document, Element, Text, clean_text, elements
from ...site import Page
from ...themes.own_trails import own_trails
from ...themes.records import joined

# These mark the element whose place the map takes, and those that are to bear its title.
SLOT, TITLE = "data-map-slot", "data-map-title"
# By this, map.css hides a box that stays only for the theme's scripts or its grid.
_EMPTIED = "data-topictree-emptied"
_UNSEEN = frozenset({"script", "style", "noscript", "template", "svg", "select"})
_TELLING_ATTRIBUTES = {"img": "src", "input": "value"}
_BOXES = ("div", "section", "aside", "nav", "header", "footer", "article", "ul", "ol", "span", "button")
_FURNITURE_NAME = re.compile("head|foot|nav|menu|side|top|bottom|brand|logo", re.IGNORECASE)
# What speaks of the borrowed page alone, even in words that every page has.
_PAGE_FURNITURE = joined(
    "page_extras",
    "#TableOfContents, .post-toc, nav.pagination, .edit-this-page, .page-edit, .edit-link, #edit-this-page",
    "a[href*='/edit/'], a[href*='_sources/'], [aria-label='source link']",
    "a[rel~=prev], a[rel~=next], a[rel~=previous], a[accesskey=N i], a[accesskey=P i], a[accesskey=U i]",
    "#comments, #respond, #backlinks, .backlinks",
    "#disqus_thread, .giscus, .utterances, script[src*='giscus'], script[src*='utteranc']",
    f"script[type='application/ld+json'], meta[itemprop], {marks.MAP_PLACEHOLDER}",
)
_KNOWN_TO_BE_OPTIONAL = joined("page_extras")
_HIDING_STYLE = re.compile(r"(opacity:\s*0|visibility:\s*hidden|display:\s*none)\s*(;|$)")
# In Sphinx's classic themes the trail is the site's header too.
_KEPT_TRAIL = ".related > ul"


class _Tally(NamedTuple):
    own: int  # in letters
    shared: int
    has_links: bool  # that are shared


class Sample:
    """One page, taken apart for comparing."""

    def __init__(self, page: Page, document: Document, boxes: Boxes) -> None:
        self.page, self.document, self.boxes = page, document, boxes
        self.body = boxes.content.closest("body") or boxes.content
        self.pieces: dict[object, str] = dict(self._pieces())
        self.names = {name for box in self.body.select("[id], [class]") for name in names_of(box)}
        self.viewport = "".join(document.xpath("//meta[@name='viewport']/@content"))

    def _pieces(self) -> Iterator[tuple[Element | Text, str]]:
        """Each link, picture and run of text, in a form that is equal on every page that shows it."""
        base = urls.encode_path(self.page.id) if self.page.base is None else self.page.base
        waiting: list[object] = [self.body]
        while waiting:
            node = waiting.pop()
            if isinstance(node, Text) and (text := clean_text(node.data)):
                yield node, text
            elif not isinstance(node, Element) or node.tag in _UNSEEN:
                continue
            elif (written := node.attr(_TELLING_ATTRIBUTES.get(node.tag, "href"))) is None:
                waiting += node.children
            elif written not in ("", "#"):  # those are a control, or a menu's link to this very page
                address = None if written.startswith("#") else urls.resolve(base, written)
                yield node, f"{clean_text(node.text)} <{address[0] if address else written}>"


def hollow(sample: Sample, shared: Collection[str], lasting: Collection[str], layouts: Layouts) -> None:
    """`shared` holds the pieces that many pages have, and `lasting` the names of the boxes that all have."""
    _Hollowing(sample, shared, lasting, Styles(layouts.shared.sheet, sample.body)).run()


class _Hollowing:
    def __init__(
        self, sample: Sample, shared: Collection[str], lasting: Collection[str], styles: Styles
    ) -> None:
        self._sample, self._shared, self._lasting, self._styles = sample, shared, lasting, styles
        self._content, self._title, self._column = sample.boxes[:3]
        self._way_in = set(lineage(self._column))
        # Banners repeat the page's name; in a menu, the name is a link's and stays.
        names = {sample.page.title, sample.page.heading}
        banners = (
            node.parent for node, text in sample.pieces.items() if isinstance(node, Text) and text in names
        )
        self._titles = {
            box
            for box in (self._title, *banners)
            if isinstance(box, Element)
            and box not in self._way_in
            and (box == self._title or not (box.closest("li, nav") or self._content in box.ancestors))
        }
        self._way_to_titles = {box for title in self._titles for box in lineage(title)}
        self._kept = self._way_in | self._way_to_titles

    def run(self) -> None:
        document = self._sample.document
        trails = takewhile(lambda trail: not trail.matches(_KEPT_TRAIL), own_trails(document))
        extras = [box for box in (*trails, *document.select(_PAGE_FURNITURE)) if box not in self._kept]
        self._make_slot()
        self._strip()
        for box in extras:
            around = box.parent
            if box.matches(_KNOWN_TO_BE_OPTIONAL):
                box.extract()
            else:
                self._empty(box)
            # The bars and arrows between links to the neighbours would be left standing.
            if isinstance(around, Element) and not (around.select_one("*") or re.search(r"\w", around.text)):
                around.clear()
        for box in self._kept:
            # Content may start out hidden, for a script to fade it in that the map's page does not run.
            box.attrs.pop("hidden", None)
            if _HIDING_STYLE.search(box.attr("style") or ""):
                del box.attrs["style"]

    def _make_slot(self) -> None:
        """It follows the title and the bulk of the page's own text, and so precedes any footer."""
        children = list(elements(self._column))
        bulk = max(children, key=lambda child: self._tally(child).own, default=None)
        earlier = [child for child in children if child == bulk or child in self._way_to_titles]
        box, position = (earlier[-1], "afterend") if earlier else (self._column, "beforeend")
        box.insert_adjacent_html(position, f"<div {SLOT}></div>")

    def _tally(self, top: Element | Text) -> _Tally:
        pieces = [(node, self._sample.pieces.get(node, "")) for node in (top, *top.descendants)]
        own = sum(len(piece) for _, piece in pieces if piece not in self._shared)
        shared = [(node, piece) for node, piece in pieces if piece in self._shared]
        has_links = any(isinstance(node, Element) and node.tag == "a" for node, _ in shared)
        return _Tally(own, sum(len(piece) for _, piece in shared), has_links)

    def _strip(self) -> None:
        """Takes out the text, and with it dates, tags, neighbours and the like."""
        waiting, thinned = [self._sample.body], []
        while waiting:
            box = waiting.pop()
            is_content = box in self._kept and self._content in lineage(box)
            for node in [node for node in box if isinstance(node, Element | Text)]:
                own, shared, has_links = self._tally(node)
                if isinstance(node, Text):
                    node.data = " " if own or is_content else node.data
                elif node in self._titles:
                    node.attrs[TITLE] = ""
                elif node in self._kept:
                    waiting.append(node)
                elif node.matches(f"style, link, [{SLOT}]"):
                    continue
                elif is_content and not self._is_furniture(node, own, shared):
                    self._empty(node)
                elif not (own and self._shared) or (has_links and node.tag in ("ul", "ol", "nav")):
                    continue  # a menu may unfold the page's section
                elif own > shared and not (has_links or (shared and node.find("form"))):
                    self._empty(node)
                else:
                    waiting.append(node)
                    thinned.append(node)
        for box in filter(_has_only_headings, thinned):
            self._empty(box)

    def _is_furniture(self, box: Element, own: int, shared: int) -> bool:
        """Whether a box in the content is the site's all the same, as on a page with no box around its text."""
        if box.parent == self._sample.body and not own and box.tag not in ("p", "hr"):
            return True
        is_named = _FURNITURE_NAME.search(f"{box.tag} {box.attr('id')} {box.attr('class')}") is not None
        return is_named and not box.closest("article") and (own < 2 * shared or box.tag == "aside")

    def _empty(self, box: Element) -> None:
        """Boxes that every page has stay, bare and hidden, since the theme's scripts may look for them."""
        # In the text, a class is likely to mark something that a script would try to draw.
        is_in_text = self._column in box.ancestors
        boxes = (
            one for one in box.iter_elements(_BOXES, include_self=True) if one.attr("id") or not is_in_text
        )
        lasting = (one for one in boxes if any(name in self._lasting for name in names_of(one)))
        kept = {outer for one in lasting for outer in lineage(one)}
        is_cell = any(box.parent == outer and self._styles.has(outer, "grid") for outer in self._way_in)
        if not (kept or is_cell) or box.tag == "a":
            box.extract()
            return
        for node in list(box.descendants):
            if isinstance(node, Element | Text) and node not in kept:
                node.extract()
        for link in box.select("[href]"):
            del link.attrs["href"]
        box.attrs[_EMPTIED] = "cell" if is_cell else ""


def _has_only_headings(box: Element) -> bool:
    headings = "".join(heading.text for heading in box.select("h2, h3, h4"))
    return letters(box.text) == letters(headings) and box.select_one("img, svg, input, a") is None

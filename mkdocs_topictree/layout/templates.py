"""The layout of each of a site's templates: learning them from a few pages, and finding the one that a page has."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from ..markup.offsets import lineage
from ..markup.parser import Document, Element, elements
from ..markup.vocabulary import Vocabulary
from .boxes import Boxes, Shared, Side, find_boxes
from .furniture import UNSEEN, repeated
from .styles import sheet_of
from .title import letters

_STEP = " > "
# Numbers tend to differ from page to page, as in `post-12`.
_LASTING_NAME = re.compile(r"[.#][A-Za-z_][A-Za-z_-]*")
_PLAIN_TAG = re.compile(r"[a-z][a-z0-9-]*")
_FEWEST_PAGES = 2
_LONGEST_PATH = 40


class Layout(Struct, frozen=True):
    """The `Boxes` of one template, each as the selector of the way down to it from the body."""

    content: str
    title: str  # empty if it has none
    has_h1: bool  # in the content
    column: str
    anchor: str
    side: Side
    is_guess: bool

    def boxes_in(self, document: Document) -> Boxes | None:
        """None for a page of another template."""
        title = document.select_one(self.title) if self.title else None
        if self.title and title is None:
            return None
        contents, columns = document.select(self.content), document.select(self.column)
        anchor = document.select_one(self.anchor)
        if anchor is None or len(contents) != 1 or len(columns) != 1:
            return None
        is_alike = (contents[0].find("h1") is not None) == self.has_h1
        return Boxes(contents[0], title, columns[0], anchor, self.side, self.is_guess) if is_alike else None


class Layouts(Struct, frozen=True):
    """What is known of a site's templates. With nothing known, each page is judged by itself."""

    shared: Shared = Shared()
    templates: tuple[Layout, ...] = ()

    def boxes_of(self, document: Document, vocabulary: Vocabulary | None = None) -> Boxes | None:
        """By the first template that fits, or else by the page itself. None for a page with no body."""
        for layout in self.templates:
            if boxes := layout.boxes_in(document):
                return boxes
        body, name = document.select_one("body"), document.select_one("title")
        if body is None:
            return None
        return find_boxes(body, name.text if name else "", self.shared, vocabulary or Vocabulary(document))


def learn_layouts(documents: Sequence[Document], style_sheets: Iterable[str]) -> Layouts:
    """Pages are of one template if they have their content and their title in the same boxes."""
    bodies = [body for document in documents if (body := document.select_one("body"))]
    headings = [[letters(heading.text) for heading in body.select("h1, h2, h3, h4")] for body in bodies]
    texts = repeated([body.stripped_strings for body in bodies])
    alone = Layouts(Shared(texts, repeated(headings), sheet_of(style_sheets)))
    found = [boxes for document in documents if (boxes := alone.boxes_of(document))]
    uses = Counter(name for boxes in found for name in _names_in(boxes))
    names = {name for name, count in uses.items() if count >= _FEWEST_PAGES}
    groups: defaultdict[tuple[str, str, bool], list[Boxes]] = defaultdict(list)
    for boxes in found:
        title = _path(boxes.title, names) if boxes.title else ""
        groups[_path(boxes.content, names), title, boxes.content.find("h1") is not None].append(boxes)
    # A layout with a title asks more of a page, so it is tried first.
    ranked = sorted(groups.items(), key=lambda group: (not group[0][1], -len(group[1])))
    # A bare body with no title would fit pages of any template.
    usable = (
        (key, pages) for key, pages in ranked if len(pages) >= _FEWEST_PAGES and _STEP in key[0] + key[1]
    )
    templates = (_agreed(*key, pages, names) for key, pages in usable)
    return Layouts(alone.shared, tuple(templates))


def _agreed(content: str, title: str, has_h1: bool, pages: list[Boxes], names: Collection[str]) -> Layout:
    """Where the pages of a template differ, by what they happen to hold, most of them decide."""
    # The innermost column that holds most pages' text. A box that is no page's own column may be a row.
    own = Counter(_path(boxes.column, names) for boxes in pages)
    holds = {path: sum(n for other, n in own.items() if f"{other} ".startswith(f"{path} ")) for path in own}
    column = max(own, key=lambda path: (len(path) if 2 * holds[path] > len(pages) else 0, own[path]))
    places = Counter((_path(boxes.anchor, names), boxes.side, boxes.is_guess) for boxes in pages)
    (anchor, side, is_guess), _ = places.most_common(1)[0]
    # If the trail opens its box on some pages it does so on all, whatever picture or notice they start with.
    if side == "before" and any(
        _is_first(boxes.anchor) for boxes in pages if _path(boxes.anchor, names) == anchor
    ):
        anchor, side = anchor.rpartition(_STEP)[0] or anchor, "inside"
    return Layout(content, title, has_h1, column, anchor, side, is_guess)


def _is_first(element: Element) -> bool:
    return all(earlier.matches(UNSEEN) for earlier in elements(element.previous_siblings))


def names_of(element: Element) -> list[str]:
    """Its id and its classes, as selectors."""
    names = [f"#{element.attr('id') or ''}", *(f".{name}" for name in (element.attr("class") or "").split())]
    return list(filter(_LASTING_NAME.fullmatch, names))


def _names_in(boxes: Boxes) -> set[str]:
    ends = filter(None, (boxes.title, boxes.column, boxes.anchor))
    return {name for end in ends for box in lineage(end) for name in names_of(box)}


def _path(element: Element, names: Collection[str]) -> str:
    """Each step is a tag, with a name if other pages use that too, and a number if an earlier box looks the same."""
    steps = []
    for box in lineage(element)[:-1][:_LONGEST_PATH]:
        tag = box.tag if _PLAIN_TAG.fullmatch(box.tag) else "*"
        step = tag + next((name for name in names_of(box) if name in names), "")
        earlier = [one for one in elements(box.previous_siblings) if one.tag == box.tag]
        steps.append(
            f"{step}:nth-of-type({len(earlier) + 1})" if any(one.matches(step) for one in earlier) else step
        )
    return _STEP.join(reversed(steps))

"""Taking a page's furniture out from around its content."""

from typing import NamedTuple

from ...layout.boxes import Boxes
from ...layout.furniture import is_landmark, named_furniture
from ...markup.offsets import lineage
from ...markup.parser import Element, elements, take_out
from ...markup.vocabulary import Vocabulary
from ...site.pages import AFTER, BEFORE


class Furniture(NamedTuple):
    element: Element
    side: str  # of the main content: BEFORE or AFTER


def take_furniture(boxes: Boxes, vocabulary: Vocabulary) -> list[Furniture]:
    """What lies around the content, and the menus in it, which are taken out of the document."""
    content, around = boxes.content, lineage(boxes.content)[:-2]
    before = [box for outer in around for box in elements(outer.previous_siblings)][::-1]
    after = [box for outer in around for box in elements(outer.next_siblings)]
    inner = [] if is_landmark(content) else _menus_before_heading(content)
    for box in inner:
        take_out(box)
    for box in named_furniture(content, content.find("h1"), vocabulary):
        if content in box.ancestors:
            take_out(box)
            inner.append(box)
    sides = ((BEFORE, before), (AFTER, after), (BEFORE, inner))
    return [Furniture(box, side) for side, own in sides for box in own]


def _menus_before_heading(content: Element) -> list[Element]:
    """On a page that marks no regions, what comes before the heading and is mostly links."""
    heading = next(filter(None, (content.find(f"h{rank}") for rank in range(1, 6))), content)
    around = lineage(heading)
    menus = []
    for box in (
        box for outer in around[: around.index(content)] for box in elements(outer.previous_siblings)
    ):
        if box.tag != "a" and (links := box.select("a[href]")):
            link_text = sum(len(link.text.strip()) for link in links)
            if 2 * link_text >= len("".join(box.text.split())):
                menus.append(box)
    return menus[::-1]

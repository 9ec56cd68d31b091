"""Where in its template a thing stands, told by the class names around it.

The same slot on many pages does the same job: it holds a category's products, or related posts, or backlinks.
"""

import re
from functools import lru_cache
from itertools import islice

from ...markup.parser import Element, clean_text

# Class names are English on nearly every site, whatever its language.
_HINT = re.compile(
    r"related|similar|upsell|cross-?sell|recommend|recent|latest|popular|featured|random|see-?also|backlink"
    r"|categor|posted.in|(?<![a-z])(?:cat|tag|lang)s?(?![a-z])|author|child|subpage|widget|footer|language|sidebar"
)
_LANDMARKS = frozenset({"header", "footer", "aside", "nav"})
_HEADINGS = frozenset({"h2", "h3", "h4", "h5", "h6", "p", "strong", "b", "summary"})
_LONGEST_HEADING = 40
_LONGEST_SLOT = 200
_BOXES_IN_LAYOUT = 24


class Slots:
    """The slots of one page, below `top`."""

    def __init__(self, top: Element | None) -> None:
        self._known: dict[object, str] = {top: ""}

    def of(self, element: Element) -> str:
        known = self._known
        unknown = []
        box: object = element
        while (slot := known.get(box)) is None and isinstance(box, Element):
            unknown.append(box)
            box = box.parent
        slot = slot or ""
        while unknown:
            box = unknown.pop()
            id_ = box.attr("id")
            slot = known[box] = _within(slot, box.tag, box.attr("class"), id_ and _hinting(id_))
        return slot

    def of_link(self, link: Element) -> str:
        parent = link.parent
        if (slot := self._known.get(parent)) is None:
            slot = self.of(parent) if isinstance(parent, Element) else ""
        classes, relation = link.attr("class"), link.attr("rel")
        return slot + _name("a", classes, relation) if classes or relation else slot


@lru_cache(maxsize=4096)
def _hinting(id_: str) -> str | None:
    """Most ids are one page's own, and would push the rest out of the other caches."""
    return id_ if _HINT.search(id_.lower()) else None


@lru_cache(maxsize=4096)
def _within(slot: str, tag: str, classes: str | None, id_: str | None) -> str:
    """However deeply a thing is nested in boxes of one name, it is in the same slot."""
    name = _name(tag, classes, id_)
    return slot if name in slot or len(slot) > _LONGEST_SLOT else slot + name


@lru_cache(maxsize=4096)
def _name(tag: str, classes: str | None, other: str | None) -> str:
    """The first class, and any hints. A box with many classes is named after its item's tags and categories."""
    names = [name for name in (classes or "").lower().split() if not any(map(str.isdecimal, name))]
    hints = _HINT.findall(" ".join([*names[:4], other or ""]).lower()) if len(names) < 6 else []
    first = [] if len(names) >= 6 else names[:1]
    return "".join(f" {name}" for name in dict.fromkeys([*_LANDMARKS & {tag}, *first, *hints]))


def heading_above(element: Element) -> str:
    """The few words that introduce a list, such as "See also"."""
    before = next((node for node in element.previous_siblings if isinstance(node, Element)), None)
    text = before.text if before is not None and before.tag in _HEADINGS else ""
    return clean_text(text).strip(" ¶#:").casefold() if len(text) <= _LONGEST_HEADING else ""


def layout_of(main: Element) -> tuple[str, ...]:
    """The class names of the boxes around the content and at its start, which its template gives it."""
    inside = main.iter_elements(("div", "article", "section", "header", "h1"), include_self=True)
    boxes = [*main.ancestors, *islice(inside, _BOXES_IN_LAYOUT)]
    written = {box.attr("class") or box.tag for box in boxes if isinstance(box, Element)}
    return tuple(sorted(set().union(*map(_lasting_names, written))))


@lru_cache(maxsize=4096)
def _lasting_names(classes: str) -> list[str]:
    return [name for name in classes.lower().split() if not name[-1].isdecimal()]

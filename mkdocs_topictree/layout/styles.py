"""What a site's style sheets may do to a box, on any screen. The cascade is not followed, so this errs on caution."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from ..markup.parser import Element

# For the class, id or tag that a selector ends with: the selector, and the traits that its rule gives.
Sheet = dict[str, list[tuple[str, tuple[str, ...]]]]

_LIGHT = (
    r"none|transparent|inherit|initial|unset|white|0 0|#[d-f]{3}\b|#(?:[d-f].){3}"
    r"|rgba?\(2\d\d|rgba\([^)]*, ?0?\.[01]"
)
_TRAITS = {
    "flex": r"display: ?(?:inline-)?flex",
    "stack": r"flex-(?:direction|flow): ?column",
    "across": r"flex-(?:direction|flow): ?row",
    "grid": r"grid-template(?:-columns|-areas)?: ?(?! |(?:none|1fr|100%) ?;)|grid-auto-flow: ?column",
    "picture": r"background(?:-image)?:[^;]*(?:url|gradient)\(",
    "dark": rf"background(?:-color)?: ?(?! |{_LIGHT})",
    "coloured": r"color:",
    "fixed": r"position: ?fixed",
    # It may be hidden, lie over something else, or have no room for one more line.
    "unfit": r"position: ?absolute|display: ?none|(?:max-)?height: ?\d+(?:px|r?em|vh)",
    "floating": r"float: ?(?:left|right)",
    "high": r"(?:padding|margin)(?:-top|-block(?:-start)?)?: ?(?:(?:[5-9]\d|\d{3})[\d.]*px|(?:[3-9]|\d\d)[\d.]*r?em"
    r"|(?:calc\()?var\([\w-]*(?:head|nav))",
    "narrow": r"max-width: ?(?! |none|100%|unset|initial)|width: ?(?:min\(|(?:[5-9]|1\d)\d\dpx)",
    "padded": r"padding(?:-left|-inline(?:-start)?): ?(?! |0(?:px)? ?;)"
    r"|padding: ?(?:[^\s;]+ )?(?!0(?:px)?[ ;])[^\s;]+[ ;]",
}
_TRAIT = re.compile(
    ";(?:" + "|".join(f"(?=(?P<{name}>{pattern}))" for name, pattern in _TRAITS.items()) + ")"
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_UP_TO_BRACE = re.compile(r"([^{}]*+)([{}]|\Z)")
_SELECTOR = re.compile(r"(?:\([^()]*+\)|[^,])++")
_SUBJECT = re.compile(r"(?:\\.|\([^()]*+\)|[^\s>+~])++")
_NAME = re.compile(r"[.#](?:\\.|[\w-])+|^\w+$")
# These frameworks often come from another domain, whose files cannot be read.
_FRAMEWORKS = """
.row, .columns, .level, .media, .flex, .d-flex, .is-flex, .uk-flex, .uk-grid, .pure-g, .grid-x { display: flex }
.flex-col, .flex-column { flex-direction: column }
.grid { grid-auto-flow: column }
.container, .wrap, .wrapper, .mx-auto { max-width: 1px }
.fixed-top, .navbar-fixed-top, .is-fixed-top, .fixed { position: fixed }
.sr-only, .visually-hidden, .screen-reader-text, .hidden, .d-none { display: none }
"""


def sheet_of(texts: Iterable[str]) -> Sheet:
    sheet: Sheet = {}
    for text in dict.fromkeys(texts):
        for name, selector, traits in _rules(text):
            sheet.setdefault(name, []).append((selector, traits))
    return sheet


@lru_cache(maxsize=64)
def _rules(text: str) -> list[tuple[str, str, tuple[str, ...]]]:
    rules = []
    for selectors, declarations, condition in _blocks(" ".join(_COMMENT.sub("", text).split())):
        # A box that stacks its children on some screens only is a row on the others.
        traits = tuple(
            trait for trait in _traits(declarations) if trait != "stack" or "width" not in condition
        )
        for selector in _SELECTOR.findall(selectors) if traits and "media print" not in condition else ():
            subject = "".join(_SUBJECT.findall(selector)[-1:])
            if "::" not in subject and (name := _NAME.search(subject.partition("(")[0])):
                rules.append((name[0].replace("\\", ""), selector, traits))
    return rules


def _blocks(text: str) -> Iterator[tuple[str, str, str]]:
    """The selectors and declarations of each rule, and the text of the at-rules around it."""
    opened: list[str] = []
    for before, brace in _UP_TO_BRACE.findall(text):
        if brace == "{":
            opened.append(before.rpartition(";")[2])
        elif opened:
            yield opened.pop(), before, "".join(opened[:4])


def _traits(declarations: str) -> list[str]:
    plain = f";{declarations.strip().lower()};".replace("; ", ";")
    return [found.lastgroup or "" for found in _TRAIT.finditer(plain)]


class Styles:
    """The traits of one page's boxes, by the site's style sheets and the page's own."""

    def __init__(self, sheet: Sheet, body: Element) -> None:
        inline = (body.parent or body).select("style")
        self._sheets = sheet, sheet_of([_FRAMEWORKS, *(style.text for style in inline)])
        self._known: dict[Element, set[str]] = {}

    def has(self, box: Element, *traits: str) -> bool:
        """Whether a box has any of them."""
        if box not in self._known:
            found = self._known[box] = set(_traits(box.attr("style") or ""))
            names = [
                box.tag,
                f"#{box.attr('id')}",
                *(f".{name}" for name in (box.attr("class") or "").split()),
            ]
            for selector, own in (
                rule for sheet in self._sheets for name in names for rule in sheet.get(name, ())
            ):
                with suppress(ValueError):  # a selector that the parser does not know
                    found.update(own if box.matches(selector) else ())
        return not self._known[box].isdisjoint(traits)

    def is_row(self, box: Element) -> bool:
        """Whether a box lays its children out side by side."""
        is_flex_row = self.has(box, "flex") and (self.has(box, "across") or not self.has(box, "stack"))
        return is_flex_row or self.has(box, "grid")

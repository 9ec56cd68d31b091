"""Which of a theme's trails a reader sees, and what else shares their element."""

from itertools import takewhile

from ..markup import offsets
from ..markup.parser import Element
from .records import joined

_HIDDEN = "[hidden], noscript, [style*='display:none' i], [style*='display: none' i]"
# What themes put into the same element as their crumbs.
CONTROL = joined(
    "trail_controls",
    "button, form, input, select, label, hr, script, style, [role=button], [role=search]",
    "a[rel~=next], a[rel~=prev], a[accesskey=n i], a[accesskey=p i]",
    "[class^=edit], [class*=' edit'], [class*=-edit], [class*=_edit], [id^=edit], a[href*='/edit/'][rel]",
    "a[href*='//github.com/'], a[href*='//gitlab.com/']",
)


def shown_trails(trails: list[Element], *, with_copies: bool) -> list[Element]:
    """The first of `own_trails` that a reader sees, and then perhaps its copies."""
    shown: list[Element] = []
    for trail in trails:
        # One that leads elsewhere is content, such as the path of a search result.
        if _is_shown(trail) and (not shown or (with_copies and _hrefs(trail) <= _hrefs(shown[0]))):
            shown.append(trail)
    return shown


def _is_shown(trail: Element) -> bool:
    """A trail whose every link is `#` is a sample in a style guide."""
    links = trail.select("a[href]")
    if links and all(link.attr("href") == "#" for link in links):
        return False
    crumbs = (crumb for crumb in trail.select("a[href], li") if crumb.tag == "a" or crumb.text.strip())
    return any(not is_hidden(crumb) and not in_control(crumb, trail) for crumb in crumbs)


def is_hidden(element: Element) -> bool:
    return element.closest(_HIDDEN) is not None


def _hrefs(trail: Element) -> set[str | None]:
    return {link.attr("href") for link in trail.select("a[href]") if not in_control(link, trail)}


def in_control(element: Element, trail: Element) -> bool:
    within_trail = takewhile(lambda outer: outer != trail, offsets.lineage(element))
    return any(outer.matches(CONTROL) for outer in within_trail)

"""Taking out the trails that a theme shows, in a way that can be undone."""

from itertools import groupby

from ...markup import offsets
from ...markup.marks import MARK, Splice, original_attribute
from ...markup.parser import Element, elements
from ...themes.shown_trails import CONTROL, in_control


def stand_in(raw: bytes, start: int, end: int, tag: bytes = b"template", content: bytes = b"") -> Splice:
    """An element that takes the place of some bytes and keeps them. By default nothing of it shows."""
    original = original_attribute(raw[start:end])
    return Splice(start, end, b'<%s %s="replaced" %s>%s</%s>' % (tag, MARK.encode(), original, content, tag))


def replacement(raw: bytes, trails: list[Element], ours: bytes) -> list[Splice]:
    """Splices that take out the crumbs, keep the controls beside them, and put `ours` in the first's place.

    Empty if missing end tags leave it unclear where the crumbs stop.
    """
    runs = []
    for trail in trails:
        if not (found := _crumb_runs(trail)):
            return []
        runs += found
    splices = [stand_in(raw, start, end) for _, start, end in runs]
    first, start, end = runs[0]
    if not ours:
        return splices
    if first.tag == "li" and offsets.holds_blocks(first):
        return [stand_in(raw, start, end, b"li", ours), *splices[1:]]
    spot = offsets.before(first)
    return [] if spot is None else [Splice(spot, spot, ours), *splices]


def _crumb_runs(element: Element) -> list[tuple[Element, int, int]] | None:
    """The first element and the range of each stretch of crumbs, separators included."""
    location = element.source_location
    if location is None or location.end_tag is None:
        return None
    if element.select_one(CONTROL) is None:
        return [(element, location.start_tag.start_offset, location.end_tag.end_offset)]
    runs = []
    start: int | None = location.start_tag.end_offset
    groups = [(kept, list(group)) for kept, group in groupby(elements(element), key=_has_control)]
    for index, (kept, group) in enumerate(groups):
        if kept:
            for mixed in filter(_is_mixed, group):
                if (inner := _crumb_runs(mixed)) is None:
                    return None
                runs += inner
            start = offsets.end_of(group[-1])
            continue
        is_last = index + 1 == len(groups)
        end = location.end_tag.start_offset if is_last else offsets.start_of(groups[index + 1][1][0])
        if start is None or end is None:
            return None
        runs.append((group[0], start, end))
    return runs


def _has_control(element: Element) -> bool:
    return element.matches(CONTROL) or element.select_one(CONTROL) is not None


def _is_mixed(element: Element) -> bool:
    """Whether a wrapper of a control holds crumbs as well."""
    links = element.select("a[href]")
    return not element.matches(CONTROL) and any(not in_control(link, element) for link in links)

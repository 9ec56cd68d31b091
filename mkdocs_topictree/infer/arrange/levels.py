"""Lifting the inferred pages that lie deeper than `max_levels`, or under a page of `never_parent`."""

from collections.abc import Container, Mapping
from dataclasses import replace

from ..stated.claims import Attachment


def within_levels(
    attachments: Mapping[str, Attachment], home: str, language_homes: Container[str], most: int
) -> dict[str, Attachment]:
    """A group is a level too. A translation's levels count from its own home, where its trails start."""
    children: dict[str, list[str]] = {}
    for page_id, attachment in attachments.items():
        children.setdefault(attachment.parent, []).append(page_id)
    lifted = dict(attachments)
    # Each page with its level and, if that leaves no room below it, the deepest place on its trail that does.
    waiting: list[tuple[str, int, Attachment | None]] = [(home, 0, None)]
    while waiting:
        parent, level, last_place = waiting.pop()
        for page_id in children.get(parent, ()):
            own = attachments[page_id]
            own_level = level + len(own.groups) + 1
            place = last_place or (
                replace(own, groups=own.groups[: most - level - 1]) if own_level >= most else None
            )
            if place and own.source in ("inferred", "folder"):
                lifted[page_id] = replace(own, parent=place.parent, groups=place.groups)
            waiting.append((page_id, 0, None) if page_id in language_homes else (page_id, own_level, place))
    return lifted


def off_barred(attachments: dict[str, Attachment], barred: Container[str]) -> dict[str, Attachment]:
    """The scorer never offers such a parent, but a cautious step up or a published method may end on one."""
    for page_id, own in attachments.items():
        while own.parent in barred and own.source in ("inferred", "folder"):
            above = attachments[own.parent]
            own = attachments[page_id] = replace(own, parent=above.parent, groups=above.groups)
    return attachments

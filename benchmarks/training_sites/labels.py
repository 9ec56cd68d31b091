"""A page's known parent, and which of the parents that a site states can serve as labels."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec

from .site_list import matches


class Parent(msgspec.Struct, frozen=True, omit_defaults=True):
    """A page, or the title of a heading that has no page."""

    page: str | None = None
    group: str | None = None


# A page and what is stated to be its parent. None stands for a parent that is not on the site.
Claim = tuple[str, Parent | None]


def settle(claims: Iterable[Claim], home: str, unlabelled: tuple[str, ...]) -> dict[str, Parent]:
    """Each page's parent, where all claims agree on one that exists and the page is not its own ancestor."""
    claimed: dict[str, set[Parent | None]] = defaultdict(set)
    for page, parent in claims:
        if page != home and not matches(unlabelled, page):
            claimed[page].add(parent)
    agreed = {page: only for page, (only, *others) in sorted(claimed.items()) if only and not others}
    return {page: parent for page, parent in agreed.items() if page not in _ancestors(page, agreed)}


def _ancestors(page: str, parents: dict[str, Parent]) -> set[str]:
    found: set[str] = set()
    while page in parents and (above := parents[page].page) and above not in found:
        found.add(page := above)
    return found

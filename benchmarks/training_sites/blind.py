"""The blind copy, which is a site without its trails, and two checks that it is a fair test."""

from collections import defaultdict

from .labels import Parent
from .pages import Pages, parse
from .sources import Files

ALWAYS_REMOVED = ("script[type='application/ld+json']:lexbor-contains('BreadcrumbList')", "[rel~=up]")
SIGNS_OF_A_TRAIL = (
    ":is([class*=crumb i], [id*=crumb i], [aria-label*=crumb i]):not(html, body) a[href]",
    "[itemtype*=Breadcrumb i]",
    "[typeof*=Breadcrumb i]",
)


def blind_copy(pages: Pages) -> Files:
    files = {}
    for page in pages.files:
        document = pages[page]
        for selector in (*pages.recipe.blind, *ALWAYS_REMOVED):
            # One at a time, since a match may lie inside another that has just been freed.
            while match := document.css_first(selector):
                match.decompose()
        # A byte order mark overrules the charset that the page declares.
        files[page] = (document.html or "").encode("utf-8-sig")
    return files


def linked_share(pages: Pages, blind: Files, parents: dict[str, Parent]) -> float:
    """The share of labelled pages to which their parent links in the blind copy, on any page of its list.

    A group has no page of its own, so a link from any other page counts for it.
    """
    has_groups = any(parent.group for parent in parents.values())
    parent_pages = {parent.page for parent in parents.values()}
    linked_from: dict[str, set[str]] = defaultdict(set)
    for page, markup in blind.items():
        source = pages.first_page(pages.originals.get(page, page))
        if has_groups or source in parent_pages:
            for target in pages.targets(page, parse(markup).css("a, area")):
                linked_from[target].add(source)
    linked = [
        page
        for page, parent in parents.items()
        if (parent.page in linked_from[page] if parent.page else linked_from[page] - {page})
    ]
    return len(linked) / max(len(parents), 1)


def pages_with_trails(pages: Pages, blind: Files) -> list[str]:
    """The pages of the blind copy that still seem to have a trail."""
    selector = ", ".join(filter(None, (pages.recipe.trail, *SIGNS_OF_A_TRAIL)))
    return sorted(page for page, markup in blind.items() if parse(markup).css_first(selector))

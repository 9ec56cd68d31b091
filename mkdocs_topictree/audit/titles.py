"""Pages that a browser's tab or a search result cannot tell apart."""

import re
from collections.abc import Iterator

from ..site import Site
from .findings import Fault

# The later pages of a list repeat its title in nearly every theme.
_LATER_PAGE = re.compile(r"(?:^|/)page[/-]?\d+(?:/index)?\.html?$")


def title_faults(site: Site) -> Iterator[Fault]:
    sharing: dict[tuple[str, str], list[str]] = {}
    for page in site.tree_pages.values():
        if not page.head_title.strip():
            yield Fault(
                "missing-title", [page.id], None, "This page has no title.", "Give it a title element."
            )
        elif not page.noindex and not _LATER_PAGE.search(page.id):
            sharing.setdefault((page.lang.lower(), page.head_title), []).append(page.id)
    for (_, title), pages in sharing.items():
        first, *others = sorted(pages, key=lambda page_id: page_id != site.home)
        translations = {site.page_at(address) for _, address in site.pages[first].alternates}
        if others := [page_id for page_id in others if page_id not in translations]:
            problem = f'The title "{title}" is also that of {first}.'
            advice = "Give each page its own, or name the original in a canonical link."
            yield Fault("duplicate-title", others, first, problem, advice)

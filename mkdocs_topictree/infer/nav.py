"""The parents, labels and order of a nav that the author wrote."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..facts import BuildFacts, NavItem
from ..site import Site
from .claims import Attachment
from .sections import is_section_page


@dataclass
class WrittenNav:
    claims: dict[str, Attachment] = field(default_factory=dict)
    # In the nav's order. A page that is listed twice keeps its first place.
    labels: dict[str, str] = field(default_factory=dict)


def written_nav(site: Site, facts: BuildFacts) -> WrittenNav:
    written = WrittenNav()
    homes = {nav.home for nav in facts.navs} | {site.home}
    for nav in facts.navs:
        top = Attachment(nav.home if nav.home in site.tree_pages else site.home, "nav")
        waiting = [(item, top) for item in reversed(nav.items)]
        while waiting:
            item, attachment = waiting.pop()
            page_id = item.page or _section_page(item, homes)
            if page_id is not None and page_id in site.tree_pages:
                if page_id not in written.labels:
                    written.labels[page_id] = item.title
                    if page_id not in homes:
                        written.claims[page_id] = attachment
                below = Attachment(page_id, "nav")
            else:
                below = Attachment(attachment.parent, "nav", (*attachment.groups, item.title))
            waiting += [(child, below) for child in reversed(item.children)]
    return written


def _section_page(section: NavItem, homes: set[str]) -> str | None:
    if not section.children or section.children[0].children:
        return None
    first = section.children[0].page
    others = [page for child in section.children[1:] for page in _pages(child)]
    return first if first is not None and first not in homes and is_section_page(first, others) else None


def _pages(item: NavItem) -> Iterator[str]:
    waiting = [item]
    while waiting:
        item = waiting.pop()
        waiting += item.children
        if item.page is not None:
            yield item.page

"""The few pages that might be a page's parent."""

import heapq

from .evidence import Evidence
from .folders import stem
from .listings import BY_TITLE, LISTS, LISTS_WHOLE, WHOLE

_MOST_LINKERS = 6
_MOST_NESTINGS = 3
_MOST_FOLDERS = 2


def menu_parent(evidence: Evidence, page_id: str) -> str | None:
    """The page that a menu shows above this one, or that the menu as a whole hangs from."""
    place = evidence.place(page_id)
    if place is None:
        return None
    home = evidence.branches.home_for(page_id)
    above = place.nested_under or evidence.menus.root(page_id, place, home).page
    return above if above and above != page_id and evidence.branches.allows(above, page_id) else home


def candidates_for(evidence: Evidence, page_id: str) -> list[str]:
    """The home of the page's branch is always among them, and comes last."""
    folders = evidence.folders
    home = evidence.branches.home_for(page_id)
    if first := evidence.blogs.first_page.get(page_id):
        return [first]

    def is_allowed(parent: str | None) -> bool:
        return (
            parent is not None
            and parent not in (page_id, home)
            and evidence.branches.allows(parent, page_id)
            and evidence.blogs.may_hold(parent, page_id)
        )

    nested = evidence.listings.nested.get(page_id)
    folder_pages = filter(is_allowed, map(folders.page_of, folders.above(page_id)))
    found = [
        *list(folder_pages)[:_MOST_FOLDERS],
        evidence.numbered.get(page_id),
        *([parent for parent, _ in nested.most_common(_MOST_NESTINGS)] if nested else ()),
        *[linker for linker in _likeliest_linkers(evidence, page_id) if is_allowed(linker)][:_MOST_LINKERS],
    ]
    allowed = [menu_parent(evidence, page_id), *filter(is_allowed, found)]
    return [*(parent for parent in dict.fromkeys(allowed) if parent is not None and parent != home), home]


def _likeliest_linkers(evidence: Evidence, page_id: str) -> list[str]:
    """A popular page has hundreds of links to it, and a rough score is enough to set most of them aside."""
    sources = evidence.listings.sources[page_id]
    if len(sources) <= _MOST_LINKERS:
        return list(sources)
    links_back = evidence.listings.links[page_id]
    path = stem(page_id)

    def promise(source: str) -> tuple[int, int]:
        ways = sources[source]
        contents = evidence.contents(source)
        score = (
            bool(ways & LISTS)
            + bool(ways & LISTS_WHOLE)
            + bool(ways & WHOLE)
            + bool(ways & BY_TITLE)
            + (source in links_back)
            + 2 * contents.opens_list
            + 2 * path.startswith(stem(source))
        )
        return score, contents.by_folder[evidence.folders.holder(page_id)]

    return heapq.nlargest(2 * _MOST_LINKERS, sources, key=promise)

"""The few pages that might be a page's parent."""

import heapq

from .evidence import Evidence
from .folders import stem
from .listings import BY_TITLE, LISTS, LISTS_WHOLE, WHOLE

_MOST_LINKERS = 6
_MOST_NESTINGS = 3
_MOST_FOLDERS = 3


def menu_parent(evidence: Evidence, page_id: str) -> str | None:
    """The page that a menu shows above this one, or that the menu as a whole hangs from."""
    place = evidence.place(page_id)
    if place is None:
        return None
    home = evidence.branches.home_for(page_id)
    above = place.nested_under or evidence.menus.root(page_id, place, home).page
    return above if above and above != page_id and evidence.branches.allows(above, page_id) else home


def candidates_for(evidence: Evidence, page_id: str) -> list[str]:
    """Where there are several, the home of the page's branch is among them, and comes last."""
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

    if (
        page_id in evidence.blogs.posts
        and evidence.place(page_id) is None
        and (blog := _blog(evidence, page_id))
    ):
        return [blog]
    nested = evidence.listings.nested.get(page_id)
    folder_pages = (
        page for folder in folders.above(page_id) for page in folders.pages_of(folder) if is_allowed(page)
    )
    found = [
        *list(folder_pages)[:_MOST_FOLDERS],
        evidence.numbered.get(page_id),
        *([parent for parent, _ in nested.most_common(_MOST_NESTINGS)] if nested else ()),
        *[linker for linker in _likeliest_linkers(evidence, page_id) if is_allowed(linker)][:_MOST_LINKERS],
    ]
    allowed = [menu_parent(evidence, page_id), *filter(is_allowed, found)]
    return [*(parent for parent in dict.fromkeys(allowed) if parent is not None and parent != home), home]


def _blog(evidence: Evidence, post: str) -> str | None:
    """A post's section by its folder, else the page that lists it and the most other posts."""
    blogs, home = evidence.blogs, evidence.branches.home_for(post)

    def may_be_blog(page_id: str) -> bool:
        return evidence.branches.allows(page_id, post) and blogs.may_hold(page_id, post)

    sections = filter(None, map(evidence.folders.page_of, evidence.folders.above(post)))
    if section := next((page_id for page_id in sections if page_id != home and may_be_blog(page_id)), None):
        return section
    listers = [page_id for page_id, ways in evidence.listings.sources[post].items() if ways & LISTS]
    sizes = {page_id: evidence.contents(page_id).posts for page_id in listers if may_be_blog(page_id)}
    blog = max(sizes, key=lambda page_id: (sizes[page_id], page_id != home), default=None)
    return blog if blog is not None and sizes[blog] > 1 else None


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

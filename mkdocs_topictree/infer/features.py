"""What speaks for and against each candidate. `reasons.py` puts each feature into words."""

import math
from collections.abc import Iterator

from .candidates import menu_parent
from .evidence import Evidence
from .folders import stem
from .listings import (
    BY_PART_OF_TITLE,
    BY_TITLE,
    LISTS,
    LISTS_DEEPER,
    LISTS_WHOLE,
    MENTIONS,
    WHOLE,
    plain_name,
)

Features = dict[str, float]
Found = Iterator[tuple[str, float]]

# A menu with fewer pages than this and no levels is a bar of shortcuts rather than an outline.
_LEAST_OUTLINE = 12


def describe(evidence: Evidence, page_id: str, candidates: list[str]) -> list[Features]:
    """The features of each candidate; those that are zero are left out."""
    rows: list[Features] = [{} for _ in candidates]
    for kind in (_menus, _outlines, _links, _order, _paths, _hubs):
        for row, parent in zip(rows, candidates, strict=True):
            row.update(kind(evidence, page_id, parent))
    _compare(evidence, page_id, candidates, rows)
    return [{name: float(value) for name, value in row.items() if value} for row in rows]


def _menus(evidence: Evidence, page_id: str, parent: str) -> Found:
    place = evidence.place(page_id)
    if place is None:
        return
    menu = place.menu
    if parent == menu_parent(evidence, page_id):
        if place.steps or menu.is_nested or len(menu.pages) >= _LEAST_OUTLINE:
            coverage = evidence.menu_coverage(evidence.folders.holder(page_id))
            yield "menu.outline", 1 if place.is_own else 0.5
            yield "menu.complete", coverage if place.is_own else 0
            yield "menu.nested", place.nested_under == parent
        else:
            yield "menu.bar", 1


def _outlines(evidence: Evidence, page_id: str, parent: str) -> Found:
    listings = evidence.listings
    if (votes := listings.nested.get(page_id)) and parent in votes:
        yield "outline.nested", votes[parent] / votes.total()
        yield "outline.confirmed", bool(listings.links[parent].get(page_id, 0) & LISTS)
    if not listings.levels[page_id].isdisjoint(listings.levels[parent]):
        yield "outline.sibling", 1
    yield "number.parent", evidence.numbered.get(page_id) == parent


def _links(evidence: Evidence, page_id: str, parent: str) -> Found:
    listings = evidence.listings
    ways = listings.links[parent].get(page_id, 0)
    back = listings.links[page_id].get(parent, 0)
    yield "link.back", bool(back & WHOLE)
    yield "link.listed_back", bool(back & LISTS)
    if not ways:
        return
    yield "link.listed", bool(ways & LISTS)
    yield "link.listed_whole", bool(ways & LISTS_WHOLE)
    yield "link.listed_by_title", bool(ways & LISTS and ways & BY_TITLE)
    yield "link.deeper", bool(ways & LISTS_DEEPER and not ways & LISTS)
    yield "link.mention", bool(ways & MENTIONS and not ways & LISTS)
    yield "link.whole", bool(ways & WHOLE)
    yield "link.named", bool(ways & (BY_TITLE | BY_PART_OF_TITLE))
    yield "link.rare", 1 / len(listings.sources[page_id])
    depth, own = evidence.depths.get(parent), evidence.depths.get(page_id)
    yield "link.nearer_home", depth is not None and own is not None and depth < own


def _order(evidence: Evidence, page_id: str, parent: str) -> Found:
    distance = evidence.order.distance(parent, page_id)
    if distance is None:
        return
    yield "order.after", distance < 0
    if distance > 0 and evidence.listings.links[parent].get(page_id, 0) & LISTS:
        contents = evidence.contents(parent)
        yield "order.opens_list", contents.opens_list
        yield "order.lists_in_order", contents.in_order


def _paths(evidence: Evidence, page_id: str, parent: str) -> Found:
    folders = evidence.folders
    is_home = parent == evidence.branches.home_for(page_id)
    is_linked = page_id in evidence.listings.links[parent]
    path, parent_path = stem(page_id), stem(parent)
    holder = folders.holder(page_id)
    if is_home:
        yield "home.is", 1
        yield "home.unlinked", not is_linked and evidence.place(page_id) is None
    elif parent == folders.parent(page_id):
        yield "path.folder", 1
        yield "path.folder_links", is_linked
    elif path.startswith(parent_path + "/"):
        yield "path.outer_folder", 1
    elif not holder.startswith(folders.holder(parent)):
        yield "path.crosswise", 1
    else:
        yield (
            "path.name",
            path.startswith(parent_path) and not path[len(parent_path)].isalnum()
            if path != parent_path
            else 0,
        )
        yield "path.other_folder", holder != folders.holder(parent)
    if not is_home:
        yield "path.upward", parent_path.startswith(path + "/")
        pages = evidence.site.pages
        title, parent_title = plain_name(pages[page_id].title), plain_name(pages[parent].title)
        yield "path.title", title != parent_title and title.startswith(parent_title)


def _hubs(evidence: Evidence, page_id: str, parent: str) -> Found:
    if not evidence.listings.links[parent].get(page_id, 0) & WHOLE:
        return
    contents = evidence.contents(parent)
    holder = evidence.folders.holder(page_id)
    page = evidence.site.pages[parent]
    if page_id in evidence.blogs.posts:
        yield "hub.posts", contents.posts / len(evidence.blogs.posts)
    elif holder:
        yield "hub.covers_folder", contents.by_folder[holder] / len(evidence.folders.members[holder])
        yield "hub.keeps_to_folder", contents.by_folder[holder] / contents.linked
    yield "hub.size", math.log1p(contents.linked) / 5
    yield "hub.dense", min(1, 60 * contents.linked / max(page.text_length, 1))
    yield "hub.everything", contents.listed > max(30, len(evidence.site.tree_pages) / 2)


def _compare(evidence: Evidence, page_id: str, candidates: list[str], rows: list[Features]) -> None:
    """Features that hold only in comparison with the other candidates."""
    # In reading order, the last page before this one that lists it is its parent; earlier ones are further up.
    distances = {
        index: evidence.order.distance(parent, page_id) or 0
        for index, parent in enumerate(candidates)
        if rows[index].get("order.opens_list")
    }
    if distances:
        rows[min(distances, key=distances.__getitem__)]["order.nearest_list"] = 1
    # Of two pages that list this one, the one that the other lists too is the closer.
    links = evidence.listings.links
    listers = [index for index, row in enumerate(rows) if row.get("link.listed_whole")]
    for index in listers:
        parent = candidates[index]
        rows[index]["outline.via_other"] = any(
            links[parent].get(candidates[other], 0) & LISTS
            and not links[candidates[other]].get(parent, 0) & LISTS
            for other in listers
        )

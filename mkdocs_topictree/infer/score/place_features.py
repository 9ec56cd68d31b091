"""What menus, outlines and the reading order say of each candidate. In the words, "it" is the candidate."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ..evidence.gather import Evidence
from ..evidence.menu_outline import Place
from .candidates import Pairs
from .feature import AGAINST, EITHER, FOR, Feature

_NOWHERE = (0.0,) * 8


def menus(pairs: Pairs) -> Iterator[Feature]:
    evidence, links = pairs.evidence, pairs.links
    all_menus = evidence.menus
    rows: list[tuple[float, ...]] = []
    for page_id, candidates in zip(pairs.page_ids, pairs.candidates, strict=True):
        ranked = reversed(list(enumerate(all_menus.places(page_id))))
        by_parent = {
            all_menus.parent(page_id, place): _standing(evidence, page_id, place, rank)
            for rank, place in ranked
        }
        rows += (by_parent.get(parent, _NOWHERE) for parent in candidates)
    standing = np.array(rows, np.float32).T
    # A menu of posts that hangs from nothing is a box of the others in their category.
    standing *= (standing[-1] > 0) | ~pairs.is_filed
    rank, nested, has_levels, size, inside, own, reach, is_anchored = standing
    yield "menu.place", FOR, rank, "a sidebar or menu puts the page under it"
    yield "menu.nested", FOR, nested, "the page is nested below its entry in that menu"
    yield "menu.levels", FOR, has_levels, "that menu has several levels"
    yield "menu.size", FOR, size, "that menu holds many pages"
    yield "menu.inside", FOR, inside, "the pages that show that menu are listed there too"
    yield "menu.own", FOR, own, "the page shows that menu itself"
    yield "menu.anchored", FOR, is_anchored * rank, "that menu hangs from a known page"
    yield "menu.reach", EITHER, reach, ""
    is_placed = pairs.is_in_menu
    words = "the page's neighbours are in that menu too"
    yield "menu.neighbours", FOR, (rank == 1) * links.mean_in(links.holder, is_placed)[pairs.page], words
    words = "a menu puts the page elsewhere"
    values = (rank < 1) * pairs.best((rank == 1) * (1 + has_levels) * (1 + is_anchored) / 4)
    yield "menu.elsewhere", AGAINST, values, words
    words = "it opens the section whose menu holds the page"
    yield "menu.section", FOR, pairs.is_one_of(lambda id_: [all_menus.section_page(id_)]), words
    yield "menu.sidebar", FOR, (rank == 1) * has_levels * own * inside, "that menu is the page's own sidebar"
    beside = pairs.is_one_of(
        lambda id_: place.menu.pages if (place := all_menus.place(id_)) and place.menu.is_nested else ()
    )
    is_firm = pairs.best((rank == 1) * own)
    words = "a menu shows it beside the page, not above"
    yield "menu.beside", AGAINST, beside * is_firm * (rank == 0) * (links.depth[pairs.parent] > 0), words
    yield "site.menus", EITHER, np.full(len(rank), is_placed.mean()), ""
    yield (
        "menu.holds_parent",
        EITHER,
        is_placed[pairs.parent] * (links.depth[pairs.parent] > 0) * pairs.is_direct,
        "",
    )


def nested_lists(pairs: Pairs) -> Iterator[Feature]:
    """A category often lists the items of all its subcategories, and only the menu shows which is the innermost."""
    all_menus, links, (row, rival) = pairs.evidence.menus, pairs.links, pairs.rivals
    lists = pairs.lists & (pairs.is_in_menu[pairs.page] == 0)

    @cache
    def is_above(outer: int, inner: int) -> bool:
        place = all_menus.firm_place(links.ids[inner])
        return place is not None and any(step.page == links.ids[outer] for step in place.steps)

    both = np.flatnonzero(lists[row] & lists[rival])
    own, other = pairs.parent[row[both]].tolist(), pairs.parent[rival[both]].tolist()
    is_outer, is_inner = np.zeros((2, len(row)))
    is_outer[both], is_inner[both] = list(map(is_above, own, other)), list(map(is_above, other, own))
    is_outer, is_inner = pairs.against_rivals(is_outer), pairs.against_rivals(is_inner)
    yield "menu.outer_list", AGAINST, is_outer, "a page below it in the menu lists the page too"
    words = "it is the lowest in the menu of the pages that list this one"
    yield "menu.inner_list", FOR, is_inner * (1 - is_outer), words


def _standing(evidence: Evidence, page_id: str, place: Place, rank: int) -> tuple[float, ...]:
    menus, menu = evidence.menus, place.menu
    return (
        0.2 if menus.is_selection(menu) else 0.5 if rank else 1,
        place.nested_under is not None,
        menu.is_nested,
        len(menu.pages),
        menus.inside[menu.family],
        place.is_own,
        len(menus.holders_of[menu.family]) / len(menus.shown),
        menus.is_anchored(page_id, place),
    )


def outlines(pairs: Pairs) -> Iterator[Feature]:
    listings = pairs.evidence.listings
    nested, levels = listings.nested, listings.levels
    votes = pairs.each(lambda id_, up: nested[id_][up], pairs.per_page(nested.__contains__)[pairs.page] > 0)
    words = "a table of contents elsewhere nests the page under it"
    yield "outline.nested", FOR, votes / np.maximum(pairs.total(votes), 1), words
    words = "its own list agrees with that table of contents"
    yield "outline.confirmed", FOR, (votes > 0) & pairs.links.is_listed[pairs.down], words
    yield "outline.votes", FOR, np.minimum(votes, 3), "lists on other pages nest the page under it"
    words = "a table of contents nests the page elsewhere"
    yield "outline.elsewhere", AGAINST, (votes == 0) & (pairs.total(votes) > 0), words
    words = "a list shows the two side by side"
    values = pairs.each(lambda id_, parent: not levels[id_].isdisjoint(levels[parent]))
    yield "outline.sibling", AGAINST, values, words
    words = "the page's section number lies within its number"
    yield "outline.number", FOR, pairs.is_one_of(lambda id_: [pairs.evidence.numbered.get(id_)]), words


def reading_order(pairs: Pairs) -> Iterator[Feature]:
    order, links = pairs.evidence.order, pairs.links
    chain, position = np.array([order.places.get(id_, (-1, 0)) for id_ in links.ids]).T
    page, parent = pairs.page, pairs.parent
    distance = (chain[page] == chain[parent]) * (position[page] - position[parent])
    yield "order.after", AGAINST, distance < 0, "it comes after the page in reading order"
    following = links.array(links.number.get(order.next.get(id_, ""), links.size) for id_ in links.ids)
    opens = (
        (distance > 0) & links.is_listed[pairs.down] & links.is_listed[links.find(parent, following[parent])]
    )
    yield "order.opens_list", FOR, opens, 'its "next" link leads into the list that holds the page'
    is_nearest = opens & (distance == -pairs.best(np.where(opens, -distance, -np.inf)))
    yield "order.nearest_list", FOR, is_nearest, "it is the last page before this one that lists it"

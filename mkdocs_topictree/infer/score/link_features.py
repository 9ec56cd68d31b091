"""What pages' own links say for and against each candidate. In the words, "it" is the candidate."""

from collections.abc import Iterator

import numpy as np

from ..evidence import listings as way
from .candidates import Pairs
from .feature import AGAINST, EITHER, FOR, Feature


def link_down(pairs: Pairs) -> Iterator[Feature]:
    links, down = pairs.links, pairs.down
    ways = links.ways[down]
    listed, linked = links.is_listed[down], pairs.is_direct
    yield "down.listed_by_title", FOR, listed & (ways & way.BY_TITLE > 0), "it lists the page by its title"
    yield "down.listed", FOR, listed, "it lists the page"
    yield "down.any", FOR, ways > 0, "it links to the page"
    words = "its link names the page's title"
    yield "down.named", FOR, linked & (ways & (way.BY_TITLE | way.BY_PART_OF_TITLE) > 0), words
    yield "down.diary", AGAINST, pairs.is_in_diary, "it mentions many pages in passing, as a diary does"
    words = "it lists the page under another"
    yield "down.deeper", AGAINST, ways & (way.LISTS | way.LISTS_DEEPER) == way.LISTS_DEEPER, words
    yield "down.outside", AGAINST, linked & (ways & way.IN_CONTENT == 0), "its link lies outside its content"
    is_related = ways & (way.AS_RELATED | way.PLAIN) == way.AS_RELATED
    yield "down.related", AGAINST, is_related, "it shows the page as related, recent or featured"
    yield "down.child", FOR, ways & way.AS_CHILD > 0, "it lists the page among its children"
    words = "it names the page as its own category"
    yield "down.as_home", AGAINST, ways & (way.AS_CATEGORY | way.RETURNS) > 0, words
    yield "down.peer", AGAINST, ways & way.AMONG_PEERS > 0, "it names the page beside itself"
    words = "it is nearer to home than the page"
    values = linked * np.clip(links.depth[pairs.page] - links.depth[pairs.parent], -1, 1)
    yield "down.nearer", FOR, values, words
    is_aside = linked & (ways & way.LISTS == 0) & (links.per_source(links.is_listed)[pairs.parent] > 2)
    yield "down.aside", AGAINST, is_aside, "it lists other pages, but only mentions this one"
    # On a site that is held together by lists a mention says little, and on one of prose a list is a "see also".
    is_step = (links.depth[links.source] < links.depth[links.target]) & (links.ways & way.AS_RELATED == 0)
    listed_pages, reached = (links.per_target(step) > 0 for step in (is_step & links.is_listed, is_step))
    by_lists = listed_pages.sum() / max(reached.sum(), 1)
    yield (
        "down.usual_list",
        FOR,
        listed * by_lists**2,
        "it lists the page, on a site that lists hold together",
    )
    words = "it mentions the page, on a site that has few lists"
    yield "down.usual_mention", FOR, (linked & ~listed) * (1 - by_lists), words
    words = "it mentions the page before any other, as a note does its wider topic"
    yield "down.first", AGAINST, (linked & ~listed) * (links.position[down] == 0), words
    yield "site.listed", EITHER, np.full(len(down), listed_pages.mean()), ""
    yield "page.listers", EITHER, links.per_target(links.is_listed)[pairs.page], ""
    yield "page.linkers", EITHER, links.per_target(links.is_whole)[pairs.page], ""


def box_of_link(pairs: Pairs) -> Iterator[Feature]:
    """What the same box of the same template does on the whole site."""
    links, down = pairs.links, pairs.down
    box, linked = links.box, pairs.is_direct
    fellows = links.box_fellows
    holders = np.bincount(box, 1 / links.fellows(box, links.source))[box]
    is_shared = linked & (holders[down] > 1.5)
    words = "no other page of its kind links to the page in that way"
    yield "box.only", FOR, is_shared / fellows[down] ** 2, words
    words = "pages of its kind share out what they list, as categories do"
    yield "box.divides", FOR, is_shared * links.mean_in(box, 1 / fellows)[down] ** 2, words
    is_shelf = pairs.lists & is_shared & (fellows[down] == 1) & (links.mean_in(box, 1 / fellows)[down] > 0.8)
    words = "it is like a tag, while another page holds this one as a category does"
    yield "box.overlaps", AGAINST, pairs.lists & (fellows[down] > 1) & (pairs.total(is_shelf) > 0), words
    yield "box.hosts", EITHER, linked * holders[down] / links.size, ""
    yield "box.alone", EITHER, linked & ~is_shared, ""
    yield "box.covers", EITHER, linked * np.bincount(box, 1 / fellows)[box][down] / links.size, ""
    is_downward = links.depth[links.source] < links.depth[links.target]
    yield "box.descends", FOR, linked * links.mean_in(box, is_downward)[down], "such links lead down the site"
    is_peer = links.kind[links.source] == links.kind[links.target]
    yield (
        "box.peers",
        AGAINST,
        linked * links.mean_in(box, is_peer)[down],
        "such links join pages of one kind",
    )
    is_mutual = (links.ways[links.back] > 0) & (box[links.back] == box)
    yield "box.mutual", AGAINST, linked * links.mean_in(box, is_mutual)[down], "such links run both ways"
    yield "box.size", EITHER, linked * links.fellows(box, links.source)[down], ""


def link_up(pairs: Pairs) -> Iterator[Feature]:
    links, up = pairs.links, pairs.up
    ways = links.ways[up]
    linked, fellows = ways > 0, links.fellows(links.pointer, links.source)
    yield "up.any", EITHER, linked, ""
    yield "up.listed", EITHER, links.is_listed[up], ""
    yield "up.returns", FOR, ways & way.RETURNS > 0, "the page has a link back to it"
    yield "up.category", FOR, ways & way.AS_CATEGORY > 0, "the page names it as its category"
    words = "the page names it as a tag or an author"
    yield "up.tag", AGAINST, ways & (way.AS_TAG | way.AS_CATEGORY) == way.AS_TAG, words
    # Where a list holds the page, a plain link to a page that ignores it leads to some wider section.
    linked = linked & (
        (links.ways[pairs.down] > 0) | (pairs.total(pairs.lists) == 0) | (ways & way.AS_CATEGORY > 0)
    )
    yield "up.single", FOR, linked / fellows[up], "the page's link to it stands by itself"
    words = "each page has just one link in that place"
    yield "up.singles", FOR, linked * links.mean_in(links.pointer, 1 / fellows)[up], words
    yield "up.first", FOR, linked / (1 + links.position[up]), "the page links to it before any other"

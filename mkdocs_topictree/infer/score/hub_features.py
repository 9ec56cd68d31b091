"""What a candidate's links are like as a whole, and beside its rivals'. In the words, "it" is the candidate."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ..evidence import listings as way
from .candidates import Pairs
from .feature import AGAINST, EITHER, FOR, Feature

_LETTERS_IN_A_LINK = 40
_SMALLEST_BRANCH = 20


def hub(pairs: Pairs) -> Iterator[Feature]:
    """What the candidate's links are like as a whole, which matters only if one of them leads to the page."""
    return ((name, sign, values * pairs.is_direct, words) for name, sign, values, words in _hub(pairs))


def _hub(pairs: Pairs) -> Iterator[Feature]:
    links, page, parent, evidence = pairs.links, pairs.page, pairs.parent, pairs.evidence
    linked, listed = links.per_source(links.is_whole), links.per_source(links.is_listed)
    size = np.maximum(linked, 1)[parent]
    yield "hub.links", EITHER, linked[parent], ""
    yield "hub.lists", EITHER, listed[parent], ""
    words = "it links to much of the site, as an index does"
    branch = links.numbered(map(evidence.branches.home_for, links.ids))
    pages_in_branch = np.maximum(np.bincount(branch)[branch[parent]], min(links.size, _SMALLEST_BRANCH))
    yield "hub.everything", AGAINST, linked[parent] / pages_in_branch, words
    is_top = np.append(pairs.per_page(evidence.top_pages.__contains__), 0)
    is_in_content = links.is_whole & (links.ways & way.IN_CONTENT > 0)
    tops = links.per_source(is_in_content * is_top[links.target])[parent] * (links.depth[parent] > 0)
    words = "it links to the site's main sections too, as an index does"
    yield "hub.tops", AGAINST, tops / max(is_top.sum(), 4), words
    yield "hub.top", FOR, is_top[parent], "it is a main section"
    posts = links.per_source(links.is_whole * links.is_dated[links.target])[parent] / size
    yield "hub.posts", FOR, posts * links.is_dated[page] * (1 - links.is_dated[parent]), "it lists posts"
    is_leaf = np.append(listed[:-1] < 3, 0)
    values = links.per_source(links.is_whole * is_leaf[links.target])[parent] / size
    yield "hub.leaves", FOR, values, "it links to pages that list nothing themselves"
    values = links.per_source(links.is_whole / np.maximum(links.per_target(links.is_whole), 1)[links.target])
    yield (
        "hub.sole",
        FOR,
        values[parent] / size * pairs.lists,
        "few others link to the pages that it links to",
    )
    length = pairs.per_page(lambda id_: evidence.site.pages[id_].text_length + 1)
    words = "it has little text besides its links"
    yield "hub.dense", FOR, np.minimum(1, 100 * linked[parent] / length[parent]), words
    words = "it mostly links to parts of pages"
    yield "hub.parts", AGAINST, (links.per_source(~links.is_whole) / (linked + 1))[parent], words
    values = links.per_source(links.depth[links.source] < links.depth[links.target])[parent] / size
    yield "hub.descends", FOR, values, "its links lead down the site"
    words = "it links to more pages than the page does"
    yield "hub.larger", FOR, np.log1p(linked[parent]) - np.log1p(linked[page]), words
    words = "it links to pages of this one's kind"
    yield "hub.of_my_kind", FOR, links.count_alike(links.kind, parent, page) / size, words
    in_folder = links.count_alike(links.holder, parent, page)
    yield "hub.covers_folder", EITHER, in_folder / np.bincount(links.holder)[links.holder[page]], ""
    yield "hub.keeps_to_folder", FOR, in_folder / size, "its links keep to the page's folder"
    nested, is_direct = evidence.listings.nested, links.ways & (way.LISTS | way.MENTIONS) > 0
    is_nested = np.append(pairs.per_page(nested.__contains__), 0)[links.target] * is_direct
    pairings = [(links.number[up], links.number[id_]) for id_, ups in nested.items() for up in ups]
    is_nested[links.find(*np.array(pairings, int).reshape(-1, 2).T)] = 0
    borrowed = links.per_source(is_nested) / (links.per_source(is_direct) + 1)
    words = "outlines put what it links to under other pages"
    yield "hub.borrows", AGAINST, borrowed[parent], words
    words = "no path from home leads to it"
    is_unreached = pairs.per_page(lambda id_: id_ not in evidence.clicks)
    yield "hub.unreached", AGAINST, is_unreached[parent] * (1 - is_unreached.mean()), words
    prose = length - linked[:-1] * _LETTERS_IN_A_LINK
    values = np.clip(np.log10(np.maximum(prose, 1))[parent] - 2, 0, 3) / 2 * ~pairs.lists
    yield "hub.wordy", AGAINST, values, "it is a long text"
    yield "hub.depth", EITHER, np.minimum(links.depth[parent], 6), ""


def among_rivals(pairs: Pairs) -> Iterator[Feature]:
    """How the candidate stands to the others that link to the page."""
    links, (row, rival) = pairs.links, pairs.rivals
    own, other = pairs.parent[row], pairs.parent[rival]
    lists = pairs.lists
    inward = links.find(other, own)
    words = "another page lists this one, and it does not"
    values = pairs.against_rivals(lists[rival] & ~lists[row] & (links.is_hinted("index", "tag")[other] == 0))
    yield "rival.unlisted", AGAINST, values, words
    is_past = (links.depth[own] == 0) & (links.ways[pairs.down][row] > 0) & ~lists[row] & lists[rival]
    words = "its link is a shortcut past a page that lists this one"
    yield "rival.past", AGAINST, pairs.against_rivals(is_past), words
    yield "rival.sibling", EITHER, pairs.against_rivals(links.is_listed[inward] & lists[rival]), ""
    values = pairs.against_rivals(links.is_whole[inward] & links.is_whole[pairs.down][rival])
    yield "rival.linked", EITHER, values, ""
    size = links.per_source(links.is_whole)[pairs.parent]
    is_narrow = lists & (size == -pairs.best(np.where(lists, -size, -np.inf)))
    yield "rival.narrowest", FOR, is_narrow, "its list is the shortest that holds the page"
    listed = pairs.evidence.listings.links

    @cache
    def share_within(outer: int, inner: int) -> float:
        pages = listed[links.ids[inner]].keys()
        return len(pages & listed[links.ids[outer]].keys()) / len(pages)

    both = np.flatnonzero(lists[row] & lists[rival] & (size[row] > size[rival]))
    shares = np.zeros(len(row))
    shares[both] = list(map(share_within, own[both].tolist(), other[both].tolist()))
    words = "its list contains a narrower one that holds the page"
    yield "rival.contains", AGAINST, pairs.against_rivals(shares), words
    # Categories share out all of a list's pages. A post that cites a few of them does not.
    box = links.box[pairs.down]
    covered = np.bincount(links.box, 1 / links.box_fellows)[box]
    divides = links.mean_in(links.box, 1 / links.box_fellows)[pairs.down]
    is_term = links.is_hinted("tag", "author", "archive", "index")[other]
    coverage = np.minimum(1, covered[rival] / np.maximum(size[row], 1))
    split = (shares > 0.8) * coverage * divides[rival] * (1 - is_term)
    words = "narrower lists share out the pages that it lists"
    yield "rival.splits", AGAINST, pairs.against_rivals(split), words
    is_category = links.is_hinted("category")[other] > 0
    words = "a narrower category lists the page"
    values = pairs.against_rivals(is_category & lists[rival] & (size[rival] <= size[row]))
    yield "rival.category", AGAINST, values, words
    values = pairs.against_rivals((links.section[other] == own) & (other != own) & lists[rival])
    yield "rival.in_folder", AGAINST, values, "a page in its folder lists this one"
    is_named = links.ways[pairs.up] > 0
    is_within = (links.section[own] == other) | (links.section[links.section[own]] == other)
    is_inner = is_named[row] & is_named[rival] & is_within & (links.depth[other] > 0)
    values = pairs.against_rivals(is_inner)
    yield "rival.innermost", FOR, values, "the page names it, and also the section that holds it"
    words = "the page names it, but also a section within it"
    yield "rival.outer", AGAINST, np.bincount(rival, is_inner, len(values)) > 0, words

"""The few pages that might be each page's parent."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, islice, starmap

import numpy as np

from ..evidence import listings as ways
from ..evidence.gather import Evidence
from ..evidence.link_table import Array, LinkTable

_MOST_LINKERS = 7
_MOST_LINKED = 3
_MOST_NESTINGS = 3
_MOST_FOLDERS = 3
_MANY_MENTIONS = 40
_LETTERS_ON_A_MENTION = 200


class Pairs:
    """Each page with each of its candidates, in rows. A page's rows lie together, and its branch's home is one."""

    def __init__(self, evidence: Evidence, page_ids: Sequence[str]) -> None:
        self.evidence = evidence
        self.links = links = LinkTable(evidence)
        self.page_ids = page_ids
        linkers, linked = _likeliest_linkers(links), _likeliest_linked(links)
        self.candidates = [
            _candidates(evidence, id_, linkers.get(id_, ()), linked.get(id_, ())) for id_ in page_ids
        ]
        self.ids = [
            (id_, parent) for id_, own in zip(page_ids, self.candidates, strict=True) for parent in own
        ]
        sizes = links.array(map(len, self.candidates))
        self.starts = np.cumsum(sizes) - sizes
        self.group = np.repeat(np.arange(len(sizes)), sizes)
        self.page = links.array(map(links.number.__getitem__, page_ids))[self.group]
        self.parent = links.array(links.number[parent] for _, parent in self.ids)
        # The link from the candidate to the page, and the one back.
        self.down, self.up = links.find(self.parent, self.page), links.find(self.page, self.parent)

    def each(self, value: Callable[[str, str], object], where: Array = None) -> Array:
        """A value of the page and the candidate in each row, or only in those rows `where` it may matter."""
        values: Array = np.zeros(len(self.ids), np.float32)
        rows = self.ids if where is None else compress(self.ids, where.tolist())
        values[... if where is None else where] = list(starmap(value, rows))
        return values

    def per_page(self, value: Callable[[str], object]) -> Array:
        """Index the result with `page` or `parent`."""
        return np.array([value(page_id) for page_id in self.links.ids], np.float32)

    def is_one_of(self, pages: Callable[[str], Iterable[str | None]]) -> Array:
        rows = zip(map(pages, self.page_ids), self.candidates, strict=True)
        return np.array([parent in named for named, own in rows for parent in own], bool)

    def best(self, values: Array) -> Array:
        """For each row, the highest value among the page's candidates."""
        return np.maximum.reduceat(values, self.starts)[self.group]

    def total(self, values: Array) -> Array:
        return np.bincount(self.group, values)[self.group]

    @cached_property
    def lists(self) -> Array:
        """For each row, whether the candidate lists the page, and never as a related one."""
        return self.links.is_listed[self.down] & (self.links.ways[self.down] & ways.AS_RELATED == 0)

    @cached_property
    def is_in_diary(self) -> Array:
        """For each row, whether the candidate is a long text that mentions the page among very many."""
        links = self.links
        mentions = links.per_source(links.ways & (ways.LISTS | ways.MENTIONS) == ways.MENTIONS)[:-1]
        length = self.per_page(lambda id_: self.evidence.site.pages[id_].text_length)
        is_diary = (mentions > _MANY_MENTIONS) & (length > _LETTERS_ON_A_MENTION * mentions)
        return is_diary[self.parent] & (links.ways[self.down] & (ways.LISTS | ways.MENTIONS) == ways.MENTIONS)

    @cached_property
    def is_direct(self) -> Array:
        """For each row, whether the candidate links to the page, and not only under another or in a diary."""
        return (self.links.ways[self.down] & (ways.LISTS | ways.MENTIONS) > 0) & ~self.is_in_diary

    @cached_property
    def is_filed(self) -> Array:
        """For each row, whether some category lists the page."""
        return self.total(self.lists * self.links.is_hinted("category")[self.parent]) > 0

    @cached_property
    def is_in_menu(self) -> Array:
        """For each page, and the blank link's, whether a menu gives it a firm place."""
        return np.append(self.per_page(lambda id_: self.evidence.menus.firm_place(id_) is not None), 0)

    @cached_property
    def is_open(self) -> Array:
        """For each row, whether neither a menu nor a folder places the page. Costly features look only at these."""
        is_held = self.is_one_of(self.evidence.folders.nearest_pages) & (self.links.ways[self.down] > 0)
        is_held &= self.links.depth[self.parent] > 0
        has_rivals = np.bincount(self.group)[self.group] > 1
        return has_rivals & (self.is_in_menu[self.page] == 0) & (self.total(is_held) == 0)

    @cached_property
    def rivals(self) -> tuple[Array, Array]:
        """Every two rows of one page, of which the second's candidate has a link to the page or from it."""
        linking = np.flatnonzero(self.links.ways[self.down] | self.links.ways[self.up])
        sizes = np.bincount(self.group)[self.group[linking]]
        rival = np.repeat(linking, sizes)
        row = (
            self.starts[self.group[rival]]
            + np.arange(len(rival))
            - np.repeat(np.cumsum(sizes) - sizes, sizes)
        )
        return row[row != rival], rival[row != rival]

    def against_rivals(self, values: Array) -> Array:
        """For each row, the highest of the values that `rivals` gives it."""
        highest = np.zeros(len(self.ids), np.float32)
        np.maximum.at(highest, self.rivals[0], values.astype(np.float32))
        return highest


def _candidates(evidence: Evidence, page_id: str, linkers: Sequence[str], linked: Iterable[str]) -> list[str]:
    if first := evidence.first_pages.get(page_id):
        return [first]
    folders, menus, home = evidence.folders, evidence.menus, evidence.branches.home_for(page_id)

    def allowed(parents: Iterable[str | None], most: int | None = None) -> Iterator[str]:
        others = (parent for parent in parents if parent and parent != page_id and parent != home)
        others = (parent for parent in others if parent not in evidence.barred)
        kept = (p for p in others if p not in evidence.first_pages and evidence.branches.allows(p, page_id))
        return islice(kept, most)

    nested = evidence.listings.nested.get(page_id)
    found = [
        *allowed(menus.parent(page_id, place) for place in menus.places(page_id)),
        *allowed([menus.section_page(page_id), evidence.numbered.get(page_id)]),
        *allowed(
            () if linkers or menus.places(page_id) or evidence.hints[page_id] else [folders.namesake(page_id)]
        ),
        *allowed(
            (page for folder in folders.above(page_id) for page in folders.pages_of(folder)), _MOST_FOLDERS
        ),
        *allowed((parent for parent, _ in nested.most_common()) if nested else (), _MOST_NESTINGS),
        *allowed(linkers, _MOST_LINKERS),
        *allowed(linked, _MOST_LINKED),
    ]
    return [*dict.fromkeys(found), home]


def _likeliest_linkers(links: LinkTable) -> dict[str, list[str]]:
    """A popular page has hundreds of links to it, and a rough score is enough to set most of them aside."""
    signs = (ways.LISTS, ways.LISTS_WHOLE, ways.WHOLE, ways.BY_TITLE, ways.AS_CHILD)
    score = sum((links.ways & sign > 0) * 1.0 for sign in signs) - 2 * (links.ways & ways.AS_RELATED > 0)
    score = score + (links.ways[links.back] > 0) + (links.depth[links.source] < links.depth[links.target])
    # Of many pages that link from the same box, as related products do, each says little.
    score = score + 2 / links.box_fellows
    score = (
        score
        + links.is_hinted("category")[links.source]
        - links.is_hinted("tag", "author", "archive")[links.source]
    )
    in_folder = links.count_alike(links.holder, links.source, links.target)
    return _best(links, links.target, links.source, score + in_folder / (in_folder + 10), 2 * _MOST_LINKERS)


def _likeliest_linked(links: LinkTable) -> dict[str, list[str]]:
    """Pages that a page may name as its home, whether or not they list it: alone, first, or as a category."""
    score = 1 / links.fellows(links.pointer, links.source) + (
        links.ways & (ways.AS_CATEGORY | ways.RETURNS) > 0
    )
    score = score + (links.position == 0) * (links.ways & ways.AS_RELATED == 0)
    is_likely = (score >= 1) & (links.fellows(links.pointer, links.target) > 1)
    is_likely |= links.ways & (ways.AS_CATEGORY | ways.RETURNS) > 0
    return _best(links, links.source, links.target, np.where(is_likely, score, -np.inf), _MOST_LINKED)


def _best(links: LinkTable, page: Array, other: Array, score: Array, most: int) -> dict[str, list[str]]:
    order = np.lexsort((-score[:-1], page[:-1]))
    rank = np.arange(len(order)) - np.searchsorted(page[order], page[order])
    kept = order[(rank < most) & (score[order] > -np.inf)]
    found: dict[str, list[str]] = {}
    for own, parent in zip(page[kept].tolist(), other[kept].tolist(), strict=True):
        found.setdefault(links.ids[own], []).append(links.ids[parent])
    return found

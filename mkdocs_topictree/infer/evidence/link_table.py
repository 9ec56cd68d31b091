"""The pages' own links as arrays, so that each feature is worked out for the whole site at once."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from .gather import Evidence
from .listings import LISTS_WHOLE, WHOLE

Array = Any  # of numpy
UNREACHED = 99  # the depth of a page that no path leads to


class LinkTable:
    """A page is its position in `ids`. The arrays of links end with a blank one, which `find` gives for none."""

    def __init__(self, evidence: Evidence) -> None:
        self.ids = list(evidence.site.tree_pages)
        self.number = {page_id: number for number, page_id in enumerate(self.ids)}
        self.size = len(self.ids)
        links, slots = evidence.listings.links.values(), evidence.listings.slots.values()
        counts = self.array(map(len, links))
        self.source = np.append(np.repeat(np.arange(self.size), counts), self.size)
        self.target = self.array(chain(map(self.number.__getitem__, chain.from_iterable(links)), [self.size]))
        self.ways = self.array(chain(chain.from_iterable(map(dict.values, links)), [0]))
        self.position = np.arange(len(self.ways)) - np.append(0, np.cumsum(counts))[self.source]
        self.is_listed, self.is_whole = self.ways & LISTS_WHOLE > 0, self.ways & WHOLE > 0
        keys = self.source * (self.size + 1) + self.target
        self._order = np.argsort(keys)
        self._keys = keys[self._order]
        self.back = self.find(self.target, self.source)

        self._hints = np.array([*evidence.hints.values(), ""])
        self.kind = self.numbered(evidence.kinds.values())
        self.holder = self.numbered(map(evidence.folders.holder, self.ids))
        self.section = self.array(self.number[evidence.folders.parent(page_id)] for page_id in self.ids)
        # A short list may show the date of its only post.
        dates = (page.published for page in evidence.site.tree_pages.values())
        self.is_dated = np.append(self.array(map(bool, dates)), 0) * self.is_hinted("")
        self.depth = self.array(chain((evidence.depths.get(id_, UNREACHED) for id_ in self.ids), [UNREACHED]))
        # Category pages and tag pages come from one template, but each lie in a folder of their own.
        top = self.numbered(_top_folder(evidence, page_id) for page_id in self.ids)
        slot = self.array(chain(chain.from_iterable(map(dict.values, slots)), [-1]))
        # Links from one place in one template, such as the category pages' lists of products.
        self.box = self.groups(slot, top[self.source], self.kind[self.source])
        # Links from one place to pages of one family, such as each post's link to its category.
        self.pointer = self.groups(slot, top[self.target])
        # For each link, how many pages link to its target from the same box.
        self.box_fellows = self.fellows(self.box, self.target)

    @staticmethod
    def array(values: Iterable[int]) -> Array:
        return np.fromiter(values, np.int64)

    def numbered(self, values: Iterable[object]) -> Array:
        """A number for each page's value, equal for equal values, and one more for the blank link's page."""
        numbers: dict[object, int] = {}
        return self.array(numbers.setdefault(value, len(numbers)) for value in chain(values, [object()]))

    def is_hinted(self, *hints: str) -> Array:
        """For each page, whether its name gives one of these hints."""
        return np.isin(self._hints, hints) * 1.0

    def find(self, source: Array, target: Array) -> Array:
        keys = source * (self.size + 1) + target
        at = np.searchsorted(self._keys, keys)
        return np.where(self._keys[at] == keys, self._order[at], len(self._keys) - 1)

    @staticmethod
    def groups(*columns: Array) -> Array:
        """A number for each distinct row of the columns."""
        key = columns[0]
        for column in columns[1:]:
            key = key * (column.max(initial=0) + 2) + column
        return np.unique(key, return_inverse=True)[1]

    @staticmethod
    def mean_in(group: Array, values: Array) -> Array:
        """For each item, the mean of the values in its group."""
        return np.bincount(group, values)[group] / np.bincount(group)[group]

    def fellows(self, *columns: Array) -> Array:
        """For each link, how many agree with it in all the columns."""
        group = self.groups(*columns)
        return np.bincount(group)[group]

    def per_source(self, values: Array) -> Array:
        return np.bincount(self.source, values, self.size + 1)

    def per_target(self, values: Array) -> Array:
        return np.bincount(self.target, values, self.size + 1)

    def count_alike(self, label: Array, source: Array, like: Array) -> Array:
        """How many of the pages that each source links to have the label of the page `like`."""
        width = label.max() + 1
        keys = np.sort((self.source * width + label[self.target])[self.is_whole])
        wanted = source * width + label[like]
        return np.searchsorted(keys, wanted, "right") - np.searchsorted(keys, wanted)


def _top_folder(evidence: Evidence, page_id: str) -> tuple[str, str]:
    branch = evidence.branches.of(page_id)
    path = evidence.folders.holder(page_id).removeprefix(branch.folder if branch else "")
    return path.partition("/")[0], evidence.hints[page_id]

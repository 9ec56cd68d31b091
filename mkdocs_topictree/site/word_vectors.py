"""TF-IDF vectors of texts, for inference, topics, related pages and the published methods.

They need only NumPy, since importing SciPy would add a third to the time of a small render.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from .words import words_in

Array = Any  # of numpy
Matrix = Any  # a CSR matrix of SciPy

_PAIRS_AT_ONCE = 4096


class Vectors(NamedTuple):
    """A row for each text and a column for each word, laid out as a CSR matrix is."""

    data: Array
    indices: Array
    indptr: Array

    @property
    def rows(self) -> Array:
        """The row of each value."""
        return np.repeat(np.arange(len(self.indptr) - 1), np.diff(self.indptr))

    def matrix(self, width: int | None = None) -> Matrix:
        from scipy.sparse import csr_matrix

        return csr_matrix(tuple(self), (len(self.indptr) - 1, width or self.indices.max(initial=0) + 1))


class Lexicon:
    """Gives each word a column. With `stem`, words that start with so many equal letters share one."""

    def __init__(self, stem: int | None = None) -> None:
        self._stem = stem
        self.columns: dict[str, int] = defaultdict(lambda: len(self.columns))

    def counts(self, texts: Iterable[str]) -> Vectors:
        return self.counts_of([word[: self._stem] for word in words_in(text)] for text in texts)

    def counts_of(self, texts: Iterable[Iterable[str]]) -> Vectors:
        """The counts of texts that are split already."""
        data: list[int] = []
        indices: list[int] = []
        indptr = [0]
        for counts in map(Counter, texts):
            data += counts.values()
            indices += map(self.columns.__getitem__, counts)
            indptr.append(len(data))
        return Vectors(np.array(data, float), np.array(indices, np.int32), np.array(indptr))


def rarity_in(counts: Vectors | Matrix, *, least: float = 1, most_common: float = 1) -> Array:
    """Each word's weight, from `least` for one that all texts have. So no language needs a list of stop words.

    A word in more than the share `most_common` of the texts weighs nothing.
    """
    texts, uses = len(counts.indptr) - 1, np.bincount(counts.indices)
    return (least + np.log((1 + texts) / (1 + uses))) * (uses <= max(2, most_common * texts))


def tf_idf(
    counts: Vectors | Matrix, rarity: Array, damp: Callable[[Array], Array] = lambda count: 1 + np.log(count)
) -> Vectors:
    """Rows of unit length, so that the product of two is their cosine."""
    found = Vectors(damp(counts.data) * rarity[counts.indices], counts.indices, counts.indptr)
    rows = found.rows
    return found._replace(data=found.data / np.maximum(np.bincount(rows, found.data**2), 1e-18)[rows] ** 0.5)


def cosines(vectors: Vectors | Matrix, firsts: Array, seconds: Array) -> Array:
    """The product of each pair of rows. A large site's pairs go in batches, or their cells would fill the memory."""
    if len(firsts) > _PAIRS_AT_ONCE:
        batches = (slice(start, start + _PAIRS_AT_ONCE) for start in range(0, len(firsts), _PAIRS_AT_ONCE))
        return np.concatenate([cosines(vectors, firsts[batch], seconds[batch]) for batch in batches])
    width = int(vectors.indices.max(initial=0)) + 1

    def cells(rows: Array) -> tuple[Array, Array]:
        """A key for each value of the rows, made of its pair and its column; and the values."""
        sizes = np.diff(vectors.indptr)[rows]
        at = np.arange(sizes.sum()) + np.repeat(vectors.indptr[rows] - np.cumsum(sizes) + sizes, sizes)
        return np.repeat(np.arange(len(rows)), sizes) * width + vectors.indices[at], vectors.data[at]

    (keys, values), (other_keys, other_values) = cells(firsts), cells(seconds)
    shared, here, there = np.intersect1d(keys, other_keys, assume_unique=True, return_indices=True)
    return np.bincount(shared // width, values[here] * other_values[there], len(firsts))

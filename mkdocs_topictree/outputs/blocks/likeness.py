"""The pages that are closest to each page, in their words and in their links.

Comparing all pairs would cost the square of the site. So a page's strongest words each put forward the few
pages in which they are strongest, and only the best of those are compared in full.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np
from scipy import sparse

from ...site import Page
from ...site.word_vectors import Lexicon, Matrix, Vectors, rarity_in, tf_idf
from .text_links import TextLink

MOST_RELATED = 5
# `benchmarks/related.py` shows what these are worth.
_LEAST_LIKENESS = 0.15
_LEAST_SHARE_OF_BEST = 0.5
_LINKS_WEIGHT = 0.25
# The logarithm of a count would let a page's stock phrases outweigh the subject that it keeps naming.
_COUNT_POWER = 0.85

_WORDS_OF_A_PAGE = 48
_PAGES_OF_A_WORD = 32
_COMPARED = 24
_BATCH = 1000


def closest_pages(
    pages: Sequence[Page], links: Iterable[TextLink], may_show: Callable[[Page, Page], bool]
) -> dict[str, list[str]]:
    """For each page the closest first, of those that `may_show(page, other)` allows."""
    neighbours = {page.id: [page.id] for page in pages}
    for link in links:
        if link.source in neighbours and link.target in neighbours:
            neighbours[link.source].append(link.target)
            neighbours[link.target].append(link.source)
    vectors = _vectors(pages, neighbours)
    strongest = _largest_in_rows(vectors, _WORDS_OF_A_PAGE)
    holders = _largest_in_rows(vectors.T.tocsr(), _PAGES_OF_A_WORD)
    related = {}
    for start in range(0, len(pages), _BATCH):
        rough = strongest[start : start + _BATCH] @ holders
        pairs = [
            (row, other)
            for row, others in enumerate(_ranked_columns(rough), start)
            for other in islice((o for o in others if o != row and may_show(pages[row], pages[o])), _COMPARED)
        ]
        for row, found in _compared(vectors, pairs).items():
            least = max(_LEAST_LIKENESS, _LEAST_SHARE_OF_BEST * max(found.values()))
            best = sorted(found, key=found.__getitem__, reverse=True)[:MOST_RELATED]
            related[pages[row].id] = [pages[other].id for other in best if found[other] >= least]
    return related


def _vectors(pages: Sequence[Page], neighbours: Mapping[str, list[str]]) -> Matrix:
    """A row for each page. The product of two rows is their likeness, from 0 to 1."""
    words = _weighted(Lexicon().counts(page.main_text for page in pages))
    links = _weighted(Lexicon().counts_of(neighbours[page.id] for page in pages))
    return sparse.hstack([words * (1 - _LINKS_WEIGHT) ** 0.5, links * _LINKS_WEIGHT**0.5], format="csr")


def _weighted(counts: Vectors) -> Matrix:
    matrix = tf_idf(counts, rarity_in(counts, least=0), lambda count: count**_COUNT_POWER).matrix()
    # A word of one page alone has made that page less like the others, and can do no more.
    matrix = matrix[:, np.flatnonzero(matrix.getnnz(axis=0) > 1)].astype(np.float32)
    matrix.eliminate_zeros()
    return matrix


def _largest_in_rows(matrix: Matrix, count: int) -> Matrix:
    kept = matrix.copy()
    for row in np.flatnonzero(np.diff(kept.indptr) > count):
        values = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        values[np.argsort(-values, kind="stable")[count:]] = 0
    kept.eliminate_zeros()
    return kept


def _ranked_columns(matrix: Matrix) -> Iterator[list[int]]:
    for start, end in zip(matrix.indptr[:-1], matrix.indptr[1:], strict=True):
        columns = matrix.indices[start:end]
        yield columns[np.lexsort((columns, -matrix.data[start:end]))].tolist()


def _compared(vectors: Matrix, pairs: list[tuple[int, int]]) -> dict[int, dict[int, float]]:
    rows, others = [row for row, _ in pairs], [other for _, other in pairs]
    products = np.asarray(vectors[rows].multiply(vectors[others]).sum(axis=1)).ravel()
    found: dict[int, dict[int, float]] = {}
    for (row, other), likeness in zip(pairs, products.tolist(), strict=True):
        # The last digits differ between processors, and must not decide the order.
        found.setdefault(row, {})[other] = round(likeness, 4)
    return found

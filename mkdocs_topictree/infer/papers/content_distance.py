"""The content distances of the two published methods. The site must have been read with `Detail.TEXT`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from ...site import LinkBundle, Page, Site
from ...site.word_vectors import Lexicon, rarity_in, tf_idf
from .path_distance import is_entry_page

# From one page to several others, all given by their positions in `Site.tree_pages`.
Distances = Callable[[int, NDArray[np.intp]], Any]


def jaccard_distances(site: Site) -> Distances:
    """One minus the Jaccard similarity of two pages' sets of words, link text included."""
    present = _word_counts(site, with_link_text=lambda page: True).sign()
    sizes = np.diff(present.indptr)

    def distances(source: int, targets: NDArray[np.intp]) -> Any:
        shared = _products(present, source, targets)
        return 1 - shared / np.maximum(sizes[source] + sizes[targets] - shared, 1)

    return distances


def cosine_distances(site: Site) -> Distances:
    """One minus the cosine of two pages' TF-IDF vectors. Only an entry page's includes its link text."""
    counts = _word_counts(site, with_link_text=is_entry_page)
    vectors = tf_idf(counts, rarity_in(counts), lambda count: count).matrix()
    # Rounding can take the cosine of equal vectors just past 1.
    return lambda source, targets: np.maximum(1 - _products(vectors, source, targets), 0)


def _products(rows: csr_matrix, source: int, targets: NDArray[np.intp]) -> Any:
    return rows[targets] @ rows[source].toarray()[0]


def _word_counts(site: Site, with_link_text: Callable[[Page], bool]) -> csr_matrix:
    """A row for each page and a column for each word. A bundle that pages repeat is split into words once."""
    pages = list(site.tree_pages.values())
    bundles: dict[LinkBundle, int] = {}
    page_rows, text_rows = list(range(len(pages))), list(range(len(pages)))
    for row, page in enumerate(pages):
        for bundle in page.bundles if with_link_text(page) else ():
            page_rows.append(row)
            text_rows.append(len(pages) + bundles.setdefault(bundle, len(bundles)))
    texts = [page.text for page in pages] + [" ".join(link.text for link in b.links()) for b in bundles]
    texts_of_page = csr_matrix((np.ones(len(page_rows)), (page_rows, text_rows)))
    return texts_of_page @ Lexicon().counts(texts).matrix()

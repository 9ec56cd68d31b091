"""The text model: a vector for each page, from its words and from those of the pages that it links with."""

import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy import sparse

from ..site import Page, Site
from ..site.pages import MOST_PAGES_WITH_TEXT
from ..site.word_vectors import Array, Lexicon, Matrix, rarity_in, tf_idf
from ..site.words import parted, words_in

# Words that start with so many equal letters count as one, which stands in for a stemmer in any language.
STEM = 6
# In any language, the words that only hold sentences together are common and short.
LONGEST_FILLER = 4
# Comparing every two pages costs the square of their number, so a larger level is learnt from a sample.
SAMPLE = 1200
_OPENING = 80  # words
# Beside the whole text, which weighs 1. `benchmarks/topics.py` shows what these are worth.
_TITLE_WEIGHT, _OPENING_WEIGHT, _LINKS_WEIGHT = 0.2, 0.3, 0.5
# A page lends only its strong words to those that it links with, which keeps their vectors sparse.
_LEAST_LENT = 0.04


@dataclass(frozen=True)
class Level:
    """Some pages, with a row of every matrix for each."""

    ids: Sequence[str]
    stems: list[str]  # of the columns
    uses: Array  # for each, how many of all the texts have it
    vectors: Matrix  # of unit length
    words: Matrix  # the same without what links add
    title_words: Matrix
    links: Matrix  # from page to page

    def likeness(self, rows: Array, others: Array) -> Array:
        return (self.vectors[rows] @ self.vectors[others].T).toarray()

    def sample(self, rows: Array, most: int = SAMPLE) -> Array:
        """At most so many of the rows. A page's name decides, so other pages may come and go."""
        draws = [zlib.crc32(self.ids[row].encode(errors="replace")) for row in rows]
        return np.sort(rows[np.argsort(draws, kind="stable")[:most]])


class Texts:
    """The words of some pages, counted once."""

    def __init__(self, site: Site, page_ids: Iterable[str], terms: Mapping[str, Sequence[str]]) -> None:
        """`terms` holds the tags and categories of pages, which count as part of their titles."""
        self.site, self.terms = site, terms
        self._has_only_excerpts = len(site.roles) > MOST_PAGES_WITH_TEXT
        self._rows = {page_id: row for row, page_id in enumerate(sorted(page_ids))}
        pages, lexicon = [site.pages[page_id] for page_id in self._rows], Lexicon()
        titles = [words_in(parted(" ".join([page.title, *terms.get(page.id, ())]))) for page in pages]
        texts = [words_in(self.text(page)) for page in pages]
        counts = [lexicon.counts_of(texts), lexicon.counts_of(titles)]
        counts.append(
            counts[0] if self._has_only_excerpts else lexicon.counts_of(text[:_OPENING] for text in texts)
        )
        # Numbers share the first column, which weighs nothing.
        stems = ["", *("" if word[0].isdigit() else word[:STEM] for word in lexicon.columns)]
        self._stems, columns = np.unique(np.array(stems, object), return_inverse=True)
        by_stem = _incidence(columns[1:, None].tolist() or [[0]], len(self._stems))
        body, in_titles, openings = (own.matrix(by_stem.shape[0]) @ by_stem for own in counts)
        self._counts = body + in_titles, in_titles, openings
        self._uses = self._counts[0].getnnz(axis=0)
        self._links = _incidence([self._linked(page) for page in pages], len(pages))

    def __len__(self) -> int:
        return len(self._rows)

    def text(self, page: Page) -> str:
        return page.excerpt if self._has_only_excerpts else page.main_text

    def level(self, page_ids: Sequence[str]) -> Level:
        """A word weighs by how rare it is among these pages, since what they all share cannot divide them."""
        rows = [self._rows[page_id] for page_id in page_ids]
        uses = self._counts[0][rows].getnnz(axis=0)
        columns = np.union1d([0], np.flatnonzero(uses > 1))
        counts = [own[rows][:, columns] for own in self._counts]
        rarity = np.append(0, rarity_in(counts[0])[1:])
        whole, titles, openings = (tf_idf(own, rarity).matrix(len(columns)) for own in counts)
        words = unit(whole + _TITLE_WEIGHT * titles + _OPENING_WEIGHT * openings)
        links = self._links[rows][:, rows]
        titles.eliminate_zeros()
        vectors = _blended(words, links) if links.nnz else words
        return Level(
            page_ids, self._stems[columns].tolist(), self._uses[columns], vectors, words, titles, links
        )

    def likeness_to_own(self, sets: Mapping[str, Collection[str]]) -> dict[tuple[str, str], float]:
        """By page and name of a set that it is in: how much more like the others there it is than like any page."""
        vectors = self.level(list(self._rows)).words
        found: dict[tuple[str, str], float] = {}
        usual = vectors @ np.asarray(vectors.mean(axis=0))[0]
        for name, page_ids in sets.items():
            rows = [self._rows[page_id] for page_id in sorted(page_ids)]
            to_others = (vectors[rows] @ np.asarray(vectors[rows].sum(axis=0))[0] - 1) / max(1, len(rows) - 1)
            found |= dict(
                zip(product(sorted(page_ids), [name]), (to_others - usual[rows]).round(6), strict=True)
            )
        return found

    def _linked(self, page: Page) -> list[int]:
        bundles = (bundle for bundle in page.bundles if bundle.in_body)
        targets = {target for bundle in bundles for target in self.site.graph.targets(bundle)} - {page.id}
        return sorted(self._rows[target] for target in targets if target in self._rows)


def unit(rows: Matrix) -> Matrix:
    lengths = np.sqrt(np.asarray(rows.power(2).sum(axis=1)).ravel())
    return (sparse.diags(1 / np.where(lengths, lengths, 1)) @ rows).tocsr()


def _incidence(columns: Sequence[Sequence[int]], width: int) -> Matrix:
    starts = np.cumsum([0, *map(len, columns)])
    indices = np.array([column for own in columns for column in own], int)
    return sparse.csr_matrix((np.ones(len(indices)), indices, starts), (len(columns), width))


def _blended(words: Matrix, links: Matrix) -> Matrix:
    """The vectors with a share of their neighbours'. A link counts for less, the more links its ends have."""
    both_ways = (links + links.T > 0).astype(float)
    scale = sparse.diags(np.maximum(both_ways.getnnz(axis=1), 1) ** -0.5)
    lent = scale @ both_ways @ scale @ words.multiply(words > _LEAST_LENT)
    return unit(words + _LINKS_WEIGHT * lent.multiply(lent > _LEAST_LENT / 4))

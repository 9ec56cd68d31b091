"""How alike two pages' subjects are, by the words that the template does not repeat."""

import math
from collections import Counter

from ..site import Site
from .terms import terms

# Words on more than this share of the pages are the template's, or say nothing.
_MOST_COMMON = 0.5
_TITLE_WEIGHT = 3
# English words with one root mostly share their first letters; a stemmer for each language would add little.
_STEM = 5


class Topics:
    """The second paper's cosine of term vectors, over each page's title and opening text."""

    def __init__(self, site: Site) -> None:
        self._counts = {
            page.id: Counter(
                term[:_STEM]
                for term in terms(f"{f'{page.title} ' * _TITLE_WEIGHT} {page.description} {page.excerpt}")
            )
            for page in site.tree_pages.values()
        }
        pages_with = Counter(term for counts in self._counts.values() for term in counts)
        total = len(self._counts)
        self._rarity = {
            term: math.log(total / count)
            for term, count in pages_with.items()
            if count <= max(2, _MOST_COMMON * total)
        }
        self._vectors: dict[str, dict[str, float]] = {}

    def similarity(self, one: str, other: str) -> float:
        first, second = self._vector(one), self._vector(other)
        return sum(weight * second[term] for term, weight in first.items() if term in second)

    def _vector(self, page_id: str) -> dict[str, float]:
        if page_id not in self._vectors:
            counts = self._counts[page_id]
            weights = {
                term: (1 + math.log(counts[term])) * self._rarity[term]
                for term in counts
                if term in self._rarity
            }
            length = math.hypot(*weights.values()) or 1
            self._vectors[page_id] = {term: weight / length for term, weight in weights.items()}
        return self._vectors[page_id]

"""Naming a cluster in the site's own words."""

from collections import Counter
from collections.abc import Container, Mapping

import numpy as np

from ..site.terms import term_key
from ..site.word_vectors import Array
from ..site.words import is_unspaced, words_in
from .phrases import phrase_around, script_of
from .texts import LONGEST_FILLER, STEM, Level, Texts

_TRIED = 12
_LEAST_WORTH, _FAIR_WORTH, _CLEAR_WORTH = 0.06, 0.15, 0.4
# A name gets a second phrase if that is worth this share of the first, unless the first is worth enough.
_SECOND, _ENOUGH = 0.55, 0.6
_MOST_READ = 25
_SHORT = 2
_COMMON = 0.4
_LINKING_SHARE = 0.3


class Namer:
    def __init__(self, texts: Texts, level: Level, heads: Mapping[str, str]) -> None:
        """`heads` holds the titles of the pages that may stand for a topic."""
        self._texts, self._level, self._heads = texts, level, heads
        self._in_titles = level.title_words.getnnz(axis=0)
        self._weights = np.asarray(level.words.sum(axis=0))[0]
        self._term_uses = self._terms_in(np.arange(len(level.ids)))
        shares = level.words.getnnz(axis=0) / len(level.ids)
        self._is_common = shares > _COMMON
        stems = ((level.stems[at], shares[at]) for at in np.flatnonzero(self._is_common))
        self._common = {stem for stem, share in stems if len(stem) <= LONGEST_FILLER or share > 2 * _COMMON}
        # A pair of kana or of Thai letters is only a part of some word.
        self._common = {stem for stem in self._common if not is_unspaced(stem) or script_of(stem) == "CJK "}

    def name(self, rows: Array, taken: Container[str], *, only_clear: bool) -> str | None:
        """A term that the pages share, else the title of the one that they link with, else a phrase or two.

        None if no word tells them from the rest. `taken` holds the keys of the names that are in use.
        """
        term, worth = self._shared_term(rows, taken), self._worth(rows)
        if term or worth.max() < (_CLEAR_WORTH if only_clear else _FAIR_WORTH):
            return term
        return self._hub(rows, worth, taken) or self._phrases(rows, worth, taken)

    def _terms_in(self, rows: Array) -> Counter[str]:
        return Counter(
            term for page_id in self._quotable(rows) for term in self._texts.terms.get(page_id, ())
        )

    def _quotable(self, rows: Array) -> list[str]:
        """The pages, less those that their author keeps back, as a name is published."""
        ids, unquoted = self._level.ids, self._texts.site.kept_back.unquoted
        return [ids[row] for row in rows if ids[row] not in unquoted]

    def _shared_term(self, rows: Array, taken: Container[str]) -> str | None:
        pages = self._quotable(rows)
        least = max(3, 0.5 * sum(map(self._texts.terms.__contains__, pages)), 0.2 * len(pages))
        uses = self._terms_in(rows).most_common()
        shared = (term for term, count in uses if count >= least and 2 * count > self._term_uses[term])
        return next((term for term in shared if term_key(term) not in taken), None)

    def _hub(self, rows: Array, worth: Array, taken: Container[str]) -> str | None:
        """The title of the page that many of the others link with, if it says what they share and little else."""
        links = self._level.links[rows][:, rows]
        linked = (links + links.T).getnnz(axis=0)
        telling = {self._level.stems[at] for at in np.flatnonzero(worth > _SECOND * worth.max())}
        for at in np.argsort(-linked, kind="stable")[: sum(linked >= max(4, _LINKING_SHARE * len(rows)))]:
            title = self._heads.get(self._level.ids[rows[at]], "")
            stems = {word[:STEM] for word in words_in(title)}
            if stems & telling and stems - telling <= self._common and term_key(title) not in taken:
                return title
        return None

    def _worth(self, rows: Array) -> Array:
        """For each word, how well it finds these pages and no others."""
        words, in_titles = self._level.words[rows], self._level.title_words[rows].getnnz(axis=0)
        uses = words.getnnz(axis=0)
        found, weights = uses / len(rows), np.asarray(words.sum(axis=0))[0]
        precision = weights / np.maximum(self._weights, 1e-9)
        in_text = 2 * found * precision / np.maximum(found + precision, 1e-9)
        by_title = in_titles / np.sqrt(len(rows) * np.maximum(self._in_titles, 1)) * (in_titles > 1)
        share = len(rows) / len(self._level.ids)
        is_telling = precision > share + (1 - share) * np.where(self._is_common, 0.25, 0.15)
        # In a small level, even "the" may seem to tell some pages from the others. The rest of the site knows better.
        elsewhere = (self._level.uses - uses) / max(1, len(self._texts) - len(rows))
        is_telling &= found > 2 * elsewhere
        # Outside titles a word counts for little, unless it tells these pages from the rest almost without fail.
        by_text = 0.08 * weights / max(weights.max(), 1e-9) + 0.8 * in_text**8
        return (is_telling * np.sqrt(in_text * (by_title + by_text))).round(6)

    def _phrases(self, rows: Array, worth: Array, taken: Container[str]) -> str | None:
        chosen: list[str] = []
        said: set[str] = set()
        least = _LEAST_WORTH
        for column in np.argsort(-worth, kind="stable")[:_TRIED]:
            is_free = bool(chosen) and term_key(", ".join(chosen)) not in taken
            if worth[column] < (least if is_free else _LEAST_WORTH) or (is_free and len(chosen) > 1):
                break
            phrase = self._phrase(rows, column) if self._level.stems[column] not in said else ""
            stems = {word[: STEM - 2] for word in words_in(phrase)}
            if phrase and said.isdisjoint(stems):
                chosen.append(phrase)
                said |= stems
                least = np.inf if worth[column] >= _ENOUGH else _SECOND * worth[column]
        return ", ".join(chosen) if chosen and term_key(", ".join(chosen)) not in taken else None

    def _phrase(self, rows: Array, column: int) -> str:
        """From the titles if enough have the word, since a title is spelt with care."""
        stem, level, pages = self._level.stems[column], self._level, self._texts.site.pages
        having = rows[level.words[rows][:, [column]].getnnz(axis=1) > 0]
        own = [pages[page_id] for page_id in self._quotable(level.sample(having, 2 * _MOST_READ))]
        titles = [page.title for page in own if stem in page.title.casefold()]
        texts = [f"{page.title}\n{self._texts.text(page)}" for page in own[:: len(own) // _MOST_READ + 1]]
        by_titles = len(titles) > 3 and len(stem) > _SHORT and not is_unspaced(stem)
        phrase = (by_titles and phrase_around(stem, titles, self._common)) or phrase_around(
            stem, texts, self._common
        )
        # `C` and `AI` may be subjects, unlike `my`, `with` or the `T` of a formula, which few titles have.
        is_slight = len(phrase) == 1 or (len(phrase) <= _SHORT and phrase.islower())
        is_filler = phrase.casefold() in self._common and not is_unspaced(phrase)
        titled = level.title_words[rows][:, [column]].nnz / len(rows)
        if (is_slight and titled <= 1 / 2) or (is_filler and titled <= 1 / 3):
            return ""
        # `npm` keeps its small letter, where a title that has capitals starts with it.
        is_small = any(title.startswith(phrase) and not title.islower() for title in titles)
        return phrase.capitalize() if phrase.islower() and not is_small else phrase

"""What a page has in common with some others, in words that a reader can check."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..site.word_vectors import Array
from .phrases import phrase_around
from .texts import SAMPLE, Level, Texts

_WORDS, _PAGES, _NEAR = 5, 3, 10


def shared_words(texts: Texts, level: Level, row: int, others: Array, most: int = _WORDS) -> list[str]:
    """The words of one page that weigh more in the others than in the level as a whole, the most telling first."""
    lead = np.asarray(level.words[others].mean(axis=0) - level.words.mean(axis=0))[0]
    telling = (level.words[row].toarray()[0] * lead * (2 * level.uses < len(texts))).round(9)
    page = texts.site.pages[level.ids[row]]
    best = (column for column in np.argsort(-telling, kind="stable")[: 3 * most] if telling[column] > 0)
    # Told that every word is common, a phrase takes in no other.
    text, every = f"{page.title}\n{texts.text(page)}", set(level.stems)
    words = (phrase_around(level.stems[column], [text], every) for column in best)
    return list({word.casefold(): word for word in words if len(word) > 1}.values())[:most]


def closest(level: Level, row: int, others: Array) -> list[str]:
    """The ids of the few others that are most like one page."""
    likeness = level.likeness(np.array([row]), others)[0].round(9)
    nearest = np.argsort(-likeness, kind="stable")[:_PAGES]
    return [level.ids[others[at]] for at in nearest if likeness[at] > 0]


def in_common(texts: Texts, page_id: str, fellows: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words that a page shares with its fellows, and those of them that it is most like."""
    ids = list(texts.site.tree_pages)
    level, row = texts.level(ids), ids.index(page_id)
    others = np.flatnonzero(np.isin(ids, [id_ for id_ in fellows if id_ != page_id]))
    return (shared_words(texts, level, row, others), closest(level, row, others)) if len(others) else ([], [])


def likely_linkers(texts: Texts, page_ids: Sequence[str]) -> Iterator[tuple[str, float, list[str]]]:
    """For each of some pages, the two others that could best link to it, and how alike the first is.

    Those are the pages most like it, and of them first any whose text has its title.
    """
    ids = list(texts.site.tree_pages)
    level, rows = texts.level(ids), np.flatnonzero(np.isin(ids, page_ids))
    for batch in np.array_split(rows, len(rows) // SAMPLE + 1):
        likeness = (level.words[batch] @ level.words.T).toarray().round(9)
        likeness[np.arange(len(batch)), batch] = 0
        for row, own in zip(batch, likeness, strict=True):
            title, pages = texts.site.pages[ids[row]].title.casefold(), texts.site.pages
            near = [at for at in np.argsort(-own, kind="stable")[:_NEAR] if own[at] > 0]
            near.sort(key=lambda at: title not in texts.text(pages[ids[at]]).casefold())
            yield ids[row], float(own[near[0]]) if near else 0, [ids[at] for at in near[:2]]

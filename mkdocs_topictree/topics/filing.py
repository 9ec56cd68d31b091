"""Filing pages into sections, by what the pages that are there have in common."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge

from ..site.word_vectors import Array
from .clusters import clusters, neighbours, one_thread
from .texts import SAMPLE, Level, Texts, unit

NOWHERE = -1
# `benchmarks/topics.py` shows what these are worth.
SMOOTHING, _NEIGHBOURS_WEIGHT, _LINKS_WEIGHT = 0.3, 0.5, 0.1
_LEAST_SCORE = 0.03
# While less than this share of a level lies in sections, the rest may well be about other things.
_MOSTLY_FILED = 0.65
_FAIR_SCORE, _CLEAR_SCORE = 0.2, 0.45


def kernel(level: Level, rows: Array) -> Array:
    """How alike each two rows are: in their words, in those of their nearest neighbours, and in their links."""
    words, links = (
        level.words[rows],
        unit((level.links + level.links.T + sparse.eye(len(level.ids))).sign())[rows],
    )
    likeness = (words @ words.T).toarray()
    blend = sparse.eye(len(rows)) + _NEIGHBOURS_WEIGHT * neighbours(likeness - np.diag(likeness.diagonal()))
    blended = blend @ (blend @ likeness).T
    lengths = np.maximum(blended.diagonal(), 1e-9) ** 0.5
    return blended / np.outer(lengths, lengths) + _LINKS_WEIGHT * (links @ links.T).toarray()


def scores(likeness: Array, sections: Array, is_known: Array) -> Array:
    """How well each row that is not known fits each section: about 0 for not at all, and 1 for as its own pages do."""
    answers = np.eye(sections.max() + 1)[sections[is_known]]
    # A small section weighs as much as a large one.
    weights = 1 / (answers @ answers.sum(axis=0))
    model = KernelRidge(alpha=SMOOTHING, kernel="precomputed")
    with one_thread():
        model.fit(likeness[np.ix_(is_known, is_known)], answers, weights / weights.mean())
        return model.predict(likeness[np.ix_(~is_known, is_known)]).round(6)


def filed(texts: Texts, sections: Sequence[Sequence[str]], loose: Sequence[Sequence[str]]) -> list[int]:
    """The position of the section for each loose branch, or `NOWHERE`. Both are given as the ids of their pages."""
    sizes = list(map(len, loose))
    level = texts.level([page_id for own in (*loose, *sections) for page_id in own])
    labels = np.repeat([NOWHERE, *range(len(sections))], [sum(sizes), *map(len, sections)])
    asked, most = np.flatnonzero(labels == NOWHERE), max(50, 2 * SAMPLE // len(sections))
    known = np.concatenate(
        [level.sample(np.flatnonzero(labels == own), most) for own in range(len(sections))]
    )
    batches = (np.append(own, known) for own in np.array_split(asked, len(asked) // SAMPLE + 1))
    fit = np.vstack([scores(kernel(level, rows), labels[rows], labels[rows] != NOWHERE) for rows in batches])
    if len(asked) < (1 - _MOSTLY_FILED) * len(labels) and len(sections) > 1:
        fit -= fit.mean(axis=1, keepdims=True)
    else:
        fit *= (fit >= _CLEAR_SCORE) | (fit >= _FAIR_SCORE) & _is_of_section(level, labels)[asked]
    by_branch = np.add.reduceat(fit, np.cumsum([0, *sizes[:-1]])) / np.array(sizes)[:, None]
    return list(np.where(by_branch.max(axis=1) >= _LEAST_SCORE, by_branch.argmax(axis=1), NOWHERE).tolist())


def _is_of_section(level: Level, labels: Array) -> Array:
    """For each row and section, whether the row's cluster has its share of filed pages, and most are of that one."""
    found = np.zeros((len(labels), labels.max() + 1), bool)
    for rows in clusters(level, len(labels)):
        counts = np.bincount(labels[rows] + 1, minlength=found.shape[1] + 1)[1:]
        found[rows] = counts >= max(0.7 * counts.sum(), 0.75 * len(rows) * (labels != NOWHERE).mean())
    return found

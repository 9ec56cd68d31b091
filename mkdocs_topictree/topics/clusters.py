"""Dividing the pages of a level into clusters of like ones."""

from functools import partial

import numpy as np
from scipy import linalg, sparse
from sklearn.cluster import ward_tree
from threadpoolctl import ThreadpoolController

from ..site.word_vectors import Array, Matrix
from .texts import LONGEST_FILLER, SAMPLE, Level, unit

FEWEST = 3  # pages in a topic
_DIMENSIONS = 60
# A neighbour counts 1/e as much as one that is this many places nearer.
_FADING = 8
# A level has topics if this share of it lies in clear clusters, and then a fairly clear one is a topic too.
# Failing that, several very clear ones show that the clear ones are no accident.
_CLEAR_SHARE, _SEVERAL = 0.3, 3
_FAIR, _CLEAR, _VERY_CLEAR = 0.7, 0.9, 1.3
_LEAST_LIKENESS = 0.05
_MOST_OF_A_LEVEL = 0.6
# A word that has this F-measure for a cluster names it so well that no split would be better. A short one must be in
# a share of the titles too, as all the notes in one language share some such word.
_WHOLE_WORD, _TITLED = 0.9, 0.1
# A cluster this large may be a heap of many subjects, whose halves are heaps too and so look alike.
_LARGE_PAGES, _LARGE_SHARE = 40, 0.25

# Sums that are shared among threads differ in their last digits from one machine to the next.
one_thread = partial(ThreadpoolController().limit, limits=1)


def clusters(level: Level, most: int, *, only_clear: bool = False) -> list[Array]:
    """The rows of at most so many clusters. A page that fits none is left out, and there may be none at all."""
    everything = np.flatnonzero(level.vectors.getnnz(axis=1))
    rows = level.sample(everything, SAMPLE // 4 if only_clear else SAMPLE)
    if len(rows) < 2 * FEWEST:
        return []
    likeness = level.likeness(rows, rows)
    np.fill_diagonal(likeness, 0)
    most = min(most, round(1.25 * len(everything) ** 0.5))
    cut = [
        (own, _clearness(likeness, own, np.arange(len(rows)))) for own in _cut(level, rows, likeness, most)
    ]
    if sum(len(own) for own, clearness in cut if clearness >= _CLEAR) / len(rows) >= _CLEAR_SHARE:
        least = _FAIR
    elif sum(clearness >= _VERY_CLEAR for _, clearness in cut) >= _SEVERAL:
        least = _CLEAR
    else:
        return []
    found = [own for own, clearness in cut if clearness >= (_VERY_CLEAR if only_clear else least)]
    found = [rows[own[likeness[np.ix_(own, own)].max(axis=1) > _LEAST_LIKENESS]] for own in found]
    rest = np.setdiff1d(everything, rows)
    if not found or not len(rest):
        return found
    centres = unit(sparse.vstack([sparse.csr_matrix(level.vectors[own].sum(axis=0)) for own in found]))
    closeness = (level.vectors[rest] @ centres.T).toarray()
    nearest = np.where(closeness.max(axis=1) > _LEAST_LIKENESS, closeness.argmax(axis=1), -1)
    return [np.union1d(own, rest[nearest == number]) for number, own in enumerate(found)]


def neighbours(likeness: Array) -> Matrix:
    """A graph that ties each page to those that it is most like, and more tightly the nearer they rank.

    Raw cosines would join whatever is long or wordy. A rank means the same for any page.
    """
    likeness = likeness.round(9)  # the last digits differ between processors, and must not decide a rank
    nearest = np.argsort(-likeness, axis=1, kind="stable")[:, : 6 * _FADING]
    count, width = nearest.shape
    weights = np.take_along_axis(likeness, nearest, axis=1) * np.exp(-np.arange(width) / _FADING)
    graph = sparse.csr_matrix(
        (weights.ravel(), nearest.ravel(), width * np.arange(count + 1)), (count, count)
    )
    graph = graph + graph.T
    scale = sparse.diags(np.maximum(np.asarray(graph.sum(axis=0))[0], 1e-9) ** -0.5)
    return scale @ graph @ scale


def _embedded(likeness: Array) -> Array:
    """A point for each page, near those of its neighbours' neighbours."""
    wanted = [max(0, len(likeness) - _DIMENSIONS), len(likeness) - 1]
    with one_thread():
        values, axes = linalg.eigh(neighbours(likeness).toarray(), subset_by_index=wanted)
    points = axes * np.maximum(values, 0) ** 3
    return points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-9)


def _cut(level: Level, rows: Array, likeness: Array, most: int) -> list[Array]:
    """Ward's tree of the pages, undone from its last merge down. It has no seed, so it stays put."""
    merges = ward_tree(_embedded(likeness))[0]
    members = [np.array([at]) for at in range(len(rows))]
    for first, second in merges:
        members.append(np.concatenate([members[first], members[second]]))
    waiting = [1 - len(members)]
    kept: list[int] = []
    while waiting and len(waiting) + len(kept) < most:
        node = -waiting.pop(0)
        halves = merges[node - len(rows)].tolist() if len(members[node]) >= 2 * FEWEST else []
        if halves and not _is_one_topic(level, rows, likeness, *(members[half] for half in halves)):
            waiting = sorted([*waiting, *(-half for half in halves)])
        else:
            kept.append(node)
    return [np.sort(members[abs(node)]) for node in (*kept, *waiting)]


def _is_one_topic(level: Level, rows: Array, likeness: Array, first: Array, second: Array) -> bool:
    both = np.concatenate([first, second])
    if len(both) > _MOST_OF_A_LEVEL * len(rows):
        return False
    inside, anywhere = (level.words[own].getnnz(axis=0) for own in (rows[both], rows))
    whole = np.flatnonzero(2 * inside / (len(both) + anywhere) >= _WHOLE_WORD)
    titled = level.title_words[rows[both]].getnnz(axis=0) / len(both)
    if any(len(level.stems[at]) > LONGEST_FILLER or titled[at] >= _TITLED for at in whole):
        return True
    is_large = len(both) > max(_LARGE_PAGES, _LARGE_SHARE * len(rows))
    return not is_large and max(_clearness(likeness, half, both) for half in (first, second)) < _FAIR


def _clearness(likeness: Array, own: Array, among: Array) -> float:
    """How much more like each other some pages are than like the rest. Pages of random words seldom reach `_CLEAR`.

    Clustering finds some likeness in anything: more in a small cluster, and more among many pages.
    """
    if not FEWEST <= len(own) < len(among):
        return 0
    within = likeness[np.ix_(own, own)].sum() / (len(own) * (len(own) - 1))
    across = likeness[np.ix_(own, np.setdiff1d(among, own))]
    return float((within - across.mean()) * len(own) ** 0.5 / max(across.std(), 0.01) / np.log(len(among)))

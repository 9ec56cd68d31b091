"""Finding the pages that read more like another section than like their own."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .. import urls
from ..site import Tree
from ..site.word_vectors import Array
from .clusters import one_thread
from .filing import SMOOTHING, kernel
from .reasons import closest, shared_words
from .texts import SAMPLE, Level, Texts

# How strong the case must be, and how strong if the page's folder speaks for the other section too.
# `benchmarks/misfiled.py` shows what these are worth, and the weights in `_cases`.
_STRONG, _STRONG_WITH_FOLDER = 0.63, 0.35


class Misfiled(NamedTuple):
    page: str
    section: str  # the id of the node that it would better lie under
    strength: float
    words: list[str]  # that it shares with that section
    closest: list[str]  # the ids of the pages there that it is most like
    links: tuple[int, int]  # how many pages it links with there, and in its own section


def misfiled(texts: Texts, tree: Tree) -> Iterator[Misfiled]:
    """Each language is judged alone, and a large site in parts that each have some of every section."""
    languages = defaultdict(list)
    for node in tree.nodes:
        if node.kind == "page" and len(trail := tree.trail(node.id)) > 1:
            languages[trail[0].id].append(node.id)
    for home, ids in languages.items():
        count = len(ids) // (2 * SAMPLE) + 1
        for part in range(count):
            own = [id_ for id_ in ids if zlib.crc32(id_.encode(errors="replace")) % count == part]
            yield from _misfiled_among(texts, texts.level(own), tree, home)


def _misfiled_among(texts: Texts, level: Level, tree: Tree, home: str) -> Iterator[Misfiled]:
    names, labels = np.unique(
        [id_ if tree.children[id_] else tree.by_id[id_].parent or "" for id_ in level.ids],
        return_inverse=True,
    )
    sections: list[str] = names.tolist()
    strengths, rivals = _cases(_scores(level, labels), labels, sections, tree, home)
    folders = np.array([urls.page_stem(id_).rpartition("/")[0] for id_ in level.ids])
    for row in np.flatnonzero(strengths > _STRONG_WITH_FOLDER).tolist():
        there, here = (
            np.setdiff1d(np.flatnonzero(labels == own), [row]) for own in (rivals[row], labels[row])
        )
        if tree.children[level.ids[row]] or sections[labels[row]] == home or not len(here):
            continue
        in_folder = [(folders[own] == folders[row]).mean() for own in (there, here)]
        if strengths[row] > _STRONG or (in_folder[0] > 0.5 and in_folder[1] < 0.25):
            linked = (level.links[row] + level.links[:, [row]].T).indices
            yield Misfiled(
                level.ids[row],
                sections[rivals[row]],
                float(strengths[row]),
                shared_words(texts, level, row, there),
                closest(level, row, there),
                (len(np.intersect1d(linked, there)), len(np.intersect1d(linked, here))),
            )


def _scores(level: Level, labels: Array) -> Array:
    """How well each page fits each section, by a ridge regression on all the other pages, which has a closed form."""
    answers = np.eye(labels.max() + 1)[labels]
    weights = (answers @ answers.sum(axis=0)) ** -0.5
    with one_thread():
        likeness = kernel(level, np.arange(len(labels)))
        inverse = np.linalg.inv(likeness + np.diag(SMOOTHING * weights.mean() / weights))
        return (answers - inverse @ answers / inverse.diagonal()[:, None]).round(6)


def _cases(scores: Array, labels: Array, sections: list[str], tree: Tree, home: str) -> tuple[Array, Array]:
    """For each page, the strength of the case for moving it, and the section to move it to."""
    lines = [{id_, *(node.id for node in tree.ancestors(id_))} for id_ in sections]
    is_above = np.array([[id_ in line for line in lines] for id_ in sections])
    # One section within another is a matter of taste, and one of a single page teaches nothing.
    is_rival = ~(is_above | is_above.T)[labels] & (np.bincount(labels) > 1)
    rows, elsewhere = np.arange(len(labels)), np.maximum(scores, 0) * is_rival
    rivals, own = elsewhere.argmax(axis=1), scores[rows, labels]
    parents = np.array([tree.by_id[id_].parent or "" for id_ in sections])
    is_next_door = (parents[rivals] == parents[labels]) & (parents[labels] != home)
    # A page that does not fit its section stands out more, the better the others there fit.
    usual = np.array([np.median(own[labels == label]) for label in range(len(sections))]).clip(max=0.4)
    best = elsewhere[rows, rivals]
    strengths = 0.7 * best + 0.3 * elsewhere.sum(axis=1) + 0.4 * usual[labels] - 3 * own - 0.1 * is_next_door
    return strengths * (best > np.maximum(0.1, own)), rivals

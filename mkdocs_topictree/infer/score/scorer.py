"""The trained model: a small network that scores each candidate, and a softmax over a page's candidates."""

from collections.abc import Iterator
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple

import msgspec
import numpy as np

from ..evidence.link_table import Array
from . import hub_features, link_features, name_features, place_features
from .candidates import Pairs

EVIDENCE = (
    link_features.link_down,
    link_features.box_of_link,
    link_features.link_up,
    hub_features.hub,
    hub_features.among_rivals,
    place_features.menus,
    place_features.nested_lists,
    place_features.outlines,
    place_features.reading_order,
    name_features.paths,
    name_features.kinds,
    name_features.wording,
)
SIGNS_OF_A_PARENT = ("down.any", "menu.place", "path.folder", "up.category", "outline.nested")
_SUREST_GUESS = 0.999
# Few enough rows for their units to stay in the processor's cache.
_BATCH = 256


class Described(NamedTuple):
    signs: dict[str, int]  # which way each feature speaks, by its name
    words: dict[str, str]
    rows: Array  # with a column for each feature


def describe(pairs: Pairs) -> Described:
    signs, words = {}, {}

    def columns() -> Iterator[Array]:
        for name, sign, values, said in (feature for kind in EVIDENCE for feature in kind(pairs)):
            signs[name], words[name] = sign, said
            yield _squeezed(values)

    # Filled one column at a time, so that a large site's values are never held twice.
    return Described(signs, words, np.fromiter(columns(), np.dtype((np.float32, (len(pairs.ids),)))).T)


def _squeezed(values: Array) -> Array:
    """Counts grow by their logarithm, so that a huge site is much like a large one."""
    own = values.astype(np.float32)
    if (is_large := np.abs(own) > 1).any():
        own[is_large] = np.sign(own[is_large]) * (1 + np.log(np.abs(own[is_large])) / 3)
    return own


class Scorer(msgspec.Struct, dict=True):
    """One hidden layer of units, each of which adds to a row's score only where its input is positive."""

    weights: dict[str, list[float]]  # of each feature, for each unit
    biases: list[float]
    outputs: list[float]
    # A logistic model of how often the likeliest candidate proved right: a weight for each of its features,
    # two for the logarithm of its odds, and a constant.
    trust: list[float]

    @cached_property
    def matrix(self) -> Array:
        return np.array(list(self.weights.values()))

    def scores(self, rows: Array) -> Array:
        batches = (rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH))
        return np.concatenate(
            [np.maximum(batch @ self.matrix + self.biases, 0) @ self.outputs for batch in batches]
        )

    def likeliest(self, pairs: Pairs, rows: Array) -> tuple[Array, Array, Array]:
        """The softmax of the scores, the row of each page's likeliest candidate, and the grounds for trusting it."""
        scores = self.scores(rows)
        odds = np.exp(scores - pairs.best(scores))
        # Rounded, so that the last bits of a platform's arithmetic never decide between two candidates.
        chances = (odds / pairs.total(odds)).round(5)
        best = np.lexsort((-chances, pairs.group))[pairs.starts]
        top = np.minimum(chances[best], _SUREST_GUESS)
        # Great odds mean little where the rivals are merely worse, and nothing shows the parent itself.
        is_shown = sum(rows[best, list(self.weights).index(name)] for name in SIGNS_OF_A_PARENT) > 0
        logit = np.log(top / (1 - top))
        return chances, best, np.column_stack([rows[best], logit, logit * is_shown, np.ones(len(top))])

    def probabilities(self, pairs: Pairs, rows: Array) -> Array:
        """Each candidate's chance of being the parent. What a page's chances lack of 1 is that of none of them."""
        chances, best, grounds = self.likeliest(pairs, rows)
        trusted = (1 / (1 + np.exp(-grounds @ self.trust))).round(3)
        # Trust only lowers a figure, so that a toss-up never looks better than one.
        return (chances * np.minimum(1, trusted / chances[best])[pairs.group]).round(6)


@cache
def shipped_scorer() -> Scorer:
    """The scorer that `benchmarks/train.py` made."""
    return msgspec.json.decode(files(__package__).joinpath("scorer.json").read_bytes(), type=Scorer)

"""Fitting the scorer: examples from labelled sites, the network, and the trust in its answers."""

from collections import Counter
from collections.abc import Callable, Sequence

import msgspec
import numpy as np
from labelled import Labelled
from sklearn.linear_model import LogisticRegression

from mkdocs_topictree.infer.score.candidates import Pairs
from mkdocs_topictree.infer.score.scorer import SIGNS_OF_A_PARENT, Scorer, describe

_MOST_PAGES = 600
# A small site counts for less than a whole one.
_FEWEST_PAGES = 25
# Several small networks, whose scores are averaged, vary less between unseen sites than one large one.
NETWORKS = 6
_UNITS = 32
_STEPS = 3000
_BATCH = 192
_RATE = 0.02
_DECAY = 2e-5
# Each feature is hidden from this share of the examples, so that no site's quirk can decide alone.
_DROPOUT = 0.25
# With all its features in sight the network is right more often than it learnt to expect.
_SHARPNESS = 1.3
_FULL_TRUST = 20.0
# A site is one piece of evidence on how far to trust the scorer, and there are few, so the weights are kept small.
_TRUST_FREEDOM = 4


class Examples:
    """A site's labelled pages, with the features of each of their candidates."""

    def __init__(self, site: Labelled, weight: float, *, only_shown: bool = False) -> None:
        pages, home = site.evidence.site.tree_pages, site.evidence.site.home
        labelled = [id_ for id_ in site.truth.parents if id_ in pages and id_ != home]
        labelled = [id_ for id_ in labelled if _true_parents(site, id_)]  # some groups are no menu's
        labelled = labelled[:: len(labelled) // _MOST_PAGES + 1]
        self.pairs = pairs = Pairs(site.evidence, labelled)
        self.signs, _, rows = describe(pairs)
        self.rows = np.ascontiguousarray(rows)
        self.is_true = pairs.is_one_of(lambda id_: _true_parents(site, id_))
        is_taught = self.is_true
        if only_shown:
            # A parent of which the site shows no sign cannot be found, and would only teach guessing.
            values = dict(zip(self.signs, self.rows.T, strict=True))
            is_taught = is_taught & (sum(values[name] for name in SIGNS_OF_A_PARENT) > 0)
        self.is_kept = (pairs.total(is_taught) > 0) & (pairs.total(~self.is_true) > 0)
        kept = self.is_kept[pairs.starts]
        self.sizes = np.bincount(pairs.group)[kept]
        # A wrong parent high up misleads on every page below it.
        below = Counter(above for id_ in site.truth.parents for above in site.truth.ancestors(id_))
        shares = 1 + np.log1p([below[id_] for id_ in pairs.page_ids])
        self.shares = weight * shares[kept] / max(shares.sum(), _FEWEST_PAGES)

    def answers(self, scorer: Scorer) -> tuple[np.ndarray, np.ndarray]:
        """For each labelled page, the grounds for trusting its likeliest candidate, and whether that is right."""
        _, best, grounds = scorer.likeliest(self.pairs, self.rows)
        return grounds, self.is_true[best]


def _true_parents(site: Labelled, page_id: str) -> list[str]:
    label, menus = site.truth.parents[page_id], site.evidence.menus
    if label.page:
        return site.truth.right_parents(page_id)
    places = (
        place for place in menus.places(page_id) if place.steps and place.steps[-1].label == label.group
    )
    return [menus.parent(page_id, place) for place in places][:1]


def fit(sites: Sequence[Examples], left_out: str = "", networks: int = NETWORKS) -> Scorer:
    """A scorer that trusts all its answers. `left_out` names a kind of evidence to do without."""
    kinds = np.array([name.partition(".")[0] for name in sites[0].signs])
    names, signs = list(sites[0].signs), np.array(list(sites[0].signs.values()))
    is_used = np.float32(kinds != left_out)
    data = _Data(sites, is_used)
    weights, biases, outputs = zip(*(_network(data, signs, seed) for seed in range(networks)), strict=True)
    matrix, outputs = np.hstack(weights) * is_used[:, None], np.concatenate(outputs) / networks
    is_alive = np.abs(outputs) * np.abs(matrix).sum(axis=0) > 0.01
    return Scorer(
        dict(zip(names, map(_rounded, matrix[:, is_alive]), strict=True)),
        _rounded(np.concatenate(biases)[is_alive]),
        _rounded(_SHARPNESS * outputs[is_alive]),
        [0.0] * (len(names) + 2) + [_FULL_TRUST],
    )


def _rounded(values: np.ndarray) -> list[float]:
    return [round(value, 3) + 0.0 for value in values.tolist()]


class _Data:
    def __init__(self, sites: Sequence[Examples], is_used: np.ndarray) -> None:
        self._rows = np.concatenate([site.rows[site.is_kept] for site in sites])
        self._is_true = np.concatenate([site.is_true[site.is_kept] for site in sites])
        self._sizes = np.concatenate([site.sizes for site in sites])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._shares = np.cumsum(np.concatenate([site.shares for site in sites]))
        is_shown = np.random.default_rng(0).random((20 * _BATCH, len(is_used))) > _DROPOUT
        self._masks = np.float32(is_used * is_shown / (1 - _DROPOUT))

    def batch(self, chance: np.random.Generator) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
        """The rows of some pages drawn by weight, and the slope of the softmax's loss for any scores of them."""
        pages = np.searchsorted(self._shares, chance.random(_BATCH) * self._shares[-1])
        sizes = self._sizes[pages]
        starts, group = np.cumsum(sizes) - sizes, np.repeat(np.arange(_BATCH), sizes)
        at = (self._starts[pages] - starts)[group] + np.arange(len(group))
        rows = self._rows.take(at, axis=0)
        rows *= self._masks.take(chance.integers(len(self._masks), size=_BATCH)[group], axis=0)

        def errors(scores: np.ndarray) -> np.ndarray:
            odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, starts)[group], -30))
            right = odds * self._is_true[at]
            chances, wanted = (part / np.add.reduceat(part, starts)[group] for part in (odds, right))
            return (chances - wanted) / _BATCH

        return rows, errors


def _network(data: _Data, signs: np.ndarray, seed: int) -> list[np.ndarray]:
    """Adam on a softmax over each page's candidates. A weight that turns against its feature's meaning is zeroed."""
    chance = np.random.default_rng(seed)
    directions = np.resize(np.float32([1, -1]), _UNITS)
    weights = chance.normal(0, 0.1, (len(signs), _UNITS)).astype(np.float32)
    biases, outputs = np.full(_UNITS, 0.5, np.float32), 0.3 * directions
    parts, meanings = [weights, biases, outputs], np.float32(np.outer(signs, directions))
    means, squares = [0 * part for part in parts], [0 * part for part in parts]
    for step in range(1, _STEPS + 1):
        rows, errors_of = data.batch(chance)
        hidden = np.maximum(rows @ weights + biases, 0)
        errors = errors_of(hidden @ outputs)
        inner = errors[:, None] * outputs * (hidden > 0)
        slopes = (rows.T @ inner + _DECAY * weights, inner.sum(axis=0), errors @ hidden + _DECAY * outputs)
        rate = _RATE * min(1, 2 * (1 - step / _STEPS) + 0.02)
        for part, slope, mean, square in zip(parts, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            part -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
        weights[weights * meanings < 0] = 0
        outputs[outputs * directions < 0] = 0
    return parts


def with_trust(scorer: Scorer, sites: Sequence[tuple[np.ndarray, np.ndarray, float]]) -> Scorer:
    """From each site's `Examples.answers`, as a scorer that never saw it gave them, and the site's weight."""
    grounds, rights = (np.concatenate([site[part] for site in sites]) for part in range(2))
    shares = np.concatenate(
        [np.full(len(own), weight / max(len(own), _FEWEST_PAGES)) for _, own, weight in sites]
    )
    model = LogisticRegression(C=_TRUST_FREEDOM, solver="newton-cholesky").fit(
        grounds[:, :-1], rights, shares
    )
    return msgspec.structs.replace(scorer, trust=_rounded(np.append(model.coef_, model.intercept_)))

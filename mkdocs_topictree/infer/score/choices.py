"""Each page's candidate parents, with their chances and their reasons in words."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..evidence.gather import Evidence
from .candidates import Pairs
from .feature import FOR
from .scorer import Described, Scorer, describe, shipped_scorer

_REASONS_SHOWN = 4
_LEAST_EFFECT = 0.25
_LEAST_DEGREE = 0.6  # below this, the words for a feature would overstate it
_WAYS_TO_LINK = 3  # the first features, of which only the strongest is worth saying


class Choice(NamedTuple):
    parent: str
    probability: float
    reasons: tuple[str, ...]  # the weightiest first; each starts with `+` or `-`


class Chooser:
    """Scores the given pages, by default all but home, in one batch."""

    def __init__(
        self, evidence: Evidence, page_ids: Sequence[str] = (), scorer: Scorer | None = None
    ) -> None:
        site = evidence.site
        self.scorer = scorer or shipped_scorer()
        self._pairs = pairs = Pairs(
            evidence, page_ids or [id_ for id_ in site.tree_pages if id_ != site.home]
        )
        signs, words, self._rows = describe(pairs) if pairs.ids else Described({}, {}, None)
        self._words = [
            said and f"{'+' if signs[name] == FOR else '-'} {said}" for name, said in words.items()
        ]
        chances = iter(self.scorer.probabilities(pairs, self._rows).tolist() if pairs.ids else ())
        self.odds = {
            id_: dict(zip(own, chances, strict=False))
            for id_, own in zip(pairs.page_ids, pairs.candidates, strict=True)
        }
        self._starts = dict(zip(pairs.page_ids, pairs.starts.tolist(), strict=True))

    @cached_property
    def unlinked(self) -> set[str]:
        """The pages that no other page links to."""
        evidence, links = self._pairs.evidence, self._pairs.links
        lonely = (links.ids[page] for page in np.flatnonzero(links.per_target(links.ways > 0)[:-1] == 0))
        return {id_ for id_ in lonely if id_ not in evidence.clicks and not evidence.menus.places(id_)}

    def choices(self, page_id: str) -> list[Choice]:
        """The likeliest first."""
        rows = enumerate(self.odds[page_id].items(), self._starts[page_id])
        found = [Choice(parent, chance, self._reasons(row)) for row, (parent, chance) in rows]
        if len(found) == 1:
            is_later = page_id in self._pairs.evidence.first_pages
            only = "+ the page continues its list" if is_later else "+ nothing points to another parent"
            return [found[0]._replace(reasons=(*found[0].reasons[:1] * (not is_later), only))]
        best, *others = sorted(found, key=lambda choice: -choice.probability)
        if not any(reason.startswith("+") for reason in best.reasons):
            best = best._replace(reasons=("+ the other candidates fit worse", *best.reasons))
        return [best, *others]

    def _reasons(self, row: int) -> tuple[str, ...]:
        """How the candidate links to the page, and then the features without which its score would move most."""
        words, values = self._words, self._rows[row]
        link = [at for at in range(_WAYS_TO_LINK) if values[at]][:1]
        telling = [at for at in np.flatnonzero(values >= _LEAST_DEGREE) if at >= _WAYS_TO_LINK and words[at]]
        scores = self.scorer.scores(np.vstack([values * (1 - np.eye(len(values))[telling]), values]))
        effects = dict(zip(telling, np.abs(scores[:-1] - scores[-1]).round(3), strict=True))
        weighty = sorted((at for at in telling if effects[at] >= _LEAST_EFFECT), key=lambda at: -effects[at])
        return tuple(words[at] for at in link + weighty[:_REASONS_SHOWN])

"""Rebuild the scorer, and print its accuracy with each site's builder left out of training.

    python -m benchmarks.training_sites ../sites
    python benchmarks/train.py ../sites [--evidence]

The sites of the last round are only scored. `--evidence` also prints what each kind of evidence adds.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import mean

import msgspec
from fitting import NETWORKS, Examples, fit, with_trust
from knock_outs import poorer_forms
from labelled import Known, Labelled, Score, generated_sites, real_sites

from mkdocs_topictree import Options
from mkdocs_topictree.infer.evidence.gather import Evidence
from mkdocs_topictree.infer.score.scorer import Scorer

SCORER_FILE = Path(__file__).parent.parent / "mkdocs_topictree/infer/score/scorer.json"
LAST_ROUND = 4
# The quick gate in `accuracy_gate.py` uses other seeds.
TRAINING_SEEDS = range(70)
SURE = 0.9
FOLDS = 8
_NETWORKS_IN_A_FOLD = 3
COLUMNS = ("Manuals", "Other sites", "Vaults")
# What a site counts for in training. The last is for all the generated sites together.
_REAL, _POORER_FORM, _GENERATED = 2.0, 0.15, 170
_GENERATED_IN_TRUST = 40
_LARGEST_KNOCKED_OUT = 320


def column(truth: Known) -> str:
    return {"manual": "Manuals", "vault": "Vaults"}.get(truth.kind, "Other sites")


class Trainer:
    def __init__(self, sites: Sequence[Labelled], generated: Iterable[Labelled]) -> None:
        self.sites = sites
        self.fold_of = _folds(sites)
        self._taught = [site for site in sites if site.truth.round != LAST_ROUND]
        self._real = {site.name: _examples(site) for site in self._taught}
        made_up = list(generated)
        self._generated = [Examples(site, _GENERATED / len(made_up)) for site in made_up]

    def fit(self, without: Container[int] = (), left_out: str = "", networks: int = NETWORKS) -> Scorer:
        """Without the sites of some folds."""
        real = (own for name, own in self._real.items() if self.fold_of[name] not in without)
        return fit([*(examples for own in real for examples in own), *self._generated], left_out, networks)

    def with_trust(self, scorers: Mapping[int | None, Scorer]) -> dict[int | None, Scorer]:
        """Each fold's scorer, with a trust that is fitted without that fold too."""
        answers = {
            site.name: (*self._real[site.name][0].answers(scorers[self.fold_of[site.name]]), 1.0)
            for site in self._taught
            if site.truth.is_fair
        }
        share = _GENERATED_IN_TRUST / len(self._generated)
        made_up = [(*examples.answers(scorers[0]), share) for examples in self._generated]
        return {
            fold: with_trust(scorer, [*(answers[n] for n in answers if self.fold_of[n] != fold), *made_up])
            for fold, scorer in scorers.items()
        }

    def scores(
        self, sites: Iterable[Labelled], scorers: Mapping[int | None, Scorer], options: Options | None = None
    ) -> list[tuple[Labelled, Score]]:
        return [(site, site.score(site.tree(scorers[self.fold_of[site.name]], options))) for site in sites]

    def candidates_right(self, left_out: str) -> dict[str, float]:
        """A quick figure for each column: how often one network's likeliest candidate is right, in three folds."""
        scorers = [self.fit(range(third, FOLDS, 3), left_out, networks=1) for third in range(3)]
        shares = defaultdict(list)
        for site in (site for site in self._taught if site.truth.is_fair):
            _, rights = self._real[site.name][0].answers(scorers[self.fold_of[site.name] % 3])
            shares[column(site.truth)].append(rights.mean())
        return {name: mean(shares[name]) for name in COLUMNS}


def _folds(sites: Sequence[Labelled]) -> dict[str, int]:
    """Each site's fold. A builder's sites lie in one, and the folds have about as many sites of each kind."""
    families = Counter((site.truth.family or site.name, site.truth.kind == "vault") for site in sites)
    filled: Counter[tuple[int, bool]] = Counter()
    fold_of = {}
    for (family, is_vault), count in families.most_common():
        fold_of[family] = fold = min(range(FOLDS), key=lambda fold: filled[fold, is_vault])
        filled[fold, is_vault] += count
    return {site.name: fold_of[site.truth.family or site.name] for site in sites}


def _examples(site: Labelled) -> list[Examples]:
    """Those of the site as it is, and then of its poorer forms."""
    whole, truth = site.evidence.site, site.truth
    if not truth.is_fair:
        return [Examples(site, _POORER_FORM, only_shown=True)]
    has_more = truth.kind != "vault" and len(whole.pages) < _LARGEST_KNOCKED_OUT
    forms = poorer_forms(whole, truth) if has_more else ()
    poorer = (Labelled(name, Evidence(bare), own) for name, bare, own in forms if len(own.parents) > 20)
    return [
        Examples(site, _REAL),
        *(Examples(form, _POORER_FORM, only_shown=True) for form in poorer),
    ]


def print_row(label: str, scores: Sequence[Score]) -> None:
    sure = [
        [right for confidence, right in score.outcomes.values() if confidence >= SURE] for score in scores
    ]
    shares = [
        (len(own) / len(score.outcomes), sum(own) / len(score.outcomes))
        for own, score in zip(sure, scores, strict=True)
    ]
    given, right_of_all = (mean(part) for part in zip(*shares, strict=True))
    misleading = [score.misleading for score in scores if score.misleading is not None]
    cells = (
        mean(score.right for score in scores),
        min(score.right for score in scores),
        mean(misleading) if misleading else None,
        max(misleading, default=None),
        given,
        right_of_all / given if given else None,
    )
    shown = ("" if cell is None else f"{cell:.1%}" for cell in cells)
    print(f"| {label} | {len(scores)} | {' | '.join(shown)} |", flush=True)


def print_rounds(label: str, scores: Sequence[tuple[Labelled, Score]]) -> None:
    groups = defaultdict(list)
    for site, score in scores:
        rounds = "last round" if site.truth.round == LAST_ROUND else "studied"
        groups[rounds, column(site.truth) if site.truth.is_fair else "Poorly linked"].append(score)
    for (rounds, name), own in sorted(groups.items()):
        print_row(f"{name}, {rounds}, {label}", own)


def save(scorer: Scorer) -> None:
    SCORER_FILE.write_bytes(msgspec.json.encode(scorer).replace(b'],"', b'],\n"') + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sites", type=Path)
    parser.add_argument("--evidence", action="store_true")
    arguments = parser.parse_args()
    trainer = Trainer(list(real_sites(arguments.sites, "blind")), generated_sites(TRAINING_SEEDS))
    unseen = {fold: trainer.fit([fold], networks=_NETWORKS_IN_A_FOLD) for fold in range(FOLDS)}
    scorers = trainer.with_trust({**unseen, None: trainer.fit()})
    save(scorers[None])

    print("| | Sites | Right | Worst | Misleading | Worst | Given 0.9 or more | Right among those |")
    print("| --- |" + " ---: |" * 7)
    scores = trainer.scores(trainer.sites, scorers)
    for site, score in scores:
        if site.truth.round != LAST_ROUND:
            print_row(site.name, [score])
    print_rounds("blind", scores)
    print_rounds("as published", trainer.scores(real_sites(arguments.sites, "published"), scorers))
    last = [site for site in trainer.sites if site.truth.round == LAST_ROUND]
    for least in (0, 0.7, 0.9):
        options = Options(min_confidence=least)
        print_rounds(f"min_confidence {least}", trainer.scores(last, scorers, options))
    if arguments.evidence:
        print(f"\n| Without | {' | '.join(COLUMNS)} |\n| --- | ---: | ---: | ---: |")
        for kind in ("", *dict.fromkeys(name.partition(".")[0] for name in scorers[0].weights)):
            shares = trainer.candidates_right(kind).values()
            print(f"| {kind or 'nothing'} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)


if __name__ == "__main__":
    main()

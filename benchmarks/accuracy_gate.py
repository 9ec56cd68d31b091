"""Fail if the shipped scorer does worse on generated sites that it was not trained on.

    python benchmarks/accuracy_gate.py

It fails too if a scorer without one of the main kinds of evidence would pass, since the gate would then guard nothing.
Never change the floors, the seeds or `generated/` in the commit that changes the scorer.
"""

from collections.abc import Iterator, Sequence
from statistics import mean

import msgspec
from labelled import Labelled, generated_sites

from mkdocs_topictree.infer.score.scorer import Scorer, shipped_scorer

SEEDS = range(1000, 1012)
# The least share of right parents, and the most of misleading trails: about a point from today's figures.
# Some generated sites are ambiguous by design, the wikis most of all.
FLOORS = {
    "shop": (0.91, 0.04),
    "blog": (0.945, 0.025),
    "organisation": (0.935, 0.015),
    "manual": (0.99, 0.01),
    "sketch": (0.99, 0.01),
    "wiki": (0.915, 0.085),
}
MAIN_EVIDENCE = ("down", "box", "up", "hub", "rival", "menu", "outline", "path", "kind", "words")


def shortfalls(sites: Sequence[Labelled], scorer: Scorer, *, show: bool = False) -> Iterator[str]:
    """The kinds of site on which the scorer is under its floor."""
    for kind, (least_right, most_misleading) in FLOORS.items():
        scores = [site.score(site.tree(scorer)) for site in sites if site.truth.kind == kind]
        right, misleading = mean(s.right for s in scores), mean(s.misleading or 0 for s in scores)
        if show:
            print(f"{kind}: {right:.1%} right, {misleading:.1%} misleading")
        if right < least_right or misleading > most_misleading:
            yield kind


def without(scorer: Scorer, evidence: str) -> Scorer:
    weights = {
        name: [0.0] * len(own) if name.startswith(f"{evidence}.") else own
        for name, own in scorer.weights.items()
    }
    return msgspec.structs.replace(scorer, weights=weights)


def main() -> None:
    sites, scorer = list(generated_sites(SEEDS)), shipped_scorer()
    if failed := list(shortfalls(sites, scorer, show=True)):
        raise SystemExit(f"Accuracy fell on: {', '.join(failed)}. See Training in docs/method.md.")
    for evidence in MAIN_EVIDENCE:
        noticed = next(shortfalls(sites, without(scorer, evidence)), None)
        if noticed is None:
            raise SystemExit(f"The gate passes without the `{evidence}` features. Raise its floors.")
        print(f"Without `{evidence}` it fails, as it should, on: {noticed}")


if __name__ == "__main__":
    main()

"""Fail if the shipped scorer gets too few parents right on generated sites that it was not trained on.

python benchmarks/accuracy_gate.py
"""

from collections import defaultdict
from statistics import mean

from labelled import generated_sites

SEEDS = range(1000, 1012)
# At most a few points under today's figures. Some generated sites are ambiguous by design, the wikis most of all.
LEAST_RIGHT = {"shop": 0.91, "blog": 0.9, "organisation": 0.92, "manual": 0.97, "sketch": 0.95, "wiki": 0.86}
MOST_MISLEADING = 0.13


def main() -> None:
    scores = defaultdict(list)
    for site in generated_sites(SEEDS):
        scores[site.name.partition(" ")[0]].append(site.score(site.tree()))
    failed = []
    for kind, own in scores.items():
        right, misleading = mean(score.right for score in own), mean(score.misleading for score in own)
        print(f"{kind}: {right:.1%} right, {misleading:.1%} misleading")
        if right < LEAST_RIGHT[kind] or misleading > MOST_MISLEADING:
            failed.append(kind)
    if failed:
        raise SystemExit(
            f"Accuracy fell on: {', '.join(failed)}. If the features changed, run benchmarks/train.py."
        )


if __name__ == "__main__":
    main()

"""Move one page in 25 to a wrong section, and count how many of them the rule `misfiled` finds.

    python benchmarks/misfiled.py CORPUS PILES

It takes the sites of CORPUS that have a MkDocs project in `src/`, and each pile with a group for each subject.
"""

import argparse
import random
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean

from topics import lock_text, piles, tree_of

from mkdocs_topictree import Options, Tree
from mkdocs_topictree.pipeline.analysis import analyse
from mkdocs_topictree.site import Site
from mkdocs_topictree.topics.misfiling import misfiled
from mkdocs_topictree.topics.texts import Texts

ONE_IN = 25
ROUNDS = 5


def manuals(corpus: Path) -> Iterator[tuple[str, Site, Tree]]:
    for project in sorted(corpus.glob("*/src")):
        analysis = analyse(project.parent / "published", Options())
        yield project.parent.name, analysis.site, analysis.tree


def sorted_piles(folder: Path) -> Iterator[tuple[str, Site, Tree]]:
    for name, site, subjects in piles(folder):
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "lock").write_text(lock_text(site.home, subjects), encoding="utf-8")
            yield name, site, tree_of(site, Path(scratch, "lock"))


def with_moves(tree: Tree, seed: int) -> tuple[Tree, set[str]]:
    """The tree with some leaves each in another section, which is not above it, and the ids of those."""
    chance = random.Random(seed)
    leaves = [node for node in tree.nodes if not tree.children[node.id] and node.parent != tree.home.id]
    sections = sorted({node.parent or "" for node in leaves})
    moved = {}
    for node in chance.sample(leaves, max(1, round(len(tree.nodes) / ONE_IN))):
        above = {own.id for own in tree.ancestors(node.id)}
        moved[node.id] = replace(node, parent=chance.choice([id_ for id_ in sections if id_ not in above]))
    return replace(tree, nodes=(*(node for node in tree.nodes if node.id not in moved), *moved.values())), {
        *moved
    }


def report(title: str, sites: Iterator[tuple[str, Site, Tree]]) -> list[tuple[float, float]]:
    rows = []
    for name, site, tree in sites:
        texts, hits, findings, moves = Texts(site, site.tree_pages, {}), 0, 0, 0
        for seed in range(ROUNDS):
            changed, moved = with_moves(tree, seed)
            found = {own.page for own in misfiled(texts, changed)}
            hits, findings, moves = hits + len(found & moved), findings + len(found), moves + len(moved)
        rows.append((hits / moves, hits / max(1, findings)))
        untouched = len(list(misfiled(texts, tree)))
        print(f"{name:20} {rows[-1][0]:6.1%} {rows[-1][1]:6.1%} {untouched:9}", flush=True)
    print_mean(title, rows)
    return rows


def print_mean(title: str, rows: list[tuple[float, float]]) -> None:
    print(f"{title:20}", *(f"{mean(column):6.1%}" for column in zip(*rows, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("piles", type=Path)
    args = parser.parse_args()
    print(f"{'site':20}  found  moved untouched")
    rows = report("MEAN OF MANUALS", manuals(args.corpus)) + report("MEAN OF PILES", sorted_piles(args.piles))
    print_mean("MEAN", rows)


if __name__ == "__main__":
    main()

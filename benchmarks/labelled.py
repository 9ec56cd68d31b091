"""The labelled sites of a prepared corpus, read once, and the score of a tree on them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from mkdocs_topictree.audit.accuracy import is_right
from mkdocs_topictree.audit.truth import Truth, labels_of
from mkdocs_topictree.facts import BuildFacts
from mkdocs_topictree.infer.evidence import Evidence
from mkdocs_topictree.infer.hierarchy import auto_tree
from mkdocs_topictree.infer.scorer import Scorer
from mkdocs_topictree.model import Detail
from mkdocs_topictree.options import Options
from mkdocs_topictree.read.assemble import read_site
from mkdocs_topictree.site import Site
from mkdocs_topictree.tree import Tree
from mkdocs_topictree.workers import no_progress


@dataclass(frozen=True)
class Labelled:
    name: str
    evidence: Evidence
    truth: Truth

    def tree(self, scorer: Scorer) -> Tree:
        return auto_tree(self.evidence, Options(), BuildFacts(), scorer)[0]

    def right_pages(self, tree: Tree) -> set[str]:
        known = self.truth.parents
        return {
            page
            for page, found in labels_of(tree).items()
            if page in known and is_right(tree, found, known[page])
        }

    def accuracy(self, scorer: Scorer) -> float:
        return len(self.right_pages(self.tree(scorer))) / len(self.truth.parents)


def read(folder: Path, home: str | None) -> Site:
    return read_site(folder, Options(home=home), BuildFacts(), Detail.NONE, no_progress)


def blind_sites(corpus: Path) -> Iterator[Labelled]:
    folders = sorted(corpus.glob("*/blind"))
    if not folders:
        raise SystemExit(f"{corpus} holds no site with a blind/ copy and a truth.json beside it.")
    for folder in folders:
        truth = msgspec.convert(json.loads((folder.parent / "truth.json").read_bytes()), Truth)
        yield Labelled(folder.parent.name, Evidence(read(folder, truth.home)), truth)

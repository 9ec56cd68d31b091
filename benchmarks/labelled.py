"""Sites with known parents, real or generated, and the scores of a tree on them."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import generated
import msgspec

from mkdocs_topictree import Options, Tree
from mkdocs_topictree.evaluate.accuracy import is_right
from mkdocs_topictree.evaluate.truth import Label, labels_of
from mkdocs_topictree.infer.evidence.gather import Evidence
from mkdocs_topictree.infer.hierarchy import auto_tree
from mkdocs_topictree.infer.score.scorer import Scorer
from mkdocs_topictree.read.whole_site import read_site
from mkdocs_topictree.site import BuildFacts, Detail, Site
from mkdocs_topictree.workers import no_progress

# With fewer parents linking to their children, too little is left from which to infer them.
LEAST_LINKED = 0.9


class Known(msgspec.Struct, frozen=True):
    """A site's `truth.json`, as `training_sites` writes it."""

    parents: dict[str, Label]
    also: dict[str, list[str]] = {}  # the other categories in which the site files a page
    home: str | None = None
    kind: str = "manual"
    family: str = ""
    round: int = 0
    linked: float = 1

    @property
    def is_fair(self) -> bool:
        """Whether the blind copy counts in the figures. Every vault does, however little it links.

        So does round 0, where menus and outlines show the parents that do not link to their children.
        """
        return self.kind == "vault" or self.round == 0 or self.linked >= LEAST_LINKED

    def _filed_under(self, page_id: str) -> list[str]:
        declared = self.parents.get(page_id, Label()).page
        return [declared] * bool(declared) + self.also.get(page_id, [])

    def ancestors(self, page_id: str) -> set[str]:
        found: set[str] = set()
        waiting = self._filed_under(page_id)
        while waiting:
            if (parent := waiting.pop()) not in found:
                found.add(parent)
                waiting += self._filed_under(parent)
        return found

    def right_parents(self, page_id: str) -> list[str]:
        """The declared parent, and the page's other categories unless they only lie above that."""
        declared, *others = self._filed_under(page_id)
        above = self.ancestors(declared) if others else ()
        return [declared, *(other for other in others if other not in above)]


class Score(NamedTuple):
    right: float
    misleading: (
        float | None
    )  # the share of trails that show a page which is no true ancestor, if any is known
    outcomes: dict[
        str, tuple[float, bool]
    ]  # each labelled page's confidence, and whether its parent is right


@dataclass(frozen=True)
class Labelled:
    name: str
    evidence: Evidence
    truth: Known

    def tree(self, scorer: Scorer | None = None, options: Options | None = None) -> Tree:
        return auto_tree(self.evidence, options or Options(), BuildFacts(), scorer)[0]

    def score(self, tree: Tree) -> Score:
        truth, found = self.truth, labels_of(tree)
        outcomes, misleads = {}, []
        for id_, label in truth.parents.items():
            if id_ not in found:
                continue
            if label.group is None:
                outcomes[id_] = tree.by_id[id_].confidence, found[id_].page in truth.right_parents(id_)
            else:
                outcomes[id_] = tree.by_id[id_].confidence, is_right(tree, found[id_], label)
            if self.evidence.site.home in (line := truth.ancestors(id_)):
                misleads.append(
                    any(node.kind == "page" and node.id not in line for node in tree.ancestors(id_))
                )
        right = sum(right for _, right in outcomes.values()) / len(truth.parents)
        return Score(right, sum(misleads) / len(misleads) if misleads else None, outcomes)


def read(folder: Path, home: str | None) -> Site:
    return read_site(folder, Options(home=home), BuildFacts(), Detail.NONE, no_progress)


def real_sites(corpus: Path, copy: Literal["blind", "published"]) -> Iterator[Labelled]:
    """One copy of each site that has both."""
    folders = [blind.with_name(copy) for blind in sorted(corpus.glob("*/blind"))]
    if not folders:
        raise SystemExit(
            f"{corpus} holds no site. Lay them out with: python -m benchmarks.training_sites {corpus}"
        )
    for folder in folders:
        truth = msgspec.json.decode((folder.parent / "truth.json").read_bytes(), type=Known)
        yield Labelled(folder.parent.name, Evidence(read(folder, truth.home)), truth)


def generated_sites(seeds: range) -> Iterator[Labelled]:
    for kind in generated.KINDS:
        for seed in seeds:
            with tempfile.TemporaryDirectory() as folder:
                parents = generated.write_site(Path(folder), kind, seed)
                site = read(Path(folder), None)
            truth = Known({id_: Label(up) for id_, up in parents.items()}, kind=kind)
            yield Labelled(f"{kind} {seed}", Evidence(site), truth)

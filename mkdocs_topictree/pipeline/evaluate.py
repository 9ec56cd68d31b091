"""Comparing every method against known parents."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ..errors import InputError, OptionError, reading
from ..evaluate.accuracy import Accuracy, linked_from_several, score, unknown_pages
from ..evaluate.truth import ADVICE, Truth, is_json, parse_truth
from ..evaluate.truth_sheet import Sheet
from ..infer.evidence.folders import folder_parents
from ..infer.hierarchy import infer_tree
from ..infer.papers.shortest_paths import ShortestPaths
from ..messages import Notice
from ..options import Method, Options
from ..read.whole_site import read_site
from ..site import BuildFacts, Detail, Node, Site, Tree
from ..workers import Progress, no_progress

METHODS: tuple[Method, ...] = ("bfs", "liu-yang", "link-type", "auto")
SWEPT_METHODS: tuple[Method, ...] = ("liu-yang", "link-type")
# The second paper's steps. Content distance gets the rest of 1.
PATH_WEIGHTS = (0.0, 0.25, 0.5, 0.75, 1.0)


class SweepStep(NamedTuple):
    method: str
    path_weight: float
    accuracy: Accuracy


@dataclasses.dataclass(frozen=True)
class Evaluation:
    labelled: int
    linked: int  # the labelled pages that several pages link to
    methods: Mapping[str, Accuracy]  # the folder baseline first
    sweep: tuple[SweepStep, ...]
    notices: tuple[Notice, ...]


def evaluate_folder(
    folder: Path, truth_file: Path, options: Options, *, sweep: bool = False, progress: Progress = no_progress
) -> Evaluation:
    """The accuracy of each method on a site. Raises TopicTreeError."""
    site, truth, options = read_labelled_site(folder, truth_file, options, progress)
    linked = linked_from_several(site) & truth.parents.keys()
    methods = {"folder": score(_bare_tree(site, folder_parents(site)), truth, linked)}
    notices = [*site.notices, *unknown_pages(site, truth)]
    for done, method in enumerate(METHODS):
        progress(f"Trying {method}", done, len(METHODS))
        tree, more = infer_tree(site, replace(options, method=method), BuildFacts())
        methods[method] = score(tree, truth, linked)
        notices += [notice for notice in more if notice.level == "warning" and notice not in notices]
    steps = tuple(sweep_path_weight(site, truth, linked, progress)) if sweep else ()
    return Evaluation(len(truth.parents), len(linked), methods, steps, tuple(notices))


def read_labelled_site(
    folder: Path, truth_file: Path, options: Options, progress: Progress = no_progress
) -> tuple[Site, Truth, Options]:
    """The site with its text, its known parents, and the options as the truth file completes them."""
    with reading(truth_file, ADVICE):
        raw = truth_file.read_bytes()
    known = parse_truth(truth_file, raw) if is_json(truth_file, raw) else Sheet.parse(truth_file, raw)
    if isinstance(known, Truth):
        try:
            stated = Options.parse({"base_url": options.base_url or known.base_url})
        except OptionError as error:
            raise InputError(f"{truth_file}: {error}") from error
        options = replace(options, home=options.home or known.home, base_url=stated.base_url)
    site = read_site(folder, options, BuildFacts(), Detail.TEXT, progress)
    truth, notices = (known, []) if isinstance(known, Truth) else known.truth(site)
    site = dataclasses.replace(site, notices=(*site.notices, *notices))
    if truth.parents.keys().isdisjoint(site.tree_pages):
        raise InputError(
            f"{truth_file} gives a parent to no page of {folder}. Check that they belong together."
        )
    return site, truth, options


def sweep_path_weight(
    site: Site, truth: Truth, linked: set[str], progress: Progress = no_progress
) -> Iterator[SweepStep]:
    by_folder = folder_parents(site)
    for method in SWEPT_METHODS:
        paths = ShortestPaths(site, method)
        for done, weight in enumerate(PATH_WEIGHTS):
            progress(f"Sweeping {method}", done, len(PATH_WEIGHTS))
            tree = _bare_tree(site, by_folder | paths.parents(weight, 1 - weight))
            yield SweepStep(method, weight, score(tree, truth, linked))


def _bare_tree(site: Site, parents: Mapping[str, str]) -> Tree:
    """A tree with no more than scoring needs: titles, and parents before their children."""
    children = defaultdict(list)
    for child, parent in parents.items():
        children[parent].append(child)
    ids = [site.home]
    for page_id in ids:
        ids += children[page_id]
    return Tree(
        tuple(Node(id_, "page", site.pages[id_].title, None, parents.get(id_), "folder", 1) for id_ in ids)
    )

"""Scoring a tree against known parents."""

from collections import defaultdict
from collections.abc import Iterator, Set
from typing import NamedTuple

from ..messages import Notice
from ..site import Site, Tree
from ..site.pages import holders
from .truth import Label, Truth, labels_of


class Accuracy(NamedTuple):
    """Shares from 0 to 1. The last two are None where no labelled page has links from several pages."""

    parent: float  # of all labelled pages, those with the right parent
    linked_parent: float | None  # the same, of those that several pages link to: the first paper's measure
    linked_path: float | None  # of these, those whose whole path is right: the second paper's


def score(tree: Tree, truth: Truth, linked: Set[str]) -> Accuracy:
    """A tree's accuracy; a page that it lacks is wrong. `linked` are the labelled pages that several link to."""
    right_parent: set[str] = set()
    right_path: set[str] = set()
    for page, found in labels_of(tree).items():
        known = truth.parents.get(page)
        if known is None or not is_right(tree, found, known):
            continue
        right_parent.add(page)
        # A path is judged as far up as the labels go.
        if known.page in (None, found.page) and (known.page in right_path or known.page not in truth.parents):
            right_path.add(page)
    parent = len(right_parent) / len(truth.parents)
    if not linked:
        return Accuracy(parent, None, None)
    return Accuracy(parent, len(right_parent & linked) / len(linked), len(right_path & linked) / len(linked))


def is_right(tree: Tree, found: Label, known: Label) -> bool:
    if known.group is None:
        return found.page == known.page
    title = tree.by_id[found.page or ""].title if found.group is None else found.group
    return title.casefold().split() == known.group.casefold().split()


def linked_from_several(site: Site) -> set[str]:
    """The pages that at least two other pages link to."""
    graph = site.graph
    sources: dict[str, set[str]] = defaultdict(set)
    for bundle, pages in holders(site.tree_pages.values(), graph.bundles).items():
        for target in filter(None, graph.targets(bundle)):
            if len(sources[target]) < 2:
                sources[target] |= set(pages) - {target}
    return {target for target, pages in sources.items() if len(pages) >= 2}


def unknown_pages(site: Site, truth: Truth) -> Iterator[Notice]:
    named = {*truth.parents, *(label.page for label in truth.parents.values() if label.page is not None)}
    if unknown := sorted(named - site.tree_pages.keys()):
        yield Notice(
            f"{len(unknown):,} of the pages that the truth names are not in the site's tree, so every method "
            "gets their rows wrong. Check their spelling, and the exclude option.",
            tuple(unknown),
            "warning",
        )

"""Places in the tree that are in doubt, or that a page's own breadcrumbs deny."""

from collections.abc import Container, Iterator
from itertools import combinations

from ..model import DeclaredTrail, Page
from ..site import Site
from ..tree import Node, Tree
from .findings import Fault

_SURE = 0.5
_KINDS = {
    "jsonld": "JSON-LD breadcrumbs",
    "microdata": "microdata breadcrumbs",
    "theme": "visible breadcrumbs",
}


def uncertain_parents(tree: Tree, reached: Container[str]) -> Iterator[Fault]:
    """A page that is not reached is an orphan, which says it all."""
    for node in tree.nodes:
        if (
            node.kind == "page"
            and node.source == "inferred"
            and node.confidence < _SURE
            and node.id in reached
        ):
            parent = next(above for above in _ancestors(tree, node.id) if above.kind == "page")
            problem = f"Its parent, {parent.id}, is a guess ({node.confidence:.0%} sure)."
            advice = "Name the right one in the `parents` option; `topictree explain` shows the others."
            yield Fault("uncertain-parent", [node.id], None, problem, advice)


def breadcrumb_conflicts(site: Site, tree: Tree) -> Iterator[Fault]:
    conflicts: dict[tuple[str, str], list[str]] = {}
    for page in site.tree_pages.values():
        if page.trails and (conflict := _between_trails(site, tree, page) or _with_tree(site, tree, page)):
            conflicts.setdefault(conflict, []).append(page.id)
    for (target, problem), pages in conflicts.items():
        yield Fault("breadcrumb-conflict", pages, target, problem, "Correct the one that is wrong.")


def _between_trails(site: Site, tree: Tree, page: Page) -> tuple[str, str] | None:
    """A page may declare several paths, and a trail may skip levels, so one agreeing pair is enough."""
    by_kind: dict[str, list[dict[str, str]]] = {}
    for trail in page.trails:
        by_kind.setdefault(trail.kind, []).append(_levels(site, tree, page, trail))
    for (kind, trails), (other_kind, others) in combinations(by_kind.items(), 2):
        if not any(_agree(one, other) for one in trails for other in others):
            one, other = (" › ".join(levels[0]) for levels in (trails, others))
            problem = f"Its {_KINDS[kind]} lead through {one}, but its {_KINDS[other_kind]} through {other}."
            return list(trails[0])[-1], problem
    return None


def _with_tree(site: Site, tree: Tree, page: Page) -> tuple[str, str] | None:
    """A crumb for a level with no page often links to the first page in it, so its text counts too."""
    trails = [_levels(site, tree, page, trail) for trail in page.trails]
    if not all(trails):
        return None
    above = list(_ancestors(tree, page.id))
    names = {node.id for node in above} | {node.title.casefold() for node in above}
    strays = [[id_ for id_, text in levels.items() if not {id_, text} & names] for levels in trails]
    if not all(strays):
        return None
    stray, place = strays[0][-1], f'under "{above[0].title}"' if above else "at the top"
    return (
        stray,
        f"Its breadcrumbs lead through {stray}, but the site's tree has it {place}, outside that page.",
    )


def _levels(site: Site, tree: Tree, page: Page, trail: DeclaredTrail) -> dict[str, str]:
    """The pages that a trail passes between home and the page itself, each with its crumb's text."""
    crumbs = ((site.page_at(crumb.address), crumb.text.casefold()) for crumb in trail.crumbs)
    ends = (page.id, site.home)
    return {id_: text for id_, text in crumbs if id_ and id_ not in ends and id_ not in tree.language_homes}


def _agree(one: dict[str, str], other: dict[str, str]) -> bool:
    """Whether the shorter trail is the longer with some levels left out."""
    shorter, longer = sorted((one, other), key=len)
    remaining = iter(longer)
    return all(page_id in remaining for page_id in shorter)


def _ancestors(tree: Tree, node_id: str) -> Iterator[Node]:
    node = tree.by_id[node_id]
    while node.parent is not None:
        node = tree.by_id[node.parent]
        yield node

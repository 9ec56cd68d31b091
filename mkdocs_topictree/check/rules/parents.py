"""Places in the tree that are in doubt, or that a page's own breadcrumbs deny."""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import combinations, product

from ...site import Page, Site, Tree
from ..findings import Fault

_SURE = 0.5
_KINDS = {
    "jsonld": "JSON-LD breadcrumbs",
    "microdata": "microdata breadcrumbs",
    "theme": "visible breadcrumbs",
}
_GUESSED = "The parents of pages are guesses. Check them with `topictree review`."
_UNLOCKED = (
    "Pages are not in the lock. Check them with `topictree review`, and add them with `topictree lock`."
)
_STATED_BY = {"nav": "the nav", "override": "an override"}

# For each kind, the pages that each trail passes between home and its own page, with their crumbs' text.
Trails = dict[str, list[dict[str, str]]]
# The page that a trail should not name, and a sentence about it.
Conflict = tuple[str, str]
# For each page that the lock file puts elsewhere, the id and the title of its parent in the sidebar.
SidebarParents = Mapping[str, tuple[str, str]]


def uncertain_parents(tree: Tree, reached: Container[str]) -> Iterator[Fault]:
    """A page that is not reached is an orphan, which says it all."""
    for node in tree.nodes:
        if (
            node.kind == "page"
            and node.source == "inferred"
            and node.confidence < _SURE
            and node.id in reached
        ):
            parent = tree.page_above(node.id)
            problem = f"Its parent, {parent.id}, is a guess ({node.confidence:.0%} sure)."
            advice = "Name the right one in the `parents` option; `topictree explain` shows the others."
            yield Fault("uncertain-parent", [node.id], None, problem, advice, cause=_GUESSED)


def unlocked_pages(tree: Tree) -> Iterator[Fault]:
    for page_id in tree.unlocked:
        advice = "Run `topictree lock` to add it, or `topictree review` to check its place first."
        problem = "This page is not in the lock, so no one has reviewed its place."
        yield Fault("unlocked-page", [page_id], None, problem, advice, cause=_UNLOCKED)


def breadcrumb_conflicts(site: Site, tree: Tree, against_sidebar: SidebarParents) -> Iterator[Fault]:
    trails = {page.id: _trails_by_kind(site, tree, page) for page in site.tree_pages.values() if page.trails}
    conflicts: dict[Conflict, list[str]] = {}
    for page_id, (parent, title) in against_sidebar.items():
        locked_under = next(tree.ancestors(page_id)).title
        problem = f'The sidebar puts it under "{title}", but the lock file under "{locked_under}".'
        conflicts.setdefault((parent, problem), []).append(page_id)
    for page_id, own in trails.items():
        if page_id in against_sidebar:
            continue
        if conflict := _between_kinds(own) or _with_parent(page_id, trails) or _with_nav(tree, page_id, own):
            conflicts.setdefault(conflict, []).append(page_id)
    for (target, problem), pages in conflicts.items():
        yield Fault("breadcrumb-conflict", pages, target, problem, "Correct the one that is wrong.")


def _trails_by_kind(site: Site, tree: Tree, page: Page) -> Trails:
    trails: Trails = {}
    for trail in page.trails:
        crumbs = ((site.page_at(crumb.address), crumb.text.casefold()) for crumb in trail.crumbs)
        ends = (page.id, site.home)
        levels = {
            id_: text for id_, text in crumbs if id_ and id_ not in ends and id_ not in tree.language_homes
        }
        trails.setdefault(trail.kind, []).append(levels)
    return trails


def _between_kinds(trails: Trails) -> Conflict | None:
    """A page may declare several paths, and a trail may skip levels, so one agreeing pair is enough."""
    for (kind, ones), (other_kind, others) in combinations(trails.items(), 2):
        if not any(_is_within(*sorted(pair, key=len)) for pair in product(ones, others)):
            one, other = _joined(ones[0]), _joined(others[0])
            problem = f"Its {_KINDS[kind]} lead through {one}, but its {_KINDS[other_kind]} through {other}."
            return list(ones[0])[-1], problem
    return None


def _with_parent(page_id: str, trails: Mapping[str, Trails]) -> Conflict | None:
    for kind, (levels, *more) in trails[page_id].items():
        if more or not levels:
            continue
        *above, parent = levels
        theirs = trails.get(parent, {}).get(kind, [])
        if theirs and all(page_id in other or not _is_within(above, other) for other in theirs):
            problem = f"Its {_KINDS[kind]} lead through {_joined(levels)}"
            return parent, f"{problem}, but those of {parent} through {_joined(theirs[0])}."
    return None


def _with_nav(tree: Tree, page_id: str, trails: Trails) -> Conflict | None:
    """A crumb for a level with no page often links to the first page in it, so its text counts too."""
    claims = [next(reversed(levels.items()), None) for kind in trails.values() for levels in kind]
    source = tree.by_id[page_id].source
    if source not in _STATED_BY or not (last_crumbs := [crumb for crumb in claims if crumb]):
        return None
    for node in tree.ancestors(page_id):
        if any(id_ == node.id or text == node.title.casefold() for id_, text in last_crumbs):
            return None
    parent = next(tree.ancestors(page_id)).title
    claimed = last_crumbs[0][0]
    return claimed, f'Its breadcrumbs put it under {claimed}, but {_STATED_BY[source]} under "{parent}".'


def _is_within(few: Iterable[str], many: Iterable[str]) -> bool:
    """Whether the first trail is the second with some levels left out."""
    remaining = iter(many)
    return all(page_id in remaining for page_id in few)


def _joined(levels: Iterable[str]) -> str:
    return " › ".join(levels) or "no other page"

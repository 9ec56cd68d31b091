"""The tree of a site whose pages have their places already, as when its sidebar was made from them."""

from collections.abc import Iterator

from ..messages import Notice
from ..options import Options
from ..site import BuildFacts, Site, Tree
from .arrange.nodes import lay_out
from .evidence.gather import evidence_of
from .score.best_parents import infer_rest
from .stated.claims import Attachment, settle
from .stated.lock import lock_notices, read_lock
from .stated.overrides import overridden


def published_tree(site: Site, options: Options, facts: BuildFacts) -> tuple[Tree, list[Notice]]:
    """The published trees as one, less the pages that the site lacks, and with a parent for each new page.

    Nothing is grouped or divided again. Only after the build can an override or the lock move a page.
    """
    trees, evidence = facts.published_trees, evidence_of(site, options, facts)
    known = {node.id: node for tree in trees for node in tree.nodes}
    places = dict(place for tree in trees for place in _places(tree, site))
    overrides, lock = overridden(evidence, options, facts), read_lock(site, options.lock)
    stated, notices = settle(
        {"override": overrides.claims, "locked": lock.claims, "published": places},
        has_options=bool(options.parents or options.groups),
    )
    settled = stated if facts.recalled else stated | places
    positions = {id_: at for at, id_ in enumerate(known)}
    order = {slot: (1, position) for slot, position in overrides.order.items()}
    order |= {slot: (0, line) for slot, line in lock.order.items()}
    tree = lay_out(
        site,
        settled | infer_rest(evidence, settled, None, options.min_confidence),
        {id_: node.title for id_, node in known.items()} | lock.labels | overrides.labels,
        lambda id_, _: (positions[id_] if id_ in places else len(positions),),
        order if facts.recalled else {},
    )
    locked = {id_ for id_, claim in lock.claims.items() if settled.get(id_) == claim}
    groups = {id_: node for id_, node in known.items() if node.kind == "group"}
    return Tree(
        tuple(groups.get(node.id, node) for node in tree.nodes),
        language_homes=frozenset(id_ for own in trees for id_ in own.language_homes if id_ in tree.by_id),
        unordered=frozenset(id_ for own in trees for id_ in own.unordered if id_ in tree.by_id),
        locked=frozenset(locked - overrides.claims.keys()),
        unlocked=frozenset(lock.new),
    ), [*overrides.notices, *lock_notices(lock, stated), *notices]


def _places(tree: Tree, site: Site) -> Iterator[tuple[str, Attachment]]:
    """Where each of the site's pages hangs in a tree. What was under a missing page moves up into its place."""
    tree = tree.without({node.id for node in tree.nodes if node.kind == "page"} - site.tree_pages.keys())
    for node in tree.nodes[1:]:
        if node.kind == "page" and node.id != site.home:
            parent, groups = tree.place(node.id)
            yield (
                node.id,
                Attachment(
                    parent if parent in site.tree_pages else site.home, node.source, groups, node.confidence
                ),
            )

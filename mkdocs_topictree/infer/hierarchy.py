"""From a site to its tree, down the ladder: override, lock, nav, term, declared, inferred, folder."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from ..messages import Notice
from ..options import Options
from ..site import BuildFacts, Site, Tree
from .arborescence import cycles
from .arrange.labels import inferred_labels
from .arrange.levels import off_barred, within_levels
from .arrange.newcomers import with_groups_beside_locked
from .arrange.nodes import lay_out
from .arrange.sibling_order import Ranking
from .evidence.gather import Evidence, evidence_of
from .score.best_parents import FOLDER_CONFIDENCE, infer_rest
from .stated.claims import Attachment, settle
from .stated.declared import declared
from .stated.lock import lock_notices, read_lock
from .stated.nav import WrittenNav, written_nav
from .stated.overrides import overridden
from .stated.terms import term_claims
from .term_advice import term_notices, unsorted_notices

if TYPE_CHECKING:
    from .score.scorer import Scorer


def infer_tree(
    site: Site, options: Options, facts: BuildFacts, other: Callable[[str], str] = lambda lang: "Other"
) -> tuple[Tree, list[Notice]]:
    """`other` gives the word for what fits no topic, in a language. Raises OptionError for a faulty lock file."""
    evidence = evidence_of(site, options, facts)
    tree, notices = auto_tree(evidence, options, facts)
    if options.topics:
        from ..topics.regrouping import Regrouping

        terms = evidence.terms.subjects(options.group_by)
        tree = Regrouping(site, tree, options, terms, evidence.barred, other).tree()
        notices = [*notices, *unsorted_notices(tree, other(site.pages[site.home].lang))]
    return tree, [*notices, *term_notices(evidence.terms, tree, options, facts.project is not None)]


def auto_tree(
    evidence: Evidence, options: Options, facts: BuildFacts, scorer: "Scorer | None" = None
) -> tuple[Tree, list[Notice]]:
    """A published method takes the place of every rule below the user's own: the overrides and the lock."""
    site, is_auto = evidence.site, options.method == "auto"
    overrides, lock = overridden(evidence, options, facts), read_lock(site, options.lock)
    nav = written_nav(site, facts) if is_auto else WrittenNav()
    from_theme = not facts.navs and not facts.automatic_nav
    is_trusting = is_auto and options.trust_breadcrumbs
    trails, trail_notices = declared(evidence, from_theme=from_theme) if is_trusting else ({}, [])
    terms = term_claims(evidence, options.group_by)
    settled, cycle_notices = settle(
        {
            "override": overrides.claims,
            "locked": lock.claims,
            "nav": nav.claims,
            "term": terms,
            "declared": trails | nav.implied,
        },
        has_options=bool(options.parents or options.groups),
    )
    locked = {page_id: claim for page_id, claim in lock.claims.items() if settled.get(page_id) is claim}
    language_homes = evidence.branches.language_homes()
    language_homes |= {own.home for own in facts.navs if own.home in site.tree_pages}
    if is_auto:
        attachments = settled | infer_rest(evidence, settled, scorer, options.min_confidence)
        attachments = with_groups_beside_locked(
            evidence, attachments, locked, trails | nav.implied | terms | nav.claims
        )
    else:
        attachments = _as_published(evidence, options, settled)
    attachments = off_barred(attachments, evidence.barred)
    if options.max_levels is not None:
        attachments = within_levels(attachments, site.home, language_homes, options.max_levels)

    labels = inferred_labels(evidence, attachments) if is_auto else {}
    labels |= nav.labels | lock.labels | overrides.labels
    order = {slot: (1, position) for slot, position in overrides.order.items()}
    order |= {slot: (0, line) for slot, line in lock.order.items()}
    tree = lay_out(site, attachments, labels, Ranking(evidence, nav.labels).rank, order)
    tree = replace(
        tree, language_homes=language_homes, locked=frozenset(locked), unlocked=frozenset(lock.new)
    )
    return tree, [*overrides.notices, *lock_notices(lock, settled), *trail_notices, *cycle_notices]


def _as_published(
    evidence: Evidence, options: Options, settled: Mapping[str, Attachment]
) -> dict[str, Attachment]:
    """The papers place only what links reach from home; a tree must hold the other pages too."""
    from .papers.shortest_paths import shortest_path_parents

    site = evidence.site
    reached = shortest_path_parents(site, options)
    attachments = {page_id: Attachment(parent, "inferred") for page_id, parent in reached.items()}
    attachments |= {
        page_id: Attachment(evidence.folders.parent(page_id), "folder", confidence=FOLDER_CONFIDENCE)
        for page_id in site.tree_pages
        if page_id not in reached and page_id != site.home
    }
    attachments |= settled
    for cycle in cycles({page_id: own.parent for page_id, own in attachments.items()}):
        freed = next(page_id for page_id in cycle if page_id not in settled)
        attachments[freed] = replace(attachments[freed], parent=site.home)
    return attachments

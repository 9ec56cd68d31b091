"""What to tell the owner of a site that shows no hierarchy, or whose `group_by` or `topics` finds little."""

from collections.abc import Collection, Iterator

from ..messages import Notice, counted
from ..options import Options
from ..site import Tree
from ..site.flatness import flat_level
from ..site.terms import CATEGORIES, TAGS, key_of
from .evidence.site_terms import SiteTerms
from .stated.terms import Terms

_NAMES = {CATEGORIES: "categories", TAGS: "tags"}
_NO_SUBJECT = frozenset(
    map(
        key_of,
        ("author", "layout", "template", "hide", "status", "lang", "cssclasses", "icon", "description"),
    )
)
# A key is worth offering if it places this share of the long level.
_ENOUGH = 0.25


def term_notices(terms: SiteTerms, tree: Tree, options: Options, has_config: bool) -> Iterator[Notice]:
    """With `has_config` the options are spelt as in a builder's settings, and otherwise as flags."""
    for key in options.group_by:
        if not _usable(terms, key_of(key)).pages:
            best = _best_keys(terms, 1)
            advice = (
                f"Try {' or '.join(list(best)[:2])}."
                if best
                else "Built pages show only categories and tags."
            )
            yield Notice(
                f"group_by found no usable term under '{key}': no page has it, or each of its terms is a status, "
                f"or is on nearly every page or hardly any. {advice}"
            )
    if not options.topics and (flat := flat_level(tree, options.max_children)):
        parent, size = flat
        offers = ["`topics: true`" if has_config else "--topics"]
        offers[0] += " sorts them into topics by their text and links"
        if keys := {} if options.group_by else _best_keys(terms, _ENOUGH * size):
            names = [name for name in keys if name in _NAMES.values()] or list(keys)[:1]
            spelt = (
                f"`group_by: [{', '.join(names)}]`"
                if has_config
                else " ".join(f"--group-by {n}" for n in names)
            )
            placed = counted(len({page_id for name in names for page_id in keys[name]}), "page")
            offers.insert(0, f"{spelt} puts {placed} under the site's own terms")
        yield Notice(
            f"{counted(size, 'page')} stand side by side under {parent.title}, as the site shows no hierarchy for "
            f"them. {', and '.join(offers)}."
        )


def unsorted_notices(tree: Tree, other: str) -> Iterator[Notice]:
    """If `topics` left most of the site in the group for what fits nowhere, whose title is `other`."""
    for node in tree.nodes:
        is_other = (node.kind, node.source, node.title) == ("group", "topic", other)
        if is_other and 2 * (size := len(tree.children[node.id])) > len(tree.nodes):
            yield Notice(
                f"{counted(size, 'page')} went under {other}, as their text and links show no clear topics. "
                "To sort them, give them tags and use `group_by`, or name them in `groups`."
            )


def _usable(terms: SiteTerms, key: str) -> Terms:
    return Terms(terms.under(key), len(terms.articles))


def _best_keys(terms: SiteTerms, least: float) -> dict[str, Collection[str]]:
    """The keys that would make several sections of at least so many pages, with those pages, the likeliest first."""
    found = {key: _usable(terms, key) for key in [*_NAMES, *sorted(terms.keys - _NAMES.keys() - _NO_SUBJECT)]}
    return {
        _NAMES.get(key, key): own.of
        for key, own in found.items()
        if len(own.pages) > 1 and len(own.of) >= least
    }

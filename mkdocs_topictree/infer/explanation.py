"""Why a page has its parent, in plain words."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from ..messages import log_line
from ..options import Options
from ..site import BuildFacts, Node, Site, Tree
from ..site.terms import key_of
from ..topics.splits import Split, splits
from .evidence.gather import Evidence, evidence_of
from .score.choices import Choice, Chooser
from .stated.overrides import overridden

_RUNNERS_UP = 3
_STATED = {
    "override": "It is set by the parents or groups option, front matter or a topictree:parent tag.",
    "nav": "The nav puts the page there.",
    "term": "The group_by option puts the page under the one of its terms that makes the best section.",
    "declared": "The page's own breadcrumbs or its up link say so.",
    "folder": "No page links to this one, so it goes under its nearest folder's page, or home.",
}


class Grounds(NamedTuple):
    """What a review of the whole tree needs."""

    # For each page that a lock file could move: its candidates, the likeliest first.
    choices: dict[str, list[Choice]]
    titled: frozenset[str]  # the pages whose label a lock file cannot change
    splits: dict[str, Split]


def grounds(site: Site, tree: Tree, options: Options, facts: BuildFacts) -> Grounds:
    evidence = evidence_of(site, options, facts)
    chooser, overrides = Chooser(evidence), overridden(evidence, options, facts)
    free = (id_ for id_ in site.tree_pages if id_ != site.home and id_ not in overrides.claims)
    choices = {page_id: chooser.choices(page_id) for page_id in free}
    terms = evidence.terms.subjects(options.group_by)
    return Grounds(
        choices, frozenset(overrides.labels), splits(site, tree, terms, evidence.barred, options.max_children)
    )


def explanation(site: Site, tree: Tree, page_id: str, options: Options, facts: BuildFacts, other: str) -> str:
    """`other` is the title of the group for what fits no topic."""
    node, names = tree.by_id[page_id], facts.source_names
    lines = [_name(node, names), f"Trail: {' > '.join(step.title for step in tree.trail(page_id))}"]
    if node.parent is None:
        return "\n".join(
            map(log_line, [*lines, "This is the home page, which has no parent. --home chooses another."])
        )
    parent, above = tree.by_id[node.parent], tree.page_above(page_id)
    place = _name(parent, names) + ("" if parent is above else f" under {_name(above, names)}")
    lines += [f"Parent: {place}", f"Source: {node.source}, with confidence {node.confidence:.2f}", ""]

    chooser = Chooser(evidence := evidence_of(site, options, facts))
    choices = {choice.parent: choice for choice in chooser.choices(page_id)}
    if page_id in tree.locked:
        lines.append(
            "The lock file puts the page there. To change that, move its line or run `topictree review`."
        )
    elif node.source == "topic":
        lines += _topic_lines(evidence, tree, node, options, other)
    elif node.source != "inferred":
        lines.append(_STATED[node.source])
        if node.source == "term":
            terms = (
                term
                for key in options.group_by
                for term in evidence.terms.under(key_of(key)).get(page_id, ())
            )
            lines.append(f"Its terms: {', '.join(terms) or 'none, but it is the page of one'}.")
    elif options.method != "auto":
        lines.append(f"It is the last step of the shortest path from home by the {options.method} method.")
    else:
        lines.append(f"Why {above.title}:")
        if above.id != next(iter(choices), None):
            too_deep = ", would break max_levels" if options.max_levels else ""
            lines.append(f"  + the likeliest candidate was too unsure{too_deep}, or lies below the page")
        lines += (f"  {reason}" for reason in (choices[above.id].reasons if above.id in choices else ()))
    others = [candidate for candidate in choices if candidate != above.id][:_RUNNERS_UP]
    lines += ["", "Runners-up:" if others else "Runners-up: none."]
    for rival in others:
        lines.append(f"  {_name(tree.by_id[rival], names)}, probability {choices[rival].probability:.2f}")
        lines += (f"    {reason}" for reason in choices[rival].reasons)
    wanted = next((rival for rival in others if node not in tree.trail(rival)), above.id)
    return "\n".join(map(log_line, [*lines, "", *_override_lines(site, facts, page_id, wanted)]))


def _topic_lines(evidence: Evidence, tree: Tree, node: Node, options: Options, other: str) -> list[str]:
    from ..topics.reasons import in_common
    from ..topics.texts import Texts

    site, topic = evidence.site, tree.by_id[node.parent or ""]
    if topic.kind == "group" and topic.title == other:
        return [
            "It fits none of the topics that were found. Give it a term or a parent, or link it with its kin."
        ]
    words, closest = in_common(
        Texts(site, site.tree_pages, evidence.terms.subjects(options.group_by)),
        node.id,
        tree.pages_under(topic.id),
    )
    return [
        f"Why the topic {topic.title}:",
        *([f"  + it shares these words with the topic's pages: {', '.join(words)}"] if words else ()),
        *(f"  + in its text and links it is close to {tree.by_id[id_].title}" for id_ in closest),
    ]


def _name(node: Node, names: Mapping[str, str]) -> str:
    return (
        f"{node.title} ({names.get(node.id, node.id)})" if node.kind == "page" else f"the group {node.title}"
    )


def _override_lines(site: Site, facts: BuildFacts, page_id: str, parent: str) -> list[str]:
    """For a site that a builder told us about, they name its sources and its configuration."""
    names = facts.source_names
    page_name, parent_name = names.get(page_id, page_id), names.get(parent, parent)
    key, value = _quoted(page_name), _quoted(parent_name)
    lines = [
        f"To put it under {parent_name}, or any other page that you name in its place, use one of these."
    ]
    in_mkdocs = ["In mkdocs.yml, under the plugin's parents option:", f"  {key}: {value}"]
    if facts.project is None:
        tag = f'  <meta name="topictree:parent" content="{site.href(page_id, parent)}">'
        in_toml = ["In topictree.toml, under [parents]:", f"  {key} = {value}"]
        return [*lines, *in_toml, *in_mkdocs, "In the page's head:", tag]
    if facts.project.builder == "sphinx":
        return [*lines, 'In conf.py, in topictree["parents"]:', f"  {key}: {value},"]
    if page_id not in names:
        return [*lines, *in_mkdocs]
    # Front matter looks beside the page first, where another file may have the same name.
    beside = f"{page_name.rpartition('/')[0]}/{parent_name}"
    path = _quoted(f"/{parent_name}") if beside != page_name and beside in names.values() else value
    return [*lines, *in_mkdocs, f"In the front matter of {page_name}:", f"  parent: {path}"]


def _quoted(text: str) -> str:
    """A JSON string is a valid string in TOML, YAML and Python too."""
    return json.dumps(text, ensure_ascii=False)

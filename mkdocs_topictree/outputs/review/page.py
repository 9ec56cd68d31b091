"""The review page: one file that holds its styles, its scripts and the tree."""

import hashlib
import json
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

from ... import urls
from ...site import Node, Site, Tree
from ...site.lock_file import INDENT, NEVER_PARENT, UNSURE, LockEntry, LockFile, group_head, page_head
from ...site.page_kinds import page_kinds
from ...site.unsure import SURE
from ...topics.splits import Split
from ..templating import asset_text, fill_template

# Tells a review page, which may be written again, from any other file.
MARK = 'data-topictree="review"'

_SCRIPTS = (
    *("dom", "outline", "edits", "lock", "store", "history", "doubts", "offers", "advice", "agenda"),
    *("scroller", "rows", "list", "sheet", "dialogs", "cards", "panel", "desk"),
    *("session", "answers", "shaping", "commands", "input"),
)
_WITH_REASONS = 5
_LONGEST_EXCERPT = 180


class Advice(TypedDict):
    rule: str
    page: str
    target: str | None
    section: str | None
    problem: str
    advice: str
    topics: Split


@dataclass(frozen=True)
class Review:
    site: Site
    tree: Tree
    lock: LockFile
    entries: Mapping[str, LockEntry]
    # Each parent with its probability and its reasons. A page that an override holds in place has no item.
    choices: Mapping[str, Sequence[tuple[str, float, Sequence[str]]]]
    titled: Container[str]
    splits: Mapping[str, Split]
    advice: Sequence[Advice]
    source_names: Mapping[str, str]
    lock_path: str
    lock_is_named: bool
    lock_checksum: int | None  # of the file that was read, by which the page knows whether it saved that file
    site_href: str  # leads from the review page to the site's folder


def review_page(review: Review) -> str:
    data = json.dumps(_data(review), separators=(",", ":")).replace("<", "\\u003c")
    return fill_template(
        None,
        "review.html",
        mark=MARK,
        site_name=review.site.name or review.site.pages[review.site.home].title,
        data=data,
        edition=hashlib.sha256(data.encode()).hexdigest()[:16],
        style=asset_text(None, "review.css"),
        script="\n".join(asset_text(None, f"review_{name}.js") for name in _SCRIPTS),
    )


def _data(review: Review) -> dict[str, Any]:
    """Nodes refer to each other, and to the reasons, by number. Empty fields are left out."""
    lock, tree = review.lock, review.tree
    numbers = {node.id: number for number, node in enumerate(tree.nodes)}
    reasons: dict[str, int] = {}
    kinds = page_kinds(review.site)
    descriptions = Counter(page.description for page in review.site.tree_pages.values())
    nodes = []
    for node in tree.nodes:
        choices = []
        for place, (parent, chance, why) in enumerate(review.choices.get(node.id, ())):
            told = why if place < _WITH_REASONS or parent == tree.page_above(node.id).id else ()
            choices.append(
                (numbers[parent], round(chance, 3), [reasons.setdefault(text, len(reasons)) for text in told])
            )
        fields = {"id": node.id, "title": node.title, "choices": choices, "kind": kinds.get(node.id)}
        fields |= _line(review, node)
        fields |= _page_fields(review, node, descriptions) if node.kind == "page" else {"isGroup": True}
        nodes.append({"parent": numbers.get(node.parent or ""), **{k: v for k, v in fields.items() if v}})
    shown = set(review.entries.values())
    strays = [line for entry, _ in lock.entries() if entry not in shown for line in entry.above]
    return {
        "nodes": nodes,
        "reasons": list(reasons),
        "advice": review.advice,
        "splits": review.splits,
        "sure": SURE,
        "siteHref": review.site_href,
        "lock": {
            "path": review.lock_path,
            "isNamed": review.lock_is_named,
            "checksum": review.lock_checksum,
            "header": lock.header,
            "footer": [*strays, *lock.footer],
            "newline": lock.newline,
            "step": lock.home.step or INDENT,
            "unsure": UNSURE,
            "never": NEVER_PARENT,
        },
    }


def _line(review: Review, node: Node) -> dict[str, Any]:
    """The node's line in the lock file, which the page saves as it is until the node is changed."""
    entry = review.entries.get(node.id) or LockEntry(node.title, True, group_head(node.title))
    return {name: getattr(entry, name) for name in ("head", "never", "comment", "above", "step")}


def _page_fields(review: Review, node: Node, descriptions: Counter[str]) -> dict[str, Any]:
    page, tree = review.site.pages[node.id], review.tree
    fields = {
        "name": page_head(node.id),
        "file": review.source_names.get(node.id),
        "href": urls.encode_path(node.id),
        "ownTitle": page.title,
    }
    # A description that several pages have is the site's.
    description = page.description if descriptions[page.description] == 1 else ""
    excerpt = description or page.excerpt.replace("¶", "").removeprefix(page.heading + " ")
    return {name: text for name, text in fields.items() if text not in (node.id, node.title)} | {
        "excerpt": excerpt if len(excerpt) <= _LONGEST_EXCERPT else excerpt[:_LONGEST_EXCERPT].rstrip() + "…",
        "source": "lock" if node.id in tree.locked else node.source,
        "confidence": node.confidence,
        "isNew": node.id in tree.unlocked,
        "isPinned": node.id not in review.choices,
        "isTitled": node.id in review.titled,
    }

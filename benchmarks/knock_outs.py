"""Poorer forms of a real site, with some kinds of evidence taken out.

The corpus is mostly manuals with full outlines. Learning from these forms too teaches the scorer what to trust
on a site that has only a bar of links, one flat folder, or nothing but links in prose.
"""

import dataclasses
import re
from collections.abc import Iterator

from labelled import Known
from msgspec.structs import replace

from mkdocs_topictree.evaluate.truth import Label
from mkdocs_topictree.site.graph import LinkGraph
from mkdocs_topictree.site.pages import LinkBundle, Role
from mkdocs_topictree.site.site import UNKNOWN_ORIGIN, Site

FORMS = {
    "no sidebar": {"sidebar", "order"},
    "flat": {"sidebar", "order", "folders"},
    "lists only": {"sidebar", "order", "folders", "nesting"},
    "prose only": {"sidebar", "order", "folders", "nesting", "lists"},
}
_LONGEST_BAR = 10
_NUMBER = re.compile(r"^(?:\w+ )?[\dA-Z]{1,3}(?:\.\d+)*\.?\s")


def poorer_forms(site: Site, truth: Known) -> Iterator[tuple[str, Site, Known]]:
    for name, lost in FORMS.items():
        yield name, *_without(site, truth, lost)


def _without(site: Site, truth: Known, lost: set[str]) -> tuple[Site, Known]:
    graph = LinkGraph(site)
    ids = {
        page_id: f"p{number}.html" if "folders" in lost else page_id
        for number, page_id in enumerate(site.tree_pages)
    }
    bundles = {bundle for page in site.tree_pages.values() for bundle in page.bundles}
    poorer = {
        bundle: _poorer(bundle, [ids.get(target or "") for target in graph.targets(bundle)], lost)
        for bundle in bundles
    }
    pages = {
        ids[page.id]: replace(
            page,
            id=ids[page.id],
            title=_NUMBER.sub("", page.title),
            heading=_NUMBER.sub("", page.heading),
            next=None,
            previous=None,
            bundles=tuple(filter(None, (poorer[bundle] for bundle in page.bundles))),
        )
        for page in site.tree_pages.values()
    }
    bare = dataclasses.replace(
        site,
        files={page_id: page_id for page_id in pages},
        pages=pages,
        roles=dict.fromkeys(pages, Role.PAGE),
        stand_ins={},
        home=ids[site.home],
        mounts={UNKNOWN_ORIGIN + "/": ""},
    )
    parents = {
        ids[page_id]: Label(ids[label.page])
        for page_id, label in truth.parents.items()
        if page_id in ids and label.page in ids
    }
    return bare, Known(parents)


def _poorer(bundle: LinkBundle, targets: list[str | None], lost: set[str]) -> LinkBundle | None:
    """Furniture shrinks to a short bar of its top links. Lists in the content may lose their lower levels."""
    is_flat = not bundle.in_body or "nesting" in lost
    kept = [
        index for index, above in enumerate(bundle.above) if not is_flat or (above < 0 and targets[index])
    ]
    if not kept or (not bundle.in_body and len(kept) > _LONGEST_BAR):
        return None
    return LinkBundle(
        in_body=bundle.in_body,
        listed=bundle.listed and not (bundle.in_body and "lists" in lost),
        addresses=tuple(targets[index] for index in kept),
        fragments=tuple(bundle.fragments[index] for index in kept),
        texts=tuple(_NUMBER.sub("", bundle.texts[index]) for index in kept),
        above=tuple(bundle.above[index] for index in kept),
        slot=bundle.slot,
        heading=bundle.heading,
    )

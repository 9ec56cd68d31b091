"""Parents that the user set: in the options, in front matter, or in a `meta` tag."""

import difflib
import re

from .. import globs
from ..facts import BuildFacts
from ..model import Notice
from ..options import Options
from ..site import Site
from .claims import Attachment

_WILDCARD = re.compile(r"[*?\[]")


def overridden(site: Site, options: Options, facts: BuildFacts) -> tuple[dict[str, Attachment], list[Notice]]:
    """The options outrank front matter, which outranks the tag.

    In the options, a page's own line outranks patterns, and a later pattern an earlier one.
    """
    parents: dict[str, str] = {}
    missing = []
    stated = [
        (page.id, page.parent_hint, site.page_at(page.parent_hint)) for page in site.tree_pages.values()
    ]
    stated += [(page_id, name, site.find_page(name)) for page_id, name in facts.parents.items()]
    for page_id, name, parent in stated:
        if parent is not None and page_id in site.tree_pages:
            parents[page_id] = parent
        elif name is not None:
            missing.append(f"{page_id}: {name}")
    notices = []
    if missing:
        message = (
            f"{len(missing):,} pages name a parent that is not a page of the site, so the next rule decides for "
            "them. Correct their front matter or topictree:parent tag."
        )
        notices.append(Notice(message, tuple(missing)))

    exact = {key: None if _WILDCARD.search(key) else site.find_page(key) for key in options.parents}
    for key in sorted(options.parents, key=lambda key: exact[key] is not None):
        name = options.parents[key]
        parent = site.find_page(name)
        page_ids = [only] if (only := exact[key]) else _matching(site, key, parent)
        if parent is None or not page_ids:
            notices.append(_unknown(site, name if parent is None else key))
        else:
            parents |= dict.fromkeys(page_ids, parent)
    if parents.pop(site.home, None) is not None:
        notices.append(
            Notice(f"{site.home} is the home page, so the parent set for it is ignored. Remove it.")
        )
    return {page_id: Attachment(parent, "override") for page_id, parent in parents.items()}, notices


def _matching(site: Site, pattern: str, parent: str | None) -> list[str]:
    """`guide/*` may match the very page that it is put under, and home; neither is meant."""
    matches = globs.matcher([pattern])

    def is_meant(page_id: str) -> bool:
        source = re.sub(r"(?:/index)?\.html$", ".md", page_id)
        return page_id not in (parent, site.home) and (matches(page_id) or matches(source))

    return list(filter(is_meant, site.tree_pages))


def _unknown(site: Site, name: str) -> Notice:
    close = difflib.get_close_matches(name, list(site.tree_pages)[:5000], n=1)
    advice = f"Did you mean {close[0]}?" if close else "`topictree tree` lists the pages."
    return Notice(
        f"In the parents option, {name} names no page, so that line is ignored. {advice}", level="warning"
    )

"""Fragments that name nothing, in links and in the targets of redirects."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from ...site import Site
from ...site.pages import Link, Page, holders
from ...site.routes import Hop, Route, Router
from ..findings import Fault, shortened
from ..suggestions import Suggester
from .uses import Uses, checked_pages, is_checked

# The top of the page, the idle `#_`, routes (`#/a`, `#!a`) and parameters for a script (`#tab=2`).
_NEEDS_NO_ANCHOR = re.compile(r"$|top$|_$|[/!?]|[\w.-]+=", re.IGNORECASE)


def anchor_faults(site: Site, router: Router, suggester: Suggester) -> Iterator[Fault]:
    # Without a page, the link is a bare `#fragment`.
    dead: dict[tuple[str | None, str], Uses] = {}
    for bundle, pages in holders(checked_pages(site)).items():
        for link in bundle.links():
            if link.fragment and (
                page := _page_without_anchor(site, link, router.follow(link.address), pages)
            ):
                dead.setdefault((page.id, link.fragment), Uses()).add(pages, in_body=bundle.in_body)
    for page in checked_pages(site):
        for fragment in page.own_fragments:
            if _lacks_anchor(page, fragment):
                dead.setdefault((None, fragment), Uses()).add([page.id])
    for route in router.routes_from_redirects():
        # The last fragment on the way is the one that the browser looks for.
        hop = next((hop for hop in reversed(route.hops) if hop.fragment), None)
        if (
            hop
            and route.file
            and is_checked(site, route.file)
            and _lacks_anchor(site.pages[route.file], hop.fragment)
        ):
            dead.setdefault((route.file, hop.fragment), Uses()).add([hop.file])
    return (_fault(site, suggester, *key, uses) for key, uses in dead.items())


def _page_without_anchor(site: Site, link: Link, route: Route, pages: list[str]) -> Page | None:
    if route.file is None or not is_checked(site, route.file):
        return None
    page = site.pages[route.file]
    # A bare `#fragment` that heads a list is in a bundle too, and is reported with the page's others.
    if not _lacks_anchor(page, link.fragment) or (pages == [page.id] and link.fragment in page.own_fragments):
        return None
    return None if any(_replaces(site, hop, link.fragment) for hop in route.hops) else page


def _replaces(site: Site, hop: Hop, fragment: str) -> bool:
    """A stub's script may translate old anchors, and a rewrite may hand the address to an application."""
    if hop.fragment or hop.is_rewrite:
        return True
    return hop.rule is None and f"#{fragment}".encode() in site.read(hop.source)


def _lacks_anchor(page: Page, fragment: str) -> bool:
    name = fragment.partition(":~:")[0]
    if name in page.anchors or (name := unquote(name)) in page.anchors or _NEEDS_NO_ANCHOR.match(name):
        return False
    drawn_by_script = page.text_length == 0 and bool(page.scripts)
    return not drawn_by_script and not page.has_map_placeholder


def _fault(site: Site, suggester: Suggester, page_id: str | None, fragment: str, uses: Uses) -> Fault:
    name, first = unquote(fragment.partition(":~:")[0]), min(uses.pages)
    target = f"{page_id or ''}#{name}"
    respelt = suggester.respelt_anchor(page_id or first, name)
    likely = respelt or suggester.likely_anchor(page_id or first, name)
    advice = (
        f"Did you mean #{shortened(likely)}?" if likely else "Correct the link, or give an element that id."
    )
    cause = f"Links name anchors that {page_id or first} lacks. Correct them, or give its headings those ids."
    if page_id and all(id_ in site.pages and name in site.pages[id_].anchors for id_ in uses.pages):
        advice = f"This page has that anchor itself: link to #{shortened(name)}."
        cause = f"Links on {first} lead to {page_id}, but mean their own page. Start them with the #."
    elif respelt:
        cause = "Links and ids differ only in punctuation or case. Make both by the same rule."
    what = "link" if is_checked(site, first) else "redirect"
    problem = f"The {what} to {shortened(target)} names an anchor that does not exist."
    return uses.fault("broken-anchor", target, problem, advice, cause)

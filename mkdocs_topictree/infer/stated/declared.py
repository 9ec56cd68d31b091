"""Parents that pages declare, by their own breadcrumbs or an "up" link."""

from ... import urls
from ...messages import Notice
from ...site import Site
from ...site.pages import Crumb, Page
from ..evidence.gather import Evidence
from .claims import Attachment
from .own_crumbs import FEWEST_FOR_A_HABIT, OwnCrumbs

_NEARLY_ALL = 0.95


def declared(evidence: Evidence, *, from_theme: bool) -> tuple[dict[str, Attachment], list[Notice]]:
    """Under MkDocs a theme's trail only repeats the nav, so `from_theme` leaves just what authors wrote."""
    site = evidence.site
    claims = {}
    dead = []
    own_crumbs = OwnCrumbs(site, evidence.folders, from_theme=from_theme)
    # A mirror made on a server that ignores case may spell a file otherwise than its trails do.
    any_case = {urls.page_stem(page_id).casefold(): page_id for page_id in site.tree_pages}
    under_home = Attachment(site.home, "declared")
    for page in site.tree_pages.values():
        if page.id == site.home:
            continue
        # JSON-LD must leave out the levels that have no page, so the longest trail says the most.
        trails = [trail.crumbs for trail in own_crumbs.of(page)]
        above = max((_above(evidence, page, crumbs) for crumbs in trails), key=len, default=[])
        above = [_respelt(site, crumb, any_case) for crumb in above]
        claim = _from_crumbs(evidence, page, above)
        if claim == under_home and own_crumbs.spell_addresses and _is_nested_in_menu(evidence, page):
            claim = None
        up = site.page_at(page.up)
        if up is not None and up != page.id and (claim is None or claim.parent == site.home):
            claim = claim if claim and claim.parent == up else Attachment(up, "declared")
        if claim is not None:
            claims[page.id] = _within_branch(evidence, page.id, claim)
        if site.is_dead(page.up) or (above and site.is_dead(above[-1].address)):
            dead.append(page.id)
    for page_id in _empty_claims(evidence, claims):
        del claims[page_id]
    message = (
        f"{len(dead):,} pages have a breadcrumb or an up link to a parent that does not exist, which is shown "
        "without a link or passed over. `topictree check` lists the broken links."
    )
    return claims, [Notice(message, tuple(dead))] if dead else []


def _empty_claims(evidence: Evidence, claims: dict[str, Attachment]) -> list[str]:
    """A template that prints "Home > page" on every page says nothing of any. An up link is meant."""
    site = evidence.site
    flat = [
        page_id
        for page_id, claim in claims.items()
        if not claim.groups and claim.parent in (site.home, evidence.branches.home_for(page_id))
    ]
    if evidence.menus.is_automatic and len(flat) == len(claims):
        return flat
    printed = [page_id for page_id in flat if site.pages[page_id].up is None]
    fewest = max(FEWEST_FOR_A_HABIT, len(site.tree_pages) // 3, _NEARLY_ALL * len(claims))
    return printed if len(printed) >= fewest else []


def _respelt(site: Site, crumb: Crumb, any_case: dict[str, str]) -> Crumb:
    if crumb.address is None or not site.is_dead(crumb.address):
        return crumb
    found = any_case.get(urls.page_stem((site.locate(crumb.address).path or "").rstrip("/")).casefold())
    return crumb._replace(address=urls.encode_path(found)) if found else crumb


def _is_nested_in_menu(evidence: Evidence, page: Page) -> bool:
    place = evidence.menus.place(page.id)
    return place is not None and any(step.page not in (None, evidence.site.home) for step in place.steps)


def _above(evidence: Evidence, page: Page, crumbs: tuple[Crumb, ...]) -> list[Crumb]:
    """The crumbs within the site that lie above the page, which a trail may or may not end with."""
    site = evidence.site
    # An unlinked last crumb is the page itself, however it is worded, unless a menu has it as a caption.
    last = crumbs[-1]
    if last.address is None and (last.text == page.title or not _caption(evidence, page, last)):
        crumbs = crumbs[:-1]
    inside = [
        crumb for crumb in crumbs if crumb.address is None or site.locate(crumb.address).path is not None
    ]
    while inside and site.page_at(inside[-1].address) == page.id and not _caption(evidence, page, inside[-1]):
        inside.pop()
    return inside


def _caption(evidence: Evidence, page: Page, crumb: Crumb) -> bool:
    """Whether a crumb is a section with no page, which some themes link to the first page in it."""
    place = evidence.menus.place(page.id)
    return place is not None and any(step.page is None and step.label == crumb.text for step in place.steps)


def _from_crumbs(evidence: Evidence, page: Page, above: list[Crumb]) -> Attachment | None:
    site = evidence.site
    place = evidence.menus.place(page.id)
    sections = {step.label: step.page for step in place.steps} if place else {}
    own_label = place.section_label if place else None
    groups: tuple[str, ...] = ()
    for crumb in reversed(above):
        parent = site.page_at(crumb.address)
        # A section's crumb may lead to its first page. One that leads out of the menu is only its namesake.
        if place and crumb.text in sections and (parent is None or parent in place.menu.pages):
            parent = sections[crumb.text]
        if parent is not None and parent != page.id:
            return Attachment(parent, "declared", groups)
        is_own_section = not groups and crumb.text == own_label and crumb.text not in sections
        if crumb.text and crumb.text != site.name and not is_own_section:
            groups = (crumb.text, *groups)
    # A trail with no link in it is believed only where a menu bears it out.
    is_borne_out = bool(groups) and (groups[-1] in sections or any(crumb.address for crumb in above))
    return Attachment(site.home, "declared", groups) if is_borne_out else None


def _within_branch(evidence: Evidence, page_id: str, claim: Attachment) -> Attachment:
    """A theme's home link may lead to the default language or the latest version."""
    if claim.parent != evidence.site.home or evidence.branches.allows(claim.parent, page_id):
        return claim
    return Attachment(evidence.branches.home_for(page_id), "declared", claim.groups)

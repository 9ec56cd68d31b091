"""Pages that no path of links reaches from home, or only a long one."""

from collections import deque
from collections.abc import Iterator

from ...site import LinkBundle, Page, Role, Site, Tree
from ...site.pages import holders
from ...site.routes import Router
from ..findings import Fault
from ..scripted_menus import ScriptedMenus

# A form leads to these, not a link.
_SEARCH_PAGES = ("/search.html", "/search/index.html")


def click_depths(site: Site, router: Router, max_depth: int) -> dict[str, int]:
    """The fewest clicks from home to each file that a reader can get to.

    Unlike the tree's own graph, this passes through copies, excluded pages and `_redirects` rules.
    Scripts are read only when plain links leave something to report.
    """
    depths = _search(site, router, None)
    if any(depths.get(page.id, max_depth + 1) > max_depth for page in findable_pages(site)):
        depths = _search(site, router, ScriptedMenus(site))
    return depths


def reach_faults(
    site: Site, tree: Tree, router: Router, depths: dict[str, int], max_depth: int
) -> Iterator[Fault]:
    lost = [page for page in findable_pages(site) if page.id not in depths]
    linked = _linked_from(lost, router)
    for page in lost:
        problem = "No other page links to this page."
        if page.id in linked:
            problem = f"This page is on an island: {linked[page.id]} links to it, but no path from home does."
        above = tree.by_id[page.id].parent
        parent = above if above in depths and above in site.pages else site.home
        advice = f"Link to it from a page such as {parent}, or remove it."
        cause = _in_section(page, "cannot be reached from home. Link to them, or remove them.")
        yield Fault("orphan", [page.id], None, problem, advice, cause=cause)
    for page in findable_pages(site):
        if (depth := depths.get(page.id, 0)) > max_depth:
            problem = f"This page is {depth:,} clicks from home, and the limit is {max_depth}."
            cause = _in_section(page, "are too many clicks from home. Give them an index page.")
            yield Fault(
                "too-deep", [page.id], None, problem, "Link to it from a page nearer to home.", cause=cause
            )


def _in_section(page: Page, trouble: str) -> str | None:
    section, slash, _ = page.id.partition("/")
    return f"Pages in {section}/ {trouble}" if slash else None


def findable_pages(site: Site) -> Iterator[Page]:
    """The pages that readers should find. `noindex` hides a page, unless the whole site is hidden."""
    is_preview = site.pages[site.home].noindex
    pages = (page for page in site.tree_pages.values() if is_preview or not page.noindex)
    return (page for page in pages if not f"/{page.id}".endswith(_SEARCH_PAGES))


def _search(site: Site, router: Router, menus: ScriptedMenus | None) -> dict[str, int]:
    depths = {site.home: 0}
    waiting = deque(depths)
    followed: set[LinkBundle] = set()
    while waiting:
        page = site.pages[waiting.popleft()]
        for file in _files_offered(site, router, menus, page, followed):
            for reached in (file, site.stand_ins.get(file, file)):
                if reached in site.pages and reached not in depths and site.roles[reached] is not Role.MAP:
                    depths[reached] = depths[page.id] + 1
                    waiting.append(reached)
    return depths


def _files_offered(
    site: Site, router: Router, menus: ScriptedMenus | None, page: Page, followed: set[LinkBundle]
) -> Iterator[str]:
    """Where one click on a page leads, apart from the bundles that are `followed` already."""
    bundles = list(page.bundles)
    # A language switch is often a `select`, whose choices the alternates of the home page repeat.
    addresses = [address for _, address in page.alternates] if page.id == site.home else []
    for file in menus.pages_named(page) if menus else ():
        if site.roles[file] is Role.FRAGMENT:
            bundles += site.pages[file].bundles
        else:
            yield file
    for bundle in bundles:
        if bundle not in followed:
            followed.add(bundle)
            addresses += [address for address in bundle.addresses if address is not None]
    yield from filter(None, (router.follow(address).file for address in addresses))


def _linked_from(pages: list[Page], router: Router) -> dict[str, str]:
    """For each file that one of the pages links to, the first other page that does."""
    linked: dict[str, str] = {}
    for bundle, ids in holders(pages).items():
        for link in bundle.links():
            file = router.follow(link.address).file
            if file and (source := next((id_ for id_ in ids if id_ != file), None)):
                linked.setdefault(file, source)
    return linked

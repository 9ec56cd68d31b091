"""The two sides of a comparison, each of which may be known in full or only in outline."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from .. import urls
from ..errors import InputError
from ..site import UNKNOWN_ORIGIN, BuildFacts, Locator, Page, Role, Site, Tree
from ..site.hosts.hosting import is_own_path
from ..site.sitemap.files import listed_urls
from ..urls import names_other_file
from .downloads import find_downloads, may_be_download


@dataclass(frozen=True)
class Build:
    """A saved tree has no text and no redirects, and a sitemap has no tree or titles either."""

    site: Site
    # Each page's id, with the decoded path within the site by which readers know it.
    paths: Mapping[str, str]
    tree: Tree | None = None
    text_of: Callable[[str], str] | None = None
    # Each download, with a page that links to it. None where they are not known.
    downloads: Mapping[str, str | None] | None = None
    facts: BuildFacts = field(default_factory=BuildFacts)


def from_folder(site: Site, tree: Tree, facts: BuildFacts, text_of: Callable[[str], str]) -> Build:
    return Build(site, _paths(tree), tree, text_of, find_downloads(site), facts)


def from_saved_tree(tree: Tree, file: Path) -> Build:
    paths = _paths(tree)
    home = urls.decode_path(tree.home.url or "/").removesuffix(paths.get(tree.home.id, ""))
    url = urls.site_url(home if urls.is_absolute(home) else UNKNOWN_ORIGIN + home) or UNKNOWN_ORIGIN + "/"
    titles = {page_id: tree.by_id[page_id].title for page_id in paths}
    return Build(_outline(file, titles, url), paths, tree)


def from_sitemap(file: Path, new: Build) -> Build:
    """The pages that a sitemap lists, under the ids that they have, or would have, in the new build."""
    resolved = (urls.resolve("", url) for url in listed_urls(file))
    listed = [address for address, _ in filter(None, resolved) if urls.is_absolute(address)]
    if not listed:
        raise InputError(f"{file} lists no absolute URLs. Save the sitemap of the published site.")
    locator = _locator_for(listed, new.site)
    paths, downloads = {}, []
    for path in (path for path in map(locator.path, listed) if path is not None):
        served = locator.file(path)
        # A sitemap may also list downloads, and HTML files that are in no tree.
        if served and new.site.roles.get(served) not in (Role.PAGE, Role.REDIRECT):
            continue
        if served and is_own_path(path, served):
            paths[served] = path
        elif not names_other_file(path):
            paths[_likely_id(path, new.site)] = path
        elif may_be_download(path) and not new.site.holds_only_pages:
            downloads.append(path)
    outline = _outline(file, dict.fromkeys(paths, ""), next(iter(new.site.mounts)))
    return Build(outline, paths, downloads=dict.fromkeys(downloads))


def _paths(tree: Tree) -> dict[str, str]:
    return {node.id: _path(node.id, node.url or "") for node in tree.nodes if node.kind == "page"}


def _path(page_id: str, url: str) -> str:
    """The spelling of a page's id that its URL ends with."""
    spelt = urls.decode_path(url)
    if spelt.endswith(page_id):
        return page_id
    if urls.is_index(page_id):
        folder = urls.folder_of(page_id)
        return folder if spelt.endswith("/") else folder.removesuffix("/")
    return urls.without_suffix(page_id)


def _outline(file: Path, titles: Mapping[str, str], url: str) -> Site:
    """A site of which only the pages' ids and titles are known."""
    return Site(
        root=file,
        files={page_id: page_id for page_id in titles},
        pages={page_id: Page(id=page_id, title=title) for page_id, title in titles.items()},
        roles=dict.fromkeys(titles, Role.PAGE),
        outside=frozenset(),
        stand_ins={},
        home=next(iter(titles), ""),
        mounts={url: ""},
        style=urls.UrlStyle(),
        name="",
    )


def _locator_for(listed: list[str], site: Site) -> Locator:
    """The locator that finds most of the URLs. They may start otherwise than the site's, if that is a preview."""
    names = listed[0].partition("?")[0].split("/")
    folders = ("/".join(names[:end]).removesuffix("/") + "/" for end in range(3, len(names) + 1))
    starts = [start for start in folders if all(f"{url}/".startswith(start) for url in listed)]
    locators = [site.locator, *(Locator(site.files, {start: ""}) for start in starts)]
    return max(locators, key=lambda locator: _fit(locator, listed))


def _fit(locator: Locator, listed: list[str]) -> tuple[int, int]:
    paths = [path for path in map(locator.path, listed) if path is not None]
    return sum(locator.file(path) is not None for path in paths), len(paths)


def _likely_id(path: str, site: Site) -> str:
    if urls.is_html(path):
        return path
    if path == "" or path.endswith("/"):
        return path + "index.html"
    return path + ("/index.html" if site.style.index == "bare" else ".html")

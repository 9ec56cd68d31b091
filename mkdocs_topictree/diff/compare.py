"""What changed between two builds, and which addresses were lost on the way."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from .. import urls
from ..messages import Notice, counted
from ..options import Options
from ..site import Locator, Role, patterns
from ..site.hosts.hosting import is_own_path
from ..site.hosts.records import ANY_HOST
from ..site.our_paths import our_paths
from ..site.routes import End, Route, Router
from .builds import Build
from .downloads import renamed_downloads
from .moves import find_moves
from .renames import find_renames, namesakes


@dataclass(frozen=True)
class SiteDiff:
    """The changes from one build to another, by the id of each page or download."""

    added: tuple[str, ...]
    removed: tuple[str, ...]
    renamed: Mapping[str, str]  # the old id, and the new
    moved: Mapping[str, tuple[str, str]]  # the id of a page or group, with its old and its new parent
    missing_redirects: Mapping[str, str]  # each address that is gone, and the page that it should lead to

    @property
    def failed(self) -> bool:
        return bool(self.missing_redirects)


@dataclass(frozen=True)
class Comparison:
    old: Build
    new: Build
    changes: SiteDiff
    notices: tuple[Notice, ...]
    # The missing redirects, less those from an address that differs from a file's only in case.
    redirectable: Mapping[str, str]


def compare(old: Build, new: Build, options: Options) -> Comparison:
    exclusions = [
        patterns.matcher(lines) for lines in (old.site.exclude or options.exclude, new.site.exclude)
    ]

    def is_excluded(path: str) -> bool:
        return any(matches(path) for matches in exclusions)

    is_ours = our_paths(new.tree, options)
    router = Router(new.site)
    # A sitemap lists our map page, which is in no tree, and leaves out `noindex` pages, which are.
    gone = [id_ for id_ in old.paths if id_ not in new.paths and (old.tree or not is_ours(id_))]
    fresh = [
        id_ for id_ in new.paths if id_ not in old.paths and (old.tree or not new.site.pages[id_].noindex)
    ]
    gone, fresh = ([id_ for id_ in sorted(ids) if not is_excluded(id_)] for ids in (gone, fresh))

    routes = {page_id: working_route(old.paths[page_id], new, router, escaped=True) for page_id in gone}
    renamed = _renamed_by_redirect(old, new, routes, set(fresh))
    renamed |= find_renames(old, new, _without(gone, renamed), _without(fresh, set(renamed.values())))
    removed, added = _without(gone, renamed), _without(fresh, set(renamed.values()))
    moved = find_moves(old.tree, new.tree, renamed) if old.tree and new.tree else {}
    successors = namesakes(old, new, removed, added)

    gone_files, fresh_files = (
        [id_ for id_ in ids if not is_excluded(id_)] for ids in _download_changes(old, new)
    )
    renamed |= renamed_downloads(old.site, new.site, gone_files, fresh_files)
    removed += _without(gone_files, renamed)
    added += _without(fresh_files, set(renamed.values())) if old.tree else []

    heir_of = _heir_finder(old, new, successors | renamed)
    owed = {path: heir_of(file) for path, file in _former_aliases(old) if not is_excluded(path)}
    for page_id in gone:
        paths = _known_paths(old, new, page_id)
        lost = next((path for path in paths if working_route(path, new, router) is None), paths[0])
        owed[lost] = heir_of(page_id)
    for file in gone_files:
        owed[file] = heir_of(file)
    missing = {}
    for path, heir in owed.items():
        if (escaped := working_route(path, new, router, escaped=True)) is None:
            missing[path] = heir
        elif not working_route(path, new, router) and working_route(path, old, Router(old.site)):
            # A rule that catches only the escaped spelling still tells where the address should lead.
            missing[path] = escaped.file or heir
    changes = SiteDiff(
        added=tuple(sorted(added)),
        removed=tuple(sorted(removed)),
        renamed=dict(sorted(renamed.items())),
        moved={id_: moved[id_] for id_ in sorted(moved) if not is_excluded(id_)},
        missing_redirects=dict(sorted(missing.items())),
    )
    blind = Notice("A saved tree holds no redirects, so none were seen. Give the new build's folder instead.")
    notices = [*new.site.hosting.notices, *([blind] if missing and new.text_of is None else [])]
    any_case = Locator({file.casefold(): file for file in new.site.files}, new.site.mounts)
    redirectable = {
        path: heir
        for path, heir in changes.missing_redirects.items()
        if new.site.locator.file(path) or not any_case.file(path.casefold())
    }
    if respelt := tuple(path for path in changes.missing_redirects if path not in redirectable):
        message = (
            f"No redirect is made for {counted(len(respelt), 'old path')} that the new build spells with other "
            "capitals. Where case is ignored, it would loop or replace the page. Restore the old spelling, or add "
            "a rule by hand if your host tells case apart."
        )
        notices.append(Notice(message, respelt))
    return Comparison(old, new, changes, tuple(notices), redirectable)


def _download_changes(old: Build, new: Build) -> tuple[list[str], list[str]]:
    """Those that went, and those that came."""
    if old.downloads is None or new.downloads is None:
        return [], []
    return sorted(old.downloads.keys() - new.site.files.keys()), sorted(
        new.downloads.keys() - old.site.files.keys()
    )


def _known_paths(old: Build, new: Build, page_id: str) -> list[str]:
    """The path of a page's URL, and also that of the site's links to it where a rule catches only one spelling."""
    linked_as = urls.decode_path(old.site.style.spell(page_id))
    is_exact = new.site.hosting.host.exact_sources and old.text_of is not None
    return [old.paths[page_id], *[linked_as] * is_exact]


def _without(ids: list[str], unwanted: Mapping[str, str] | set[str]) -> list[str]:
    return [page_id for page_id in ids if page_id not in unwanted]


def working_route(path: str, build: Build, router: Router, *, escaped: bool = False) -> Route | None:
    """The route by which a build answers for an old path, as typed or `escaped`, if it does."""
    host = build.site.hosting.host
    for spelling in (path, path + "index.html") if path.endswith("/") and not host.exact_sources else (path,):
        address = urls.encode_path(spelling)
        route = router.follow(address if escaped else urls.as_typed(address))
        if route.end in (End.MISSING, End.LOOP) or build.site.roles.get(route.file or "") is Role.NOT_FOUND:
            continue
        if route.end is End.RETIRED or (route.hops and not _is_fallback(route)):
            return route
        if not route.hops and route.file and (host is not ANY_HOST or is_own_path(spelling, route.file)):
            return route
    return None


def _is_fallback(route: Route) -> bool:
    """Whether a rule such as `/* /index.html 200` answers, which does so for every address but keeps none."""
    rule = route.hops[0].rule
    catches_all = (
        rule is not None and rule.wildcards is not None and not "".join(rule.wildcards.literals).strip("/")
    )
    return catches_all and not route.redirects and route.file in ("index.html", "200.html")


def _renamed_by_redirect(
    old: Build, new: Build, routes: Mapping[str, Route | None], fresh: set[str]
) -> dict[str, str]:
    """The new page that each old one redirects to. Only one of several counts, as the others were merged."""
    sources: dict[str, list[str]] = {}
    for page_id, route in routes.items():
        if route and route.file and (target := new.site.stand_ins.get(route.file, route.file)) in fresh:
            sources.setdefault(target, []).append(page_id)
    renamed = {}
    for target, page_ids in sources.items():
        title = new.site.pages[target].title
        renamed[next((id_ for id_ in page_ids if old.site.pages[id_].title == title), page_ids[0])] = target
    return renamed


def _heir_finder(old: Build, new: Build, successors: Mapping[str, str]) -> Callable[[str], str]:
    """For an old file: itself or its successor, else the nearest page above it that has one, else home."""
    heirs = {file: file for file in (*new.paths, *(new.downloads or ()))} | dict(successors)
    for node in old.tree.nodes if old.tree else ():
        heirs.setdefault(node.id, heirs.get(node.parent or "", new.site.home))
    for file, linked_from in (old.downloads or {}).items():
        if linked_from in heirs:
            heirs.setdefault(file, heirs[linked_from])

    def heir_of(page_id: str) -> str:
        folder = urls.folder_of(page_id)
        while page_id not in heirs and folder:
            page_id, folder = new.site.locator.file(folder) or "", urls.folder_of(folder[:-1])
        return heirs.get(page_id, new.site.home)

    return heir_of


def _former_aliases(old: Build) -> Iterator[tuple[str, str]]:
    """The paths that led to a page or a download by a redirect or as a copy of it, each with that file."""
    router = Router(old.site)
    for name in (*router.redirected_paths(), *_under_moved_folders(old), *old.site.stand_ins):
        file = router.follow_path(name).file or ""
        if (target := old.site.stand_ins.get(file, file)) in old.paths or target in (old.downloads or ()):
            yield (urls.folder_of(name) if urls.is_index(name) and name in old.site.files else name), target


def _under_moved_folders(old: Build) -> Iterator[str]:
    """For each rule such as `/guide/* /manual/:splat`, the paths that it sends to a page or a download."""
    prefix = old.site.locator.prefix
    sources: dict[str, list[str]] = {}
    for rule in old.site.hosting.rules.rules:
        source, target = urls.decode_path(rule.source), urls.decode_path(rule.target or "")
        if source.endswith("/*") and target.endswith("/:splat") and rule.status != 200:
            before, after = (
                path.removeprefix(prefix).lstrip("/")
                for path in (source.removesuffix("*"), target.removesuffix(":splat"))
            )
            sources.setdefault(after, []).append(before)
    for path in (*old.paths.values(), *(old.downloads or ())) if sources else ():
        for folder in ("", *urls.folders_holding([path])):
            yield from (before + path[len(folder) :] for before in sources.get(folder, ()))

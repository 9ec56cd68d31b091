"""Saving everything that a run has planned, or taking it all out again."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from operator import methodcaller

from .. import urls
from ..atomic import check_case, is_temporary
from ..errors import InputError, TopicTreeError
from ..markup import marks
from ..markup.limits import PastLimitError, page_bytes
from ..site import Role, Site
from ..site.build_record import RECORD
from ..site.planned import Insertions, Outcome
from ..workers import Progress, process_count, run_each
from .files import site_copy
from .files.folder import Folder
from .files.manifests import find_manifests
from .files.update import PageTask, Saved, Saver, twins_of


@dataclass(frozen=True, kw_only=True)
class Plan:
    insertions: Mapping[str, Insertions]
    # Whole files that pages will link to, and the others.
    linked_files: Mapping[str, bytes]
    other_files: Mapping[str, bytes]
    # Files to save only if some page has this outcome.
    assets: Mapping[Outcome, tuple[str, bytes]]
    stale: tuple[str, ...]


@dataclass
class Changes:
    edited: list[str] = field(default_factory=list)
    saved: list[str] = field(default_factory=list)
    copied: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)
    stale_twins: list[str] = field(default_factory=list)
    # The user's own files that stand where ours would go.
    kept: list[str] = field(default_factory=list)
    manifests: Mapping[str, set[bytes]] = field(default_factory=dict)
    old_digests: set[bytes] = field(default_factory=set)
    pages_with: defaultdict[Outcome, list[str]] = field(default_factory=lambda: defaultdict(list))

    def record(self, path: str, saved: Saved, changed: list[str]) -> None:
        if saved.changed:
            changed.append(path)
        self.stale_twins += saved.stale_twins
        self.old_digests.update(saved.old_digests)
        for outcome in saved.outcomes:
            self.pages_with[outcome].append(path)

    def stale_manifests(self) -> list[str]:
        return [path for path, digests in self.manifests.items() if digests & self.old_digests]


def write_site(site: Site, plan: Plan, saver: Saver, processes: int, progress: Progress) -> Changes:
    """Raises InputError before anything is written, and WriteError for the first file that cannot be."""
    source, target = saver.source, saver.target
    changes = Changes(
        outside=[path for path in plan.insertions if path in site.outside],
        manifests=find_manifests(source, site.files),
    )
    saver = replace(saver, gives_digests=bool(changes.manifests), layouts=site.layouts)
    files = _by_real_path(source, plan, changes)
    assets = _our_assets(source, plan)
    whole_files = {*files, *(path for path, _ in assets.values())}
    is_apart = _rendered_apart(source, site.files, lambda path: site.roles.get(path) is Role.EXCLUDED)
    stale = {path for path in _stale_files(site, source, plan.stale) - whole_files if not is_apart(path)}
    tasks = [
        PageTask(
            path,
            plan.insertions.get(path, Insertions()),
            twins_of(path, site.files),
            *((read.key, read.spots, read.undoing) if (read := site.readings.get(path)) else ()),
        )
        for path, role in site.roles.items()
        if role is not Role.UNREADABLE
        and not (path in site.outside or path in files or path in stale or is_apart(path))
        and not (role is Role.EXCLUDED and _is_past_limits(source, path))
    ]
    _check_writable(saver, whole_files, [task.path for task in tasks if task.path in plan.insertions])

    def save(path: str, content: bytes) -> None:
        twins = tuple(suffix for suffix in twins_of(path, site.files) if path + suffix not in files)
        changes.record(path, saver.save_file(path, marks.stamped(path, content), twins), changes.saved)

    makes_copy = source.root != target.root and not target.dry
    with _tidied(target, site.files):
        if makes_copy:
            ours = {*whole_files, *(task.path for task in tasks)}
            _copy_the_rest(site, saver, ours, stale, changes)
        for path, content in files.items():
            save(path, content)
        _update_pages(saver, tasks, changes, processes, progress)
        for outcome, (path, content) in assets.items():
            if changes.pages_with[outcome]:
                save(path, content)
            else:
                stale.add(path)
        _remove(target, stale, site.files, changes)
        changes.stale_twins += _twins_of_links(site.files, changes.edited)
        if makes_copy:
            site_copy.seal_out(target)
    return changes


def clean_folder(
    folder: Folder,
    files: Mapping[str, str],
    is_excluded: Callable[[str], bool],
    jobs: int | None,
    progress: Progress,
) -> Changes:
    """`files` maps each path to its real one, and holds none that lies outside the folder."""
    is_apart = _rendered_apart(folder, files, is_excluded)
    files = {path: real for path, real in files.items() if not is_apart(real)}
    changes = Changes(manifests=find_manifests(folder, files))
    pages = [path for path, real in files.items() if path == real and urls.is_html(path)]
    tasks = [PageTask(path, Insertions(), twins_of(path, files), may_remove=True) for path in pages]
    processes = process_count(jobs, folder.root, pages)
    with _tidied(folder, files):
        _update_pages(Saver(folder, folder, bool(changes.manifests)), tasks, changes, processes, progress)
        generated = {*changes.pages_with[Outcome.GENERATED], *_generated_files(folder, files)}
        _remove(folder, generated, files, changes)
    changes.stale_twins += _twins_of_links(files, changes.edited)
    return changes


def _is_past_limits(folder: Folder, path: str) -> bool:
    """Such a page never got anything of ours, and is copied like any other file."""
    try:
        page_bytes(folder.file(path))
    except (PastLimitError, OSError) as error:
        return isinstance(error, PastLimitError)
    return False


def _rendered_apart(
    folder: Folder, files: Mapping[str, str], is_excluded: Callable[[str], bool]
) -> Callable[[str], bool]:
    """Whether a path lies in a folder that is excluded whole, and has assets from a run of its own."""
    nested = {path: real for path, real in files.items() if f"/{marks.ASSET_FOLDER}" in real}
    roots = {path.partition(f"/{marks.ASSET_FOLDER}")[0] + "/" for path in _generated_files(folder, nested)}
    pages = [path for path, real in files.items() if roots and path == real and urls.is_html(path)]
    apart = roots & urls.folders_holding(filter(is_excluded, pages))
    apart -= urls.folders_holding(path for path in pages if not is_excluded(path))
    return methodcaller("startswith", tuple(apart))


def _check_writable(saver: Saver, files: Collection[str], pages: Iterable[str]) -> None:
    check_case(saver.source.root, files)
    for path in sorted(files):
        if reason := saver.source.obstacle(path):
            raise InputError(
                f"Cannot write {saver.target.file(path)}: {reason}. Nothing was changed. "
                "Move what is in the way, or choose another map_path."
            )
    for folder in sorted(set(map(urls.folder_of, (*files, *pages)))):
        if not saver.target.may_write_in(folder):
            raise InputError(
                f"Cannot write in {saver.target.root / folder}. Nothing was changed. "
                "Check its permissions, or write a copy of the site with --out."
            )


def _update_pages(
    saver: Saver, tasks: list[PageTask], changes: Changes, processes: int, progress: Progress
) -> None:
    results = list(run_each(saver.update_page, tasks, processes=processes, step="Writing", progress=progress))
    for task, saved in zip(tasks, results, strict=True):
        changes.record(task.path, saved, changes.edited)


def _copy_the_rest(site: Site, saver: Saver, ours: set[str], stale: set[str], changes: Changes) -> None:
    """Copy each file that the run will not write by itself."""
    twins = filter(saver.can_update, _with_twins(ours, site.files) - ours)
    dropped = _with_twins(stale, site.files)
    changes.copied, changes.removed = site_copy.copy_site(
        saver.source, saver.target, written_later={*ours, *twins} - dropped, dropped=dropped
    )


@contextmanager
def _tidied(folder: Folder, files: Collection[str]) -> Iterator[None]:
    """Removes the temporary files of an earlier run first, and those of stopped workers afterwards."""
    for path in files:
        if path.endswith(".tmp") and is_temporary(path.rpartition("/")[2]) and folder.real_path(path) == path:
            folder.remove(path)
    try:
        yield
    except BaseException:
        # The first failure is the one to report.
        with suppress(TopicTreeError):
            folder.sweep()
        raise


def _by_real_path(source: Folder, plan: Plan, changes: Changes) -> dict[str, bytes]:
    files = {_inside(source, path): content for path, content in plan.linked_files.items()}
    for path, content in plan.other_files.items():
        if (real := source.real_path(path)) is None:
            changes.outside.append(path)
        else:
            files[real] = content
    changes.kept = [path for path in files if _is_the_users(source, path)]
    return {path: content for path, content in files.items() if path not in changes.kept}


def _inside(source: Folder, path: str) -> str:
    if (real := source.real_path(path)) is None:
        raise InputError(
            f"Cannot write {path}, as it leads out of {source.root}. "
            "Remove the symbolic link on the way, or choose another map_path."
        )
    return real


def _our_assets(source: Folder, plan: Plan) -> dict[Outcome, tuple[str, bytes]]:
    assets = {outcome: (_inside(source, path), content) for outcome, (path, content) in plan.assets.items()}
    return {outcome: asset for outcome, asset in assets.items() if not _is_the_users(source, asset[0])}


def _is_the_users(source: Folder, path: str) -> bool:
    """Such a file stays, and serves in the place of ours."""
    if not _is_known_by_its_mark(path) or path.endswith(RECORD) or source.obstacle(path):
        return False
    return (present := source.read(path)) is not None and not marks.is_generated(path, present)


def _is_known_by_its_mark(path: str) -> bool:
    return marks.is_asset(path) or marks.is_llms(path)


def _stale_files(site: Site, source: Folder, named: tuple[str, ...]) -> set[str]:
    """What earlier runs generated, and whatever else the plan names."""
    files = {path: real for path, real in site.files.items() if real not in site.outside}
    maps = (path for path, role in site.roles.items() if role is Role.MAP and path in files)
    return {
        *(path for path in maps if marks.is_generated(path, source.read(path) or b"")),
        *_generated_files(source, files),
        *(files[path] for path in named if path in files),
    }


def _generated_files(folder: Folder, files: Mapping[str, str]) -> set[str]:
    marked = ((path, real) for path, real in files.items() if _is_known_by_its_mark(path))
    return {real for path, real in marked if marks.is_generated(path, folder.read(real) or b"")}


def _with_twins(paths: Collection[str], files: Collection[str]) -> set[str]:
    return {path + suffix for path in paths for suffix in ("", *twins_of(path, files))}


def _twins_of_links(files: Mapping[str, str], edited: list[str]) -> Iterator[str]:
    """A symbolic link to an edited page may have twins of its own."""
    changed = set(edited)
    for path, real in files.items():
        if path != real and real in changed:
            yield from (path + end for end in twins_of(path, files) if files[path + end] != real + end)


def _remove(folder: Folder, paths: set[str], files: Collection[str], changes: Changes) -> None:
    changes.removed += sorted(path for path in paths if (folder.root / path).exists())
    # Each twin goes before its file, by which the next run would find it.
    for path in sorted(_with_twins(paths, files), reverse=True):
        folder.remove(path)

"""Comparing two builds of a site."""

from functools import partial
from os import PathLike
from pathlib import Path

from ..diff import builds
from ..diff.builds import Build
from ..diff.compare import Comparison, SiteDiff, compare
from ..diff.redirect_files import redirect_files
from ..errors import InputError
from ..options import Options
from ..read.page_files import read_page
from ..site import Detail
from ..site.tree_json import load_tree
from ..workers import Progress, no_progress
from ..write.files.folder import Folder
from .analysis import analyse, settled


def diff_sites(
    old: str | PathLike[str], new: str | PathLike[str], options: Options | None = None
) -> SiteDiff:
    """What changed between two builds. Writes nothing. Raises TopicTreeError.

    Each is a site's folder or a saved tree, and `old` may also be a sitemap.
    """
    return compare_builds(Path(old), Path(new), options or Options()).changes


def compare_builds(old: Path, new: Path, options: Options, *, progress: Progress = no_progress) -> Comparison:
    for path in (old, new):
        if not path.exists():
            raise InputError(f"{path} does not exist. Give a built site's folder, or a saved tree.")
    if _is_sitemap(new):
        raise InputError(f"{new} is a sitemap, which can only be the old side. Give the new build last.")
    after = _open_build(new, options, progress)
    before = builds.from_sitemap(old, after) if _is_sitemap(old) else _open_build(old, options, progress)
    return compare(before, after, settled(new, options)[0])


def write_redirects(
    comparison: Comparison, options: Options, *, progress: Progress = no_progress
) -> tuple[list[str], Comparison]:
    """Add the missing redirects to the new build. Returns the files saved, and the comparison after that."""
    new = comparison.new.site.root
    if not new.is_dir():
        raise InputError(f"{new} is a saved tree, which cannot hold redirects. Give the new build's folder.")
    folder = Folder(new.resolve())
    files = redirect_files(comparison) if comparison.changes.failed else {}
    # An old address may climb out of the folder, and so may a symbolic link.
    inside = {real: content for path, content in files.items() if (real := folder.real_path(path))}
    for path, content in inside.items():
        folder.save(path, content)
    if inside:
        comparison = compare(comparison.old, _open_build(new, options, progress), settled(new, options)[0])
    return list(inside), comparison


def _is_sitemap(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() in (".xml", ".gz")


def _open_build(path: Path, options: Options, progress: Progress) -> Build:
    if not path.is_dir():
        return builds.from_saved_tree(load_tree(path), path)
    analysis = analyse(path, options, progress=progress)
    return builds.from_folder(analysis.site, analysis.tree, analysis.facts, partial(_text_of, path))


def _text_of(folder: Path, page_id: str) -> str:
    page = read_page(folder, Detail.TEXT, page_id)
    return page.text if page else ""

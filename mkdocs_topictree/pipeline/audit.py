"""Checking a site's structure, and comparing two builds of it."""

from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from ..audit import builds
from ..audit.baseline import load_baseline, save_baseline
from ..audit.builds import Build
from ..audit.check import CheckReport, find_faults, new_findings
from ..audit.diff import Comparison, SiteDiff, compare
from ..audit.findings import Finding, severities
from ..errors import InputError
from ..facts import BuildFacts
from ..model import Detail, Page, Role
from ..options import Options
from ..read.page import read_page
from ..saved import load_tree
from ..site import Site
from ..workers import Progress, no_progress
from .analysis import analyse


def check_site(folder: str | PathLike[str], options: Options | None = None) -> tuple[Finding, ...]:
    """The faults of the built site in `folder`, errors first. Writes nothing. Raises TopicTreeError."""
    return check_folder(Path(folder), options or Options()).findings


def check_folder(
    folder: Path,
    options: Options,
    *,
    facts: BuildFacts | None = None,
    progress: Progress = no_progress,
    new_baseline: Path | None = None,
) -> CheckReport:
    """Check a site. With `new_baseline`, every finding is saved there, and counts as known from then on."""
    levels = severities(options.check.severity)
    baseline = options.check.baseline
    known = load_baseline(Path(baseline)) if baseline and not new_baseline else frozenset()
    analysis = analyse(folder, options, facts=facts, detail=Detail.ANCHORS, progress=progress)
    faults, notices = find_faults(_with_excluded_pages(analysis.site), analysis.tree, options, levels)
    if new_baseline:
        save_baseline(new_baseline, faults)
        known = load_baseline(new_baseline)
    findings = new_findings(faults, known, levels)
    return CheckReport(
        findings=tuple(findings),
        pages_read=len(analysis.site.tree_pages),
        known=len(faults) - len(findings),
        notices=(*analysis.notices, *notices),
        sources=facts.sources if facts else {},
    )


def _with_excluded_pages(site: Site) -> Site:
    """Readers still pass through an excluded page, so what only it links to is no orphan."""
    excluded = (page_id for page_id, role in site.roles.items() if role is Role.EXCLUDED)
    read = (read_page(site.root, Detail.NONE, page_id) for page_id in excluded)
    return replace(site, pages={**site.pages, **{page.id: page for page in read if isinstance(page, Page)}})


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
    return compare(before, after, options)


def _is_sitemap(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() in (".xml", ".gz")


def _open_build(path: Path, options: Options, progress: Progress) -> Build:
    if not path.is_dir():
        return builds.from_saved_tree(load_tree(path), path)
    analysis = analyse(path, options, progress=progress)
    return builds.from_folder(analysis.site, analysis.tree, partial(_text_of, path))


def _text_of(folder: Path, page_id: str) -> str:
    page = read_page(folder, Detail.TEXT, page_id)
    return page.text if isinstance(page, Page) else ""

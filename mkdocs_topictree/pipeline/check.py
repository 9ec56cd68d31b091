"""Checking a site's structure."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import compress
from os import PathLike
from pathlib import Path

from msgspec import structs

from ..check.baseline import load_baseline, new_part, save_baseline
from ..check.findings import Finding, severities
from ..check.rules.uses import checked_pages
from ..check.run import CheckReport, find_faults, new_findings
from ..options import Options
from ..read.page_files import read_page
from ..site import BuildFacts, Detail, Role, Site
from ..site.pages import holders
from ..site.sources import matched_sources
from ..workers import Progress, no_progress
from .analysis import Analysis, analyse, settled

_USUAL_SOURCE_FOLDERS = ("docs", "content", "source", "src", "src/pages", "src/content/docs")


def check_site(folder: str | PathLike[str], options: Options | None = None) -> tuple[Finding, ...]:
    """The faults of the built site in `folder`, errors first. Writes nothing. Raises TopicTreeError."""
    return check_folder(Path(folder), options or Options()).findings


def check_folder(
    folder: Path,
    options: Options,
    *,
    facts: BuildFacts | None = None,
    analysis: Analysis | None = None,
    progress: Progress = no_progress,
    new_baseline: Path | None = None,
    guess_sources: bool = False,
) -> CheckReport:
    """Check a site. With `new_baseline`, every finding is saved there, and counts as known from then on.

    With `guess_sources`, the pages' sources are looked for in the folders where builders usually keep them.
    An `analysis` that the caller has already must have read the anchors.
    """
    options, facts = settled(folder, options, facts)
    levels = severities(options.check)
    baseline = options.check.baseline
    known = load_baseline(Path(baseline)) if baseline and not new_baseline else frozenset()
    analysis = analysis or analyse(folder, options, facts=facts, detail=Detail.ANCHORS, progress=progress)
    site = _with_excluded_pages(_with_menu_texts(analysis.site))
    faults, notices = find_faults(site, analysis.tree, analysis.against_sidebar, options, facts)
    if new_baseline:
        save_baseline(new_baseline, faults)
        known = load_baseline(new_baseline)
    findings = new_findings(faults, known, levels)
    return CheckReport(
        findings=tuple(findings),
        pages_read=len(analysis.site.tree_pages),
        known=sum(not new_part(fault, known).pages for fault in faults),
        notices=(*analysis.notices, *notices),
        sources=_sources(analysis.site, options, facts, guess=guess_sources),
        causes=findings,
    )


def _sources(site: Site, options: Options, facts: BuildFacts, *, guess: bool) -> Mapping[str, Path]:
    """The file to edit for each page, and for the host's rules."""
    beside = {name: path for name, path in site.hosting.files.items() if name not in site.files}
    if facts.sources:
        return {**beside, **facts.sources}
    root = site.root.resolve()
    folders = [root.parent / name for name in _USUAL_SOURCE_FOLDERS if guess and root.name != name]
    folders = [Path(options.source_dir)] if options.source_dir else list(filter(Path.is_dir, folders))
    return beside | max(
        (matched_sources(site.pages, folder, root) for folder in folders), key=len, default={}
    )


def _with_menu_texts(site: Site) -> Site:
    """The site with the full menus of the first page that shows each dead link, as a finding quotes its text."""
    if Detail.PLAIN_MENUS not in site.detail:
        return site
    first_pages: dict[str, str] = {}
    for bundle, pages in holders(checked_pages(site)).items():
        for address, _, _ in () if bundle.in_body else bundle.links():
            first_pages.setdefault(address, pages[0])
    is_dead = (site.locate(address).path is not None and not site.served(address) for address in first_pages)
    read = (read_page(site.root, Detail.NONE, id_) for id_ in set(compress(first_pages.values(), is_dead)))
    in_full = {page.id: structs.replace(site.pages[page.id], bundles=page.bundles) for page in read if page}
    return replace(site, pages={**site.pages, **in_full})


def _with_excluded_pages(site: Site) -> Site:
    """The site with its excluded pages read too. Readers pass through them, so what they link to is no orphan."""
    excluded = (page_id for page_id, role in site.roles.items() if role is Role.EXCLUDED)
    read = (read_page(site.root, Detail.NONE, page_id) for page_id in excluded)
    return replace(site, pages={**site.pages, **{page.id: page for page in read if page}})

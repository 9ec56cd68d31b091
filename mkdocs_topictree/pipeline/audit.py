"""Checking a site's structure, and comparing two builds of it."""

from os import PathLike
from pathlib import Path

from ..audit.baseline import load_baseline, save_baseline
from ..audit.check import CheckReport, find_faults, new_findings
from ..audit.findings import Finding, severities
from ..facts import BuildFacts
from ..model import Detail
from ..options import Options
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
    faults, notices = find_faults(analysis.site, analysis.tree, options, levels)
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

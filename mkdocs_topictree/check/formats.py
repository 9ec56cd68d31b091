"""A check's findings for a terminal, a program and GitHub Actions."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from ..markdown_text import code_span
from ..messages import counted, log_line
from .findings import ADVICE, Finding
from .run import CheckReport

_WARNINGS_SHOWN = 20
# So many findings with one cause are shown as that cause, with a few of them as examples.
_GROUPED_FROM = 5
_EXAMPLES = 2
# GitHub drops the whole summary of a step if it has more than 1 MiB.
_MOST_SUMMARY_BYTES = 1_000_000
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


class _Group(NamedTuple):
    severity: str
    rule: str
    cause: str | None  # None for the rest of the rule's findings


def as_text(report: CheckReport, *, verbose: bool) -> str:
    """Shared causes, then every other error and each rule's first warnings. Verbose, it lists everything."""
    lines = []
    for (severity, rule, cause), findings in _groups(report):
        if cause:
            lines.append(f"{severity}: {len(findings):,} findings: {cause} [{rule}]")
        start = "    at " if cause else f"{severity}: "
        most = _EXAMPLES if cause else _WARNINGS_SHOWN if severity == "warning" else None
        shown = findings if verbose else findings[:most]
        for finding in shown:
            lines.append(start + report.line(finding))
            lines += [f"    also on {report.place(page)}" for page in finding.pages[1:] if verbose]
        if hidden := len(findings) - len(shown):
            more = f"and {hidden:,} more; -v lists them"
            lines.append(f"    {more}" if cause else f"{start}{more} [{rule}]")
    return "\n".join(map(log_line, [*lines, summary(report)]))


def as_json(report: CheckReport) -> str:
    findings = ",".join(f"\n  {json.dumps(asdict(finding))}" for finding in report.findings)
    return f'{{"format": 1, "findings": [{findings}]}}'


def as_github(report: CheckReport, folder: Path) -> str:
    return "\n".join(
        [*(_annotation(report, finding, folder) for finding in report.findings), summary(report)]
    )


def as_markdown(report: CheckReport) -> str:
    """Every finding that fits. Text from the site stands in code spans, where it is no markup and no mention."""
    lines, size = [], 0
    for line in _markdown_lines(report):
        size += len(line.encode()) + 1
        if size > _MOST_SUMMARY_BYTES:
            lines.append("\nThe rest does not fit here; `topictree check -v` prints it.")
            break
        lines.append(line)
    return "\n".join(lines)


def summary(report: CheckReport) -> str:
    errors = sum(finding.severity == "error" for finding in report.findings)
    found = f"{counted(errors, 'error')}, {counted(len(report.findings) - errors, 'warning')}"
    known = f" The baseline holds back {counted(report.known, 'finding')}." if report.known else ""
    return f"Checked {counted(report.pages_read, 'page')}: {found}.{known}"


def _groups(report: CheckReport) -> list[tuple[_Group, list[Finding]]]:
    """Errors come first, and within each severity the causes that explain the most. Advice comes last."""
    keys = {found: _Group(found.severity, found.rule, cause) for found, cause in report.causes.items()}
    sizes = Counter(key for key in keys.values() if key.cause)
    groups: dict[_Group, list[Finding]] = {}
    for found, key in keys.items():
        groups.setdefault(key if sizes[key] >= _GROUPED_FROM else key._replace(cause=None), []).append(found)
    places = {rule: place for place, rule in enumerate(ADVICE)}
    in_order = sorted(groups, key=lambda key: (key.severity, places.get(key.rule, -1), -sizes[key]))
    return [(key, groups[key]) for key in in_order]


def _markdown_lines(report: CheckReport) -> Iterator[str]:
    yield f"### Site check\n\n{summary(report)}"
    for (severity, rule, cause), findings in _groups(report):
        yield f"\n#### {rule}: {counted(len(findings), severity)}\n"
        if cause:
            yield code_span(cause) + "\n"
        yield from (
            f"- {code_span(report.place(found.page))} {code_span(found.message)}" for found in findings
        )


def _annotation(report: CheckReport, finding: Finding, folder: Path) -> str:
    """GitHub shows it in the diff only if it names a file by its path in the repository."""
    file = report.sources.get(finding.page, folder / finding.page).resolve()
    repository = Path(os.environ.get("GITHUB_WORKSPACE") or ".").resolve()
    name = (file.relative_to(repository) if file.is_relative_to(repository) else file).as_posix()
    # The log shows only the message, so that names the page as well.
    message = log_line(f"{finding.page}: {finding.message}").translate(_MESSAGE_ESCAPES)
    return f"::{finding.severity} file={name.translate(_PROPERTY_ESCAPES)},title={finding.rule}::{message}"

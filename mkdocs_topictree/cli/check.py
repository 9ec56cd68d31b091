"""`topictree check`."""

import os
from pathlib import Path

import click

from ..options import Options
from .console import Console
from .flags import FOLDER, PATH, shared_flags


@click.command()
@FOLDER
@click.option(
    "--format", "format_", type=click.Choice(["text", "json", "github", "markdown"]), default="text"
)
@click.option("--write-baseline", type=PATH, metavar="FILE", help="Save today's findings as known.")
@shared_flags
def check(
    folder: Path, format_: str, write_baseline: Path | None, options: Options, console: Console
) -> None:
    """Report faults in a site's structure. Exits with 1 if any is an error."""
    from ..atomic import writing
    from ..check import formats
    from ..pipeline.check import check_folder

    report = check_folder(
        folder,
        options,
        progress=console.progress,
        new_baseline=write_baseline,
        guess_sources=format_ in ("github", "markdown"),
    )
    console.report(report.notices)
    if format_ == "json":
        console.result(formats.as_json(report))
    elif format_ == "github":
        console.result(formats.as_github(report, folder))
        # GitHub shows only the first ten annotations of each severity.
        if job_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
            with writing(job_summary), Path(job_summary).open("a", encoding="utf-8") as stream:
                stream.write(formats.as_markdown(report) + "\n\n")
    elif format_ == "markdown":
        console.result(formats.as_markdown(report))
    else:
        console.result(formats.as_text(report, verbose=console.verbose))
    if write_baseline:
        console.say(f"Wrote {write_baseline}. Commit it, and pass it with --baseline.")
    if report.failed:
        raise click.exceptions.Exit(1)

"""`topictree render` and `topictree clean`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..messages import log_line
from ..options import Options
from .console import Console
from .flags import FOLDER, PATH, shared_flags

if TYPE_CHECKING:
    from ..write.reports import RenderReport

_DRY_RUN = click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")


@click.command()
@FOLDER
@click.option(
    "--out", type=PATH, metavar="DIR", help="Write a complete copy there, and leave the site as it is."
)
@_DRY_RUN
@shared_flags
def render(folder: Path, out: Path | None, dry_run: bool, options: Options, console: Console) -> None:
    """Write the map page, breadcrumbs and sitemap.xml."""
    from ..pipeline.render import render_folder

    report = render_folder(folder, options, out=out, dry_run=dry_run, progress=console.progress).report
    _show(report, console)


@click.command()
@FOLDER
@_DRY_RUN
@shared_flags
def clean(folder: Path, dry_run: bool, options: Options, console: Console) -> None:
    """Take out what render inserted or generated. Leaves sitemap.xml."""
    from ..pipeline.render import unrender_folder

    report = unrender_folder(
        folder, jobs=options.jobs, exclude=options.exclude, dry_run=dry_run, progress=console.progress
    )
    _show(report, console)


def _show(report: "RenderReport", console: Console) -> None:
    if console.verbose:
        for deed, paths in (("changed", report.changed), ("removed", report.removed)):
            for path in paths:
                console.result(log_line(f"{deed}: {path}"))
    console.summary(report.summary(), report.notices)

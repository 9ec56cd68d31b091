"""`topictree render` and `topictree clean`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..messages import log_line
from ..options import Options
from .console import Console
from .flags import PATH, shared_flags

if TYPE_CHECKING:
    from ..write.reports import RenderReport

_FOLDER = click.argument("folder", metavar="DIR", type=PATH)
_DRY_RUN = click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")


@click.command()
@_FOLDER
@click.option(
    "--out", type=PATH, metavar="DIR", help="Write a complete copy there, and leave the site as it is."
)
@_DRY_RUN
@shared_flags
def render(folder: Path, out: Path | None, dry_run: bool, options: Options, console: Console) -> None:
    """Write the map page, breadcrumbs and sitemap.xml."""
    from ..pipeline.render import render_folder

    with console.progress() as progress:
        report = render_folder(folder, options, out=out, dry_run=dry_run, progress=progress).report
    _show(report, console)


@click.command()
@_FOLDER
@_DRY_RUN
@shared_flags
def clean(folder: Path, dry_run: bool, options: Options, console: Console) -> None:
    """Take out what render inserted or generated. Leaves sitemap.xml."""
    from ..pipeline.render import unrender_folder

    with console.progress() as progress:
        report = unrender_folder(
            folder, jobs=options.jobs, exclude=options.exclude, dry_run=dry_run, progress=progress
        )
    _show(report, console)


def _show(report: "RenderReport", console: Console) -> None:
    if console.verbose:
        for deed, paths in (("changed", report.changed), ("removed", report.removed)):
            for path in paths:
                console.result(log_line(f"{deed}: {path}"))
    if not console.quiet:
        console.result("\n".join(map(log_line, report.summary())))
    console.report(report.notices)

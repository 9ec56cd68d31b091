"""`topictree review` and `topictree lock`."""

from pathlib import Path

import click

from ..options import Options
from .console import Console
from .flags import FOLDER, PATH, shared_flags


@click.command()
@FOLDER
@click.option(
    "--out",
    type=PATH,
    metavar="FILE",
    default="topictree-review.html",
    help="The file to write, outside the site. The default is topictree-review.html.",
)
@shared_flags
def review(folder: Path, out: Path, options: Options, console: Console) -> None:
    """Write a private page for checking and correcting the tree."""
    from ..pipeline.review import review_folder

    report = review_folder(folder, out, options, progress=console.progress)
    console.summary(report.summary, report.notices)


@click.command()
@FOLDER
@shared_flags
def lock(folder: Path, options: Options, console: Console) -> None:
    """Save the tree as an outline that you can edit, or bring that up to date.

    The file is the one that --lock or the lock option names, or else topictree.lock.
    """
    from ..pipeline.lock import lock_folder

    report = lock_folder(folder, options, progress=console.progress)
    console.summary(report.summary, report.notices)

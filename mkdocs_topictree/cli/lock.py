"""`topictree lock`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..messages import log_line
from ..options import Options
from .console import Console
from .flags import PATH, shared_flags

if TYPE_CHECKING:
    from ..pipeline.lock import LockReport


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@shared_flags
def lock(folder: Path, options: Options, console: Console) -> None:
    """Save the tree as an outline that you can edit, or bring that up to date.

    The file is the one that --lock or the lock option names, or else topictree.lock.
    """
    from ..pipeline.lock import lock_folder

    with console.progress() as progress:
        report = lock_folder(folder, options, progress=progress)
    show(report, console)


def show(report: "LockReport", console: Console) -> None:
    if not console.quiet:
        console.result("\n".join(map(log_line, report.summary)))
    console.report(report.notices)

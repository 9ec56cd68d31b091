"""`topictree review`."""

from pathlib import Path

import click

from ..options import Options
from .console import Console
from .flags import PATH, shared_flags
from .lock import show


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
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

    with console.progress() as progress:
        report = review_folder(folder, out, options, progress=progress)
    show(report, console)

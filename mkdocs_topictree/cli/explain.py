"""`topictree explain`."""

from pathlib import Path

import click

from ..options import Options
from .console import Console
from .flags import PATH, shared_flags


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.argument("page")
@shared_flags
def explain(folder: Path, page: str, options: Options, console: Console) -> None:
    """Say why a page has its parent, and how to change it."""
    from ..pipeline.analysis import analyse
    from ..pipeline.explain import explain_page

    with console.progress() as progress:
        analysis = analyse(folder, options, progress=progress)
    console.result(explain_page(analysis, page))
    console.report(analysis.notices)

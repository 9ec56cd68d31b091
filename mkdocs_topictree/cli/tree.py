"""`topictree tree`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from .console import Console
from .flags import PATH, shared_flags

if TYPE_CHECKING:
    from ..options import Options


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--format", "format_", type=click.Choice(["json"]), default="json")
@shared_flags
def tree(folder: Path, format_: str, options: "Options", console: Console) -> None:
    """Print the tree. Writes nothing."""
    from ..pipeline.analysis import analyse
    from ..saved import tree_to_json

    with console.progress() as progress:
        analysis = analyse(folder, options, progress=progress)
    console.result(tree_to_json(analysis.tree))
    console.report(analysis.notices)


COMMANDS = (tree,)

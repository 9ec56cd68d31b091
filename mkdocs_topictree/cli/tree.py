"""`topictree tree`."""

from pathlib import Path

import click

from ..options import Options
from .console import Console
from .flags import PATH, shared_flags

_FORMATS = click.Choice(["text", "json", "csv", "inventory", "dot", "mermaid", "nav", "llms"])


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--format", "format_", type=_FORMATS, default="text", help="The default is text.")
@click.option("--depth", type=click.IntRange(min=0), metavar="N", help="Stop N levels below home.")
@shared_flags
def tree(folder: Path, format_: str, depth: int | None, options: Options, console: Console) -> None:
    """Print the tree. Writes nothing."""
    from ..pipeline.export import export_tree

    with console.progress() as progress:
        text, notices = export_tree(folder, options, format_, depth=depth, progress=progress)
    console.result(text)
    console.report(notices)

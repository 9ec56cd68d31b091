"""`topictree tree` and `topictree explain`."""

from pathlib import Path

import click

from ..options import Options
from .console import Console
from .flags import FOLDER, shared_flags

_FORMATS = click.Choice(["text", "json", "csv", "inventory", "dot", "mermaid", "nav", "llms"])


@click.command()
@FOLDER
@click.option("--format", "format_", type=_FORMATS, default="text", help="The default is text.")
@click.option("--depth", type=click.IntRange(min=0), metavar="N", help="Stop N levels below home.")
@shared_flags
def tree(folder: Path, format_: str, depth: int | None, options: Options, console: Console) -> None:
    """Print the tree. Writes nothing."""
    from ..pipeline.export import export_tree

    text, notices = export_tree(folder, options, format_, depth=depth, progress=console.progress)
    console.result(text)
    console.report(notices)


@click.command()
@FOLDER
@click.argument("page")
@shared_flags
def explain(folder: Path, page: str, options: Options, console: Console) -> None:
    """Say why a page has its parent, and how to change it."""
    from ..pipeline.analysis import analyse
    from ..pipeline.explain import explain_page

    analysis = analyse(folder, options, progress=console.progress)
    console.result(explain_page(analysis, page))
    console.report(analysis.notices)

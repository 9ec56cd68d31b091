"""`topictree diff`."""

from pathlib import Path

import click

from ..options import Options
from .console import Console
from .flags import PATH, shared_flags


@click.command()
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@click.option("--format", "format_", type=click.Choice(["text", "json", "markdown"]), default="text")
@click.option(
    "--write-redirects", is_flag=True, help="Add the missing redirects to NEW, as its host reads them."
)
@shared_flags
def diff(
    old: Path, new: Path, format_: str, write_redirects: bool, options: Options, console: Console
) -> None:
    """Compare two builds. Exits with 1 if an address is gone with no redirect.

    OLD and NEW are each a site's folder or a saved tree. OLD may also be a sitemap.xml.
    """
    from ..diff import formats
    from ..messages import counted
    from ..pipeline import diff as pipeline

    comparison = pipeline.compare_builds(old, new, options, progress=console.progress)
    lost = len(comparison.changes.missing_redirects)
    saved: list[str] = []
    if write_redirects:
        saved, comparison = pipeline.write_redirects(comparison, options, progress=console.progress)
    console.report(comparison.notices)
    docs = Path(options.source_dir) if options.source_dir else new.absolute().parent / "docs"
    if format_ == "json":
        console.result(formats.as_json(comparison.changes))
    elif format_ == "markdown":
        console.result(formats.as_markdown(comparison, docs))
    else:
        console.result(formats.as_text(comparison, docs))
    if saved:
        mended = counted(lost - len(comparison.changes.missing_redirects), "redirect")
        console.say(
            f"Wrote {mended} to {new / saved[0] if len(saved) == 1 else f'{len(saved):,} pages in {new}'}."
        )
    if comparison.redirectable:
        console.say(
            "For the rest, a file, a rule or a name in other capitals is in the way. Mend those by hand."
            if write_redirects
            else "To add them to the new build, run this again with --write-redirects."
        )
    if comparison.changes.failed:
        raise click.exceptions.Exit(1)

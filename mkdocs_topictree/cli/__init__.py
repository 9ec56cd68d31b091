"""The `topictree` command. Each subcommand imports its work when it runs, which keeps `--help` quick."""

import atexit
import gc
import os
from typing import Any

import click

from ..errors import TopicTreeError
from ..messages import log_line
from . import check, diff, evaluate, render, review, tree


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        from ..workers import collector_paused

        # NumPy's threads would only spin on the CPUs that the workers need.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # The system takes the memory back sooner than a last search for cycles would.
        atexit.register(gc.freeze)
        try:
            with collector_paused():
                result = super().invoke(ctx)
                # This ages what the command leaves, or resuming would start with a search through all of it.
                gc.freeze()
                gc.unfreeze()
                return result
        except TopicTreeError as error:
            click.echo(f"Error: {log_line(str(error))}", err=True)
            ctx.exit(2)
        except MemoryError:
            click.echo("Error: Out of memory. Exclude a part of the site, or use a larger machine.", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("Interrupted. Run the command again to finish.", err=True)
            ctx.exit(130)


_COMMANDS = (
    render.render,
    render.clean,
    tree.tree,
    tree.explain,
    review.review,
    review.lock,
    evaluate.evaluate,
    check.check,
    diff.diff,
)


@click.group(cls=_Commands, commands=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mkdocs-topictree")
def main() -> None:
    """Work out a built site's topic hierarchy, and write a map page, breadcrumbs and sitemap.xml."""

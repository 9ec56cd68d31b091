"""What goes to the terminal: results on stdout, and progress and notices on stderr."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from ..model import Notice
    from ..workers import Progress

# Control characters, the marks that reverse the direction of text, and the bytes of undecodable file names.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PAGES_SHOWN = 3


def printable(text: str) -> str:
    """Text in which nothing from a title or a file name can steer the terminal."""
    return _UNPRINTABLE.sub("\ufffd", text)


@dataclass(frozen=True)
class Console:
    quiet: bool
    verbose: bool

    def result(self, text: str) -> None:
        """Print to stdout, as UTF-8 whatever the locale."""
        click.echo(printable(text).removesuffix("\n").encode())

    def say(self, text: str) -> None:
        if not self.quiet:
            click.echo(printable(text), err=True)

    def report(self, notices: Iterable["Notice"]) -> None:
        for notice in notices:
            if self.quiet and notice.level != "warning":
                continue
            shown = notice.pages if self.verbose else notice.pages[:_PAGES_SHOWN]
            lines = [f"{'Warning' if notice.level == 'warning' else 'Note'}: {notice.message}", *shown]
            if hidden := len(notice.pages) - len(shown):
                lines.append(f"and {hidden:,} more; -v lists them")
            click.echo(printable("\n  - ".join(lines)), err=True)

    @contextmanager
    def progress(self) -> Iterator["Progress"]:
        """A progress bar, drawn only on a terminal."""
        from ..workers import no_progress

        if self.quiet or not sys.stderr.isatty():
            yield no_progress
            return
        import rich.console
        import rich.progress

        with rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True) as bar:
            task = bar.add_task("Starting", total=None)
            yield lambda step, done, total: bar.update(task, description=step, completed=done, total=total)

"""What goes to the terminal: results on stdout, and progress and notices on stderr."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from ..errors import WriteError
from ..messages import Notice, log_line, notice_text, printable

if TYPE_CHECKING:
    from rich.progress import Progress

# What a shell reports for any command that `| head` cuts short. Status 1 would say that a check failed.
_CLOSED_PIPE = 141
_BETWEEN_STEPS = "Working"


@dataclass
class Console:
    """A result or a notice ends the progress bar."""

    quiet: bool
    verbose: bool
    _bar: "Progress | None" = None

    def result(self, text: str) -> None:
        """Print to stdout, as UTF-8 whatever the locale."""
        self.end_progress()
        try:
            click.echo(printable(text).removesuffix("\n").encode())
        except OSError as error:
            # Python would otherwise try the rest of the buffer again as it exits, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                raise click.exceptions.Exit(_CLOSED_PIPE) from error
            raise WriteError(f"Cannot write the result: {error.strerror}. Send it somewhere else.") from error

    def say(self, text: str) -> None:
        if not self.quiet:
            click.echo(log_line(text), err=True)

    def report(self, notices: Iterable[Notice]) -> None:
        self.end_progress()
        for notice in notices:
            if notice.level == "warning" or not self.quiet:
                label = "Warning" if notice.level == "warning" else "Note"
                click.echo(f"{label}: {notice_text(notice, verbose=self.verbose)}", err=True)

    def summary(self, lines: Iterable[str], notices: Iterable[Notice]) -> None:
        """Print what a command that writes files has done."""
        if not self.quiet:
            self.result("\n".join(map(log_line, lines)))
        self.report(notices)

    def progress(self, step: str, done: int, total: int) -> None:
        """Draw a bar for the step, on a terminal only."""
        if self.quiet or not sys.stderr.isatty():
            return
        if self._bar is None:
            import rich.console
            import rich.progress

            self._bar = rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True)
            self._bar.add_task(_BETWEEN_STEPS, total=None)
            self._bar.add_task(step, visible=False)
            self._bar.start()
        between, within = self._bar.task_ids
        # A full bar that stood still while the tree is worked out would look like a hang.
        self._bar.update(within, description=step, completed=done, total=total, visible=done < total)
        self._bar.update(between, visible=done >= total)

    def end_progress(self) -> None:
        if self._bar is not None:
            self._bar.stop()

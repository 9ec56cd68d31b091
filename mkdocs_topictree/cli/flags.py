"""The flags that set options, and those that every command has."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from ..errors import OptionError
from ..options import DECLARATIONS, Declaration, load_options
from .console import Console

Command = Callable[..., None]

# Checking a folder is left to the pipeline, whose messages name the next step.
PATH = click.Path(path_type=Path)
FOLDER = click.argument("folder", metavar="DIR", type=PATH)

_COMMON = (
    click.option("--config", type=PATH, metavar="FILE", help="Options. By default, ./topictree.toml."),
    click.option("-q", "--quiet", is_flag=True, help="Print only results, warnings and errors."),
    click.option("-v", "--verbose", is_flag=True, help="List every page that a note is about."),
)


def shared_flags(command: Command) -> Command:
    """The command with the flags that the options declare for it. It receives `options` and `console` for them."""
    commands = {name: own.flag.partition("--")[0].split() for name, own in DECLARATIONS.items() if own.flag}
    # The command's own come first in its help.
    names = [name for name in commands if command.__name__ in commands[name]]
    names += [name for name in commands if not commands[name]]

    @functools.wraps(command)
    def with_options(*, config: Path | None, quiet: bool, verbose: bool, **arguments: Any) -> None:
        typed = {name: arguments.pop(name.replace(".", "_")) for name in names}
        flags = {name: _value(name, value) for name, value in typed.items() if value not in (None, ())}
        console = Console(quiet, verbose)
        click.get_current_context().call_on_close(console.end_progress)
        command(options=load_options(config, flags), console=console, **arguments)

    flagged: Command = with_options
    for flag in reversed([*(_flag(name, DECLARATIONS[name]) for name in names), *_COMMON]):
        flagged = flag(flagged)
    return flagged


def _flag(name: str, declared: Declaration) -> Callable[[Command], Command]:
    flag, _, metavar = declared.flag[declared.flag.index("--") :].partition(" ")
    is_repeated = isinstance(declared.default, tuple | dict)
    choices = f" Choose from {', '.join(declared.choices)}." if declared.choices else ""
    return click.option(
        flag,
        name.replace(".", "_"),
        type=_number_type(declared.type),
        metavar=metavar or None,
        is_flag=not metavar,
        multiple=is_repeated,
        default=None,
        help=declared.description + choices + (" May be repeated." if is_repeated else ""),
    )


def _number_type(kind: Any) -> type | None:
    """`int` or `float`, wherever it is in an option's type."""
    return kind if kind in (int, float) else next(filter(None, map(_number_type, get_args(kind))), None)


def _value(name: str, typed: Any) -> Any:
    """A flag's value as a file would hold it: the pairs that are given for a table become one."""
    declared = DECLARATIONS[name]
    if not isinstance(declared.default, dict):
        return typed
    if faulty := [pair for pair in typed if "=" not in pair]:
        raise OptionError(f"{faulty[0]} lacks an equals sign. Write {declared.flag}. {declared.description}")
    return {key: value.strip() for key, _, value in (pair.partition("=") for pair in typed)}

"""Patterns that select pages, written as in `.gitignore`."""

from collections.abc import Callable, Iterable

from .errors import OptionError


def matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    """A test of whether a path in the site matches. Raises OptionError for a malformed pattern."""
    lines = [pattern.strip().removeprefix("./") for pattern in patterns]
    if not lines:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(lines).match_file
    except ValueError as error:
        raise OptionError(f"{error}. Write patterns as in .gitignore, such as 'drafts/'.") from error

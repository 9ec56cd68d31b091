"""Patterns that select pages, written as in `.gitignore`."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ..errors import OptionError
from .literal_index import LiteralIndex

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

WILDCARD = re.compile(r"[*?\[]")
_HERE = re.compile(r"^(!?)\./")
# A slash at either end or beside `**` need not be in the path, and brackets are not worth taking apart.
_NOT_LITERAL = re.compile(r"^/|/$|/?\*\*+/?|[*?]|\\.?|\[.*", re.DOTALL)


class Patterns:
    """A list of patterns, of any length: a path is tried only against those whose plain text it holds."""

    def __init__(self, patterns: Iterable[str]) -> None:
        """Raises OptionError for a malformed pattern."""
        self._lines = [_HERE.sub(r"\1/", _composed(pattern.strip())) for pattern in patterns]
        self._specs = [_spec(line) for line in self._lines]
        self._index = LiteralIndex(_NOT_LITERAL.split(line.removeprefix("!")) for line in self._lines)

    def matching(self, path: str) -> list[int]:
        """The positions of the patterns that match a path in the site, in order. One with `!` counts too."""
        path = _composed(path)
        candidates = self._index.candidates(path)
        return [at for at in candidates if self._specs[at].check_file(path).include is not None]

    def selects(self, path: str) -> bool:
        """Whether the list as a whole selects a path, which a pattern with `!` may take back."""
        found = self.matching(path)
        if not any(self._lines[at].startswith("!") for at in found):
            return bool(found)
        together = sum((self._specs[at] for at in found[1:]), self._specs[found[0]])
        return together.match_file(_composed(path))


def matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    """A test of whether a path in the site matches. Raises OptionError for a malformed pattern."""
    return Patterns(lines).selects if (lines := list(patterns)) else lambda path: False


def _spec(line: str) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error) as error:
        raise OptionError(f"{error}. Write patterns as in .gitignore, such as 'drafts/'.") from error


def _composed(text: str) -> str:
    """Text with its accents composed. macOS spells those of a file's name apart, and keyboards do not."""
    return unicodedata.normalize("NFC", text)

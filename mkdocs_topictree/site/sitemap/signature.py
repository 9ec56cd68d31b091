"""The comment by which a later run knows its own file, and what in it came from the builder's."""

import hashlib
import re
from typing import NamedTuple

_START = "Written by topictree."
_INHERITED = re.compile(r"Carried over: ([a-z, ]+)\.")
_OMITTED = re.compile(r"Left out \(format 1\): ([0-9a-f\s]+)\.")


class Signature(NamedTuple):
    inherited: tuple[str, ...] = ()  # `dates` and `alternates`
    omitted: frozenset[str] = frozenset()  # the `digest` of each page that the builder left out

    def text(self) -> str:
        inherited = f" Carried over: {', '.join(self.inherited)}." if self.inherited else ""
        omitted = f" Left out (format 1): {' '.join(sorted(self.omitted))}." if self.omitted else ""
        return _START + inherited + omitted


def read_signature(comment: str) -> Signature | None:
    """The signature in a comment, or None for anyone else's comment."""
    if not comment.startswith(_START):
        return None
    inherited, omitted = _INHERITED.search(comment), _OMITTED.search(comment)
    return Signature(
        tuple(inherited[1].split(", ")) if inherited else (), frozenset(omitted[1].split() if omitted else ())
    )


def digest(file: str) -> str:
    """A hash of a page's id. The sitemap is public, so it must not spell out what the author keeps out of it."""
    return hashlib.sha256(file.encode(errors="surrogateescape")).hexdigest()[:12]

"""Text for a terminal or a log, in which nothing from a title or a file name can act as a command."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .model import Notice

# Control characters, the marks that reverse the direction of text, and the bytes of undecodable file names.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PAGES_SHOWN = 3


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def log_line(text: str) -> str:
    """One line that a CI runner cannot take for a command, provided that it starts with words of ours."""
    return printable(" ".join(text.splitlines())).replace("##[", "## [").replace("##vso[", "## vso[")


def notice_text(notice: "Notice", *, verbose: bool) -> str:
    """The message, and under it the pages that it is about: all, or the first few."""
    shown = notice.pages if verbose else notice.pages[:_PAGES_SHOWN]
    lines = [notice.message, *shown]
    if hidden := len(notice.pages) - len(shown):
        lines.append(f"and {hidden:,} more; -v lists them")
    return "\n  - ".join(map(log_line, lines))

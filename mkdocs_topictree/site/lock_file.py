"""The lock file: an indented outline that is read and written again without losing a comment or a space."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..errors import OptionError
from ..messages import printable
from .site import Site, named_files

DEFAULT_LOCK = "topictree.lock"
# Ends the comment of a page whose place is a guess that nobody has confirmed.
UNSURE = " (unsure)"
# Follows a page under which nothing may be inferred. A file that has it is of format 2.
NEVER_PARENT = " (never a parent)"
INDENT = "  "

_HEADER = (
    "# The site's topic tree. Each page keeps the parent and the order that it has here.",
    "# Indent a line to put it under another. [Name] is a group, and `page.html = Name` renames a page.",
    "# `topictree lock` adds new pages and drops missing ones. It keeps your edits and comments.",
    "format: 1",
)
_TWICE = "{} is on line {} too. A page has one place, so remove one."
_FORMAT = re.compile(r"\s*format\s*[:=]\s*(\S+?)\s*(?:#.*)?", re.I)
_CONFLICT = re.compile(r"<{7}|={7}|>{7}|\|{7}")
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
# Bare text runs up to a comment, which starts at a `#` after a space.
_BARE = r'[^"\s#](?:\S|\s++(?!#))*?'
_COMMENT = r"(?P<comment>\s*+|\s++#.*)"
_GROUP = re.compile(rf"\[\s*+(?P<name>{_QUOTED}|{_BARE})\s*+\]{_COMMENT}")
_PAGE = re.compile(
    rf"(?P<name>{_QUOTED}|/|{_BARE}(?:\.html?|\.md|/))(?:\s*+=\s*+(?P<label>{_QUOTED}|{_BARE}))?"
    rf"(?P<never>\s++\(never a parent\))?{_COMMENT}",
    re.I,
)
_NEEDS_QUOTES = re.compile(r'^[\s"#\[<>|]|[=\]]|\s#|\s$|[^\S ]|^$|(?i:\(never a parent\))')


@dataclass(eq=False)
class LockEntry:
    """A line that names a page or a group."""

    name: str
    is_group: bool
    head: str  # the name and the label as they are written
    label: str = ""
    comment: str = ""  # with the spaces before it
    line: int = 0
    never: str = ""  # the mark of a page that is never a parent, as it is written
    above: list[str] = field(default_factory=list)  # the comments and empty lines before it
    children: list["LockEntry"] = field(default_factory=list)
    step: str = ""  # how much further its children are indented


@dataclass
class LockFile:
    home: LockEntry
    header: list[str] = field(default_factory=lambda: list(_HEADER))
    footer: list[str] = field(default_factory=list)
    newline: str = "\n"
    file: Path = Path(DEFAULT_LOCK)

    def entries(self) -> Iterator[tuple[LockEntry, LockEntry | None]]:
        """Each entry with its parent, from the top of the file down."""
        waiting: list[tuple[LockEntry, LockEntry | None]] = [(self.home, None)]
        while waiting:
            entry, parent = waiting.pop()
            yield entry, parent
            waiting += [(child, entry) for child in reversed(entry.children)]

    def pages(self, site: Site) -> dict[LockEntry, str]:
        """The page that each line stands for. One that has moved behind a redirect keeps its old line.

        Raises OptionError if two lines spell the name of one page.
        """
        entries: dict[str, LockEntry] = {}
        moved: dict[str, LockEntry] = {}
        for entry in (entry for entry, _ in self.entries() if not entry.is_group):
            page_id = entry.name if entry.name in site.tree_pages else site.find_page(entry.name)
            if page_id and page_id != entry.name and page_id not in named_files(site.locator, entry.name):
                moved.setdefault(page_id, entry)
            elif page_id and (first := entries.setdefault(page_id, entry)) is not entry:
                raise OptionError(f"{self.file}, line {entry.line}: {_TWICE.format(entry.name, first.line)}")
        entries = moved | entries
        return {entry: page_id for page_id, entry in entries.items()}

    def text(self) -> str:
        lines = list(self.header)
        indents: dict[LockEntry, str] = {}
        for entry, parent in self.entries():
            indents[entry] = indents[parent] + (parent.step or self.home.step or INDENT) if parent else ""
            lines += [*entry.above, indents[entry] + entry.head + entry.never + entry.comment]
        return self.newline.join([*lines, *self.footer, ""])


def page_head(page_id: str, label: str = "") -> str:
    is_bare = page_id.endswith((".html", ".htm"))
    return (_spelt(page_id) if is_bare else _quoted(page_id)) + (f" = {_spelt(label)}" if label else "")


def group_head(title: str) -> str:
    return f"[{_spelt(title)}]"


def _spelt(text: str) -> str:
    return _quoted(text) if _NEEDS_QUOTES.search(text) or printable(text) != text else text


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def load_lock(file: Path) -> LockFile:
    """The outline in a file. Raises OptionError, since a build without its lock would publish another tree."""
    try:
        return replace(parse_lock(file.read_bytes().decode("utf-8-sig")), file=file)
    except OSError as error:
        raise OptionError(
            f"Cannot read the lock file {file}: {error.strerror}. Check its name, or write it with "
            "`topictree lock DIR` before you name it in the options."
        ) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise OptionError(f"{file}, line {line}: This is not UTF-8 text. Save the file as UTF-8.") from error
    except _BrokenLine as error:
        raise OptionError(f"{file}, line {error.args[0]}: {error.args[1]}") from error


class _BrokenLine(Exception):
    """Holds a line's number, and what is wrong with it."""


def parse_lock(text: str) -> LockFile:
    lines = re.split(r"\r\n?|\n", text)
    if not lines[-1]:
        lines.pop()
    start = _header_length(lines)
    above: list[str] = []
    trail: list[tuple[str, LockEntry]] = []
    first_lines: dict[str, int] = {}
    for number, line in enumerate(lines[start:], start=start + 1):
        if _is_remark(line):
            above.append(line)
            continue
        entry = _entry(line.lstrip(), number)
        if not entry.is_group and (first := first_lines.setdefault(entry.name, number)) != number:
            raise _BrokenLine(number, _TWICE.format(entry.name, first))
        entry.above, above = above, []
        _hang(entry, line.removesuffix(line.lstrip()), trail)
    if not trail:
        raise _BrokenLine(
            len(lines), "The outline is missing. Restore the file, or delete it and lock again."
        )
    return LockFile(trail[0][1], lines[:start], above, "\r\n" if "\r\n" in text else "\n")


def _is_remark(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def _header_length(lines: list[str]) -> int:
    number, line = next(((n, line) for n, line in enumerate(lines, 1) if not _is_remark(line)), (1, ""))
    found = _FORMAT.fullmatch(line)
    if found is None:
        raise _BrokenLine(number, "A lock file starts with `format: 1`. Add that line, or name another file.")
    if found[1] not in ("1", "2"):
        raise _BrokenLine(number, f"This release reads format 1 or 2, not {found[1]}. Upgrade topictree.")
    return number


def _entry(text: str, number: int) -> LockEntry:
    if _CONFLICT.match(text):
        raise _BrokenLine(
            number, "This is the mark of a merge conflict. Keep one side, and remove the marks."
        )
    found = _GROUP.fullmatch(text) or _PAGE.fullmatch(text)
    if found is None:
        raise _BrokenLine(
            number,
            f"`{text[:80].strip()}` is neither a page nor a group. Write a page as guide/setup.html, "
            "a group as [Name], and a comment after #.",
        )
    try:
        name, label = (_unquoted(found.groupdict().get(part) or "") for part in ("name", "label"))
    except ValueError as error:
        raise _BrokenLine(number, r"Between quotes, write a backslash as \\ and a tab as \t.") from error
    if not name.strip():
        raise _BrokenLine(number, "The name is empty. Fill it in, or remove the line.")
    never = found.groupdict().get("never") or ""
    head = text[: found.start("comment") - len(never)]
    return LockEntry(name, found.re is _GROUP, head, label, found["comment"], number, never)


def _unquoted(text: str) -> str:
    return str(json.loads(text)) if text.startswith('"') else text


def _hang(entry: LockEntry, indent: str, trail: list[tuple[str, LockEntry]]) -> None:
    """Put an entry under the last one that is indented less. `trail` leads down to the entry before it."""
    if trail and not _is_deeper(indent, trail[0][0]):
        raise _BrokenLine(entry.line, "Only the home page stands at the top. Indent this line under it.")
    while trail and not _is_deeper(indent, trail[-1][0]):
        trail.pop()
    if trail:
        outer, parent = trail[-1]
        parent.step = parent.step or indent[len(outer) :]
        if indent != outer + parent.step:
            raise _BrokenLine(
                entry.line,
                f"The indentation matches no level above. Line it up with line {parent.children[-1].line}, "
                "and do not mix tabs with spaces.",
            )
        parent.children.append(entry)
    elif entry.is_group:
        raise _BrokenLine(entry.line, "The outline starts with the home page. Put that above this group.")
    trail.append((indent, entry))


def _is_deeper(indent: str, other: str) -> bool:
    return indent.startswith(other) and indent != other

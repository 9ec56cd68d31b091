"""Known parents in a CSV, as people and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..messages import Notice, counted
from ..site import Site
from .truth import ADVICE, Label, Truth

_DELIMITERS = ",;\t|"
_GROUP = "group:"
_PAGE_HEADERS = ("(page|child)s?(page|id|url|path)?", "id", "url|path")
_PARENT_HEADER = "parents?(page|id|pageid|url|path)?"
_NO_COLUMN = -1


class _Columns(NamedTuple):
    pages: tuple[int, ...]  # each that may name the page, the likeliest first
    parent: int
    title: int = _NO_COLUMN


class _Row(NamedTuple):
    line: int
    cells: dict[int, str]  # those that are not blank, by column


@dataclass(frozen=True)
class Sheet:
    """Rows that name pages in any way that `Site.find_page` understands."""

    file: Path
    rows: list[_Row]

    @classmethod
    def parse(cls, file: Path, raw: bytes) -> "Sheet":
        """The rows, split at the delimiter that fills most of them. Raises InputError."""
        try:
            text = raw.decode("utf-8-sig")
            readings = [list(_rows(text, delimiter)) for delimiter in _DELIMITERS]
        except UnicodeDecodeError as error:
            raise InputError(f"{file} is not UTF-8 text. Save it as 'CSV UTF-8'.") from error
        except csv.Error as error:
            raise InputError(f"{file} is not a CSV file: {error}. {ADVICE}") from error
        rows = max(readings, key=_full_rows)
        if not _full_rows(rows):
            raise InputError(f"{file} has no row with both a page and its parent. {ADVICE}")
        return cls(file, rows)

    def truth(self, site: Site) -> tuple[Truth, list[Notice]]:
        """The known parents. A name that is no page of the site is kept as it was written. Raises InputError."""
        columns, rows = self._layout(site)
        column = max(
            columns.pages, key=lambda at: sum(bool(site.find_page(c[at])) for _, c in rows if at in c)
        )
        # In the output of `tree --format csv`, a group has a row of its own that gives its title.
        titles = {cells.get(column): cells.get(columns.title) for _, cells in rows}
        # An export from a CMS names a parent by the number in another column.
        aliases = {cells.get(at): cells.get(column) for _, cells in rows for at in columns.pages}
        labels: dict[str, Label] = {}
        dropped = []
        for line, cells in rows:
            page, parent = cells.get(column), cells.get(columns.parent)
            if _header(cells) or (page and page.startswith(_GROUP)):
                continue
            if page is None or parent is None:
                if page is None or site.find_page(page) != site.home:
                    dropped.append(f"line {line}: {', '.join(cells.values())}")
                continue
            if parent.startswith(_GROUP):
                label = Label(group=titles.get(parent) or parent.removeprefix(_GROUP))
            else:
                label = Label(
                    site.find_page(parent) or site.find_page(aliases.get(parent) or parent) or parent
                )
            if labels.setdefault(site.find_page(page) or page, label) != label:
                raise InputError(
                    f"{self.file}, line {line}: {page} is given a second parent, {parent}. Keep one row for "
                    "each page, with the page first and its parent second."
                )
        labels.pop(site.home, None)
        message = (
            f"{self.file} has {counted(len(dropped), 'row')} without a page or without a parent, left out of "
            "the scores. Fill in both, or remove the row."
        )
        return Truth(labels), [Notice(message, tuple(dropped), "warning")] if dropped else []

    def _layout(self, site: Site) -> tuple[_Columns, list[_Row]]:
        """The columns, and the rows below any title and header."""
        full = [(position, row) for position, row in enumerate(self.rows) if len(row.cells) > 1]
        for position, (line, cells) in full:
            if columns := _header(cells):
                return columns, self.rows[position + 1 :]
            if any(map(site.find_page, cells.values())):
                if len(cells) > 2:
                    raise InputError(
                        f"{self.file}, line {line}: there are {len(cells)} columns. Put a header above them "
                        "that names one page and one parent."
                    )
                # The first row of two cells may be a header in any language. Later ones are misspelt pages.
                start = position if position == full[0][0] else full[0][0] + 1
                return _Columns((min(cells),), max(cells)), self.rows[start:]
        raise InputError(f"{self.file} names no page of {site.root}. Name pages by their file or their URL.")


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    """The rows that are not blank. An apostrophe before a cell is a spreadsheet's mark for text."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    for row in reader:
        tidy = (cell.strip().removeprefix("'") for cell in row)
        cells = {column: cell for column, cell in enumerate(tidy) if cell}
        if cells and not row[0].startswith("#"):
            yield _Row(reader.line_num, cells)


def _full_rows(rows: list[_Row]) -> int:
    return sum(len(row.cells) > 1 for row in rows)


def _header(cells: dict[int, str]) -> _Columns | None:
    def column(pattern: str) -> int:
        named = (
            at for at, cell in cells.items() if re.fullmatch(pattern, re.sub(r"[\W_]", "", cell).lower())
        )
        return next(named, _NO_COLUMN)

    pages = tuple(at for at in map(column, _PAGE_HEADERS) if at != _NO_COLUMN)
    columns = _Columns(pages, column(_PARENT_HEADER), column("title"))
    return columns if pages and columns.parent != _NO_COLUMN else None

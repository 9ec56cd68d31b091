"""Learning a site's layouts from a few of its pages, and from the style sheets that those load."""

import re
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from .. import urls
from ..layout.templates import Layouts, learn_layouts
from ..markup import marks
from ..markup.limits import PastLimitError, page_bytes
from ..markup.parser import Document, parse
from .page.head import moves_of

_PAGES, _MOST_TRIED = 20, 200
# A larger page may be an index of everything, which is slow to compare.
_LARGEST_PAGE = 400_000
_MOST_SHEETS = 100
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"')\s;]+)""")


def sampled_layouts(root: Path, ids: list[str], files: Collection[str]) -> Layouts:
    """Pages are sampled by their names, so that adding or deleting one leaves the rest of the sample as it was."""
    ordered = sorted(ids, key=lambda id_: zlib.crc32(ascii(id_).encode()))[:_MOST_TRIED]
    documents = dict(islice(_plain_pages(root, ordered), _PAGES))
    links = (
        (id_, link)
        for id_, page in documents.items()
        for link in page.select("link[rel~=stylesheet i][href]")
    )
    waiting = [
        _file_at(id_, link.attr("href") or "", files) for id_, link in links if link.attr("media") != "print"
    ]
    sheets: dict[str, str] = {}
    for file in waiting:
        if file is not None and file not in sheets and len(sheets) < _MOST_SHEETS:
            sheets[file] = _bytes_of(root, file).decode(errors="replace")
            waiting += [_file_at(file, href, files) for href in _IMPORT.findall(sheets[file])]
    return learn_layouts(list(documents.values()), sheets.values())


def _plain_pages(root: Path, ids: list[str]) -> Iterator[tuple[str, Document]]:
    """Those that are no redirect and no map of ours."""
    for id_ in ids:
        if 0 < len(raw := marks.restore(_bytes_of(root, id_))) <= _LARGEST_PAGE:
            document = parse(raw)
            if not moves_of(document) and document.select_one(f"div{marks.GENERATED_PAGE}") is None:
                yield id_, document


def _bytes_of(root: Path, file: str) -> bytes:
    """Nothing for a file that cannot be read. If it is a page, reading the site reports that."""
    with suppress(OSError, PastLimitError):
        return page_bytes(f"{root}/{file}")
    return b""


def _file_at(source: str, href: str, files: Collection[str]) -> str | None:
    """The site's URL is not known yet, so the longest ending of the address that names a file is taken."""
    address = (urls.resolve(urls.encode_path(source), href) or ("",))[0]
    spellings = (urls.decode_path(path).split("/") for path in (address, address.partition("?")[0]))
    endings = ("/".join(names[start:]) for names in spellings for start in range(len(names)))
    return next((path for path in endings if path in files and not marks.is_asset(path)), None)

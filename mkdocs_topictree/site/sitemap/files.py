"""Reading a sitemap that already exists: plain, gzipped, or an index beside its parts."""

import codecs
import gzip
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from ... import urls
from ...errors import InputError

# Far beyond the protocol's limits, yet low enough that a small gzip file cannot fill the memory.
_MOST_BYTES = 100 << 20
_MOST_TAGS = 5_000_000
_START_BYTES = 1 << 16
UNREADABLE = (OSError, EOFError, zlib.error, ElementTree.ParseError, LookupError, ValueError)
INDEX_NAMES = ("sitemap-index.xml", "sitemap_index.xml")  # as Astro and others name their index
SITEMAP_NAMES = ("sitemap.xml", "sitemap.xml.gz", *INDEX_NAMES)


class Document(NamedTuple):
    root: ElementTree.Element
    comments: tuple[str, ...]
    stylesheets: tuple[str, ...]  # what each `<?xml-stylesheet?>` holds


def listed_urls(file: Path) -> list[str]:
    """The URLs, as written, of a sitemap or of all the parts of an index. Raises InputError."""
    listed: list[str] = []
    waiting, seen = [file], {file}
    while waiting:
        current = waiting.pop(0)
        try:
            root = parse_sitemap(current).root
        except UNREADABLE as error:
            raise InputError(
                f"Cannot read {current} as a sitemap: {error}. Save or build it again."
            ) from error
        listed += filter(None, (url.findtext("{*}loc", "").strip() for url in root.iterfind("{*}url")))
        for loc in root.iterfind("{*}sitemap/{*}loc"):
            if (part := _part(file, (loc.text or "").strip(), current)) not in seen:
                seen.add(part)
                waiting.append(part)
    return listed


def parse_sitemap(file: Path) -> Document:
    """One sitemap or index. Raises one of `UNREADABLE`, whose text is the cause."""
    builder = _Builder()
    xml = _start_of(file, _MOST_BYTES)
    if len(xml) == _MOST_BYTES or xml.count(b"<") > _MOST_TAGS:
        raise ValueError("it is far larger than the 50 MB that a sitemap may have")
    root = ElementTree.fromstring(_unpadded(xml), ElementTree.XMLParser(target=builder))
    if root.tag.rpartition("}")[2] not in ("urlset", "sitemapindex"):
        raise ValueError("it is no sitemap, as it has no urlset or sitemapindex")
    return Document(root, tuple(builder.comments), tuple(builder.stylesheets))


def first_locs(file: Path) -> Iterator[str]:
    """The URLs at the start of a sitemap or an index, up to any fault. Whoever reads it all reports that."""
    parser: ElementTree.XMLPullParser[ElementTree.Element] = ElementTree.XMLPullParser()
    with suppress(*UNREADABLE):
        parser.feed(_unpadded(_start_of(file, _START_BYTES)))
        for *_, element in parser.read_events():
            if isinstance(element, ElementTree.Element) and element.tag.rpartition("}")[2] == "loc":
                yield (element.text or "").strip()


def _start_of(file: Path, size: int) -> bytes:
    with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as stream:
        return stream.read(size)


def _unpadded(xml: bytes) -> bytes:
    """XML without the blank lines that templates leave before its declaration, which XML forbids."""
    return xml.removeprefix(codecs.BOM_UTF8).lstrip()


class _Builder(ElementTree.TreeBuilder):
    """Keeps what stands outside the root element."""

    def __init__(self) -> None:
        super().__init__()
        self.comments: list[str] = []
        self.stylesheets: list[str] = []

    def comment(self, text: str | None) -> Any:
        self.comments.append((text or "").strip())

    def pi(self, target: str, text: str | None = None) -> Any:
        if target == "xml-stylesheet" and text:
            self.stylesheets.append(text.strip())

    def doctype(self, *declaration: str | None) -> None:
        """Refuse it. Entities can expand without bound or name other files, and no sitemap needs them."""
        raise ValueError("it has a DOCTYPE")


def _part(index: Path, url: str, named_in: Path) -> Path:
    """The file under the index's folder whose path is the longest ending of the URL's path."""
    names = urls.decode_path(urls.split_url(url)[1]).replace("\\", "/").split("/")
    names = [name for name in names if name not in ("", ".", "..") and ":" not in name and len(name) < 250]
    for start in range(len(names)):
        part = index.parent.joinpath(*names[start:])
        if part.is_file() and part != named_in:
            return part
    raise InputError(
        f"{named_in} is an index, and its part {url} is not beside it. Save that file there too."
    )

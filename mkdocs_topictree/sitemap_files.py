"""Reading a sitemap that already exists: plain, gzipped, or an index beside its parts."""

import gzip
import zlib
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from . import urls
from .errors import InputError

# Twice the protocol's limit, so that a small gzip file cannot fill the memory.
_MOST_BYTES = 2 * 52_428_800


class SitemapEntry(NamedTuple):
    """One `url` element, with its values as written."""

    loc: str
    lastmod: str
    alternates: tuple[tuple[str, str], ...]  # hreflang and href


def read_sitemap(file: Path) -> list[SitemapEntry]:
    """The entries of a sitemap, or of all the parts of an index. Raises InputError."""
    entries: list[SitemapEntry] = []
    waiting, seen = [file], {file}
    while waiting:
        current = waiting.pop(0)
        root = _parsed(current)
        entries += [entry for url in root.iterfind("{*}url") if (entry := _entry(url)).loc]
        for loc in root.iterfind("{*}sitemap/{*}loc"):
            if (part := _part(file, (loc.text or "").strip(), current)) not in seen:
                seen.add(part)
                waiting.append(part)
    return entries


def _parsed(file: Path) -> ElementTree.Element:
    """Expat loads no external entities, and limits the growth of internal ones."""
    try:
        with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as stream:
            raw = stream.read(_MOST_BYTES + 1)
        if len(raw) > _MOST_BYTES:
            raise InputError(f"{file} is far larger than the 50 MB that a sitemap may have. Split it.")
        root = ElementTree.fromstring(raw.lstrip())
    except (OSError, EOFError, zlib.error, ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"Cannot read {file} as a sitemap: {error}. Save or build it again.") from error
    if root.tag.rpartition("}")[2] not in ("urlset", "sitemapindex"):
        raise InputError(f"{file} is no sitemap: it has no urlset or sitemapindex. Save or build it again.")
    return root


def _entry(url: ElementTree.Element) -> SitemapEntry:
    links = (link.attrib for link in url.iterfind("{*}link"))
    return SitemapEntry(
        url.findtext("{*}loc", "").strip(),
        url.findtext("{*}lastmod", "").strip(),
        tuple((link["hreflang"], link["href"]) for link in links if "hreflang" in link and "href" in link),
    )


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

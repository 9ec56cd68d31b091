"""Entries in, the bytes of a sitemap out: one file, or an index and its parts."""

import gzip
import re
from collections.abc import Callable, Iterator, Sequence

from ...options import Options
from ...site import Site
from ...site.planned import Output
from ...site.sitemap.entries import NAME, PREFIXES, SitemapEntry
from ...site.sitemap.signature import Signature
from ..templating import fill_template

# The limits of the sitemaps.org protocol.
MOST_URLS = 50_000
MOST_BYTES = 52_428_800

_PART_NAME = "sitemap-topictree-{}.xml"
_ANY_PART = re.compile(_PART_NAME.replace(".", r"\.").format(r"\d+"))


def sitemap_files(
    site: Site,
    mount: str,
    entries: Sequence[SitemapEntry],
    signature: Signature,
    stylesheets: Sequence[str],
    options: Options,
) -> Output:
    folder = site.mounts[mount]

    def fill(template: str, **values: object) -> bytes:
        values |= {"signature": signature.text(), "stylesheets": stylesheets}
        return (fill_template(options.templates, template, **values).strip() + "\n").encode()

    parts = [
        part
        for start in range(0, len(entries), MOST_URLS)
        for part in _urlsets(entries[start : start + MOST_URLS], fill)
    ]
    if len(parts) == 1:
        files = {NAME: parts[0]}
    else:
        files = {_PART_NAME.format(number): part for number, part in enumerate(parts, start=1)}
        locs = [mount + name for name in files]
        files[NAME] = fill("sitemap_index.xml", locs=locs)
    if f"{folder}{NAME}.gz" in site.files:
        files[f"{NAME}.gz"] = gzip.compress(files[NAME], mtime=0)
    saved = {folder + name: content for name, content in files.items()}
    earlier_parts = (
        path for path in site.files if path.startswith(folder) and _ANY_PART.fullmatch(path, len(folder))
    )
    return Output(files=saved, stale=tuple(sorted(path for path in earlier_parts if path not in saved)))


def _urlsets(entries: Sequence[SitemapEntry], fill: Callable[..., bytes]) -> Iterator[bytes]:
    """The entries as one file, or halved until each file is small enough."""
    used = {prefix for entry in entries for extension in entry.extensions for prefix in extension.prefixes}
    if any(entry.alternates for entry in entries):
        used.add("xhtml")
    namespaces = {prefix: namespace for namespace, prefix in PREFIXES.items() if prefix in used}
    content = fill("sitemap_urlset.xml", namespaces=namespaces, entries=entries)
    if len(content) <= MOST_BYTES or len(entries) == 1:
        yield content
    else:
        yield from _urlsets(entries[: len(entries) // 2], fill)
        yield from _urlsets(entries[len(entries) // 2 :], fill)

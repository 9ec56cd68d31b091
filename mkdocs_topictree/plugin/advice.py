"""Side effects of adding the plugin, which only MkDocs' configuration reveals."""

import html
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from .. import urls
from ..messages import Notice
from ..options import Options
from .editions import Edition

_LOC = re.compile(r"<loc>([^<]*)</loc>")


def advise(config: MkDocsConfig, editions: Sequence[Edition], options: Options) -> Iterator[Notice]:
    if not any(name.rpartition("/")[2] == "search" for name in config.plugins):
        yield Notice(
            "The site has no search: MkDocs turns it off once mkdocs.yml lists any plugin. "
            "To keep it, add '- search' under 'plugins'."
        )
    sitemap = Path(config.site_dir, "sitemap.xml")
    is_instant = "navigation.instant" in (config.theme.get("features") or ())
    if is_instant and options.sitemap and config.site_url and sitemap.is_file():
        yield from _instant_navigation(sitemap.read_text(encoding="utf-8", errors="replace"), editions)


def _instant_navigation(sitemap: str, editions: Sequence[Edition]) -> Iterator[Notice]:
    """A note on the pages that lose instant navigation, which needs sitemap.xml itself to list them."""
    if "<sitemapindex" in sitemap:
        yield Notice(
            "sitemap.xml is too large for one file, so it is an index, which Material cannot read. "
            "Instant navigation is off; links still work, as full page loads."
        )
        return
    listed = {html.unescape(url) for url in _LOC.findall(sitemap)}
    left_out = tuple(
        id_
        for edition in editions
        for id_, file in edition.files.items()
        if file.page and file.is_documentation_page() and _as_listed(file.page.canonical_url) not in listed
    )
    if left_out:
        yield Notice(
            f"{len(left_out):,} of the pages are not meant for search engines, so they are not in "
            "sitemap.xml and lose Material's instant navigation. Links to them work as full page loads.",
            left_out,
        )


def _as_listed(url: str | None) -> str | None:
    resolved = urls.resolve("", url or "")
    return resolved[0] if resolved else None

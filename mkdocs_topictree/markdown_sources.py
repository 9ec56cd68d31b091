"""The Markdown file that MkDocs builds a page from."""

import os.path
from collections.abc import Iterable
from pathlib import Path

from . import urls

_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")


def source_in(docs: Path, page_id: str) -> str | None:
    """The page's source, if it is in the folder `docs`."""
    names = (stem + suffix for suffix in _SUFFIXES for stem in _stems(page_id))
    # Unlike `Path.is_file`, this has an answer for a name that is too long.
    return next((name for name in names if os.path.isfile(docs / name)), None)  # noqa: PTH113


def usual_sources(page_ids: Iterable[str], *, directory_urls: bool) -> dict[str, str]:
    """A guess for each page. With directory URLs, `a/index.html` comes from `a.md`, unless pages lie in `a/`."""
    pages = list(page_ids)
    holders = {""}
    for page_id in pages:
        folder = urls.folder_of(page_id.removesuffix("/index.html"))
        while folder not in holders:
            holders.add(folder)
            folder = urls.folder_of(folder[:-1])
    return {
        page: _stems(page)[-1 if directory_urls and urls.folder_of(page) not in holders else 0] + ".md"
        for page in pages
    }


def _stems(page_id: str) -> list[str]:
    if not urls.is_index(page_id):
        return [urls.without_suffix(page_id)]
    folder = urls.folder_of(page_id)
    return [folder + "index", folder + "README", *([folder[:-1]] if folder else [])]

"""Which source file a page is built from, and the other way round."""

import os.path
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from .. import urls
from ..errors import OptionError

_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
SOURCE_SUFFIX = re.compile(
    r"\.(adoc|asciidoc|astro|html?|ipynb|liquid|markdown|mdoc|mdx|njk|org|[qr]?md|rst)$", re.I
)


def source_in(docs: Path, page_id: str) -> str | None:
    """The page's source, if it is in the folder `docs`."""
    names = (stem + suffix for suffix in _SUFFIXES for stem in _stems(page_id))
    # Unlike `Path.is_file`, this has an answer for a name that is too long.
    return next((name for name in names if os.path.isfile(docs / name)), None)  # noqa: PTH113


def usual_sources(page_ids: Iterable[str], *, directory_urls: bool) -> dict[str, str]:
    """A guess for each page. With directory URLs, `a/index.html` comes from `a.md`, unless pages lie in `a/`."""
    pages = list(page_ids)
    holders = {"", *urls.folders_holding(page_id.removesuffix("/index.html") for page_id in pages)}
    return {
        page: _stems(page)[-1 if directory_urls and urls.folder_of(page) not in holders else 0] + ".md"
        for page in pages
    }


def plain_source(page_id: str) -> str:
    """`a.md` for `a.html` and for `a/index.html`."""
    return (urls.page_stem(page_id) or "index") + ".md"


def source_at(path: str, directory_urls: bool) -> str | None:
    """The Markdown file that MkDocs would build at a path."""
    if urls.is_html(path) and not urls.is_index(path):
        return None if directory_urls else urls.without_suffix(path) + ".md"
    folder = (urls.folder_of(path) if urls.is_index(path) else path).removesuffix("/")
    if directory_urls and folder.rpartition("/")[2] not in ("", "index", "README"):
        return f"{folder}.md"
    return f"{folder}/index.md".removeprefix("/")


def page_path_of(source: str) -> str:
    """The path at which a Markdown file's page is served."""
    stem = source.removesuffix(".md")
    return urls.folder_of(stem) if stem.rpartition("/")[2] == "README" else stem


def matched_sources(page_ids: Iterable[str], folder: Path, site_root: Path) -> dict[str, Path]:
    """The source of each page that exactly one file could have made, and no other. Raises OptionError."""
    if not folder.is_dir():
        raise OptionError(f"source_dir {folder} is not a folder. Name the folder of the pages' sources.")
    folder, site_root = folder.resolve(), site_root.resolve()
    by_stem = defaultdict(list)
    for source in _source_files(folder, site_root):
        stem = source.relative_to(folder).with_suffix("").as_posix().casefold()
        by_stem[re.sub(r"(?<![^/])_index$", "index", stem)].append(source)
    matches = {}
    for page_id in page_ids:
        found = [source for stem in _stems(page_id) for source in by_stem.get(stem.casefold(), ())]
        if len(best := [source for source in found if source.stem.casefold() != "readme"] or found) == 1:
            matches[page_id] = best[0]
    uses = Counter(matches.values())
    return {page_id: source.resolve() for page_id, source in matches.items() if uses[source] == 1}


def _source_files(folder: Path, site_root: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".") and name != "node_modules" and Path(parent, name) != site_root
        ]
        yield from (Path(parent, name) for name in names if SOURCE_SUFFIX.search(name))


def _stems(page_id: str) -> list[str]:
    if not urls.is_index(page_id):
        return [urls.without_suffix(page_id)]
    folder = urls.folder_of(page_id)
    return [folder + "index", folder + "README", *([folder[:-1]] if folder else [])]

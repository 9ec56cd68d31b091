"""The tree as the `nav` of `mkdocs.yml`."""

import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import yaml

from .. import urls
from ..errors import OptionError
from ..model import Notice
from ..options import Options
from ..site import Site
from ..tree import Tree
from .exports import depths, label

_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
# Themes write a nav's titles into pages, and into attributes, unescaped. These would start a tag, an entity
# or another attribute there.
_MARKUP = re.compile(r'<(?=[A-Za-z/!?])|&(?=[#A-Za-z]\w)|"(?=.*=)')
_ENTITIES = {"<": "&lt;", "&": "&amp;", '"': "&quot;"}


def as_nav(site: Site, tree: Tree, options: Options) -> tuple[str, list[Notice]]:
    """Raises OptionError when `source_dir` does not hold the site's sources."""
    pages = [node.id for node in tree.nodes if node.kind == "page"]
    folder = _source_folder(site, options)
    if folder is None:
        sources = _guessed_sources(site, pages)
        message = "The names of the Markdown files are guesses. Give --source-dir to have them looked up."
        return "\n".join(_lines(tree, sources)), [Notice(message)]
    sources = {page: source for page in pages if (source := _source_in(folder, page))}
    if not sources:
        raise OptionError(f"source_dir {folder} holds the Markdown of no page. Name the site's docs folder.")
    missing = tuple(page for page in pages if page not in sources)
    message = f"{len(missing):,} of the pages have no Markdown file in {folder}, so the nav leaves them out."
    return "\n".join(_lines(tree, sources)), [Notice(message, missing)] if missing else []


def _lines(tree: Tree, sources: Mapping[str, str]) -> Iterator[str]:
    """Home stands beside its children. Any other page with children is a section, and its first entry."""
    sections = set()
    for node in reversed(tree.nodes):
        if node.id in sources or node.id in sections:
            sections.add(node.parent)
    levels = depths(tree)
    yield "nav:"
    for node in tree.nodes:
        indent = "  " + "    " * max(levels[node.id] - 1, 0)
        title = _scalar(_MARKUP.sub(lambda found: _ENTITIES[found[0]], label(node)))
        if node.id in sections and node.parent is not None:
            yield f"{indent}- {title}:"
            if node.id in sources:
                yield f"{indent}    - {_scalar(sources[node.id])}"
        elif node.id in sources:
            yield f"{indent}- {title}: {_scalar(sources[node.id])}"


def _scalar(text: str) -> str:
    """Text as YAML, quoted only where it must be. Dumping a whole nav would recurse as deep as the tree."""
    return yaml.safe_dump([text], allow_unicode=True, width=sys.maxsize).removeprefix("- ").rstrip("\n")


def _source_folder(site: Site, options: Options) -> Path | None:
    """The folder that the user named, or the `docs` of the MkDocs project that the site was built in."""
    if options.source_dir is not None:
        return Path(options.source_dir)
    docs = site.root.resolve().parent / "docs"
    return docs if any(docs.parent.glob("mkdocs.y*ml")) and _source_in(docs, site.home) else None


def _stems(page_id: str) -> list[str]:
    """The sources that MkDocs could have built a page from, without their suffix."""
    folder = urls.folder_of(page_id)
    if not urls.is_index(page_id):
        return [urls.without_suffix(page_id)]
    return [folder + "index", folder + "README", *([folder[:-1]] if folder else [])]


def _source_in(folder: Path, page_id: str) -> str | None:
    names = (stem + suffix for suffix in _MARKDOWN_SUFFIXES for stem in _stems(page_id))
    return next((name for name in names if (folder / name).is_file()), None)


def _guessed_sources(site: Site, pages: list[str]) -> dict[str, str]:
    """With directory URLs, `a/index.html` comes from `a.md`, unless other pages lie in `a/`."""
    has_directory_urls = 2 * sum(map(urls.is_index, site.tree_pages)) > len(site.tree_pages)
    holders = {""}
    for page_id in site.tree_pages:
        folder = urls.folder_of(page_id.removesuffix("/index.html"))
        while folder not in holders:
            holders.add(folder)
            folder = urls.folder_of(folder[:-1])
    return {
        page: _stems(page)[-1 if has_directory_urls and urls.folder_of(page) not in holders else 0] + ".md"
        for page in pages
    }

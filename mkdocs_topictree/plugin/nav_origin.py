"""Telling a nav that the author wrote from one that only mirrors the folders."""

from collections.abc import Iterable
from pathlib import Path
from posixpath import basename

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

# Each nav plugin, with its option that names the files which the nav is written in.
_NAV_FILE_OPTIONS = {"awesome-nav": "filename", "awesome-pages": "filename", "literate-nav": "nav_file"}


def is_written(nav: Navigation, config: MkDocsConfig, files: Files, *, config_has_nav: bool) -> bool:
    """`config_has_nav` is how things stood before the build: literate-nav fills in `nav` in any case."""
    return (
        (config_has_nav if "literate-nav" in config.plugins else bool(config.nav))
        or _has_nav_file(config, files)
        or not _mirrors_folders(nav.items, depth=0)
    )


def _has_nav_file(config: MkDocsConfig, files: Files) -> bool:
    names = {
        config.plugins[plugin].config[option]
        for plugin, option in _NAV_FILE_OPTIONS.items()
        if plugin in config.plugins
    }
    # Another plugin may have generated the file, or taken it off the list.
    return any(
        any(basename(file.src_uri) == name for file in files) or any(Path(config.docs_dir).rglob(name))
        for name in names
    )


def _mirrors_folders(items: Iterable[StructureItem], depth: int) -> bool:
    """Whether each page is in as many sections as folders. A hook that regroups the pages breaks that."""
    for item in items:
        if isinstance(item, Section):
            if not _mirrors_folders(item.children, depth + 1):
                return False
        elif not isinstance(item, Page) or item.file.src_uri.count("/") != depth:
            return False
    return True

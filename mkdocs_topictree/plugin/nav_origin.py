"""What the author chose in the nav: whether it was written or only mirrors the folders, and what it hides."""

from collections.abc import Container, Iterable, Sequence
from functools import cache
from pathlib import Path, PurePosixPath
from posixpath import basename
from typing import Any

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

from ..site.patterns import matcher

# Each nav plugin, with its option that names the files which the nav is written in.
_NAV_FILE_OPTIONS = {"awesome-nav": "filename", "awesome-pages": "filename", "literate-nav": "nav_file"}
_NAV_FILES_THAT_HIDE = ("awesome-nav", "awesome-pages")


def is_written(nav: Navigation, config: MkDocsConfig, files: Files, *, config_has_nav: bool) -> bool:
    """Whether the author wrote the nav. `config_has_nav` is from before the build, as literate-nav fills in `nav`."""
    return (
        (config_has_nav if "literate-nav" in config.plugins else bool(config.nav))
        or _has_nav_file(config, files)
        or not _mirrors_folders(nav.items, depth=0)
    )


def sources_in(items: Sequence[StructureItem]) -> set[str]:
    """The sources of the pages among some items, and under them."""
    own = {item.file.src_uri for item in items if isinstance(item, Page)}
    return own.union(*(sources_in(getattr(item, "children", None) or ()) for item in items))


def hidden_pages(
    at_first: Container[str], nav: Navigation, config: MkDocsConfig, files: Files
) -> frozenset[str]:
    """The ids of the pages that a plugin or a hook keeps out of the nav, which held the sources `at_first`.

    A page that a list in a nav file merely omits is not hidden, just as one that `nav` omits is not.
    """
    names = [
        config.plugins[name].config["filename"] for name in _NAV_FILES_THAT_HIDE if name in config.plugins
    ]

    @cache
    def settings(folder: PurePosixPath) -> dict[str, Any]:
        found = filter(None, (files.get_file_from_path(str(folder / name)) for name in names))
        try:
            return next((dict(yaml.safe_load(file.content_string) or {}) for file in found), {})
        except (yaml.YAMLError, TypeError, ValueError):  # its own plugin reports that
            return {}

    def is_hidden(source: PurePosixPath) -> bool:
        above = {str(source.relative_to(folder)): settings(folder) for folder in source.parents}
        if any(own.get("hide") or _is_ignored(path, own) for path, own in above.items()):
            return True
        return str(source) in at_first and not any("nav" in own or "arrange" in own for own in above.values())

    shown = sources_in(nav.items)
    missing = (file for file in files.documentation_pages() if file.src_uri not in shown)
    return frozenset(file.dest_uri for file in missing if is_hidden(PurePosixPath(file.src_uri)))


def _is_ignored(path: str, settings: object) -> bool:
    """Whether an `ignore` anywhere in a nav file may match. Its extended patterns, which have brackets, all may."""
    if not isinstance(settings, dict):
        return isinstance(settings, list) and any(_is_ignored(path, item) for item in settings)
    ignore = settings.get("ignore") or []
    lines = [str(line) for line in (ignore if isinstance(ignore, list) else [ignore])]
    if any("(" in line for line in lines) or matcher(lines + [f"**/{line}" for line in lines])(path):
        return True
    return _is_ignored(path, list(settings.values()))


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

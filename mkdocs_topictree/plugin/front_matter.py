"""What a page's front matter tells us. Other tools share these keys, so no value is an error."""

import posixpath
from collections.abc import Mapping
from typing import Any

from mkdocs.structure.files import File, Files
from mkdocs.utils.meta import get_data

FrontMatter = Mapping[str, Any]

_MODIFIED_KEYS = ("lastmod", "last_modified_at", "last_modified", "modified", "updated")


def front_matter(file: File) -> FrontMatter:
    if file.page is None or not file.is_documentation_page():
        return {}
    if file.page.markdown is None:  # `--dirty` skipped the page
        return get_data(file.content_string)[1]
    return file.page.meta


def parent(meta: FrontMatter, file: File, files: Files) -> str | None:
    """The id of the page whose source `parent:` names, from this page or from docs/; else the text itself."""
    value = meta.get("parent")
    if not isinstance(value, str) or not value.strip():
        return None
    path = value.strip().replace("\\", "/")
    for folder in (posixpath.dirname(file.src_uri), ""):
        source = posixpath.normpath(posixpath.join(folder, path)).lstrip("/")
        found = files.get_file_from_path(source)
        # In `guide/index.md`, `parent: index.md` can only mean the home page.
        if found is not None and found is not file:
            return found.dest_uri
    return value.strip()


def modified(meta: FrontMatter) -> str | None:
    dates = meta.get("date")
    material_date = dates.get("updated") if isinstance(dates, Mapping) else None
    return next((str(value) for value in (*map(meta.get, _MODIFIED_KEYS), material_date) if value), None)


def declines_trail(meta: FrontMatter) -> bool:
    """By `breadcrumbs: false`, or by `hide: [path]`, with which Material hides its own."""
    hidden = meta.get("hide")
    hides_path = hidden == "path" or (isinstance(hidden, list) and "path" in hidden)
    return hides_path or str(meta.get("breadcrumbs")).strip().lower() in ("false", "never")

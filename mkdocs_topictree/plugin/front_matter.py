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
    sources = (posixpath.join(folder, path) for folder in (posixpath.dirname(file.src_uri), ""))
    found = [files.get_file_from_path(posixpath.normpath(source).lstrip("/")) for source in sources]
    if not any(found):
        return value.strip()
    # In `guide/index.md`, `parent: index.md` can only mean the home page.
    return next((other.dest_uri for other in found if other and other is not file), None)


def modified(meta: FrontMatter) -> str | None:
    dates = meta.get("date")
    material_date = dates.get("updated") if isinstance(dates, Mapping) else None
    value = next(filter(None, (*map(meta.get, _MODIFIED_KEYS), material_date)), None)
    # Material's blog turns a day into its midnight.
    return None if value is None else str(value).removesuffix(" 00:00:00+00:00")


def declines_trail(meta: FrontMatter) -> bool:
    """By `breadcrumbs: false`, or by `hide: [path]`, with which Material hides its own."""
    hidden = meta.get("hide")
    hides_path = hidden == "path" or (isinstance(hidden, list) and "path" in hidden)
    return hides_path or str(meta.get("breadcrumbs")).strip().lower() in ("false", "never")

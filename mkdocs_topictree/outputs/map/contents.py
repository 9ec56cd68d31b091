"""The markup inside the map's container, and the files that it loads."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from ...markup import marks
from ..templating import asset_text
from .languages import Language
from .outline import MapEntry, Part

# Browsers refuse modules on file://, so these are joined into one script, where they share a scope.
_SCRIPTS = (
    "map_dom.js",
    "map_tree.js",
    "map_filter.js",
    "map_list.js",
    "map_camera.js",
    "map_details.js",
    "map_diagram.js",
    "map_memory.js",
    "map.js",
)
_STYLE_SHEETS = {"map.css": ("map.css", "map_list.css", "map_diagram.css"), "map_page.css": ("map_page.css",)}
_HEADER = f"/* {marks.GENERATED_FILE}. The next run replaces this file. */\n"


class Item(NamedTuple):
    """One `li`, as the template gets it."""

    anchor: str
    title: str
    href: str | None
    description: str
    pages: int
    lang: str  # where another language starts
    onward: str | None  # the link to the page of the map that has its children
    role: str  # "trunk" above the overview's cards, "topic" for a card, else empty
    has_children: bool
    closes: int  # the number of lists that end after it


def items(
    part: Part,
    href: Callable[[str], str],
    onward: Callable[[MapEntry], str],
    descriptions: Mapping[str, str],
    languages: Mapping[str, Language],
) -> Iterator[Item]:
    topic_level = _topic_level(part)
    next_levels = [row.level for row in part.rows[1:]] + [0]
    for (entry, level, is_cut), next_level in zip(part.rows, next_levels, strict=True):
        language = languages.get(entry.node.id) if entry.node and level else None
        title, description = entry.title, descriptions.get(entry.page or "", "")
        # The home pages of a site's translations mostly have one name, the site's.
        if language is not None and language.name not in ("", title):
            title, description = language.name, entry.title if entry.page else ""
        yield Item(
            anchor=entry.anchor,
            title=title,
            href=entry.page and href(entry.page),
            description=description,
            pages=entry.pages,
            lang=language.tag if language else "",
            onward=onward(entry) if is_cut else None,
            role="trunk" if level < topic_level else "topic" if level == topic_level else "",
            has_children=next_level > level,
            closes=max(0, level - next_level),
        )


def _topic_level(part: Part) -> int:
    """The overview shows the children of the top, or its grandchildren where one child holds everything."""
    levels = Counter(row.level for row in part.rows)
    return 2 if levels[1] == 1 and levels[2] > 1 else 1


def script(user_folder: str | None) -> str:
    licence = asset_text(user_folder, "d3-hierarchy-license.txt")
    library = asset_text(user_folder, "d3-hierarchy.min.js")
    ours = "\n".join(asset_text(user_folder, name) for name in _SCRIPTS)
    # The library takes `exports` and `module` for CommonJS, and so leaves the page's own `d3` alone.
    return (
        f'{_HEADER}(() => {{\n"use strict";\nconst d3 = {{}};\n'
        f"/*! d3-hierarchy\n{licence}*/\n((exports, module) => {{\n{library}\n}})(d3, {{}});\n\n"
        f"{ours}}})();\n"
    )


def style_sheet(user_folder: str | None, name: str) -> str:
    return _HEADER + "\n".join(asset_text(user_folder, part) for part in _STYLE_SHEETS[name])


def links_script(links_json: str) -> str:
    """Data as a script, since a page on file:// cannot fetch."""
    event = f'new CustomEvent("links", {{ detail: {links_json} }})'
    return f"{_HEADER}document.currentScript.dispatchEvent({event});\n"

"""What a page's front matter tells us. Other tools share these keys, so no value is an error."""

import posixpath
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml

from ..options import BLOCK_NAMES
from .terms import PageTerms, key_of, terms_in

FrontMatter = Mapping[str, Any]

_MODIFIED_KEYS = ("lastmod", "last_modified_at", "last_modified", "modified", "date_modified", "updated")
# `[shown text](path#heading "tooltip")`, where the path may stand in angle brackets.
_MARKDOWN_LINK = re.compile(r"""\[.*\]\(\s*<?([^#<>"]*?)(?:#[^>"]*)?>?(?:\s+".*")?\s*\)""")
_FENCED = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_TYPED = str.maketrans({"–": "--", "—": "---", "…": "...", "‘": "'", "’": "'", "“": '"', "”": '"'})


def facts_in(pages: Mapping[str, FrontMatter]) -> dict[str, Any]:
    """The fields of `BuildFacts` that need nothing but each page's front matter."""
    readers: dict[str, Callable[[FrontMatter], object]] = {
        "labels": _label,
        "modified": _modified,
        "terms": terms,
        "without_blocks": _declined_blocks,
    }
    pages = {id_: _in_any_case(meta) for id_, meta in pages.items()}
    return {
        "wants_trail": {id_: False for id_, meta in pages.items() if _declines_trail(meta)},
        **{
            name: {id_: value for id_, meta in pages.items() if (value := read(meta))}
            for name, read in readers.items()
        },
    }


def parent(meta: FrontMatter, source: str, page_of: Callable[[str], str | None]) -> str:
    """The id of the page whose source `parent:` names, from this source's folder or from the top.

    Else it is the text as written, which may be a title or a wiki link.
    """
    text = _text(_in_any_case(meta).get("parent"))
    text = unquote(link[1]) if (link := _MARKDOWN_LINK.fullmatch(text)) else text
    names = (own.replace("\\", "/") for own in (text, as_typed(text)) if own)
    paths = (posixpath.join(folder, name) for name in names for folder in (posixpath.dirname(source), ""))
    found = [page for path in paths if (page := page_of(posixpath.normpath(path).lstrip("/")))]
    # In `guide/index.md`, `parent: index.md` can only mean the home page.
    return next((page for page in found if page != page_of(source)), "" if found else text)


def terms(meta: FrontMatter) -> PageTerms:
    """The terms under each key, since any key may be named in `group_by`."""
    found: dict[str, tuple[str, ...]] = {}
    for name, value in meta.items():
        values = (
            [_text([own]) or _scalar(own) for own in value] if isinstance(value, list) else _scalar(value)
        )
        if own := terms_in(values):
            found[key_of(str(name))] = (*found.get(key_of(str(name)), ()), *own)
    return found


def front_matter_of(file: Path) -> FrontMatter:
    """A source's front matter, which is empty if it has none that can be read."""
    try:
        found = _FENCED.match(file.read_text("utf-8-sig", "replace"))
        meta = found and yaml.safe_load(found[1])
    except (OSError, ValueError, yaml.YAMLError):
        return {}
    return meta if isinstance(meta, dict) else {}


def as_typed(text: str) -> str:
    """Text without the dashes and curly quotes that a builder makes of what was typed."""
    return text.translate(_TYPED)


def _in_any_case(meta: FrontMatter) -> FrontMatter:
    """The front matter with each key also in the form that we look for, since Hugo reads `Lastmod` as `lastmod`."""
    return {**{re.sub("[ -]", "_", str(key).lower()): value for key, value in meta.items()}, **meta}


def _text(value: object) -> str:
    """A value as text. YAML reads a bare `[[Git]]` as a list in a list, and Obsidian may save a list of links."""
    match value:
        case [[*words]] if all(map(_scalar, words)):
            return f"[[{', '.join(map(_scalar, words))}]]"
        case [[{**pair}]] if len(pair) == 1:  # a title with a colon in it
            return "[[{}: {}]]".format(*pair.popitem())
        case [first, *_] if isinstance(first, str):
            return first.strip()
        case [[[*words]], *_]:
            return _text([words])
    return _scalar(value)


def _scalar(value: object) -> str:
    """A single value as text, else the empty string. YAML may have made a title a number or a date."""
    return "" if isinstance(value, bool | list | Mapping | None) else str(value).strip()


def _label(meta: FrontMatter) -> str:
    return " ".join(_scalar(meta.get("breadcrumb_title")).split())


def _modified(meta: FrontMatter) -> str | None:
    dates = meta.get("date")
    material_date = dates.get("updated") if isinstance(dates, Mapping) else None
    value = next(filter(None, (*map(meta.get, _MODIFIED_KEYS), material_date)), None)
    # Material's blog turns a day into its midnight.
    return None if value is None else str(value).removesuffix(" 00:00:00+00:00")


def _declines_trail(meta: FrontMatter) -> bool:
    """Whether a page has `breadcrumbs: false`, or `hide: [path]`, with which Material hides its own."""
    return "path" in _hidden(meta) or _is_off(meta.get("breadcrumbs"))


def _declined_blocks(meta: FrontMatter) -> frozenset[str]:
    """The blocks that are off: all by `blocks: false` or `hide: [blocks]`, and some by `hide: [related]`."""
    hidden, names = _hidden(meta), frozenset(BLOCK_NAMES)
    return names if "blocks" in hidden or _is_off(meta.get("blocks")) else names.intersection(hidden)


def _hidden(meta: FrontMatter) -> list[str]:
    hidden = meta.get("hide")
    return (
        list(map(_scalar, hidden)) if isinstance(hidden, list) else _scalar(hidden).replace(",", " ").split()
    )


def _is_off(value: object) -> bool:
    return str(value).strip().lower() in ("false", "never")

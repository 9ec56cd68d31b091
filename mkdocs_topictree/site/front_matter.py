"""What a page's front matter tells us. Other tools share these keys, so no value is an error."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from ..options import BlockName

FrontMatter = Mapping[str, Any]

_MODIFIED_KEYS = ("lastmod", "last_modified_at", "last_modified", "modified", "updated")


def facts_in(pages: Mapping[str, FrontMatter]) -> dict[str, Any]:
    """The fields of `BuildFacts` that need nothing but each page's front matter."""
    readers: dict[str, Callable[[FrontMatter], object]] = {
        "labels": _label,
        "modified": _modified,
        "without_blocks": _declined_blocks,
    }
    return {
        "wants_trail": {id_: False for id_, meta in pages.items() if _declines_trail(meta)},
        **{
            name: {id_: value for id_, meta in pages.items() if (value := read(meta))}
            for name, read in readers.items()
        },
    }


def parent(meta: FrontMatter) -> str:
    """A path, a title or a wiki link, as it was written."""
    return _text(meta.get("parent"))


def _text(value: object) -> str:
    """YAML reads a bare `[[Git]]` as a list in a list, and Obsidian may save one link as a list of links."""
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
    """YAML may have made a title a number or a date."""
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
    """By `breadcrumbs: false`, or by `hide: [path]`, with which Material hides its own."""
    return "path" in _hidden(meta) or _is_off(meta.get("breadcrumbs"))


def _declined_blocks(meta: FrontMatter) -> frozenset[str]:
    """All by `blocks: false` or `hide: [blocks]`, and some by `hide: [related]`."""
    hidden, names = _hidden(meta), frozenset(get_args(BlockName))
    return names if "blocks" in hidden or _is_off(meta.get("blocks")) else names.intersection(hidden)


def _hidden(meta: FrontMatter) -> list[str]:
    hidden = meta.get("hide")
    return (
        list(map(_scalar, hidden)) if isinstance(hidden, list) else _scalar(hidden).replace(",", " ").split()
    )


def _is_off(value: object) -> bool:
    return str(value).strip().lower() in ("false", "never")

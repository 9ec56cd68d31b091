"""Options in which the user named pages by their source files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from .. import urls
from ..options import PATTERNS, Group, Options, names_with, values_of, with_values
from . import patterns
from .sources import SOURCE_SUFFIX

# For one language of a site, the id of the page that each source makes.
Ids = Mapping[str, str]


def with_page_ids(options: Options, languages: Sequence[Ids]) -> Options:
    """The options with ids in place of sources, whose pages only the builder knows. The main language is first."""
    main = languages[0]
    lists = {
        name: tuple((_also_of_pages if name == "check.ignore" else _of_pages)(lines, languages))
        for name, lines in values_of(options, names_with(PATTERNS)).items()
    }
    return replace(
        with_values(options, lists),
        home=options.home and main.get(options.home, options.home),
        parents={
            page: ids.get(parent, parent)
            for name, parent in options.parents.items()
            for page, ids in _named(name, languages)
        },
        titles={main.get(name, name): title for name, title in options.titles.items()},
        groups={
            title: Group(
                pages=tuple(page for name in group.pages for page in _members(name, main)),
                parent=group.parent and main.get(group.parent, group.parent),
            )
            for title, group in options.groups.items()
        },
    )


def for_translation(options: Options, home: str) -> Options:
    """The `parents` and `groups` as they apply to the translation whose home page is given."""
    folder = urls.folder_of(home)

    def pages(name: str) -> str:
        at_any_depth = "/" not in name.rstrip("/") and patterns.WILDCARD.search(name)
        return folder + ("**/" + name if at_any_depth else name.lstrip("/"))

    def parent(name: str) -> str:
        return name if name in options.groups else pages(name)

    return Options(
        parents={pages(name): parent(above) for name, above in options.parents.items()},
        groups={
            title: Group(
                pages=tuple(map(pages, own.pages)), parent=parent(own.parent) if own.parent else home
            )
            for title, own in options.groups.items()
        },
    )


def pattern_of(page_id: str) -> str:
    """The pattern that matches one page alone."""
    return "/" + patterns.WILDCARD.sub(r"\\\g<0>", page_id)


def _named(name: str, languages: Sequence[Ids]) -> list[tuple[str, Ids]]:
    return [(ids[name], ids) for ids in languages if name in ids] or [(name, languages[0])]


def _matched(pattern: str, languages: Sequence[Ids]) -> list[str]:
    if not SOURCE_SUFFIX.search(pattern.strip()) or pattern.strip().lower().endswith((".html", ".htm")):
        return []
    return _made_from(pattern.removeprefix("!"), languages)


def _made_from(pattern: str, languages: Sequence[Ids]) -> list[str]:
    matches = patterns.matcher([pattern] if languages else [])
    return list(dict.fromkeys(id_ for ids in languages for source, id_ in ids.items() if matches(source)))


def _members(name: str, ids: Ids) -> list[str]:
    return [ids[name]] if name in ids else [*map(pattern_of, _matched(name, [ids]))] or [name]


def _of_pages(lines: Iterable[str], languages: Sequence[Ids]) -> Iterator[str]:
    """The lines, with a pattern for each page that a pattern of sources makes, or that translates a folder's."""
    for line in lines:
        negation, pattern = "!" * line.startswith("!"), line.removeprefix("!")
        ids = _matched(line, languages)
        if not ids:
            yield line
            ids = [] if pattern.startswith("/") else _made_from(pattern, languages[1:])
        yield from (negation + pattern_of(id_) for id_ in ids)


def _also_of_pages(lines: Iterable[str], languages: Sequence[Ids]) -> Iterator[str]:
    """The same with every line kept, since `*.md` may also be meant for links that lead to Markdown files."""
    for line in lines:
        yield from dict.fromkeys([line, *_of_pages([line], languages)])

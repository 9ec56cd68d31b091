"""What Pagefind is told of each page: its section as a filter, and its trail as metadata."""

import html
from collections.abc import Mapping

from msgspec.structs import replace

from ..markup import marks
from ..site import Tree
from ..site.planned import Insertions
from .templating import as_ascii

_MOST_LEVELS = 10


def with_search_fields(insertions: Mapping[str, Insertions], tree: Tree) -> dict[str, Insertions]:
    """The insertions with each page's section, which is its topic just below home or else home, and its trail.

    Pagefind searches metadata too, so the trail leaves out home, whose title would else find every page.
    """
    planned = dict(insertions)
    trails: dict[str, tuple[str, ...]] = {}
    for node in tree.nodes:
        above = () if node.parent is None or node.id in tree.language_homes else trails[node.parent]
        trail = (*above, node.title)
        trails[node.id] = trail = trail if len(trail) <= _MOST_LEVELS else (*trail[:2], "…", *trail[4:])
        if node.kind == "page":
            is_in_topic = len(above) > 1 or bool(above and tree.children[node.id])
            fields = _field("filter", "section", trail[1 if is_in_topic else 0])
            fields += _field("meta", "trail", " › ".join(trail[1:] or trail))
            planned[node.id] = replace(planned.get(node.id, Insertions()), search_fields=as_ascii(fields))
    return planned


def _field(kind: str, name: str, value: str) -> str:
    return f'<meta {marks.MARK}="pagefind" data-pagefind-{kind}="{name}[content]" content="{html.escape(value)}"/>'

"""What the diagram says of a selected page: its click depth, and the pages that link to it."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable

from ...site import LinkBundle, LinkGraph, Site, Tree
from ...site.pages import holders
from .outline import MapEntry

# The most pages to name for one page. A menu is on every page, so a few examples say enough.
_MOST_IN_TEXT = 20
_MOST_IN_MENUS = 3


class Backlinks:
    def __init__(self, site: Site, tree: Tree) -> None:
        graph = site.graph
        shown = holders((site.pages[node.id] for node in tree.nodes if node.kind == "page"), graph.bundles)
        self._tree = tree
        self._depths = graph.click_depths()
        self._in_text = _sources(graph, shown, _MOST_IN_TEXT, in_body=True)
        self._in_menus = _sources(graph, shown, _MOST_IN_MENUS, in_body=False)

    def as_json(self, entries: Iterable[MapEntry], href: Callable[[str], str]) -> str:
        """`places` has each anchor's depth and its two lists of indexes into `pages`; -1 ends a cut list."""
        indexes: dict[str, int] = {}

        def listed(sources: Iterable[str], most: int) -> list[int]:
            return [
                indexes.setdefault(source, len(indexes)) if position < most else -1
                for position, source in enumerate(sources)
            ]

        places = {
            entry.anchor: [
                self._depths.get(entry.page),
                listed(self._in_text.get(entry.page, ()), _MOST_IN_TEXT),
                listed(self._in_menus.get(entry.page, ()), _MOST_IN_MENUS),
            ]
            for entry in entries
            if entry.page is not None
        }
        pages = [(self._tree.by_id[page].title or page, href(page)) for page in indexes]
        return json.dumps({"pages": pages, "places": places}, separators=(",", ":"))


def _sources(
    graph: LinkGraph, shown: dict[LinkBundle, list[str]], most: int, *, in_body: bool
) -> dict[str, dict[str, None]]:
    """For each page, the first pages that link to it: one more than `most`, to show that there are more."""
    sources: dict[str, dict[str, None]] = defaultdict(dict)
    for bundle, pages in shown.items():
        if bundle.in_body != in_body:
            continue
        for target in graph.targets(bundle):
            if target is None:
                continue
            found = sources[target]
            for page in pages:
                if len(found) > most:
                    break
                if page != target:
                    found[page] = None
    return sources

"""The published methods: trees of the shortest paths from home, over the site's own links."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ...options import Method, Options
from ...site import LinkBundle, LinkGraph, Site
from .path_distance import Fork, path_tokens

if TYPE_CHECKING:
    from .content_distance import Distances

# The weights of path distance and content distance. `bfs` has a path distance of 1 for every link.
_DEFAULT_WEIGHTS = {"bfs": (1.0, 0.0), "liu-yang": (1.0, 1.0), "link-type": (0.75, 0.25)}
# Paths whose costs differ by less than this, which is rounding, are equally short.
_TIE = 1e-9


def shortest_path_parents(site: Site, options: Options) -> dict[str, str]:
    """The parent of each page that links reach from home, by `options.method`."""
    path_weight, content_weight = _DEFAULT_WEIGHTS[options.method]
    if options.method != "bfs":
        path_weight = path_weight if options.path_weight is None else options.path_weight
        content_weight = content_weight if options.content_weight is None else options.content_weight
    return ShortestPaths(site, options.method).parents(path_weight, content_weight)


class ShortestPaths:
    """One method on one site, for any weights. Inside it, a page is its position in `Site.tree_pages`."""

    def __init__(self, site: Site, method: Method) -> None:
        self._site = site
        self._method = method
        self._ids = list(site.tree_pages)
        self._positions = {page_id: position for position, page_id in enumerate(self._ids)}
        self._graph = LinkGraph(site)
        self._bundle_targets: dict[LinkBundle, NDArray[np.intp]] = {}

    def parents(self, path_weight: float, content_weight: float) -> dict[str, str]:
        """Each reached page's parent. In a tie the one nearest home wins, and then the first found."""
        home = self._positions[self._site.home]
        shortest = np.full(len(self._ids), np.inf)
        shortest[home] = 0

        def shortening_links(source: int) -> dict[int, dict[str, float]]:
            def shortening(targets: NDArray[np.intp], costs: Any) -> tuple[NDArray[np.intp], Any]:
                shorter = shortest[source] + costs < shortest[targets] - _TIE
                return targets[shorter], costs[shorter]

            targets = self._targets(source)
            targets, costs = shortening(targets, path_weight * self._path_distances(source, targets))
            # Content distance is the dear part, and most of a sidebar's links have lost without it.
            if content_weight and len(targets):
                content = self._content_distances(source, targets)
                targets, costs = shortening(targets, costs + content_weight * content)
            shortest[targets] = shortest[source] + costs
            return {
                page: {"weight": cost} for page, cost in zip(targets.tolist(), costs.tolist(), strict=True)
            }

        before, _ = nx.dijkstra_predecessor_and_distance(_lazy_graph(home, shortening_links), home)
        return {self._ids[page]: self._ids[parents[0]] for page, parents in before.items() if parents}

    def _targets(self, source: int) -> NDArray[np.intp]:
        """The pages that a page links to, in document order."""
        parts = [np.empty(0, np.intp)]
        for bundle in self._graph.bundles(self._ids[source]):
            if bundle not in self._bundle_targets:
                pages = [self._positions[page_id] for page_id in self._graph.targets(bundle) if page_id]
                self._bundle_targets[bundle] = np.array(pages, np.intp)
            parts.append(self._bundle_targets[bundle])
        return np.concatenate(parts)

    def _path_distances(self, source: int, targets: NDArray[np.intp]) -> Any:
        if self._method == "bfs":
            return np.ones(len(targets))
        prefixes, lengths = self._paths
        n = lengths[source]
        fork = Fork((prefixes[targets, :n] == prefixes[source, :n]).sum(axis=1) + 1, n, lengths[targets])
        return fork.liu_yang_distance if self._method == "liu-yang" else fork.link_type_distance

    @cached_property
    def _paths(self) -> tuple[Any, Any]:
        """For each page, a number for each start of its path, and the path's length."""
        paths = list(path_tokens(self._site).values())
        lengths = np.array([len(path) for path in paths])
        prefixes = np.full((len(paths), lengths.max()), -1, np.int32)
        numbers: dict[tuple[int, str], int] = {}
        for page, path in enumerate(paths):
            number = -1
            for position, token in enumerate(path):
                number = prefixes[page, position] = numbers.setdefault((number, token), len(numbers))
        return prefixes, lengths

    @cached_property
    def _content_distances(self) -> "Distances":
        from .content_distance import cosine_distances, jaccard_distances

        return (jaccard_distances if self._method == "liu-yang" else cosine_distances)(self._site)


class _Adjacency(dict[int, Any]):
    def __init__(self, links_from: Callable[[int], Any]) -> None:
        self._links_from = links_from

    def __getitem__(self, page: int) -> Any:
        return self._links_from(page)


def _lazy_graph(home: int, links_from: Callable[[int], Any]) -> "nx.DiGraph[int]":
    """A graph that asks for a page's links when the search gets there, and keeps none.

    A sidebar of 3,000 pages makes nine million links, which would take gigabytes as an ordinary graph.
    """

    class LazyGraph(nx.DiGraph):  # type: ignore[type-arg]
        adjlist_outer_dict_factory: ClassVar[Any] = staticmethod(partial(_Adjacency, links_from))

    graph = LazyGraph()
    graph.add_node(home)
    return graph

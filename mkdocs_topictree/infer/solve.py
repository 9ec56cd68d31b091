"""From scored candidates to the best tree: a maximum spanning arborescence."""

import math
from collections.abc import Iterator, Mapping

# For each page, the probability of each candidate. Following candidates must be able to lead to the root.
Choices = Mapping[str, Mapping[str, float]]

_OUTSIDE = ""
_LEAST_PROBABILITY = 1e-12


def cycles(parents: Mapping[str, str]) -> Iterator[list[str]]:
    visited_from: dict[str, str] = {}
    for start in parents:
        at = start
        path = []
        while at in parents and at not in visited_from:
            visited_from[at] = start
            path.append(at)
            at = parents[at]
        if visited_from.get(at) == start and path:
            yield path[path.index(at) :]


def best_parents(choices: Choices) -> dict[str, str]:
    """Each page takes its best candidate. Only the pages that this puts in a cycle are handed to the solver.

    Solving for some pages may close a new cycle through others, which then join them. Once none is left the
    tree is the best there is, since every other page still has its first choice.
    """
    parents = {page_id: max(odds, key=odds.__getitem__) for page_id, odds in choices.items()}
    contested: dict[str, None] = {}
    while found := [page_id for cycle in cycles(parents) for page_id in cycle]:
        contested.update(dict.fromkeys(found))
        parents |= _solved({page_id: choices[page_id] for page_id in contested}, set(found))
    return parents


def _solved(choices: Choices, unsettled: set[str]) -> dict[str, str]:
    import networkx

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(choices)
    graph.add_edges_from(
        (parent, page) for page, odds in choices.items() for parent in odds if parent in choices
    )
    parents = {}
    # A cycle lies within one strongly connected component, so each is a problem of its own.
    for component in networkx.strongly_connected_components(graph):
        if unsettled.isdisjoint(component):
            continue
        problem: networkx.DiGraph[str] = networkx.DiGraph()
        for page_id in sorted(component):
            for parent, probability in sorted(choices[page_id].items(), key=lambda choice: choice[1]):
                # Whole numbers keep the solver's sums exact.
                weight = round(1e6 * math.log(max(probability, _LEAST_PROBABILITY)))
                problem.add_edge(
                    parent if parent in component else _OUTSIDE, page_id, weight=weight, parent=parent
                )
        for source, page_id in networkx.maximum_spanning_arborescence(problem).edges:
            parents[page_id] = problem.edges[source, page_id]["parent"]
    return parents

"""A sheet with a row for each page, like the one that a crawler gives to someone who audits a site."""

from collections import Counter

from ...site import LinkBundle, LinkGraph, Site, Tree
from .tree_formats import csv_text

_COLUMNS = (
    *("id", "url", "title", "parent", "level", "confidence", "clicks", "inlinks", "outlinks", "indexable"),
    *("source", "section", "trail", "children", "head_title", "heading", "description", "language"),
    *("text_inlinks", "text_outlinks", "text_clicks"),
)


def as_inventory(site: Site, tree: Tree, depth: int | None) -> str:
    import networkx

    graph = site.graph
    clicks = graph.click_depths()
    inlinks, outlinks = _link_counts(site, graph)
    in_text = graph.text_targets
    text_inlinks = Counter(target for targets in in_text.values() for target in targets)
    text_clicks = networkx.single_source_shortest_path_length(
        networkx.from_dict_of_lists(dict(in_text), networkx.DiGraph), site.home
    )
    rows = []
    for node in tree.nodes:
        if node.kind == "page" and (depth is None or tree.levels[node.id] <= depth):
            page, trail = site.pages[node.id], [step.title for step in tree.trail(node.id)]
            rows.append(
                (
                    *(node.id, node.url, node.title, node.parent, tree.levels[node.id], node.confidence),
                    *(clicks.get(node.id), inlinks[node.id], outlinks[node.id]),
                    *("false" if page.noindex else "true", node.source, "".join(trail[1:2])),
                    *(" > ".join(trail), len(tree.children[node.id])),
                    *(page.head_title, page.heading, page.description, page.lang),
                    *(text_inlinks[node.id], len(in_text[node.id]), text_clicks.get(node.id)),
                )
            )
    return csv_text(_COLUMNS, rows)


def _link_counts(site: Site, graph: LinkGraph) -> tuple[Counter[str], dict[str, int]]:
    """How many other pages link to each, and it to them. Its largest bundle, mostly a menu, counts in one step."""
    targets: dict[LinkBundle, frozenset[str]] = {}
    menus: Counter[frozenset[str]] = Counter()
    inlinks: Counter[str] = Counter()
    outlinks = {}
    for page_id in site.tree_pages:
        bundles = list(graph.bundles(page_id))
        targets |= {own: frozenset(filter(None, graph.targets(own))) for own in bundles if own not in targets}
        menu = max((targets[bundle] for bundle in bundles), key=len, default=frozenset())
        rest = {id_ for bundle in bundles if targets[bundle] is not menu for id_ in targets[bundle] - menu}
        links_to_itself = page_id in menu or page_id in rest
        menus[menu] += 1
        inlinks.update(rest)
        inlinks[page_id] -= links_to_itself
        outlinks[page_id] = len(menu) + len(rest) - links_to_itself
    for menu, count in menus.items():
        inlinks.update(dict.fromkeys(menu, count))
    return inlinks, outlinks

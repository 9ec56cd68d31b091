"""Whether a tree is little more than one long list."""

from .tree import STATED, Node, Tree

# The share of a site's pages that make it flat by standing side by side: under its home, and under any other page.
_UNDER_HOME, _ELSEWHERE = 0.2, 0.5


def flat_level(tree: Tree, most: int, *, counting_terms: bool = False) -> tuple[Node, int] | None:
    """The parent of a great share of the site, where nobody chose that, and the number of those pages."""
    chosen = (*STATED, "topic") if counting_terms else (*STATED, "topic", "term")
    sizes = {
        id_: sum(not tree.children[node.id] and node.source not in chosen for node in children)
        for id_, children in tree.children.items()
        if len(children) > most
    }
    for id_, size in sorted(sizes.items(), key=lambda item: -item[1]):
        if size > max(most, len(tree.nodes) * (_UNDER_HOME if id_ == tree.home.id else _ELSEWHERE)):
            return tree.by_id[id_], size
    return None

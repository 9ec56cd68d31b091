"""The topics into which the levels of a tree could be split, for an owner to choose from."""

from collections.abc import Container, Mapping, Sequence

from ..site import Site, Tree

_FEWEST_ENTRIES = 8
_ENTRIES_IN_A_TOPIC = 4
_MOST_LEVELS = 50

# Each topic's title, the id of the sibling that stands for it if one does, and the ids of its members.
Split = list[tuple[str, str | None, list[str]]]


def splits(
    site: Site, tree: Tree, terms: Mapping[str, Sequence[str]], barred: Container[str], most: int
) -> dict[str, Split]:
    """At most so many topics for each of the top two levels, and then for the widest others, by parent."""
    wide = [id_ for id_, children in tree.children.items() if len(children) >= _FEWEST_ENTRIES]
    if not wide:
        return {}
    from .division import divide
    from .texts import Texts

    texts, found = Texts(site, site.tree_pages, terms), {}
    for parent in sorted(wide, key=lambda id_: (tree.levels[id_] > 1, -len(tree.children[id_])))[
        :_MOST_LEVELS
    ]:
        children = tree.children[parent]
        topics = divide(
            texts,
            children,
            [tree.pages_under(child.id) for child in children],
            min(most, len(children) // _ENTRIES_IN_A_TOPIC),
            lambda node: node.id not in barred,
            [tree.by_id[parent].title],
        )
        found[parent] = [
            (title, head.id if head else None, [own.id for own in members]) for title, head, members in topics
        ]
    return found

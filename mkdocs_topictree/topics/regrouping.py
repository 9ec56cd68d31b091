"""The `topics` option: filing loose pages into the sections that there are, and dividing the wide levels."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from ..options import Options
from ..site import Node, Site, Tree
from ..site.flatness import flat_level
from ..site.later_pages import first_pages
from ..site.tree import STATED, group_id
from ..site.unsure import SURE
from ..site.words import natural_key

if TYPE_CHECKING:
    from .texts import Texts

# About the share of pages whose topic their author would agree with. See `benchmarks/topics.py`.
TOPIC_CONFIDENCE = 0.75
_DEEPEST = 4
_CERTAIN = 0.95
# The sources that make sections for other pages to be filed into.
_PLACED = ("override", "term")
# A level below home is divided only if this share of it falls into topics.
_CLEAR = 0.7
# A third level of made-up names helps a reader only in a list that is this many times too long.
_WIDER_IN_SUBTOPIC = 5


def with_topics(
    site: Site,
    tree: Tree,
    options: Options,
    terms: Mapping[str, Sequence[str]],
    barred: Container[str],
    other: Callable[[str], str],
) -> Tree:
    """The `barred` pages are given no children, and `other` gives "Other" in a language."""
    return _Regrouping(site, tree, options, terms, barred, other).tree()


class _Regrouping:
    def __init__(
        self,
        site: Site,
        tree: Tree,
        options: Options,
        terms: Mapping[str, Sequence[str]],
        barred: Container[str],
        other: Callable[[str], str],
    ) -> None:
        self._site, self._before, self._terms, self._barred = site, tree, terms, barred
        self._other: Callable[[str], str] = lambda page: other(
            site.pages[page].lang or site.pages[site.home].lang
        )
        self._most, self._deepest = options.max_children, options.max_levels
        self._homes = {tree.home.id, *tree.language_homes}
        # In a site with no hierarchy, what was inferred is a chain of passing links, unless it is sure.
        self._is_flat = flat_level(tree, self._most, counting_terms=True) is not None
        self._children = {id_: list(nodes) for id_, nodes in tree.children.items()}
        self._unordered = set(tree.unordered)
        self._later = first_pages(site).keys()
        self._subtopics: set[str] = set()

    @cached_property
    def _texts(self) -> "Texts":
        from .texts import Texts

        return Texts(self._site, self._site.tree_pages, self._terms)

    def tree(self) -> Tree:
        nodes, unordered = [], set()
        waiting: list[tuple[Node, str | None, str, tuple[str, ...], int]] = [
            (self._before.home, None, "", (), 0)
        ]
        while waiting:
            node, parent, page, titles, level = waiting.pop()
            page, titles = (node.id, ()) if node.kind == "page" else (page, (*titles, node.title))
            id_, level = (
                group_id(self._site.home, page, titles) if titles else page,
                level * (node.id not in self._homes),
            )
            nodes.append(replace(node, id=id_, parent=parent))
            unordered |= {id_} if node.id in self._unordered else set()
            if self._children[node.id]:
                self._arrange(node, page, level)
            waiting += [(child, id_, page, titles, level + 1) for child in reversed(self._children[node.id])]
        return replace(self._before, nodes=tuple(nodes), unordered=frozenset(unordered))

    def _arrange(self, parent: Node, page: str, level: int) -> None:
        children, deepest = self._children[parent.id], self._deepest or (_DEEPEST if self._is_flat else None)
        if deepest and level + 1 >= deepest:
            self._release(children, lambda node, _: node.source in ("inferred", "folder"))
        if not any(child.source == "nav" for child in children):
            width = len(children)
            self._file(parent, page)
            is_stated = 2 * sum(child.source in STATED for child in children) >= len(children)
            is_stated |= parent.kind == "group" and (
                parent.source in STATED or parent.title == self._other(page)
            )
            has_room = deepest is None or level + 1 < deepest
            most = self._most * (_WIDER_IN_SUBTOPIC if parent.id in self._subtopics else 1)
            if max(width, len(children)) > most and has_room and not is_stated:
                self._divide(parent, page)

    def _file(self, parent: Node, page: str) -> None:
        """Moves loose entries into the level's sections, or leaves them beside its own stated pages."""
        children = self._children[parent.id]
        sections = [
            (node, pages)
            for node in children
            if (pages := self._filed_pages(node)) and self._takes_pages(node)
        ]
        if not sections:
            return
        if self._is_flat or 2 * sum(len(pages) for _, pages in sections) > len(self._pages(parent)):
            self._release(children, self._is_loose)
        loose = [node for node in children if node.source not in _PLACED and not self._filed_pages(node)]
        loose = [
            node for node in loose if not self._is_fixture(node) and len(self._pages(node)) <= self._most
        ]
        if not loose:
            return
        from .filing import NOWHERE, filed

        staying = [node.id for node in children if node.source in _PLACED and not self._children[node.id]]
        known = [pages for _, pages in sections] + ([staying] if staying else [])
        places = filed(self._texts, known, list(map(self._pages, loose)))
        for place, (section, _) in enumerate(sections):
            self._move(
                [node for node, own in zip(loose, places, strict=True) if own == place], parent, section
            )
        misfits = [node for node, own in zip(loose, places, strict=True) if own == NOWHERE]
        stated = sum(node.source in STATED for node in children)
        if len(children) > self._most >= stated >= len(misfits) > 0:
            self._move(misfits, parent, self._group(parent, self._other(page)))

    def _divide(self, parent: Node, page: str) -> None:
        from .division import divide

        children, is_home = self._children[parent.id], parent.id in self._homes
        standing = self._standing(children)
        standing += [
            node for node in children if node.id in self._later and node not in standing and not is_home
        ]
        rest = [node for node in children if node not in standing]
        if self._is_flat and is_home:
            self._release(rest, self._is_loose)
            children[:] = [*standing, *rest]
        room, taken = (
            self._most - len(standing),
            [node.title for node in standing] + [parent.title, self._other(page)],
        )
        branches = list(map(self._pages, rest))
        topics = (
            divide(self._texts, rest, branches, room - 1, self._may_head, taken, only_clear=not is_home)
            if room > 2 and rest
            else []
        )
        placed = {node.id for topic in topics for node in (*topic.members, topic.head) if node}
        is_needed = is_home and len(standing) + len(rest) > self._most
        if not is_needed and (len(topics) < 2 or len(placed) < _CLEAR * len(rest)):
            return
        children[:] = [*standing, *rest]
        for topic in topics:
            self._unordered.add((head := topic.head or self._group(parent, topic.title)).id)
            self._move(topic.members, parent, head)
            self._subtopics |= {head.id} if parent.source == "topic" else set()
        misfits = [node for node in rest if node.id not in placed]
        # A section that fits no topic is better off by itself, while there is room.
        sections = sorted(filter(self._filed_pages, misfits), key=lambda node: -len(self._pages(node)))
        standing += sections[: max(0, room - 1 - len(topics))]
        self._unordered |= {node.id for node in standing if self._is_flat and self._children[node.id]}
        children.sort(key=lambda node: (1, natural_key(node.title)) if node.id in self._unordered else (0,))
        if misfits := [node for node in misfits if node not in standing]:
            self._move(misfits, parent, self._group(parent, self._other(page)))

    def _standing(self, children: list[Node]) -> list[Node]:
        """The entries that stay: what is stated or in the main menu, and the terms and sure hubs that have room."""
        kept = {node.id for node in children if node.source in STATED or node.id in self._homes}
        fixtures = {node.id for node in children if self._is_fixture(node)}
        kept |= fixtures if len(kept | fixtures) <= self._most // 2 else set()
        others = [node for node in children if node.id not in kept]
        room, total = self._most - len(kept), sum(len(self._pages(node)) for node in others)
        sizes = {node.id: len(self._pages(node, only_sure=True)) for node in others}
        sections = {
            node.id
            for node in others
            if self._filed_pages(node) or sizes[node.id] > max(3, 0.5 * total / self._most)
        }
        if len(sections) > (room - 1) * max(0.5, sum(sizes[id_] for id_ in sections) / total):
            sections = {id_ for id_ in sections if sizes[id_] * room > 1.5 * total}
        return [node for node in children if node.id in kept or node.id in sections]

    def _is_fixture(self, node: Node) -> bool:
        return node.id in self._homes or node.id in self._menu

    @cached_property
    def _menu(self) -> set[str | None]:
        """The pages in the home page's short menus, such as About."""
        bundles = (
            bundle for home in self._homes for bundle in self._site.pages[home].bundles if not bundle.in_body
        )
        menus = (set(self._site.graph.targets(bundle)) for bundle in bundles)
        return {page_id for menu in menus if len(menu) <= self._most // 2 for page_id in menu}

    def _takes_pages(self, node: Node) -> bool:
        return node.kind == "group" or not (
            node.id in self._barred or node.id in self._site.kept_back.unnamed
        )

    def _may_head(self, node: Node) -> bool:
        """Where a site shows its structure, a page that holds nothing is not meant to: it is a product or a post."""
        return self._takes_pages(node) and (self._is_flat or bool(self._children[node.id]))

    def _is_loose(self, node: Node, parent: Node) -> bool:
        """Whether a guess should give way. Under a locked page that holds nothing, it must be all but certain."""
        is_bare = parent.id in self._before.locked and not self._filed_pages(parent)
        is_guess = node.kind == "page" and node.source in ("inferred", "folder")
        return is_guess and node.confidence < (_CERTAIN if is_bare else SURE)

    def _release(self, level: list[Node], is_loose: Callable[[Node, Node], bool]) -> None:
        """Lifts the loose pages from anywhere below some siblings, to stand beside them. Emptied groups go."""
        below = list(self._below(level))
        for node in below:
            own = self._children[node.id]
            level += [child for child in own if is_loose(child, node)]
            own[:] = [child for child in own if not is_loose(child, node)]
        for own in (*(self._children[node.id] for node in reversed(below)), level):
            own[:] = [child for child in own if child.kind == "page" or self._children[child.id]]

    def _move(self, nodes: Sequence[Node], source: Node, target: Node) -> None:
        ids = {node.id for node in nodes}
        self._children[source.id][:] = [node for node in self._children[source.id] if node.id not in ids]
        self._children[target.id] += (
            node if node.source == "term" else replace(node, source="topic", confidence=TOPIC_CONFIDENCE)
            for node in nodes
        )
        if all(
            node.id in self._unordered and node.source not in STATED for node in self._children[target.id]
        ):
            self._children[target.id].sort(key=lambda node: natural_key(node.title))

    def _group(self, parent: Node, title: str) -> Node:
        """The group of that title under a parent, which is added if need be."""
        children = self._children[parent.id]
        group = next((node for node in children if node.kind == "group" and node.title == title), None)
        if group is None:
            group = Node(
                f"group:{len(self._children)}\0", "group", title, None, None, "topic", TOPIC_CONFIDENCE
            )
            children.append(group)
            self._children[group.id] = []
        return group

    def _below(self, nodes: Sequence[Node], *, only_sure: bool = False) -> Iterator[Node]:
        """The nodes, and all that lies under them."""
        waiting = list(nodes)
        for node in waiting:
            yield node
            waiting += (own for own in self._children[node.id] if not only_sure or own.confidence >= SURE)

    def _pages(self, node: Node, *, only_sure: bool = False) -> list[str]:
        return [own.id for own in self._below([node], only_sure=only_sure) if own.kind == "page"]

    def _filed_pages(self, node: Node) -> list[str]:
        """The pages that the owner or a term put into an entry, which makes it a section."""
        placed = [child for child in self._children[node.id] if child.source in _PLACED]
        # One page that the owner put under another says nothing of any third.
        if len(placed) < (1 if node.kind == "group" or node.source in _PLACED else 2):
            return []
        return [own.id for own in self._below([node]) if own.kind == "page" and own.source in _PLACED]

"""The `topics` option: filing loose pages into the sections that there are, and dividing the wide levels."""

import math
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ..options import Options
from ..site import Node, Site, Tree
from ..site.flatness import flat_level
from ..site.later_pages import first_pages
from ..site.tree import STATED
from ..site.unsure import SURE
from ..site.words import natural_key
from .draft import Draft

if TYPE_CHECKING:
    from .texts import Texts

_DEEPEST = 4
_CERTAIN = 0.95
# The sources that make sections for other pages to be filed into.
_PLACED = ("override", "term")
# A level below home is divided only if this share of it falls into topics.
_CLEAR = 0.7
# A third level of made-up names helps a reader only in a list that is this many times too long.
_WIDER_IN_SUBTOPIC = 5


@dataclass
class Regrouping:
    site: Site
    before: Tree
    options: Options
    terms: Mapping[str, Sequence[str]]
    barred: Container[str]  # the pages that are given no children
    other: Callable[[str], str]  # the word for what fits no topic, in a language

    def __post_init__(self) -> None:
        self._draft, self._most = Draft(self.before), self.options.max_children
        self._homes = {self.before.home.id, *self.before.language_homes}
        # In a site with no hierarchy, what was inferred is a chain of passing links, unless it is sure.
        self._is_flat = flat_level(self.before, self._most, counting_terms=True) is not None
        self._later = first_pages(self.site).keys()
        self._subtopics: set[str] = set()

    def tree(self) -> Tree:
        return self._draft.arranged(self._arrange)

    @cached_property
    def _texts(self) -> "Texts":
        from .texts import Texts

        return Texts(self.site, self.site.tree_pages, self.terms)

    def _other(self, page: str) -> str:
        return self.other(self.site.pages[page].lang or self.site.pages[self.site.home].lang)

    def _arrange(self, parent: Node, page: str, level: int) -> None:
        children = self._draft.children[parent.id]
        is_deepest = level + 1 >= (self.options.max_levels or (_DEEPEST if self._is_flat else math.inf))
        if is_deepest:
            self._draft.release(children, lambda node, _: node.source in ("inferred", "folder"))
        if any(child.source == "nav" for child in children):
            return
        width = len(children)
        # A topic's loose pages were offered to its sections one level up. Among fewer rivals they only seem to fit.
        if (parent.kind, parent.source) != ("group", "topic"):
            self._file(parent, page)
        is_stated = 2 * sum(child.source in STATED for child in children) >= len(children)
        is_closed = parent.kind == "group" and (parent.source in STATED or parent.title == self._other(page))
        most = self._most * (_WIDER_IN_SUBTOPIC if parent.id in self._subtopics else 1)
        if max(width, len(children)) > most and not (is_deepest or is_stated or is_closed):
            self._divide(parent, page)

    def _file(self, parent: Node, page: str) -> None:
        """Moves loose entries into the level's sections, or leaves them beside its own stated pages."""
        children = self._draft.children[parent.id]
        sections = [
            (node, pages)
            for node in children
            if (pages := self._filed_pages(node)) and self._takes_pages(node)
        ]
        if not sections:
            return
        if self._is_flat or 2 * sum(len(pages) for _, pages in sections) > len(self._draft.pages(parent)):
            self._draft.release(children, self._is_loose)
        loose = [node for node in children if node.source not in _PLACED and not self._filed_pages(node)]
        loose = [
            node
            for node in loose
            if not self._is_fixture(node) and len(self._draft.pages(node)) <= self._most
        ]
        if not loose:
            return
        from .filing import NOWHERE, filed

        staying = [
            node.id for node in children if node.source in _PLACED and not self._draft.children[node.id]
        ]
        known = [pages for _, pages in sections] + ([staying] if staying else [])
        places = filed(self._texts, known, list(map(self._draft.pages, loose)))
        for place, (section, _) in enumerate(sections):
            self._draft.move(
                [node for node, own in zip(loose, places, strict=True) if own == place], parent, section
            )
        misfits = [node for node, own in zip(loose, places, strict=True) if own == NOWHERE]
        stated = sum(node.source in STATED for node in children)
        if len(children) > self._most >= stated >= len(misfits) > 0:
            self._draft.move(misfits, parent, self._draft.group(parent, self._other(page)))

    def _divide(self, parent: Node, page: str) -> None:
        from .division import divide

        children, is_home = self._draft.children[parent.id], parent.id in self._homes
        standing = self._standing(children)
        standing += [
            node for node in children if node.id in self._later and node not in standing and not is_home
        ]
        rest = [node for node in children if node not in standing]
        if self._is_flat and is_home:
            self._draft.release(rest, self._is_loose)
            children[:] = [*standing, *rest]
        room = self._most - len(standing)
        taken = [parent.title, self._other(page), *(node.title for node in standing)]
        branches = list(map(self._draft.pages, rest))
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
            self._draft.unordered.add((head := topic.head or self._draft.group(parent, topic.title)).id)
            self._draft.move(topic.members, parent, head)
            self._subtopics |= {head.id} if parent.source == "topic" else set()
        misfits = [node for node in rest if node.id not in placed]
        # A section that fits no topic is better off by itself, while there is room.
        sections = sorted(filter(self._filed_pages, misfits), key=lambda node: -len(self._draft.pages(node)))
        standing += sections[: max(0, room - 1 - len(topics))]
        self._draft.unordered |= {
            node.id for node in standing if self._is_flat and self._draft.children[node.id]
        }
        children.sort(
            key=lambda node: (1, natural_key(node.title)) if node.id in self._draft.unordered else (0,)
        )
        if misfits := [node for node in misfits if node not in standing]:
            self._draft.move(misfits, parent, self._draft.group(parent, self._other(page)))

    def _standing(self, children: list[Node]) -> list[Node]:
        """The entries that stay: what is stated or in the main menu, and the terms and sure hubs that have room."""
        kept = {node.id for node in children if node.source in STATED or node.id in self._homes}
        fixtures = {node.id for node in children if self._is_fixture(node)}
        kept |= fixtures if len(kept | fixtures) <= self._most // 2 else set()
        others = [node for node in children if node.id not in kept]
        room, total = self._most - len(kept), sum(len(self._draft.pages(node)) for node in others)
        sizes = {node.id: len(self._draft.pages(node, SURE)) for node in others}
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
            bundle for home in self._homes for bundle in self.site.pages[home].bundles if not bundle.in_body
        )
        menus = (set(self.site.graph.targets(bundle)) for bundle in bundles)
        return {page_id for menu in menus if len(menu) <= self._most // 2 for page_id in menu}

    def _takes_pages(self, node: Node) -> bool:
        return node.kind == "group" or not (node.id in self.barred or node.id in self.site.kept_back.unnamed)

    def _may_head(self, node: Node) -> bool:
        """Where a site shows its structure, a page that holds nothing is not meant to: it is a product or a post."""
        return self._takes_pages(node) and (self._is_flat or bool(self._draft.children[node.id]))

    def _is_loose(self, node: Node, parent: Node) -> bool:
        """Whether a guess should give way. Under a locked page that holds nothing, it must be all but certain."""
        is_bare = parent.id in self.before.locked and not self._filed_pages(parent)
        is_guess = node.kind == "page" and node.source in ("inferred", "folder")
        return is_guess and node.confidence < (_CERTAIN if is_bare else SURE)

    def _filed_pages(self, node: Node) -> list[str]:
        """The pages that the owner or a term put into an entry, which makes it a section."""
        placed = [child for child in self._draft.children[node.id] if child.source in _PLACED]
        # One page that the owner put under another says nothing of any third.
        if len(placed) < (1 if node.kind == "group" or node.source in _PLACED else 2):
            return []
        return [own.id for own in self._draft.below([node]) if own.kind == "page" and own.source in _PLACED]

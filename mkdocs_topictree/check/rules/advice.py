"""The rules of advice: what a second reader would change in a site's structure."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from ...messages import counted
from ...options import Options, Severity
from ...site import BuildFacts, Node, Site, Tree
from ...site.build_facts import NavItem
from ...site.later_pages import first_pages
from ..findings import Fault
from .reach import findable_pages

if TYPE_CHECKING:
    from ...topics.texts import Texts

_NUMBER = re.compile(r"\d{1,18}")
_IN_ORDER, _MOSTLY = 0.8, 0.6
# A page with less text than this, beside its heading and its links, only lists others.
_MOST_LISTING_TEXT = 80
_TOPICS_SHOWN = 6
_LONE = "Sections hold one page each. Put those pages in their places, or merge the sections."
_UNLINKED = "Only menus lead to these pages. Link to them from the text of pages on the same subject."


class Adviser:
    def __init__(self, site: Site, tree: Tree, options: Options, facts: BuildFacts) -> None:
        self._site, self._tree, self._facts, self._most = site, tree, facts, options.max_children

    def faults(self, levels: Mapping[str, Severity]) -> Iterator[Fault]:
        """The faults of those rules of advice that are not off."""
        rules = {
            "misfiled": self._misfiled,
            "wide-section": self._wide_sections,
            "lone-section": self._lone_sections,
            "listed-twice": self._listed_twice,
            "no-text-links": self._without_text_links,
        }
        return (fault for rule, find in rules.items() if levels[rule] != "off" for fault in find())

    @cached_property
    def _texts(self) -> "Texts":
        from ...topics.texts import Texts

        return Texts(self._site, self._site.tree_pages, {})

    def _misfiled(self) -> Iterator[Fault]:
        from ...topics.misfiling import misfiled

        for page, section, strength, words, closest, (there, here) in misfiled(self._texts, self._tree):
            own, other = self._name(self._tree.by_id[page].parent or ""), self._name(section)
            evidence = [
                f"it shares {_listed(words[:3])} with the pages there" if words else "",
                f"it is closest to {self._title(closest[0])}" if closest else "",
                f"it links with {counted(there, 'page')} there and {here} here" if there > here else "",
            ]
            problem = f"This page is in {own}, but reads like {other}: {'; '.join(filter(None, evidence))}."
            yield Fault(
                "misfiled",
                [page],
                section,
                problem,
                "Move it there, or link to it from there.",
                weight=strength,
            )

    def _wide_sections(self) -> Iterator[Fault]:
        later = first_pages(self._site)
        for id_, children in self._tree.children.items():
            nodes = [
                node for node in children if node.id not in later and node.id not in self._tree.language_homes
            ]
            if len(nodes) > self._most and not self._are_in_order(nodes):
                from ...topics.division import divide

                branches = [self._tree.pages_under(node.id) for node in nodes]
                topics = divide(self._texts, nodes, branches, min(self._most, max(2, len(nodes) // 6)))
                if sum(len(topic.members) for topic in topics) < _MOSTLY * len(nodes):
                    topics = []
                offered = [f'"{topic.title}" ({len(topic.members)})' for topic in topics[:_TOPICS_SHOWN]]
                advice = f"Divide it into topics such as {', '.join(offered)}."
                yield Fault(
                    "wide-section",
                    [branches[0][0] if self._tree.by_id[id_].kind == "group" else id_],
                    None,
                    f"{self._name(id_)} has {len(nodes):,} entries side by side, in no order of date or number.",
                    advice
                    if len(topics) > 1
                    else "Its text shows no clear topics, so group it by readers' tasks.",
                    weight=len(nodes),
                    section=id_,
                    topics={topic.title: [node.id for node in topic.members] for topic in topics},
                )

    def _are_in_order(self, nodes: Sequence[Node]) -> bool:
        """Whether nearly all go up, or down, by date or by the numbers in their titles or paths."""
        dates = [page.published if (page := self._site.pages.get(node.id)) else "" for node in nodes]
        for names in (dates, [node.title for node in nodes], [node.id for node in nodes]):
            numbers = [own for name in names if (own := list(map(int, _NUMBER.findall(name))))]
            steps = [first < second for first, second in pairwise(numbers) if first != second]
            is_numbered = len(numbers) >= _IN_ORDER * len(nodes) and len(steps) > len(nodes) / 4
            if is_numbered and max(sum(steps), len(steps) - sum(steps)) >= _IN_ORDER * len(steps):
                return True
        return False

    def _lone_sections(self) -> Iterator[Fault]:
        tree = self._tree
        for node in tree.nodes[1:]:
            below = (
                [id_ for id_ in tree.pages_under(node.id) if id_ != node.id]
                if len(tree.children[node.id]) == 1
                else []
            )
            # Of several lone levels above one page, the highest says it all.
            is_said = (
                tree.by_id[node.parent or ""].kind == "group" and len(tree.children[node.parent or ""]) == 1
            )
            if len(below) == 1 and not is_said and (node.kind == "group" or self._only_lists(node.id)):
                problem = (
                    f"{self._name(node.id)} holds only {self._title(below[0])}, which costs readers a click."
                )
                advice = "Put that page in its place, or move pages on the same subject in."
                page = below[0] if node.kind == "group" else node.id
                yield Fault("lone-section", [page], None, problem, advice, cause=_LONE, section=node.id)

    def _only_lists(self, page_id: str) -> bool:
        page = self._site.pages[page_id]
        linked = sum(len(text) for bundle in page.bundles if bundle.in_body for text in bundle.texts)
        return page.text_length - linked - len(page.heading) < _MOST_LISTING_TEXT

    def _listed_twice(self) -> Iterator[Fault]:
        for nav in self._facts.navs:
            places = defaultdict(list)
            for page_id, titles in _places(nav.items, ()):
                places[page_id].append(" > ".join(titles) or "the top level")
            for page_id, own in places.items():
                if len(own) > 1 and page_id in self._site.tree_pages:
                    problem = (
                        f"The nav lists this page {len(own)} times, in {_listed(own)}, but it has one trail."
                    )
                    advice = "Keep one entry, and link to the page from the other place."
                    yield Fault("listed-twice", [page_id], None, problem, advice)

    def _without_text_links(self) -> Iterator[Fault]:
        from ...topics.reasons import likely_linkers

        graph, tree = self._site.graph, self._tree
        linked = {target for targets in graph.text_targets.values() for target in targets}
        # An orphan has a rule of its own, and a later page of a list needs no mention.
        skipped = {tree.home.id, *tree.language_homes, *first_pages(self._site), *linked}
        reached = graph.click_depths().keys() - skipped
        lonely = [page.id for page in findable_pages(self._site) if page.id in reached]
        for page_id, likeness, others in likely_linkers(self._texts, lonely):
            offered = " or ".join(map(self._title, others or [tree.page_above(page_id).id]))
            problem = "Only menus lead to this page; no text mentions it."
            advice = f"Link to it from {offered}."
            yield Fault("no-text-links", [page_id], None, problem, advice, cause=_UNLINKED, weight=likeness)

    def _name(self, section: str) -> str:
        trail = self._tree.trail(section)
        return f'"{" > ".join(node.title for node in (trail[1:] or trail)[-2:])}"'

    def _title(self, page_id: str) -> str:
        return f'"{self._tree.by_id[page_id].title}" ({self._facts.source_names.get(page_id, page_id)})'


def _places(items: Sequence[NavItem], above: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each page of a nav with the titles above it."""
    for item in items:
        if item.page and item.is_listed:
            yield item.page, above
        yield from _places(item.children, (*above, item.title))


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)

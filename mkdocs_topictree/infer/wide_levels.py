"""Splitting very wide levels for the map: by year, by topic or by letter."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from math import ceil, isqrt

from .. import urls
from ..site import Page, Site
from ..site.tree import Bucket, Buckets, Node, Tree
from ..site.words import natural_key
from ..urls import shared_start

_MANY, _MANY_FOR_LETTERS = 60, 150
# Up to this many branches stay in plain sight beside the buckets.
_FEW = 20
# Finding topics takes a second or two, which a far corner of a great site is not worth.
_TOPICS_SHARE = 0.1
# Topics are weak unless they hold this share of the children.
_MOST = 0.6
_NEARLY_ALL = 0.8
_LONGEST_END = 24
_LAST_WORD = re.compile(r"(?<![^\W_])[^\W_]*+$")
_DATE = re.compile(r"\b(?:19|20)\d\d-[01]\d-[0-3]\d\b")


def split_wide_levels(site: Site, tree: Tree, other: Callable[[str], str] = lambda lang: "Other") -> Buckets:
    """The buckets of each parent that needs them. `other` gives the word for what fits no topic, in a language."""
    buckets = {}
    for parent, children in tree.children.items():
        # The owner has seen a locked level, and arranged it.
        if 2 * sum(child.id in tree.locked for child in children) <= len(children):
            found = _buckets_of(site, tree, children, other) if len(children) >= _MANY else []
            if found := found or _by_section(tree, children):
                buckets[parent] = tuple(found)
    return buckets


def _buckets_of(site: Site, tree: Tree, children: list[Node], other: Callable[[str], str]) -> list[Bucket]:
    if sum(bool(tree.children[child.id]) for child in children) <= _FEW:
        children = [child for child in children if not tree.children[child.id]]
    pages = (site.pages[child.id] for child in children if child.kind == "page")
    years = _by_year({page.id: date for page in pages if (date := _date_of(page))}, tree.unordered)
    posts = {member for bucket in years for member in bucket.members}
    rest = [child for child in children if child.id not in posts]
    unordered = [child for child in rest if child.id in tree.unordered]
    rest = (
        rest if _is_alphabetical([child for child in rest if child.id not in tree.unordered]) else unordered
    )
    topics = (
        _by_topic(site, tree, rest, other) if len(rest) >= max(_MANY, _TOPICS_SHARE * len(tree.nodes)) else []
    )
    return years + (topics or (_by_letter(unordered) if len(unordered) >= _MANY_FOR_LETTERS else []))


def _is_alphabetical(nodes: list[Node]) -> bool:
    """Whether titles or file names give the order. Numbered ones are in an order that means something."""
    for names in ([node.title for node in nodes], [node.id for node in nodes]):
        steps = [a < b for a, b in pairwise(str(natural_key(name)[0]) for name in names) if a != b]
        if sum(steps) > _NEARLY_ALL * max(len(steps), len(nodes) / 4):
            return True
    return False


def _by_section(tree: Tree, children: list[Node]) -> list[Bucket]:
    """Some themes declare a far ancestor as the parent, which leaves a folder's pages beside that folder's own."""
    if len(children) <= _FEW:
        return []
    heads = {
        urls.folder_of(child.id): child
        for child in children
        if urls.is_index(child.id) and not tree.children[child.id]
    }
    sections = defaultdict(list)
    for child in children:
        folders = (child.id[: end + 1] for end, letter in enumerate(child.id) if letter == "/")
        if child.source == "declared" and (folder := next(filter(heads.__contains__, folders), None)):
            sections[folder].append(child)
    return [_bucket(heads[folder].title, nodes) for folder, nodes in sections.items() if len(nodes) > 2]


def _date_of(page: Page) -> str:
    """Release notes and minutes often have their date in the title alone."""
    in_title = _DATE.search(page.title)
    return page.published or (in_title[0] if in_title else "")


def _by_year(dates: Mapping[str, str], unordered: frozenset[str]) -> list[Bucket]:
    """Pages in an author's order are posts only if that order is by date: manuals have dates too."""
    listed = [date for page_id, date in dates.items() if page_id not in unordered]
    steps = [first > second for first, second in pairwise(listed) if first != second]
    if len(dates) < _MANY or 0.25 * len(steps) < sum(steps) < 0.75 * len(steps):
        return []
    newest_first = 2 * sum(steps) >= len(steps)
    years = defaultdict(list)
    for page_id in sorted(dates, key=dates.__getitem__, reverse=newest_first):
        years[dates[page_id][:4]].append(page_id)
    return [Bucket(year, tuple(posts)) for year, posts in years.items()] if len(years) > 1 else []


def _by_topic(site: Site, tree: Tree, children: list[Node], other: Callable[[str], str]) -> list[Bucket]:
    from ..topics.division import divide
    from ..topics.texts import Texts

    word = other(site.pages[tree.page_above(children[0].id).id].lang)
    branches = [tree.pages_under(child.id) for child in children]
    texts = Texts(site, (page_id for branch in branches for page_id in branch), {})
    topics = divide(texts, children, branches, _FEW - 1, taken=[word])
    placed = {node.id for topic in topics for node in topic.members}
    if len(topics) < 2 or len(placed) < _MOST * len(children):
        return []
    rest = [child for child in children if child.id not in placed]
    return [_bucket(title, members) for title, _, members in [*topics, (word, None, rest)] if members]


def _by_letter(children: list[Node]) -> list[Bucket]:
    """Rare letters share a bucket, and a very common one is cut into runs."""
    size = max(2 * _FEW, 2 * isqrt(len(children)))
    letters = defaultdict(list)
    for child in children:
        letters[_initial(child.title)].append(child)
    if len(letters) == 1:
        return _runs(children, size)
    merged: list[list[Node]] = []
    for _, nodes in sorted(letters.items()):
        if merged and len(merged[-1]) + len(nodes) <= size:
            merged[-1] += nodes
        else:
            merged.append(nodes)
    buckets = []
    for nodes in merged:
        name = "–".join(dict.fromkeys(_initial(node.title) for node in (nodes[0], nodes[-1])))
        buckets += _runs(nodes, size) if len(nodes) > max(size, _MANY_FOR_LETTERS) else [_bucket(name, nodes)]
    return buckets


def _runs(nodes: list[Node], size: int) -> list[Bucket]:
    """Runs of equal length, named by their first and last titles like the volumes of an encyclopaedia."""
    count = ceil(len(nodes) / size)
    runs = (nodes[start:end] for start, end in pairwise(len(nodes) * n // count for n in range(count + 1)))
    return [_bucket(" – ".join(_ends(run[0].title, run[-1].title)), run) for run in runs]


def _ends(*titles: str) -> Iterator[str]:
    """Long titles lose the words that they start with in common, and then their ends."""
    shared = _LAST_WORD.sub("", shared_start(titles))
    for title in titles:
        if len(title) > _LONGEST_END and shared:
            title = "…" + title[len(shared) :]
        yield title if len(title) <= _LONGEST_END else title[: _LONGEST_END - 1].rstrip() + "…"


def _bucket(title: str, nodes: list[Node]) -> Bucket:
    return Bucket(title, tuple(node.id for node in nodes))


def _initial(title: str) -> str:
    """The first letter without its accent, or `#` for a title that starts with a number or has no letters."""
    first = next(filter(str.isalnum, unicodedata.normalize("NFKD", title)), "#")
    return first.upper()[0] if first.isalpha() else "#"

"""How pages link to each other by links of their own: in lists, under one another, or in passing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from ...site import LinkBundle, LinkGraph, Page, Site
from ...site.later_pages import hidden_pages
from .menu_choice import MOST_HOLDERS, Menus

# The ways in which one page may link to another, as bits.
LISTS = 1  # at the top level of a list, or standing alone
LISTS_DEEPER = 2  # in a list, under some other page
MENTIONS = 4  # within a sentence
WHOLE = 8  # to the page as a whole, not to a part of it
BY_TITLE = 16
BY_PART_OF_TITLE = 32
LISTS_WHOLE = 64
IN_CONTENT = 128
RETURNS = 256  # its text says "back to"
PLAIN = 512  # in a box whose name suggests nothing
AS_RELATED, AS_CHILD, AS_CATEGORY, AS_TAG = 1024, 2048, 4096, 8192
AMONG_PEERS = 16384  # beside a link to the linking page itself
_HINTS = {
    AS_RELATED: re.compile(
        r"related|similar|upsell|cross-?sell|recommend|recent|latest|popular|featured|random|see.?also"
        r"|siehe auch|voir aussi|véase|関連|相关|см\. также"
    ),
    AS_CHILD: re.compile(r"child|sub.?page"),
    AS_CATEGORY: re.compile(r"categor|posted.in|\bcats?\b"),
    AS_TAG: re.compile(r"\btags?\b|author"),
}
_LONGEST_SIBLING_LIST = 80
_FEW_LINKS = 3
_RETURN = re.compile(r"(?i)[←«‹<↑⬅]|\W{0,3}(?:(?:go )?back to|return to|up to|zurück|retour|volver|返回)")
_LEADING_NUMBER = re.compile(r"^(?:\w+ )?(?:\d+|[a-z]|[ivx]+)(?:\.\d+)*\.? ")
_NOT_A_LETTER = re.compile(r"[\W_]+")


@lru_cache(maxsize=1 << 16)
def plain_name(text: str) -> str:
    """A title or link text without its number, case and punctuation."""
    text = text.casefold()
    return _NOT_A_LETTER.sub("", _LEADING_NUMBER.sub("", text)) or text


class Listings:
    """A list's later pages count as its first, both as sources and as targets."""

    def __init__(self, site: Site, graph: LinkGraph, menus: Menus, first_pages: Mapping[str, str]) -> None:
        pages = site.tree_pages
        self._names = {page.id: (plain_name(page.title), plain_name(page.heading)) for page in pages.values()}
        # links[source][target] holds the ways; each inner mapping is in document order.
        self.links: dict[str, dict[str, int]] = {page_id: {} for page_id in pages}
        # The number of the slot in which each of those links is most prominent, in the same order.
        self.slots: dict[str, dict[str, int]] = {page_id: {} for page_id in pages}
        # nested[child][parent] counts the lists, on other pages, that show the child under the parent.
        self.nested: dict[str, Counter[str]] = defaultdict(Counter)
        self.nested_order: dict[tuple[str, str], int] = {}
        # The captions that a page's list puts above an entry.
        self.captions: dict[tuple[str, str], tuple[str, ...]] = {}
        # The levels of lists in which each page is an entry. Pages that share one are shown as siblings.
        self.levels: dict[str, set[int]] = defaultdict(set)
        self.labels: dict[str, str] = {}
        self._level_count = 0
        self._slot_numbers: dict[tuple[str, bool], int] = {}
        self._graph, self._first_pages, self._home = graph, first_pages, site.home

        own = {page.id: list(_own_bundles(page, menus)) for page in pages.values()}
        for page_id, first in hidden_pages(site).items():
            content = (bundle for bundle in site.pages[page_id].bundles if bundle.in_body)
            own[first] += (bundle for bundle in content if menus.holders[bundle] <= MOST_HOLDERS)
        holder_of = {bundle: id_ for id_, bundles in own.items() for bundle in bundles if bundle.listed}
        uses = {(id_, text) for bundle, id_ in holder_of.items() for text in _captions(bundle)}
        captions = Counter(text for _, text in uses)
        self._stock_captions = {text for text, count in captions.items() if count > MOST_HOLDERS and text}
        echoes = self._backlink_slots(own)
        read: set[LinkBundle] = set()
        for page_id in sorted(pages, key=lambda id_: len(id_) if id_ in first_pages else 0):
            source = first_pages.get(page_id, page_id)
            for bundle in own[page_id]:
                if (slot := self._slot(bundle)) in echoes or "backlink" in slot[0]:
                    continue
                targets = self._targets(bundle, menus)
                if bundle.listed and bundle not in read:
                    read.add(bundle)
                    self._read_nesting(bundle, targets, source)
                self._read_links(bundle, targets, source, slot)

    def _targets(self, bundle: LinkBundle, menus: Menus) -> tuple[str | None, ...]:
        targets = self._graph.targets(bundle)
        if not bundle.in_body:
            targets = tuple(None if target in menus.everywhere else target for target in targets)
        return tuple(map(self._first_pages.get, targets, targets)) if self._first_pages else targets  # type: ignore[arg-type]

    def _slot(self, bundle: LinkBundle) -> tuple[str, bool]:
        is_telling = bundle.heading in self._stock_captions or _hints(bundle.heading) != PLAIN
        return f"{bundle.slot} {bundle.heading}" if is_telling else bundle.slot, bundle.listed

    def _backlink_slots(self, own: Mapping[str, list[LinkBundle]]) -> set[tuple[str, bool]]:
        """A box on many pages whose links mirror all the site's others says nothing new, and hides their direction."""
        holders: dict[tuple[str, bool], set[str]] = defaultdict(set)
        sample = set(list(own)[:: len(own) // 200 + 1])
        links: dict[tuple[str, bool], set[tuple[str | None, str | None]]] = defaultdict(set)
        for page_id, bundles in own.items():
            for bundle in bundles:
                holders[slot := self._slot(bundle)].add(page_id)
                targets = self._graph.targets(bundle)
                kept = targets if page_id in sample else sample.intersection(targets)
                if kept:
                    links[slot].update((page_id, to) for to in kept if to and to != page_id)
        every = Counter(pair for pairs in links.values() for pair in pairs)
        found = set()
        for slot, pairs in links.items():
            if slot[1] and len(holders[slot]) > 0.4 * len(own):
                mirrored = sum(every[to, page] > ((to, page) in pairs) for page, to in pairs)
                others = every.total() - len(pairs)
                # Tags' lists mirror their posts' links too, but the posts have no such list themselves.
                among_holders = sum(to in holders[slot] for _, to in pairs)
                # A wiki's own lists are mirrored by such a box in turn, but they are on fewer pages.
                if (
                    mirrored > 0.7 * len(pairs)
                    and mirrored > 0.4 * others
                    and among_holders > 0.3 * len(pairs)
                ):
                    found.add(slot)
        return {max(found, key=lambda slot: (len(holders[slot]), slot))} if found else set()

    def _read_links(
        self, bundle: LinkBundle, targets: tuple[str | None, ...], source: str, slot: tuple[str, bool]
    ) -> None:
        links, slots = self.links[source], self.slots[source]
        number = self._slot_numbers.setdefault(slot, len(self._slot_numbers))
        common = _hints(slot[0]) | IN_CONTENT * bundle.in_body
        home, names, is_list = self._home, self._names, bundle.listed
        written = self._graph.targets(bundle)  # in `targets`, a link to the next page is one to the source
        own = written.index(source) if source in targets and source in written else None
        own_level = None if own is None or bundle.fragments[own] else bundle.above[own]
        for index, (target, label, fragment) in enumerate(
            zip(targets, bundle.texts, bundle.fragments, strict=True)
        ):
            # Logos and footers link home from everywhere, which says nothing of any page.
            if target is None or target in (source, home):
                continue
            ways = LISTS if is_list else MENTIONS
            if is_list and bundle.above[index] >= 0:
                above, captions = _page_above(bundle, targets, index)
                if above == target:
                    continue
                ways = LISTS if above is None or above == source else LISTS_DEEPER
                if not self._stock_captions.isdisjoint(captions):
                    ways = MENTIONS  # under "Parameters" or "See also"
                elif captions and ways == LISTS and bundle.in_body:
                    self.captions.setdefault((source, target), captions)
            naming = _naming(label, *names[target])
            if naming == BY_TITLE and is_list:
                self.labels.setdefault(target, label)
            if naming == BY_TITLE or not fragment or fragment in target:
                ways |= WHOLE | LISTS_WHOLE if ways == LISTS else WHOLE
            ways |= naming | AMONG_PEERS * (bundle.above[index] == own_level and not fragment)
            known = links.get(target, 0)
            adds_weight = (ways | common) & ~known & (BY_TITLE | LISTS_WHOLE | AS_CATEGORY)
            if not known or (adds_weight and not common & AS_RELATED):
                slots[target] = number
            links[target] = known | ways | common

    def _is_whole(self, bundle: LinkBundle, index: int, target: str) -> bool:
        """Builders also link to a page by the anchor of its heading."""
        fragment = bundle.fragments[index]
        return not fragment or fragment in target or plain_name(bundle.texts[index]) in self._names[target]

    def _read_nesting(self, bundle: LinkBundle, targets: tuple[str | None, ...], source: str) -> None:
        levels: dict[str | None, dict[str, None]] = {}
        for index, target in enumerate(targets):
            if target is not None and target != source:
                above = _page_above(bundle, targets, index)[0]
                if above != target and self._is_whole(bundle, index, target):
                    levels.setdefault(above, {})[target] = None
        for above, level in levels.items():
            self._level_count += 1
            for target in level:
                if above is not None and above != source:
                    self.nested[target][above] += 1
                    self.nested_order.setdefault((above, target), len(self.nested_order))
                if len(level) <= _LONGEST_SIBLING_LIST:
                    self.levels[target].add(self._level_count)


@lru_cache(maxsize=1 << 14)
def _naming(label: str, title: str, heading: str) -> int:
    """What a link's text says of a page with these plain names."""
    text = plain_name(label)
    if text in (title, heading):
        return BY_TITLE
    is_part = len(text) > 2 and (text in title or title in text)
    return BY_PART_OF_TITLE * is_part | RETURNS * (_RETURN.match(label) is not None)


def _own_bundles(page: Page, menus: Menus) -> Iterator[LinkBundle]:
    """What few other pages repeat, wherever it stands, and single links such as the one to a category."""
    for bundle in page.bundles:
        is_rare = menus.holders[bundle] <= MOST_HOLDERS
        is_short = len(bundle.texts) <= _FEW_LINKS and 2 * menus.holders[bundle] <= len(menus.shown)
        if (is_rare or is_short) and (
            bundle.in_body or (bundle.slot and not menus.is_sidebar(bundle, page.id))
        ):
            yield bundle


@cache
def _hints(slot: str) -> int:
    return sum(bit for bit, pattern in _HINTS.items() if pattern.search(slot)) or PLAIN


def _captions(bundle: LinkBundle) -> set[str]:
    entries = zip(bundle.addresses, bundle.texts, strict=True) if None in bundle.addresses else ()
    return {bundle.heading, *(text for address, text in entries if address is None)}


def _page_above(
    bundle: LinkBundle, targets: tuple[str | None, ...], index: int
) -> tuple[str | None, tuple[str, ...]]:
    """The nearest page that an entry is nested under, and the captions on the way there."""
    captions: tuple[str, ...] = ()
    while (index := bundle.above[index]) >= 0:
        if targets[index] is not None:
            return targets[index], captions
        captions = (bundle.texts[index], *captions)
    return None, captions

"""The `group_by` option: each page under the one of its terms that makes the best section."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, product

from ... import urls
from ...site.terms import is_status, key_of, term_key
from ..evidence.gather import Evidence
from ..evidence.site_terms import NEARLY_ALL
from .claims import Attachment

_SMALL_SITE = 50
_WITH_PAGE = 0.25  # how much better a section is for having a page
# A term nests in a broader one that this share of its pages have.
_NESTING = 0.8


class Terms:
    """The usable terms of some pages. A term is known by its `term_key`, and `a/b` counts as `a` too."""

    def __init__(self, written: Mapping[str, Sequence[str]], page_count: int) -> None:
        self.fewest = 2 if page_count < _SMALL_SITE else 3
        self.pages: dict[str, set[str]] = defaultdict(set)
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for page_id, terms in written.items():
            for term in (term for term in terms if not is_status(term)):
                # `CI/CD` and `TCP/IP` are one name.
                parts = (
                    [term] if term.isupper() else [part.strip() for part in term.split("/") if term_key(part)]
                )
                for key, part in zip(accumulate(map(term_key, parts), "{}/{}".format), parts, strict=True):
                    self.pages[key].add(page_id)
                    spellings[key][part] += 1
        most = NEARLY_ALL * page_count
        self.pages = {key: own for key, own in sorted(self.pages.items()) if self.fewest <= len(own) <= most}
        self.titles = {key: max(spellings[key].items(), key=_readability)[0] for key in self.pages}
        self.of: dict[str, list[str]] = defaultdict(list)
        for key, own in self.pages.items():
            for page_id in sorted(own):
                self.of[page_id].append(key)

    def broader(self) -> dict[str, str]:
        """For each term that nests, the narrowest that holds it."""
        found = {}
        for key, own in self.pages.items():
            shared = Counter(other for page_id in own for other in self.of[page_id])
            wider = (
                o
                for o, count in shared.items()
                if count >= _NESTING * len(own) and len(self.pages[o]) > len(own)
            )
            spelt = [other for other in shared if key.startswith(other + "/")]
            if holders := spelt or list(wider):
                found[key] = min(holders, key=lambda other: (len(self.pages[other]), -len(other), other))
        return found


def _readability(spelling: tuple[str, int]) -> tuple[bool, int, str]:
    text, uses = spelling
    return " " in text, uses, text.swapcase()


def term_claims(evidence: Evidence, keys: Sequence[str]) -> dict[str, Attachment]:
    """The first key that gives a page a usable term decides. Each language has terms of its own."""
    claims: dict[str, Attachment] = {}
    site_terms, home_for, branches = evidence.terms, evidence.branches.home_for, defaultdict(list)
    for page_id in site_terms.articles if keys else ():
        branches[home_for(page_id)].append(page_id)
    for key, (home, pages) in product(map(key_of, keys), branches.items()):
        terms = Terms(
            _public(evidence, {id_: site_terms.under(key).get(id_, ()) for id_ in pages}), len(pages)
        )
        by_key = sorted(site_terms.lists.items(), key=lambda item: (item[1][0] != key, len(item[0])))
        lists = {id_: term for id_, (_, term) in by_key if home_for(id_) == home}
        claims |= _claims(evidence, terms, _heads(evidence, terms, lists, pages), lists, claims, home)
    return claims


def _public(evidence: Evidence, written: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Each page's terms, less those that only kept-back pages have, since a term becomes a published name."""
    unquoted = evidence.site.kept_back.unquoted
    public = {term_key(term) for id_, terms in written.items() if id_ not in unquoted for term in terms}
    return {id_: [term for term in terms if term_key(term) in public] for id_, terms in written.items()}


def _heads(evidence: Evidence, terms: Terms, lists: Mapping[str, str], pages: list[str]) -> dict[str, str]:
    """The page of each term that has one: the site's list for it, else a note of its name."""
    names = [*lists.items(), *((id_, evidence.site.pages[id_].title) for id_ in sorted(pages, key=len))]
    names += [(id_, urls.page_stem(id_).rpartition("/")[2]) for id_, _ in names]
    barred = evidence.site.kept_back.unnamed | set(evidence.barred)
    named = {term_key(name): id_ for id_, name in reversed(names) if id_ not in barred}
    leaves = Counter(map(term_key, terms.titles.values()))
    heads: dict[str | None, str] = {}
    for key, title in terms.titles.items():
        heads.setdefault(
            named.get(key) or (named.get(term_key(title)) if leaves[term_key(title)] == 1 else None), key
        )
    return {key: page_id for page_id, key in heads.items() if page_id}


def _claims(
    evidence: Evidence,
    terms: Terms,
    heads: Mapping[str, str],
    lists: Collection[str],
    placed: Collection[str],
    home: str,
) -> dict[str, Attachment]:
    broader = terms.broader()
    lines: dict[str, tuple[str, ...]] = {}
    for key in sorted(terms.pages, key=lambda key: (-len(terms.pages[key]), key.count("/"))):
        lines[key] = (*lines.get(broader.get(key, ""), ()), key)
    top = _common_page(evidence, terms.of, home)
    chosen = _chosen(evidence, terms, lines, heads, {*placed, top})
    inside: dict[str, Attachment] = {}
    claims = {}
    for key in (key for key in lines if any(key in lines[own] for own in set(chosen.values()))):
        above = inside.get(broader.get(key, ""), Attachment(top, "term"))
        if (head := heads.get(key)) is None:
            inside[key] = Attachment(above.parent, "term", (*above.groups, terms.titles[key]))
            continue
        inside[key] = Attachment(head, "term")
        # A list, or a note in a folder of its own, has a place already.
        is_adrift = head not in lists and evidence.folders.parent(head) == top
        if head != top and head not in placed and (is_adrift or (key in broader and head not in lists)):
            claims[head] = above
    used_heads = {place.parent for place in inside.values()}
    return claims | {id_: inside[key] for id_, key in chosen.items() if id_ not in used_heads}


def _common_page(evidence: Evidence, page_ids: Collection[str], home: str) -> str:
    """The page of the nearest folder that holds all the pages, such as a blog's."""
    shared = set.intersection(*(set(evidence.folders.above(id_)) for id_ in page_ids)) if page_ids else set()
    pages = (evidence.folders.page_of(folder) for folder in sorted(shared, key=len, reverse=True))
    return next((page for page in pages if page and evidence.branches.home_for(page) == home), home)


def _chosen(
    evidence: Evidence,
    terms: Terms,
    lines: Mapping[str, tuple[str, ...]],
    heads: Mapping[str, str],
    skipped: set[str],
) -> dict[str, str]:
    """Each page's term. A term that too few pages choose is given up, the smallest first, and they choose again."""
    choices = {id_: own for id_, own in terms.of.items() if id_ not in skipped}
    worth, open_terms = _worth(evidence, terms, choices), set(terms.pages)
    while True:
        chosen = {}
        for page_id, own in choices.items():
            above = {other for key in own if key in open_terms for other in lines[key][:-1]}
            if narrowest := [key for key in own if key in open_terms and key not in above]:
                chosen[page_id] = max(
                    narrowest, key=lambda key: worth[page_id][key] * (1 + _WITH_PAGE * (key in heads))
                )
        sizes = Counter(other for key in chosen.values() for other in lines[key])
        small = [key for key in set(chosen.values()) if sizes[key] < terms.fewest]
        if not small:
            return chosen
        least = min((sizes[key], len(terms.pages[key])) for key in small)
        open_terms -= {key for key in small if (sizes[key], len(terms.pages[key])) == least}


def _worth(evidence: Evidence, terms: Terms, choices: Mapping[str, list[str]]) -> dict[str, dict[str, float]]:
    """How good a section each term is for each page: of a handy size, and of pages that read like it."""
    ideal = max(10, 1.5 * len(terms.of) ** 0.5)
    handy = {key: 1 / (3 + abs(math.log(len(own) / ideal))) for key, own in terms.pages.items()}
    if all(len(own) == 1 for own in choices.values()):
        return dict.fromkeys(choices, handy)
    from ...topics.texts import Texts

    likeness = Texts(evidence.site, terms.of, {}).likeness_to_own(terms.pages)
    return {
        id_: {key: handy[key] * (0.03 + max(0, likeness[id_, key])) for key in own}
        for id_, own in choices.items()
    }

"""The terms of every page, from front matter, from the page's own markup, and from the site's lists."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING

from ... import urls
from ...site.terms import CATEGORIES, TAGS, PageTerms, is_status, key_of, term_key
from .listings import AS_RELATED, IN_CONTENT

if TYPE_CHECKING:
    from .gather import Evidence

NEARLY_ALL = 0.85
# A list is a term's if they share so many of their pages.
_FITTING = 0.7
_FEW_LISTS = 4
# `Category: Bread`, `Posts tagged “bread”`, `#bread`.
_LIST_TITLE = re.compile(r"""[^:：]{1,30}[:：]\s*[#“"«]?(.+?)[”"»]?|.*[“"«](.+)[”"»].*|#?(.+)""")
_ROOT = re.compile(r"(?i)[ck]at[eé]gor\w*|tags?|labels?|etiquet\w+|rubri\w+|keywords?|collections")


class SiteTerms:
    def __init__(self, evidence: "Evidence", front_matter: Mapping[str, PageTerms]) -> None:
        self._evidence, self._front_matter = evidence, front_matter
        self.under = cache(self._under)
        self.keys = {key for terms in front_matter.values() for key in terms}

    def subjects(self, keys: Iterable[str]) -> dict[str, list[str]]:
        """Each page's categories, tags and terms under the keys, in one spelling and without statuses."""
        found: dict[str, list[str]] = {}
        spelt: dict[str, str] = {}
        for key in dict.fromkeys([*map(key_of, keys), CATEGORIES, TAGS]):
            # A term that nearly all pages with the key have, such as `note`, is a kind and no subject.
            uses = Counter(term for terms in self.under(key).values() for term in terms)
            kinds = {term for term, count in uses.items() if count > NEARLY_ALL * len(self.under(key))}
            for page_id, terms in self.under(key).items():
                names = (
                    term.rpartition("/")[2] or term
                    for term in terms
                    if not (term in kinds or is_status(term))
                )
                found.setdefault(page_id, []).extend(spelt.setdefault(term_key(name), name) for name in names)
        return found

    @cached_property
    def articles(self) -> list[str]:
        """The pages that can have terms, as opposed to those that list others."""
        evidence = self._evidence
        lists = evidence.homes | evidence.first_pages.keys() | self.lists.keys()
        others = (id_ for id_ in evidence.site.tree_pages if id_ not in lists)
        return [id_ for id_ in others if id_ in self._front_matter or not self._is_list(id_)]

    @cached_property
    def lists(self) -> dict[str, tuple[str, str]]:
        """For each page that lists the pages of one term, the key and the term."""
        evidence = self._evidence
        skipped = evidence.first_pages.keys() | evidence.site.kept_back.unnamed
        hinted = (
            id_ for id_, hint in evidence.hints.items() if hint in (CATEGORIES, TAGS) and id_ not in skipped
        )
        lists = [id_ for id_ in hinted if not self._is_list(id_) and self._listed(id_)]
        uses = Counter(term for page in evidence.site.tree_pages.values() for term in page.terms)
        return {id_: self._term_of(id_, uses) for id_ in lists}

    def _term_of(self, list_id: str, uses: Counter[tuple[str, str]]) -> tuple[str, str]:
        """The term that its pages name, as a title may be worded for search engines. Else what links call it."""
        site, key, listed = self._evidence.site, self._evidence.hints[list_id], self._listed(list_id)
        title = site.pages[list_id].title
        shared = Counter(own for id_ in listed for own in site.pages[id_].terms if own[0] == key)
        overlap = {own: count / (uses[own] + len(listed) - count) for own, count in shared.items()}
        if fitting := [own for own, share in overlap.items() if share > _FITTING and not is_status(own[1])]:
            return max(fitting, key=lambda own: (own[1] in title, overlap[own], len(own[1])))
        called = Counter(text for text in site.graph.link_texts(list_id) if text and text in title)
        name = _LIST_TITLE.fullmatch(max(called, key=called.__getitem__, default=title))
        return key, name[name.lastindex or 0] if name else title

    def _under(self, key: str) -> dict[str, list[str]]:
        """Each page's terms under one key. Front matter, where a page has the key, says it all."""
        found: dict[str, list[str]] = {id_: [] for id_ in self.articles}
        for page_id, terms in found.items():
            terms += (term for own, term in self._evidence.site.pages[page_id].terms if own == key)
        listed = list(self._from_lists(key))
        # A page that nearly every list links to stands in their sidebar.
        times, most = (
            Counter(id_ for id_, _ in listed),
            max(_FEW_LISTS, NEARLY_ALL * len({own for _, own in listed})),
        )
        for page_id, term in listed:
            if page_id in found and times[page_id] <= most:
                found[page_id].append(term)
        found |= {
            id_: list(own[key]) for id_, own in self._front_matter.items() if key in own and id_ in found
        }
        return {
            id_: list({term_key(term): term for term in own}.values()) for id_, own in found.items() if own
        }

    def _from_lists(self, key: str) -> Iterator[tuple[str, str]]:
        site = self._evidence.site
        for page_id, hint in self._evidence.hints.items():
            if hint == key and page_id in self.lists:
                yield from ((target, self.lists[page_id][1]) for target in self._listed(page_id))
            elif hint == key and self._is_list(page_id):  # one page, with a heading for each term
                lists = [
                    bundle for bundle in site.pages[page_id].bundles if bundle.in_body and bundle.heading
                ]
                for bundle in lists if len(lists) > 1 else ():
                    yield from ((target, bundle.heading) for target in site.graph.targets(bundle) if target)

    def _is_list(self, page_id: str) -> bool:
        is_root = _ROOT.fullmatch(urls.page_stem(page_id).rpartition("/")[2])
        return bool(is_root) or self._evidence.hints[page_id] in ("archive", "index", "author")

    def _listed(self, page_id: str) -> list[str]:
        links, hints = self._evidence.listings.links[page_id], self._evidence.hints
        listed = (id_ for id_, ways in links.items() if ways & (IN_CONTENT | AS_RELATED) == IN_CONTENT)
        return [id_ for id_ in listed if not hints[id_] and id_ not in self._evidence.homes]

"""What paths, kinds of page, titles and text say of each candidate. In the words, "it" is the candidate."""

import zlib
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from ...site.word_vectors import Array, Lexicon, cosines, rarity_in, tf_idf
from ..evidence.listings import plain_name
from .candidates import Pairs
from .feature import AGAINST, EITHER, FOR, Feature

# Words with one root mostly share their first letters, in many languages.
_STEM = 5
_TITLE_WEIGHT = 3
_SAMPLE = 512
_OPENING = 160


def paths(pairs: Pairs) -> Iterator[Feature]:
    evidence, links, page, parent = pairs.evidence, pairs.links, pairs.page, pairs.parent
    folders, stems, holders = evidence.folders, evidence.folders.stems, evidence.folders.holders
    is_home = pairs.is_one_of(lambda id_: [evidence.branches.home_for(id_)])
    is_nearest = pairs.is_one_of(folders.nearest_pages)
    # A post's date is in its address by the builder's habit, and the year is no section.
    is_dated = links.is_hinted("archive")[parent] * links.is_hinted("")[page] > 0
    holds = is_nearest & ~is_home & ~is_dated
    yield "path.home", EITHER, is_home, ""
    yield "path.folder", FOR, holds, "it is the page of the folder that holds this page"
    is_listed = pairs.total(pairs.lists * ~is_home * links.is_hinted("")[parent]) > 0
    is_loose = is_nearest & is_home & ~pairs.is_filed & (pairs.lists | ~is_listed)
    yield "path.root", FOR, is_loose, "no folder or category holds the page"
    words = "another page's folder holds the page"
    yield "path.other_folder", AGAINST, ~holds * pairs.best(holds * (1 + (links.ways[pairs.down] > 0))), words
    # How the page's path goes on after the candidate's: with a slash, otherwise, or not from it at all.
    extends = pairs.each(
        lambda id_, up: stems[id_].startswith(stems[up]) and 1 + stems[id_].startswith("/", len(stems[up]))
    )
    is_inside = extends == 2
    is_view = (links.section[page] == links.section[parent]) & (links.depth[links.section[page]] > 0) & ~holds
    words = "it is only one view of the posts in their folder"
    yield "path.view", AGAINST, is_view * links.is_dated[page] * (1 - links.is_dated[parent]), words
    yield "path.outer", EITHER, is_inside & ~is_nearest, ""
    words = "it lies in an unrelated folder"
    values = pairs.each(lambda id_, up: not holders[id_].startswith(holders[up])) * ~holds
    values *= 1 - links.is_hinted("category")[parent]
    yield "path.crosswise", AGAINST, values, words
    yield "path.beside", EITHER, (links.holder[page] == links.holder[parent]) & ~is_home, ""
    words = "the page's file name starts with its own"
    values = (extends == 1) & ~is_home
    yield "path.name", FOR, values, words
    yield "path.folder_size", EITHER, np.bincount(links.holder)[links.holder[page]] / links.size, ""
    in_folders = pairs.per_page(lambda id_: folders.parent(id_) != evidence.branches.home_for(id_))
    yield "site.folders", EITHER, np.full(len(page), in_folders.mean()), ""


def kinds(pairs: Pairs) -> Iterator[Feature]:
    links, page, parent = pairs.links, pairs.page, pairs.parent
    kind, hinted, stems = links.kind, links.is_hinted, pairs.evidence.folders.stems
    values = (kind[page] == kind[parent]) * (1 - np.bincount(kind)[kind[page]] / len(kind))
    yield "kind.same", AGAINST, values, "it is a page of the same kind"
    values = links.is_dated[parent] * (1 - links.is_dated[:-1].mean())
    yield "kind.dated", AGAINST, values, "it has a date, as a post does"
    is_plain = hinted("")[page]
    yield "kind.category", FOR, is_plain * hinted("category")[parent], "its address calls it a category"
    words = "its address calls it a tag or an author"
    yield "kind.tag", AGAINST, is_plain * hinted("tag", "author")[parent], words
    yield "kind.archive", AGAINST, is_plain * hinted("archive")[parent], "it is named like an archive"
    yield "kind.index", AGAINST, hinted("index")[parent], "it is named like an index"
    is_fellow = sum(hinted(hint)[page] * hinted(hint)[parent] for hint in ("category", "archive"))
    yield "kind.fellow", FOR, is_fellow * links.is_listed[pairs.down], "it is a wider category or period"
    links_up = links.ways[pairs.up] > 0
    gathers = links.count_alike(kind, page, parent) / np.maximum(links.per_source(links.is_whole)[page], 1)
    words = "the page lists it among others of its kind"
    yield "kind.gathered", AGAINST, gathers * links_up * (kind[page] != kind[parent]), words
    names_item = links_up & (links.depth[parent] > 0)
    is_tag = names_item & (hinted("tag", "author", "archive")[page] > 0)
    values = pairs.each(lambda id_, up: not id_.startswith(stems[up]), is_tag)
    yield "kind.stray_tag", AGAINST, values, "the page is a tag or an archive, and it is one of its items"
    classes = {id_: _category_classes(own.layout) for id_, own in pairs.evidence.site.tree_pages.items()}
    is_classed = pairs.each(
        lambda id_, up: f"-{stems[up].rpartition('/')[2]}-" in classes[id_],
        pairs.per_page(lambda id_: bool(classes[id_]))[page] > 0,
    )
    yield "kind.classed", FOR, is_classed * is_plain, "the page's markup names it as a category"
    words = "the page gathers items, and it is one of them"
    yield "kind.term", AGAINST, (1 - is_plain) * names_item * hinted("")[parent], words


@lru_cache(maxsize=1024)
def _category_classes(layout: tuple[str, ...]) -> str:
    """Names such as `category-tea`, each with a hyphen after it."""
    return "".join(f"{name}- " for name in layout if "cat-" in name or "category-" in name)


def wording(pairs: Pairs) -> Iterator[Feature]:
    evidence, links = pairs.evidence, pairs.links
    names = {id_: plain_name(page.title) for id_, page in evidence.site.tree_pages.items()}
    is_below_home = links.depth[pairs.parent] > 0
    # "Part 1" is in "Part 12", and says nothing of it.
    is_named = is_below_home & (pairs.per_page(lambda id_: names[id_][-1:].isdecimal())[pairs.parent] == 0)
    in_title = pairs.each(lambda id_, up: names[up] in names[id_] and names[up] != names[id_], is_named)
    yield "words.title", FOR, in_title, "the page's title holds its title"
    is_open = pairs.is_open & is_below_home
    values = pairs.each(lambda id_, up: names[id_] in names[up] and names[up] != names[id_], is_open)
    yield "words.within", AGAINST, values, "its title holds the page's title"
    opening = cache(lambda id_: plain_name(evidence.site.pages[id_].excerpt[:_OPENING]))
    values = pairs.each(lambda id_, up: names[up] in opening(id_), is_open & is_named & (in_title == 0))
    yield "words.defined", FOR, values, "the page's first sentence names it"
    values = pairs.each(lambda id_, up: names[id_] in opening(up), is_open & ~pairs.lists)
    yield "words.defines", AGAINST, values, "its first sentence names the page"
    # Text is costly, and adds nothing where just one list holds the page.
    is_open &= pairs.total(links.is_listed[pairs.down]) != 1
    alike = np.zeros(len(is_open))
    if is_open.any():
        alike[is_open] = _likeness(pairs, pairs.page[is_open], pairs.parent[is_open])
    words = "its words are the closest to the page's"
    yield "words.alike", FOR, alike / np.maximum(pairs.best(alike), 0.01), words


def _likeness(pairs: Pairs, firsts: Array, seconds: Array) -> Array:
    """The cosine of each pair of pages, by title and opening. Words that most pages have are the template's."""
    pages = list(pairs.evidence.site.tree_pages.values())
    # Others are sampled by name, so that adding or deleting a page leaves the rest of the sample as it was.
    one_in = 1 << (len(pages) // _SAMPLE).bit_length()
    sample = np.flatnonzero([zlib.crc32(ascii(page.id).encode()) % one_in == 0 for page in pages])
    read = np.unique(np.concatenate([firsts, seconds, sample]))
    counts = Lexicon(_STEM).counts(
        " ".join([*[page.title] * _TITLE_WEIGHT, page.description, page.excerpt])
        for page in map(pages.__getitem__, read)
    )
    vectors = tf_idf(counts, rarity_in(counts, least=0, most_common=0.5))
    return cosines(vectors, read.searchsorted(firsts), read.searchsorted(seconds))

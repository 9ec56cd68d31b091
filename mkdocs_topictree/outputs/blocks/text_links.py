"""The links that authors wrote in their text, as opposed to those of menus and indexes."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...site import Page, Site, Tree
from ...site.pages import Mention, holders

# A page lists others if links outside any sentence make up this much of its text.
_LISTING_SHARE = 1 / 3
# More such links than this are an index, even on a long page.
_MOST_BARE_LINKS = 25
# A list that so many pages repeat is a menu, even if it stands in their content.
_MENU_FROM = 3
# A sentence that most pages repeat is their template's, if they are this many.
_BOILERPLATE_FROM = 20
_NEAREST_LEVELS = 10


class TextLink(NamedTuple):
    source: str
    target: str
    text: str
    sentence: str  # empty for a link that stands alone, as in a list headed "See also"


def text_links(site: Site, tree: Tree) -> list[TextLink]:
    """One link for each pair of pages, in the reading order of the sources. Needs `Detail.PASSAGES`."""
    pages = [site.pages[node.id] for node in tree.nodes if node.kind == "page"]
    repeated = {bundle for bundle, ids in holders(pages).items() if bundle.in_body and len(ids) >= _MENU_FROM}
    links: list[TextLink] = []
    for page in (page for page in pages if page.id not in site.kept_back.unquoted):
        in_menus = {address for bundle in page.bundles if bundle in repeated for address in bundle.addresses}
        mentions = list(_in_sentences(page))
        is_index = is_listing(page) or sum(not sentence for _, sentence in mentions) > _MOST_BARE_LINKS
        own: dict[str, TextLink] = {}
        for mention, sentence in sorted(mentions, key=lambda pair: not pair[1]):
            target = site.page_at(mention.address)
            if (
                target is None
                or target == page.id
                or target not in tree.by_id
                or _is_teaser(site, page, mention)
            ):
                continue
            if sentence or not (is_index or mention.address in in_menus or _is_step(tree, page.id, target)):
                own.setdefault(target, TextLink(page.id, target, mention.text, sentence))
        links += own.values()
    uses = Counter((link.target, link.sentence) for link in links)
    most = max(_BOILERPLATE_FROM, len(pages) // 2)
    return [link for link in links if uses[link.target, link.sentence] <= most]


def is_listing(page: Page) -> bool:
    """Whether it has little to say of its own, as the page of a tag or of a year."""
    bare = sum(len(mention.text) for mention in page.mentions if not mention.is_in_prose)
    return bare > _LISTING_SHARE * (page.text_length - len(page.heading))


def _in_sentences(page: Page) -> Iterator[tuple[Mention, str]]:
    """Each link with its sentence, or with none. A row of links with bars between them is no sentence."""
    linked = Counter[str]()
    for mention in page.mentions:
        linked[mention.sentence] += _letters(mention.text)
    for mention in page.mentions:
        is_sentence = mention.is_in_prose and _letters(mention.sentence) > linked[mention.sentence]
        yield mention, mention.sentence if is_sentence else ""


def _is_teaser(site: Site, page: Page, mention: Mention) -> bool:
    """Whether a link is the heading of another page's excerpt, as in a blog's lists, or comes from that page."""
    source, target = site.page_at(mention.under), site.page_at(mention.address)
    if source is None or source == page.id:
        return False
    post = site.pages[source]
    if source == target:
        return not mention.is_in_prose and mention.text in (post.title, post.heading)
    return any(own.text == mention.text and site.page_at(own.address) == target for own in post.mentions)


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def levels_above(tree: Tree, page_id: str) -> list[str]:
    """The nearest few nodes above a page, so that a site that is one long chain costs no more than others."""
    return [node.id for node in islice(tree.ancestors(page_id), _NEAREST_LEVELS)]


def _is_step(tree: Tree, one: str, other: str) -> bool:
    """Whether one page is above the other. A section's list of its pages, and their links back, are menus too."""
    return one in levels_above(tree, other) or other in levels_above(tree, one)

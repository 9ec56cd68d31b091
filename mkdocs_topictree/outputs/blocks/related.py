"""The pages that are closest to a page, of those that it does not show yet."""

from collections.abc import Iterable
from itertools import chain

from ...site import Detail, Page
from .backlinks import MOST_BACKLINKS
from .children import pages_below
from .context import Contents, Context
from .text_links import is_listing, levels_above

DETAIL = Detail.PASSAGES


def contents(context: Context) -> Contents:
    related = related_pages(context)
    return lambda page_id: {"items": [context.item(page_id, id_) for id_ in related.get(page_id, ())]}


def related_pages(context: Context) -> dict[str, list[str]]:
    from .likeness import closest_pages

    site = context.site
    ids = (
        node.id for node in context.tree.nodes if node.kind == "page" and node.id not in context.later_pages
    )
    pages = [site.pages[id_] for id_ in ids if not is_listing(site.pages[id_])]
    shown = {page.id: {site.home, *_shown_otherwise(context, page)} for page in pages}

    def may_show(page: Page, other: Page) -> bool:
        # A page with the same title is most likely another version of this one.
        is_new = other.id not in shown[page.id] and other.title != page.title
        is_same_language = other.lang[:2].lower() == page.lang[:2].lower()
        return is_new and is_same_language and other.id not in site.kept_back.unquoted

    return closest_pages(pages, chain.from_iterable(context.links_to.values()), may_show) if pages else {}


def _shown_otherwise(context: Context, page: Page) -> Iterable[str | None]:
    yield from (context.site.page_at(mention.address) for mention in page.mentions)
    yield from levels_above(context.tree, page.id)
    yield from (id_ for id_, _ in pages_below(context.tree, page.id))
    if "backlinks" in context.blocks_of(page.id):
        yield from (link.source for link in context.links_to.get(page.id, [])[:MOST_BACKLINKS])

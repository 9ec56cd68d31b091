"""Choosing a page of the site whose header, footer and styles the map can wear."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from .. import marks, markup, themes
from ..markup import Document, Element
from ..model import Page
from ..site import Site
from ..tree import Tree
from .hydration import is_hydrated

SLOT = "data-map-slot"
_PAGES_TO_TRY = 6

# The element whose content the map replaces. The first selector that matches exactly one element wins.
_CONTENT = (
    "article.md-content__inner",  # Material, Zensical
    "[role=main] > [itemprop=articleBody]",  # Read the Docs
    "[role=main] > .section[itemprop=articleBody]",
    "main .td-content",  # Docsy
    "main .sl-markdown-content",  # Starlight
    ":is(main, [role=main]) article:has(h1):not(article article)",
    "main:not(:has(main, [role=main]))",
    "[role=main]",
    "article:has(h1)",
    ":is(#content, #main, #main-content):has(h1)",
)
# What speaks of the borrowed page alone, outside its content.
_PAGE_FURNITURE = (
    # Tables of contents
    ".md-sidebar--secondary, .md-nav--secondary, .md-nav__link[for=__toc]",  # Material
    "#toc-collapse, .bs-sidebar",  # MkDocs
    ".sphinxsidebarwrapper > div:has(> h3 + ul > li > a[href='#']), .local-toc",  # Sphinx
    ".toc-drawer > *, .toc-overlay-icon",  # Furo
    "#navbar-sub-list",  # Javadoc
    ".bd-sidebar-secondary > *, .bd-docs-nav:not(:has(a))",  # PyData
    "#TableOfContents, .book-toc, .td-toc, .td-sidebar-toc > *, .hextra-toc",  # Hugo
    "aside.toc, .right-sidebar-container, mobile-starlight-toc",  # Antora, Starlight
    # Editing and sources
    "a[href*='/edit/'], a[href*='_sources/'], [aria-label='source link']",
    "[role=navigation]:has(> .wy-breadcrumbs)",
    ".edit-this-page, .td-page-meta, .page-edit, .edit-link, #edit-this-page",
    ".book-footer, .sl-container > footer",
    # The previous and next page
    "a[rel~=prev], a[rel~=next], a[rel~=previous], a[accesskey=N], a[accesskey=P], a[accesskey=U]",
    ".md-footer__inner, .rst-footer-buttons, .related-pages, .prev-next-area, .prev-next-footer",
    ".nav-wrapper, .nav-wide-wrapper, nav.pagination, .relations",
    ".sphinxsidebarwrapper > div:has(> .topless), .related > ul > .nav-item:not(.nav-item-0)",
    ".related > ul > .right:has(> a[title]:not([href*=genindex], [href*=modindex]))",
    # Comments, and the page's data
    "#disqus_thread, .giscus, .utterances, script[src*='giscus'], script[src*='utteranc']",
    "script[type='application/ld+json'], meta[itemprop]",
)
_HOLDS_SLOT = f"[{SLOT}], :has([{SLOT}])"
# In Sphinx's classic themes the trail is the site's header too.
_KEPT_TRAIL = f"{_HOLDS_SLOT}, .related > ul"


class Shell(NamedTuple):
    page: Page
    html: str  # well-formed, with the content element emptied and marked with `SLOT`


def find_shell(site: Site, tree: Tree, top: str) -> Shell | None:
    """A shell from the branch of `top`; None where borrowing one is unsafe."""
    for page in _candidates(site, tree, top):
        document = markup.parse(marks.restore((site.root / page.id).read_bytes()))
        if is_hydrated(document):
            return None
        if (content := _content(document)) is not None:
            _hollow(document, content)
            return Shell(page, document.serialize())
    return None


def _candidates(site: Site, tree: Tree, top: str) -> list[Page]:
    """Plain pages near the top come first: home has a layout of its own, a deep page its section's menu."""
    home = site.pages[top]

    def rank(found: tuple[Page, int]) -> tuple[bool, bool, int, bool, int]:
        page, depth = found
        return (
            page.lang != home.lang,
            page.noindex,
            min(depth, 3),
            bool(tree.children[page.id]),
            page.id.count("/"),
        )

    best = heapq.nsmallest(_PAGES_TO_TRY, _pages_below(site, tree, top), key=rank)
    return [*(page for page, _ in best), home]


def _pages_below(site: Site, tree: Tree, top: str) -> Iterator[tuple[Page, int]]:
    depths = {top: 0}
    host = site.mount_of(top)
    for node in tree.nodes:
        if node.parent in depths and node.id not in tree.language_homes:
            depths[node.id] = depths[node.parent] + 1
            if node.kind == "page" and site.mount_of(node.id) == host:
                yield site.pages[node.id], depths[node.id]


def _content(document: Document) -> Element | None:
    for selector in _CONTENT:
        found = document.select(selector)
        if len(found) == 1 and found[0].tag not in ("html", "body"):
            return found[0]
    return None


def _hollow(document: Document, content: Element) -> None:
    content.clear()
    content.attrs[SLOT] = ""
    for element in document.select(", ".join((*_PAGE_FURNITURE, marks.MAP_PLACEHOLDER))):
        if not element.matches(_HOLDS_SLOT):
            element.decompose()
    while (trail := themes.own_trail(document)) is not None and not trail.matches(_KEPT_TRAIL):
        trail.decompose()

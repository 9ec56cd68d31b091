"""What reading a page yields.

Three words are kept apart throughout the package:

- An *id* is a file's path in the site, with `/`: `guide/index.html`.
- An *address* is where a link points, percent-encoded and without its fragment. It is relative to the site's
  folder (`guide/`, `../elsewhere/`, or the empty string for the folder itself), root-relative (`/docs/guide/`)
  or absolute. `Site.locate` turns it into an id.
- A *URL* is what is written for readers and search engines.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import Flag, StrEnum, auto
from typing import Literal, NamedTuple

from msgspec import Struct


class Role(StrEnum):
    """What an HTML file is. Only a `PAGE` is in the tree, and only a `PAGE` gets a trail."""

    PAGE = auto()
    REDIRECT = auto()
    NOT_FOUND = auto()
    FRAGMENT = auto()  # no page at all: an ownership file, a sidebar that a script loads, an empty file
    COPY = auto()  # its canonical link names another page, or a mirror saved one page twice
    SEARCH_RESULTS = auto()
    MACHINERY = auto()  # not for readers: an app's empty shell, the source of a nav, a feed
    UNLISTED = auto()  # `noindex`, and no link leads to it
    PROTECTED = auto()  # it asks for a password
    MAP = auto()  # a map page that we generated
    EXCLUDED = auto()
    UNREADABLE = auto()


class Detail(Flag):
    """How much of each page is read. The costly parts are read only for the commands that need them."""

    NONE = 0
    TEXT = auto()
    ANCHORS = auto()
    PASSAGES = auto()
    PLAIN_MENUS = auto()  # a saving: menus are read as mere links, without their text and nesting
    NO_MAIN_TEXT = auto()  # a saving too


# In a larger site, excerpts tell enough of the topics, and the text would take much memory.
MOST_PAGES_WITH_TEXT = 3000

# The slot of a bundle outside the content starts with one of these.
BEFORE, AFTER = "<", ">"


class Link(NamedTuple):
    address: str
    fragment: str
    text: str


class LinkBundle(Struct, frozen=True, cache_hash=True):
    """A run of entries from one part of a page: a menu, a list, or the links in its prose.

    The tuples run in parallel, in document order. An entry is a link or, where its address is None, a caption.
    `above` holds the index of the entry that each one is nested under, or -1. Pages that repeat a bundle share
    one object, so work can be done once for each distinct bundle.
    """

    in_body: bool  # in the main content, as opposed to the furniture around it
    listed: bool  # laid out as a list or menu, as opposed to prose
    addresses: tuple[str | None, ...]
    fragments: tuple[str, ...]
    texts: tuple[str, ...]
    above: tuple[int, ...]
    slot: str = ""  # the names of the boxes around it; see `read/page/slots.py`
    heading: str = ""  # the few words just above a list in the content

    def links(self) -> Iterator[Link]:
        for address, fragment, text in zip(self.addresses, self.fragments, self.texts, strict=True):
            if address is not None:
                yield Link(address, fragment, text)


class Crumb(NamedTuple):
    text: str
    address: str | None


class DeclaredTrail(NamedTuple):
    """Breadcrumbs that the page came with, from the top down. The last crumb may be the page itself."""

    kind: Literal["jsonld", "microdata", "theme"]
    crumbs: tuple[Crumb, ...]


class Mention(NamedTuple):
    """A link in the main content."""

    address: str
    text: str
    sentence: str  # holds `text`; an ellipsis stands for what is cut from a long one
    under: str | None = (
        None  # the address that the last heading to be a link leads to, which may be this link
    )

    @property
    def is_in_prose(self) -> bool:
        return self.sentence != self.text


class Page(Struct, frozen=True, kw_only=True):
    """One HTML file as its builder wrote it: whatever an earlier run inserted is not here."""

    id: str
    title: str = ""  # the page's own name, without the site's
    head_title: str = ""  # the `title` element as written
    heading: str = ""
    site_name: str = ""  # as its metadata gives it
    description: str = ""
    lang: str = ""
    direction: str = ""  # of its content, where the page says: "rtl" or "ltr"
    canonical: str | None = None  # this and the fields down to `previous` are addresses
    social_url: str | None = None
    base: str | None = None
    redirect: str | None = None
    parent_hint: str | None = None
    up: str | None = None
    next: str | None = None
    previous: str | None = None
    redirect_fragment: str = ""
    alternates: tuple[tuple[str, str], ...] = ()  # hreflang as written, and the address
    scripts: tuple[str, ...] = ()  # the addresses of scripts and frames, which may bring in a sidebar
    noindex: bool = False
    modified: str = ""  # as the page declares it, unchecked
    published: str = ""  # YYYY-MM-DD
    terms: tuple[tuple[str, str], ...] = ()  # a key of `site/terms.py`, and the term as written
    trails: tuple[DeclaredTrail, ...] = ()
    bundles: tuple[LinkBundle, ...] = ()
    layout: tuple[str, ...] = ()  # the class names that its template gives it
    excerpt: str = ""  # the start of the main content's text
    text_length: int = 0  # of the main content, link text included
    fingerprint: bytes = b""  # a hash of the main content's text and images; empty if it has neither
    marked_as: Role | None = None  # what its markup says that it is, if no ordinary page
    shows_pager: bool = False  # it has a link of its own to the next or the previous page
    is_document: bool = True
    is_generated: bool = False
    has_map_placeholder: bool = False
    wants_trail: bool = True
    block_placeholders: frozenset[str] = frozenset()  # the blocks that an empty element asks for
    blocks_off: frozenset[str] = frozenset()  # the blocks that it declines
    text: str = ""  # with Detail.TEXT: all visible text that is not link text
    anchors: frozenset[str] = frozenset()  # with Detail.ANCHORS: every `id` and `a[name]`, as written
    own_fragments: tuple[str, ...] = ()  # with Detail.ANCHORS: the targets of its `#fragment` links
    resources: tuple[
        str, ...
    ] = ()  # with Detail.ANCHORS: the addresses of its images, scripts and style sheets
    main_text: str = ""  # unless Detail.NO_MAIN_TEXT: the main content's text, cut short if it is long
    mentions: tuple[Mention, ...] = ()  # with Detail.PASSAGES: one for each address that the content links to


def holders(
    pages: Iterable[Page], bundles: Callable[[str], Iterable[LinkBundle]] | None = None
) -> dict[LinkBundle, list[str]]:
    """The ids of the pages that show each bundle. `bundles` may give a page more than its own."""
    found: dict[LinkBundle, list[str]] = {}
    for page in pages:
        for bundle in bundles(page.id) if bundles else page.bundles:
            found.setdefault(bundle, []).append(page.id)
    return found

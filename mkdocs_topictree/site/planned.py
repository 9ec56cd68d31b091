"""What the outputs hand to the code that saves them, and what came of saving it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from msgspec import Struct

from ..messages import Notice


@dataclass(frozen=True, kw_only=True)
class Output:
    # Whole files to save, by their path in the site.
    files: Mapping[str, bytes] = field(default_factory=dict)
    # Files of an earlier run that must go, beyond the marked ones that the writer finds by itself.
    stale: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True, kw_only=True)
class MapOutput(Output):
    # The markup to put inside the map placeholder of an existing page, by the page's id.
    fills: Mapping[str, str] = field(default_factory=dict)
    # The ids of the map's pages, generated or filled; the one that readers start on is first.
    pages: tuple[str, ...] = ()
    # For each node, the id of the map page that shows it and the URL fragment of its place there.
    places: Mapping[str, tuple[str, str]] = field(default_factory=dict)


class Insertions(Struct, frozen=True, kw_only=True):
    """All markup is ASCII, which reads the same in every encoding that we edit. Empty means none."""

    trail: bytes = b""
    map_link: bytes = b""  # for a page that shows no trail of ours
    style: bytes = b""
    # The name and absolute URL of each page in the BreadcrumbList.
    listed: tuple[tuple[str, str], ...] = ()
    # The script that takes the BreadcrumbList away when an app moves on to another page.
    expiry: bytes = b""
    map_contents: bytes = b""
    has_own_list: bool = False  # the reader found a BreadcrumbList, though it may miss a faulty one
    replace: bool = False
    overrules_list: bool = False  # an option or the lock says otherwise than that list
    selector: str | None = None
    # The name and markup of each block, which goes to its placeholders or else below the text.
    blocks: tuple[tuple[str, bytes], ...] = ()
    block_style: bytes = b""
    search_fields: bytes = b""


class Outcome(Enum):
    TRAIL = auto()
    THEME_TRAIL_KEPT = auto()
    JSONLD = auto()
    NEEDS_STYLE = auto()
    NEEDS_EXPIRY = auto()
    HYDRATED = auto()
    WHOLLY_HYDRATED = auto()
    TRAIL_IN_APP = auto()
    SELECTOR_MISSED = auto()
    PLAIN_PLACE = auto()
    NOT_REPLACED = auto()
    STATEFUL_ENCODING = auto()
    NO_SAFE_SPOT = auto()
    BLOCKS = auto()
    NEEDS_BLOCK_STYLE = auto()
    BLOCKS_IN_APP = auto()
    NO_SPOT_FOR_BLOCKS = auto()
    AMP = auto()
    PAST_LIMIT = auto()
    UNREADABLE = auto()
    GENERATED = auto()

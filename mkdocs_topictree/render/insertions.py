"""What a run has for one page, and what came of putting it in. These pass between processes."""

from enum import Enum, auto

from msgspec import Struct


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
    has_own_trail: bool = True  # false only where the reader found none
    replace: bool = False
    selector: str | None = None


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
    NOT_REPLACED = auto()
    STATEFUL_ENCODING = auto()
    NO_SAFE_SPOT = auto()
    UNREADABLE = auto()
    GENERATED = auto()

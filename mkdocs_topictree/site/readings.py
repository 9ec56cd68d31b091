"""A page together with what identifies the bytes that it was read from."""

from msgspec import Struct

from ..layout.spots import Spots
from ..markup.marks import Undoing
from .pages import Page


class Reading(Struct, frozen=True, gc=False):
    page: Page  # as its file alone gives it, before the rest of the site has named it
    key: bytes  # of the file's content without anything of ours
    spots: Spots | None  # None if only a second parse can tell
    undoing: Undoing | None = None  # if an earlier run left something in the file

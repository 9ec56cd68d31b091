"""What the map and the sitemap hand to the code that saves them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..model import Notice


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

"""A sitemap's entries, and the rules for the URLs in them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import quote

from ...messages import Notice

NAME = "sitemap.xml"
# The extensions that search engines read, by namespace, with the prefix that each is written with.
PREFIXES = {
    "http://www.w3.org/1999/xhtml": "xhtml",
    "http://www.google.com/schemas/sitemap-image/1.1": "image",
    "http://www.google.com/schemas/sitemap-video/1.1": "video",
    "http://www.google.com/schemas/sitemap-news/0.9": "news",
}

# What browsers leave in a URL's path and query, but RFC 3986 and so the sitemap schema forbid.
_FORBIDDEN = re.compile(r"[\[\]^`{|}\\]|%(?![0-9A-Fa-f]{2})")

Value = TypeVar("Value")


class Alternate(NamedTuple):
    hreflang: str
    href: str


class Extension(NamedTuple):
    """An element that is carried over from an existing entry, such as `image:image`."""

    xml: str
    prefixes: frozenset[str]  # those of PREFIXES that it uses


class SitemapEntry(NamedTuple):
    loc: str
    lastmod: str | None = None
    hints: tuple[tuple[str, str], ...] = ()  # `changefreq` and `priority`, with their values
    alternates: tuple[Alternate, ...] = ()
    extensions: tuple[Extension, ...] = ()


@dataclass(frozen=True)
class Found(Generic[Value]):
    """One kind of data for the entries."""

    by_file: Mapping[str, Value]
    inherited: bool  # some of it is known only from the builder's sitemap, so the next run must read it back
    notices: tuple[Notice, ...]


def strict_url(url: str) -> str:
    """An absolute URL in normal form, escaped as the protocol requires."""
    path_at = url.index("/", len("https://"))
    return url[:path_at] + _FORBIDDEN.sub(lambda match: quote(match[0]), url[path_at:])

"""A site's HTML pages, and the page to which each link leads.

This shares no code with topictree's reader, so that a fault there cannot reach the labels too.
"""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .site_list import Recipe
from .sources import Files


def parse(markup: bytes) -> LexborHTMLParser:
    return LexborHTMLParser(markup, encoding=True)


def hrefs(nodes: Iterable[LexborNode]) -> list[str]:
    return [href for node in nodes if (href := node.attributes.get("href")) is not None]


class Pages:
    def __init__(self, files: Files, recipe: Recipe) -> None:
        self.files = files
        self.recipe = recipe
        self._bases: dict[str, str] = {}
        self.originals: dict[str, str] = {}  # for each redirect or second copy, the page that it stands for
        for page in files:
            self._read_head(page)

    def __getitem__(self, page: str) -> LexborHTMLParser:
        return parse(self.files[page])

    def target(self, page: str, href: str) -> str | None:
        """The page to which a link on `page` leads, past a redirect or a copy. None if it leads to no page."""
        file = self._file(page, href)
        return file and self.originals.get(file, file)

    def targets(self, page: str, links: Iterable[LexborNode]) -> list[str]:
        return [target for href in hrefs(links) if (target := self.target(page, href))]

    def first_page(self, page: str) -> str:
        """The page on which a list begins, if `page` continues one. Otherwise `page` itself."""
        first = re.sub(self.recipe.later_pages, "", page)
        return first if first in self.files else page

    def _read_head(self, page: str) -> None:
        document = self[page]
        address = self.recipe.base_url + quote(page)
        self._bases[page] = urljoin(address, next(iter(hrefs(document.css("base"))), ""))
        refreshes = [
            meta.attributes.get("content") or "" for meta in document.css("meta[http-equiv=refresh i]")
        ]
        redirects = [found[1] for text in refreshes if (found := re.search(r"(?i)url=['\"]?([^'\"]+)", text))]
        named = [self._file(page, href) for href in redirects + hrefs(document.css("link[rel=canonical]"))]
        for original in (self._first_copy(file) for file in (page, *named) if file):
            if page not in (original, self.recipe.home):
                self.originals.setdefault(page, original)

    def _first_copy(self, page: str) -> str:
        renamed = (re.sub(pattern, name, page) for pattern, name in self.recipe.copies.items())
        return next((other for other in renamed if other != page and other in self.files), page)

    def _file(self, page: str, href: str) -> str | None:
        try:
            url = urlsplit(urljoin(self._bases[page], href.strip()))
        except ValueError:
            return None
        root = urlsplit(self.recipe.base_url)
        is_own_host = url.netloc.removeprefix("www.") == root.netloc.removeprefix("www.")
        if not is_own_host or not f"{url.path}/".startswith(root.path):
            return None
        path = url.path[len(root.path) :]
        # A mirror may keep the query in a file's name, and may keep the name's escapes.
        for name in (unquote(f"{path}?{url.query}"), unquote(path), path):
            folder = name.strip("/")
            for file in (name, f"{folder}/index.html".lstrip("/"), f"{folder}.html"):
                if file in self.files:
                    return file
        return None

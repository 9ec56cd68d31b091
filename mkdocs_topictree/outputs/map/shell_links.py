"""Respelling the links and assets of a borrowed page for another address."""

import re
from collections.abc import Iterable

from ... import urls
from ...site import Locator, Page, Role, Site

_URL_ATTRIBUTES = frozenset({"href", "src", "action", "poster", "data", "xlink:href"})
_ROOT_ATTRIBUTES = frozenset({"data-content_root", "data-url_root"})  # Sphinx
_SITEMAP_FILE = re.compile(r"(^|/)sitemap\.xml(\.gz)?$")
_URL_IN_CSS = re.compile(r"""(url\(\s*["']?|@import\s+["'])([^"')\s]+)""")
_URL_IN_SRCSET = re.compile(r"((?:^|,)\s*)([^\s,]+)")
_PATH_IN_SCRIPT = re.compile(r"""(["'])([\w./@~%-]*)\1""")
# Where a theme's inline script is told the way to the site's root, which may be `.` or the empty string.
_BEFORE_ROOT = re.compile(r"""(base_url|path_to_root|pathtoroot|URL_ROOT|"base")\s*[=:]\s*$|new URL\($""")


class Move:
    """From the address of `page` to that of `file`, which is one of the `planned` pages of the map."""

    def __init__(self, site: Site, page: Page, file: str, planned: Iterable[str]) -> None:
        self.site = site
        self.page = page
        self.file = file
        self._old = urls.encode_path(page.id) if page.base is None else page.base
        self._new = urls.encode_path(file)
        self._planned = Locator({path: path for path in planned}, site.mounts)

    def attribute(self, name: str, value: str) -> str:
        if name in _ROOT_ATTRIBUTES:
            return self._root(value)
        if name in _URL_ATTRIBUTES or (name.startswith("data-") and self._is_path(value)):
            return self._url(value)
        if name == "srcset" and "data:" not in value:
            return _URL_IN_SRCSET.sub(lambda found: found[1] + self._url(found[2]), value)
        # A theme's scripts may be told which page they are on.
        if name == "data-slug" and value == self.page.id.removesuffix(".html"):
            return self.file.removesuffix(".html")
        return self.css(value) if name == "style" else value

    def css(self, text: str) -> str:
        return _URL_IN_CSS.sub(lambda found: found[1] + self._url(found[2]), text)

    def script(self, code: str) -> str:
        def respelt(found: re.Match[str]) -> str:
            quote, text = found.groups()
            if text.strip("./"):
                text = self._url(text) if self._is_path(text) else text
            elif text[:1] != "/" and _BEFORE_ROOT.search(code, max(0, found.start() - 40), found.start()):
                text = self._root(text)
            return quote + text + quote

        return _PATH_IN_SCRIPT.sub(respelt, code)

    def is_dead(self, href: str) -> bool:
        """Whether a link names a file of the site that will not exist after this run."""
        resolved = urls.resolve(self._old, href)
        if resolved is None or href.startswith("#") or self._planned.file_at(resolved[0]):
            return False
        path, file, _ = self.site.locate(resolved[0])
        if path is None or _SITEMAP_FILE.search(path):
            return False
        return file is None or self.site.roles.get(file) is Role.MAP

    def _is_path(self, text: str) -> bool:
        """Whether a string that could be anything is a relative path."""
        if text.startswith(("./", "../")):
            return True
        resolved = urls.resolve(self._old, text) if "/" in text and "." in text else None
        return resolved is not None and self.site.locate(resolved[0]).file is not None

    def _url(self, written: str) -> str:
        resolved = urls.resolve(self._old, written)
        if resolved is None or not written or re.match(r"\s*([#/]|https?://)", written, re.IGNORECASE):
            return written
        address, fragment = resolved
        if not urls.is_absolute(address) and not address.startswith("/"):
            path, mark, query = address.partition("?")
            path = urls.relative_url(self._new, path)
            # A colon in the first segment would read as a scheme.
            address = ("./" if ":" in path.partition("/")[0] else "") + path + mark + query
        return address + (f"#{fragment}" if fragment else "")

    def _root(self, written: str) -> str:
        """A folder, with a final slash only if it had one: scripts add their own."""
        if written == "" or written.endswith("/"):
            return self._url(written or "./")
        return self._url(written + "/").removesuffix("/")

"""Resolving the hrefs of one page, with each distinct href handed to the URL parser once."""

from functools import lru_cache

from .. import urls

Resolved = tuple[str, str] | None  # an address and a fragment


class PageLinks:
    def __init__(self, page_id: str, base: str | None) -> None:
        self.own_address = urls.encode_path(page_id)
        self._base = self.own_address if base is None else base
        self.has_base = base is not None
        folder = urls.folder_of(self.own_address)
        self._beside = _Folder.named(folder)
        # Where each page has a folder to itself, its siblings still share the links that climb out of it.
        self._above = _Folder.named(urls.folder_of(folder[:-1])) if folder else None

    def resolve(self, href: str) -> Resolved:
        if self.has_base or href[:1] in "#? \t\r\n":
            return urls.resolve(self._base, href)
        if href.startswith(("/", "https://", "http://")):
            return _anywhere(href)
        if href.startswith("../") and self._above is not None:
            return self._above.climbing[href]
        return self._beside[href]

    def address(self, href: str | None) -> str | None:
        resolved = None if href is None else self.resolve(href)
        return None if resolved is None else resolved[0]

    def is_local(self, href: str) -> bool:
        return href.startswith("#") and not self.has_base


@lru_cache(maxsize=1 << 15)
def _anywhere(href: str) -> Resolved:
    """A link that leads to the same place from every page."""
    return urls.resolve("", href)


class _Folder(dict[str, Resolved]):
    """What hrefs lead to from one folder, filled in as they are asked for."""

    def __init__(self, path: str, start: str = "") -> None:
        super().__init__()
        self._base = path + start
        self.climbing: _Folder = self if start else _Folder(path, "child/")

    def __missing__(self, href: str) -> Resolved:
        resolved = self[href] = urls.resolve(self._base, href)
        return resolved

    @staticmethod
    @lru_cache(maxsize=32)
    def named(path: str) -> "_Folder":
        return _Folder(path)

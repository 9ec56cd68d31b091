"""What the folders say of a page's parent."""

import re
from collections.abc import Iterator
from functools import cache, cached_property

from ... import urls
from ...site import Site

# Other names for a folder's own page: in repositories, in Javadoc, and where `index.md` got a folder itself.
_ENTRY_NAMES = (
    "README.html",
    "default.html",
    "default.htm",
    "package-summary.html",
    "module-summary.html",
    "index/",
)


# `tags.html` lists what `tag/` holds.
_PLURALS = {"tag": "tags", "category": "categories", "author": "authors", "post": "posts"}
_GAP = re.compile(r"[-_ ]|\.(?!\d)")  # 1.0.1 follows 1.0, and does not lie under it


class Folders:
    """Folders are named with a final slash, and the root is the empty string."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.parent = cache(self._parent)
        self.pages_of = cache(self._pages_of)
        self.nearest_pages = cache(self._nearest_pages)

    def page_of(self, folder: str) -> str | None:
        """A folder's own page: its index, or the page of the same name beside it."""
        return next(iter(self.pages_of(folder)), None)

    def _pages_of(self, folder: str) -> list[str]:
        """Every page that is named like a folder's own."""
        site = self._site
        if not folder and site.locator.file("") == site.home:
            return [site.home]
        # Where a folder takes a page's name, wget saves the page as `name.1.html`.
        paths = [
            folder,
            folder[:-1] + ".html",
            folder[:-1] + ".1.html",
            *(folder + name for name in _ENTRY_NAMES),
        ]
        if plural := _PLURALS.get(folder[:-1].rpartition("/")[2]):
            paths.append(urls.folder_of(folder[:-1]) + plural)
        files = dict.fromkeys(map(site.locator.file, paths))
        return [file for file in files if file is not None and file in site.tree_pages]

    def above(self, page_id: str) -> Iterator[str]:
        """The folders that hold a page, the nearest first, without those whose own page it is."""
        folder = urls.folder_of(page_id)
        while True:
            if page_id not in self.pages_of(folder)[:2]:
                yield folder
            if not folder:
                return
            folder = urls.folder_of(folder[:-1])

    def holder(self, page_id: str) -> str:
        """The folder in which a page stands beside its siblings: `a/` for `a/b.html` and for `a/b/index.html`."""
        return self.holders[page_id]

    def _parent(self, page_id: str) -> str:
        """The page of the nearest folder that has one, or home."""
        return next(filter(None, map(self.page_of, self.above(page_id))), self._site.home)

    def _nearest_pages(self, page_id: str) -> list[str]:
        """The pages of the nearest folder that has any."""
        return next(filter(None, map(self.pages_of, self.above(page_id))), [])

    def namesake(self, page_id: str) -> str | None:
        """The page beside this one whose name is its first words: `tea.html` for `tea-green.html`."""
        stem = self.stems[page_id]
        ends = [gap.start() for gap in _GAP.finditer(stem, stem.rfind("/") + 1)]
        return next(filter(None, (self._by_stem.get(stem[:end]) for end in reversed(ends))), None)

    @cached_property
    def _by_stem(self) -> dict[str, str]:
        return {stem: page_id for page_id, stem in self.stems.items()}

    @cached_property
    def stems(self) -> dict[str, str]:
        return {page_id: urls.page_stem(page_id) for page_id in self._site.tree_pages}

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """The pages that each folder is the holder of."""
        members: dict[str, list[str]] = {}
        for page_id, folder in self.holders.items():
            members.setdefault(folder, []).append(page_id)
        return members

    @cached_property
    def holders(self) -> dict[str, str]:
        return {page_id: next(self.above(page_id), "") for page_id in self._site.tree_pages}


def folder_parents(site: Site) -> dict[str, str]:
    """The baseline that going by folders alone gives."""
    folders = Folders(site)
    return {page_id: folders.parent(page_id) for page_id in site.tree_pages if page_id != site.home}

"""What the folders say of a page's parent."""

from collections.abc import Iterator

from .. import urls
from ..site import Site


class Folders:
    """Folders are named with a final slash, and the root is the empty string."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._pages: dict[str, str | None] = {}

    def page_of(self, folder: str) -> str | None:
        """A folder's own page: its index, or the page of the same name beside it."""
        if folder not in self._pages:
            site = self._site
            file = site.locator.file(folder) or site.locator.file(folder + "README.html")
            page = file if file in site.tree_pages else None
            self._pages[folder] = page
        return self._pages[folder]

    def above(self, page_id: str) -> Iterator[str]:
        """The folders that hold a page, the nearest first, without the one whose own page it is."""
        folder = urls.folder_of(page_id)
        while True:
            if self.page_of(folder) != page_id:
                yield folder
            if not folder:
                return
            folder = urls.folder_of(folder[:-1])

    def parent(self, page_id: str) -> str:
        """The page of the nearest folder that has one, or home."""
        return next(filter(None, map(self.page_of, self.above(page_id))), self._site.home)


def folder_parents(site: Site) -> dict[str, str]:
    """The baseline that going by folders alone gives."""
    folders = Folders(site)
    return {page_id: folders.parent(page_id) for page_id in site.tree_pages if page_id != site.home}

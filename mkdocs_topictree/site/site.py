"""A site as read: its files, its pages, and the way between addresses, ids and URLs."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .. import urls
from ..errors import reading
from ..layout.templates import Layouts
from ..markup import marks
from ..messages import Notice
from ..urls import UrlStyle
from .graph import LinkGraph
from .hosts.hosting import Hosting
from .hosts.records import ANY_HOST, RULES_FILE, Host
from .pages import Detail, Page, Role
from .readings import Reading
from .sources import page_path_of

if TYPE_CHECKING:
    from .privacy import KeptBack
    from .sitemap.existing import Existing


class Locator:
    """Finds the file that a static host would serve for an address."""

    def __init__(self, files: Mapping[str, str], mounts: Mapping[str, str]) -> None:
        """`files` is `Site.files`, and `mounts` is `Site.mounts`."""
        self._files = files
        self._mounts = [(*urls.split_url(urls.decode_path(url)), folder) for url, folder in mounts.items()]
        self._base_url = next(iter(mounts))
        self.prefix = self._mounts[0][1]  # the decoded path that the site is served under

    def path(self, address: str) -> str | None:
        """The decoded path within the site's folder that an address names; None if it lies outside."""
        address, _, query = address.partition("?")
        path = self._without_query(address)
        # wget keeps the query in the file's name.
        if path is not None and query and self.file(saved := f"{path}?{urls.decode_path(query)}"):
            return saved
        return path

    def _without_query(self, address: str) -> str | None:
        if not urls.is_absolute(address) and not address.startswith(("/", "../")):
            return urls.decode_path(address.removeprefix("./"))
        domain, path = urls.split_url(urls.join(self._base_url, address))
        for mount_domain, prefix, folder in self._mounts:
            if domain == mount_domain and (f"{(decoded := urls.decode_path(path))}/").startswith(prefix):
                return folder + decoded[len(prefix) :]
        return None

    def file(self, path: str, host: Host = ANY_HOST) -> str | None:
        """The id of the file that is served for a path."""
        tries = host.files_tried(path)
        for name in tries:
            if found := self._files.get(name):
                return found
        found_otherwise = (
            self._files.get(name) or self._respelt.get(name) for name in map(_usual_spelling, tries)
        )
        return next(filter(None, found_otherwise), None)

    @cached_property
    def _respelt(self) -> dict[str, str]:
        """The files whose names have an unusual spelling, such as `INDEX.HTM`, under the usual one."""
        return {
            _usual_spelling(folder + (name.lower() if urls.is_index(name) else name)): real
            for path, real in self._files.items()
            for folder, name in [(urls.folder_of(path), path.rpartition("/")[2])]
            if not (path.isascii() and name.islower())
        }

    def file_at(self, address: str) -> str | None:
        path = self.path(address)
        return None if path is None else self.file(path)


def _usual_spelling(path: str) -> str:
    """A path with its accents composed and its doubled slashes as one, as most hosts take it."""
    return unicodedata.normalize("NFC", path).replace("//", "/").removeprefix("/")


class Destination(NamedTuple):
    """Where an address leads."""

    path: str | None  # the decoded path within the site's folder; None when the address is outside the site
    file: str | None  # the id of the file that is served there
    page: str | None  # the id of the page in the tree that a reader ends up on, past redirects and copies


# Stands in for the scheme and domain of a site that does not say where it is published.
UNKNOWN_ORIGIN = "https://unknown.invalid"


@dataclass(frozen=True)
class Site:
    root: Path
    # Every file's path, mapped to the path that it really has: the two differ behind a symbolic link.
    files: Mapping[str, str]
    # The files that symbolic links bring in from outside the folder, which may be read but never written.
    outside: frozenset[str]
    # Every HTML file that could be read, whatever its role, sorted by id.
    pages: Mapping[str, Page]
    roles: Mapping[str, Role]
    # For each redirect and copy, the page in the tree that stands for it, if there is one.
    stand_ins: Mapping[str, str]
    home: str
    # Each URL that the site is published at, with its folder. The first is the home page's. There is one, for
    # the empty folder, except in a mirror with a folder for each domain.
    mounts: Mapping[str, str]
    style: UrlStyle
    name: str  # what the site calls itself
    notices: tuple[Notice, ...] = ()
    hosting: Hosting = field(default_factory=Hosting)
    # The pages that one of the host's rules hides. They count as redirects.
    shadowed: frozenset[str] = frozenset()
    # The `exclude` option as patterns, however its lines were typed.
    exclude: tuple[str, ...] = ()
    # What the builder says that the author keeps back. None leaves it to the site's sitemap. See `kept_back`.
    hidden_from_nav: frozenset[str] = frozenset()
    not_in_sitemap: frozenset[str] | None = None
    # What each of `pages` was made from, and in what detail.
    readings: Mapping[str, Reading] = field(default_factory=dict)
    detail: Detail = Detail.NONE
    layouts: Layouts = field(default_factory=Layouts)
    _destinations: dict[str, Destination] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def base_url(self) -> str | None:
        url = next(iter(self.mounts))
        return None if url.startswith(UNKNOWN_ORIGIN) else url

    @cached_property
    def tree_pages(self) -> Mapping[str, Page]:
        """The pages that belong in the tree."""
        return {id_: page for id_, page in self.pages.items() if self.roles[id_] is Role.PAGE}

    @cached_property
    def locator(self) -> Locator:
        return Locator(self.files, self.mounts)

    @cached_property
    def graph(self) -> LinkGraph:
        return LinkGraph(self)

    @cached_property
    def sitemap(self) -> "Existing":
        from .sitemap.existing import read_existing

        return read_existing(self)

    @cached_property
    def kept_back(self) -> "KeptBack":
        from .privacy import find_kept_back

        return find_kept_back(self)

    @cached_property
    def prefers_folders(self) -> bool:
        """Whether most pages below the home page are `x/index.html`, as opposed to `x.html`."""
        pages = [page_id for page_id in self.tree_pages if page_id != self.home]
        return 2 * sum(map(urls.is_index, pages)) >= len(pages)

    @cached_property
    def holds_only_pages(self) -> bool:
        """Whether this may be a copy without its styles, images and downloads, such as a crawler saves."""
        return all(
            urls.is_html(path)
            or marks.is_asset(path)
            or path.startswith(("sitemap", "robots.txt", "llms.txt", RULES_FILE))
            for path in self.files
        )

    def read(self, file: str) -> bytes:
        """A file's bytes. Raises InputError."""
        with reading(self.root / file):
            return (self.root / file).read_bytes()

    def is_dead(self, address: str | None) -> bool:
        """Whether an address lies within the site and names no file."""
        return address is not None and (found := self.locate(address)).path is not None and not found.file

    def locate(self, address: str) -> Destination:
        if (known := self._destinations.get(address)) is None:
            path = self.locator.path(address)
            file = None if path is None else self.locator.file(path)
            known = self._destinations[address] = Destination(path, file, self._page_for(file))
        return known

    def served(self, address: str) -> str | None:
        """The file that this site's host has for an address. `locate` finds what the author meant by it."""
        path, file, _ = self.locate(address)
        host = self.hosting.host
        return file if path is None or host is ANY_HOST else self.locator.file(path, host)

    def page_at(self, address: str | None) -> str | None:
        """The id of the page in the tree that an address leads to."""
        return None if address is None else self.locate(address).page

    def find_page(self, written: str) -> str | None:
        """The page that a user means by an id, a URL, an address or the path of a Markdown source."""
        for file in named_files(self.locator, written, self.root):
            if page := self._page_for(file):
                return page
        return None

    def url(self, path: str) -> str:
        """A file's URL: as its canonical link spells it, else in the site's style with an index as its folder.

        It is root-relative when the site's own URL is unknown. The file need not exist yet.
        """
        page = self.pages.get(path)
        canonical = page.canonical if page else None
        mount, folder = self.mount_of(path)
        if canonical is not None and self.served(canonical) == path:
            url = urls.join(mount, canonical)
            if url.startswith(mount):
                return url.removeprefix(UNKNOWN_ORIGIN)
        spelt = UrlStyle("folder", self.style.suffix).spell(path[len(folder) :])
        return mount.removeprefix(UNKNOWN_ORIGIN) + self.hosting.host.respelt(spelt)

    def href(self, source: str, target: str) -> str:
        """The link from one file to another: in the site's style, and right under `<base href>`."""
        page = self.pages.get(source)
        start = source if page is None or page.base is None else self.locate(page.base).path
        if start is None or self.mount_of(source) != self.mount_of(target):
            return self.url(target)
        if self.style.from_root:
            mount, folder = self.mount_of(target)
            return urls.split_url(mount)[1] + self.style.spell(target[len(folder) :])
        return urls.relative_url(urls.encode_path(start), self.style.spell(target))

    def mount_of(self, path: str) -> tuple[str, str]:
        """The URL and folder of the domain that a file belongs to."""
        for url, folder in self.mounts.items():
            if path.startswith(folder):
                return url, folder
        return next(iter(self.mounts.items()))

    def _page_for(self, file: str | None) -> str | None:
        if file is None:
            return None
        return file if self.roles.get(file) is Role.PAGE else self.stand_ins.get(file)


def named_files(locator: Locator, written: str, root: Path | None = None) -> list[str]:
    """The files that a user may mean by what they typed, the most literal reading first."""
    text = written.strip().replace("\\", "/")
    path = text.removeprefix("./").lstrip("/")
    found = [locator.file(path)]
    if resolved := urls.resolve("", text):
        found.append(locator.file_at(resolved[0]))
    if path.endswith(".md"):
        found.append(locator.file(page_path_of(path)))
    # A shell completes the path from the working folder.
    if root is not None and (typed := Path(text).absolute()).is_relative_to(root.absolute()):
        found.append(locator.file(typed.relative_to(root.absolute()).as_posix()))
    return [file for file in found if file is not None]

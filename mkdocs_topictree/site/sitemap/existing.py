"""What a site's sitemap says of its files. It may be a builder's, ours, or no sitemap at all."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ... import urls
from ...messages import Notice
from ..pages import Role
from ..routes import Router
from ..site import Site
from .entries import NAME, PREFIXES, Alternate, Extension, SitemapEntry, strict_url
from .files import INDEX_NAMES, UNREADABLE, Document, parse_sitemap
from .lastmod import without_build_date
from .signature import Signature, read_signature

_MOST_ELEMENTS = 200  # in one extension: real ones have a few dozen, and serialising recurses
_HINTS = {
    "changefreq": re.compile("always|hourly|daily|weekly|monthly|yearly|never"),
    "priority": re.compile(r"0?\.[0-9]+|0|1(\.0+)?"),
}


@dataclass
class Existing:
    """What is worth keeping of the sitemaps that are there."""

    entries: dict[str, SitemapEntry] = field(default_factory=dict)  # by the id of the file that each names
    without_file: dict[str, SitemapEntry] = field(
        default_factory=dict
    )  # by URL: a rewrite or a server answers
    # The pages that a builder's sitemap lists. It is empty if any part could not be read.
    builders_pages: set[str] = field(default_factory=set)
    omitted: set[str] = field(default_factory=set)  # as an earlier run's signature records them
    stylesheets: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by mount
    # The absolute URLs as written: those that fit the site's URL, and those that speak against it.
    agreeing: int = 0
    disagreeing: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


def read_existing(site: Site) -> Existing:
    existing, router = Existing(), Router(site)
    for mount in site.mounts:
        _Reader(site, router, mount, existing).read()
    return existing


@dataclass
class _Reader:
    """Reads the sitemap files of one domain."""

    site: Site
    router: Router
    mount: str
    found: Existing
    # The URL that the sitemap was written for, where that is not the site's.
    former_mount: str | None = None
    is_whole: bool = True

    def read(self) -> None:
        builders: list[SitemapEntry] = []
        ours: list[SitemapEntry] = []
        for urlset, signature in self._urlsets():
            self._compare(urlset, is_ours=signature is not None)
            read = [self._entry(url) for url in urlset.findall("{*}url")]
            if signature is None:
                builders += read
            else:
                ours += (_inherited_part(entry, signature) for entry in read)
                self.found.omitted |= signature.omitted
        self.found.entries |= self._by_file(ours) | self._by_file(without_build_date(builders))
        if self.is_whole:
            self.found.builders_pages.update(
                filter(None, (self.site.page_at(e.loc) for e in builders if e.loc))
            )

    def _compare(self, urlset: Element, *, is_ours: bool) -> None:
        """Count the URLs that fit the site's. Ours may be older than the site, so its entries need not exist."""
        for written in filter(urls.is_absolute, map(_text, urlset.iterfind("*/{*}loc"))):
            url = (urls.resolve("", self._escaped(written)) or ("",))[0]
            if f"{url}/".startswith(self.mount) and (is_ours or self._is_answered(url)):
                self.found.agreeing += 1
            else:
                self.found.disagreeing.append(written)

    def _urlsets(self) -> Iterator[tuple[Element, Signature | None]]:
        folder = self.site.mounts[self.mount]
        main = NAME if folder + NAME in self.site.files else f"{NAME}.gz"
        waiting = deque(folder + name for name in (main, *INDEX_NAMES) if folder + name in self.site.files)
        seen = set(waiting)
        while waiting:
            root, comments, stylesheets = self._parse(waiting.popleft())
            if stylesheets:
                self.found.stylesheets.setdefault(self.mount, stylesheets)
            locs = [_text(element) for element in root.findall("*/{*}loc")]
            self._find_former_mount(locs)
            if _name(root) == "urlset":
                yield root, next(filter(None, map(read_signature, comments)), None)
                continue
            for loc in locs:
                if (part := self._file_at(loc)) is None:
                    self._lost(f"The existing sitemap index names {loc}, which is not in the site")
                elif part not in seen:
                    seen.add(part)
                    waiting.append(part)

    def _parse(self, path: str) -> Document:
        """A sitemap file, which is empty if it cannot be read."""
        try:
            return parse_sitemap(self.site.root / path)
        except UNREADABLE as error:
            self._lost(f"The existing {path} cannot be read ({error})")
            return Document(Element("urlset"), (), ())

    def _is_answered(self, url: str) -> bool:
        """Whether a URL in the site names a file, or something that no file shows."""
        path, file, _ = self.site.locate(url)
        return file is not None or (path is not None and self.router.may_be_answered(url))

    def _lost(self, cause: str) -> None:
        self.is_whole = False
        advice = "To keep its entries, correct it and build the site again."
        self.found.notices.append(Notice(f"{cause}, so nothing in it is carried over. {advice}"))

    def _find_former_mount(self, locs: list[str]) -> None:
        """Note the URL that the sitemap was written for, as when it was built for localhost."""
        if self.former_mount or not locs or any(self._file_at(loc) for loc in locs):
            return
        prefix = urls.folder_of(urls.shared_start(locs))
        if urls.site_url(prefix):
            self.former_mount = prefix

    def _url(self, written: str) -> str | None:
        if self.former_mount and written.startswith(self.former_mount):
            written = self.mount + written.removeprefix(self.former_mount)
        resolved = urls.resolve(self.mount, self._escaped(written)) if written else None
        return strict_url(resolved[0]) if resolved else None

    def _escaped(self, written: str) -> str:
        """The URL with `#` and `?` escaped if they belong to a file's name, as for the tag `f#`."""
        escaped = written.replace("#", "%23").replace("?", "%3F")
        return escaped if escaped != written and self.site.locate(escaped).file else written

    def _file_at(self, written: str) -> str | None:
        url = self._url(written)
        return None if url is None else self.site.locate(url).file

    def _entry(self, url: Element) -> SitemapEntry:
        namespace = url.tag.removesuffix("url")
        values = {_name(child): _text(child) for child in url if child.tag == namespace + _name(child)}
        others = [child for child in url if _namespace(child) and child.tag != namespace + _name(child)]
        return SitemapEntry(
            loc=self._url(values.get("loc", "")) or "",
            lastmod=values.get("lastmod"),
            hints=tuple(
                (name, values[name]) for name, rule in _HINTS.items() if rule.fullmatch(values.get(name, ""))
            ),
            alternates=tuple(
                Alternate(child.attrib["hreflang"], href)
                for child in others
                if "hreflang" in child.attrib and (href := self._url(child.get("href", "")))
            ),
            extensions=tuple(
                _extension(child) for child in others if "hreflang" not in child.attrib and self._mend(child)
            ),
        )

    def _mend(self, extension: Element) -> bool:
        """Respell the URLs in an extension. False if it cannot stay, as when its image is gone."""
        elements = list(extension.iter())
        for element in elements:
            written = element.get("href", _text(element) if _name(element).endswith("loc") else None)
            if written is None:
                continue
            url = self._url(written)
            if url is None or (self.router.follow(url).is_dead and not self._is_answered(url)):
                return False
            if "href" in element.attrib:
                element.set("href", url)
            else:
                element.text = url
        return len(elements) <= _MOST_ELEMENTS

    def _by_file(self, entries: list[SitemapEntry]) -> dict[str, SitemapEntry]:
        by_file: dict[str, SitemapEntry] = {}
        dead = []
        for entry in entries:
            file = self.site.locate(entry.loc).file if entry.loc else None
            if file is None and entry.loc and self._is_answered(entry.loc):
                self.found.without_file[entry.loc] = entry
            elif file is None:
                dead.append(entry.loc or "(no URL)")
            elif self.site.roles.get(file) is not Role.MAP and (
                file not in by_file or "?" in by_file[file].loc
            ):
                by_file[file] = entry
        if dead:
            message = (
                f"{len(dead):,} of the existing sitemap's entries name no file of the site, and are dropped."
            )
            self.found.notices.append(Notice(message, tuple(dead)))
        return by_file


def _inherited_part(entry: SitemapEntry, signature: Signature) -> SitemapEntry:
    """What an earlier run worked out by itself is worked out again, since it may no longer be true."""
    return entry._replace(
        lastmod=entry.lastmod if "dates" in signature.inherited else None,
        alternates=entry.alternates if "alternates" in signature.inherited else (),
    )


def _extension(extension: Element) -> Extension:
    prefixes = set()
    for element in extension.iter():
        if prefix := PREFIXES.get(_namespace(element)):
            prefixes.add(prefix)
            element.tag = f"{prefix}:{_name(element)}"
        element.text, element.tail = _text(element), None
    return Extension(ElementTree.tostring(extension, encoding="unicode"), frozenset(prefixes))


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _namespace(element: Element) -> str:
    return element.tag.rpartition("}")[0].removeprefix("{")


def _text(element: Element) -> str:
    return (element.text or "").strip()

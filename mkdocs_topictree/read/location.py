"""Where a site is published and how it spells its links, as far as the site itself says."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path

from .. import urls
from ..model import Page
from ..site import UNKNOWN_ORIGIN, Locator
from ..urls import UrlStyle

_HOST = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}(?::\d+)?")
_LOC = re.compile(r"<loc>\s*(?:<!\[CDATA\[)?([^<\]\s]+)")
_SAMPLE = 300


def find_mounts(
    root: Path, files: Mapping[str, str], pages: Mapping[str, Page], given: str | None
) -> dict[str, str]:
    """See `Site.mounts`."""
    base_url = urls.site_url(given) if given else None
    if hosts := _host_folders(files, pages):
        scheme = "http" if base_url and base_url.startswith("http:") else "https"
        wanted = urls.split_url(base_url)[0] if base_url else None
        hosts.sort(
            key=lambda host: (host.removeprefix("www.") != wanted, host.removeprefix("www.").count("."))
        )
        return {f"{scheme}://{host}/": f"{host}/" for host in hosts}
    return {base_url or _declared_url(root, files, pages): ""}


def _declared_url(root: Path, files: Mapping[str, str], pages: Mapping[str, Page]) -> str:
    locator = Locator(files, {UNKNOWN_ORIGIN + "/": ""})
    if url := _from_own_urls(locator, ((page.id, page.canonical) for page in pages.values())):
        return url
    linked = _from_links(locator, pages)
    for url in (
        _from_listed(locator, _sitemap_urls(root, files)),
        _from_own_urls(locator, ((page.id, page.social_url) for page in pages.values())),
    ):
        # A URL at which the site's own links would be dead was meant for another deployment.
        if url and (linked is None or urls.split_url(url)[1] == urls.split_url(linked)[1]):
            return url
    return linked or UNKNOWN_ORIGIN + "/"


def _from_links(locator: Locator, pages: Mapping[str, Page]) -> str | None:
    """The path that the site is served under, where its root-relative links show it."""
    sampled = _sampled_addresses(pages)
    links = [UNKNOWN_ORIGIN + address for address in sampled if address.startswith("/")]
    base = _from_listed(locator, links)
    found = {file for link in links for start, file in _bases(locator, link) if start == base}
    return base if len(found) >= max(2, len(sampled) // 20) else None


def _host_folders(files: Mapping[str, str], pages: Mapping[str, Page]) -> list[str]:
    """The folders of a mirror as `wget -r` saves it. A root index rules that out."""
    tops = sorted({page_id.partition("/")[0] for page_id in pages})
    is_mirror = all(_HOST.fullmatch(top) and top not in files for top in tops)
    return tops if is_mirror else []


def _bases(locator: Locator, url: str) -> Iterator[tuple[str, str]]:
    """Each start of a URL after which the rest names a file, with that file."""
    path = url.partition("?")[0]
    for slash in islice(re.finditer("/", path + "/"), 2, 12):
        if file := locator.file(urls.decode_path(path[slash.end() :])):
            yield path[: slash.start()] + "/", file


def _from_own_urls(locator: Locator, claims: Iterable[tuple[str, str | None]]) -> str | None:
    absolute = [(page_id, url) for page_id, url in claims if url and urls.is_absolute(url)]
    sample = absolute[:: len(absolute) // _SAMPLE + 1]
    return _elected(
        Counter(base for id_, url in sample for base, file in _bases(locator, url) if file == id_)
    )


def _from_listed(locator: Locator, listed: Iterable[str]) -> str | None:
    """Any URL could be the home page's, so the start under which the most different files are found wins."""
    found = {pair for url in listed for pair in _bases(locator, url)}
    return _elected(Counter(base for base, _ in found))


def _elected(votes: Counter[str]) -> str | None:
    best = min(votes, key=lambda base: (-votes[base], len(base), base), default=None)
    return None if best is None else urls.site_url(best)


def _sitemap_urls(root: Path, files: Mapping[str, str]) -> Iterator[str]:
    for name in ("sitemap.xml", "sitemap-index.xml", "sitemap_index.xml"):
        if name in files:
            try:
                with (root / name).open(encoding="utf-8", errors="replace") as file:
                    start = file.read(1 << 16)
            except OSError:
                continue
            resolved = (urls.resolve("", html.unescape(url)) for url in _LOC.findall(start))
            yield from (pair[0] for pair in resolved if pair and urls.is_absolute(pair[0]))


def _sampled_addresses(pages: Mapping[str, Page]) -> Counter[str]:
    """The links of pages spread over the site, counting once those that a block repeats."""
    sample = list(pages.values())[:: len(pages) // _SAMPLE + 1]
    blocks = {block: urls.encode_path(page.id) for page in sample for block in page.blocks}
    return Counter(a for block, own in blocks.items() for a in block.addresses if a is not None and a != own)


def find_style(locator: Locator, pages: Mapping[str, Page], directory_urls: bool | None) -> UrlStyle:
    if directory_urls is not None:
        return UrlStyle("folder" if directory_urls else "file")
    votes: Counter[str] = Counter()
    for address, count in _sampled_addresses(pages).items():
        path = locator.path(address)
        file = None if path is None else locator.file(path)
        if path is None or file not in pages:
            continue
        if not urls.is_index(file or ""):
            votes["suffix" if urls.is_html(path) else "no suffix"] += count
        elif urls.is_index(path):
            votes["file"] += count
        elif path:
            votes["folder" if path.endswith("/") else "bare"] += count
        else:
            # Even a site that names its index files may link to its root as `/`.
            votes["root"] += count
    suffix = votes["suffix"] >= votes["no suffix"]
    if votes["bare"] > max(votes["folder"], votes["file"]):
        return UrlStyle("bare", suffix)
    if votes["file"] or votes["folder"]:
        return UrlStyle("file" if votes["file"] > votes["folder"] else "folder", suffix)
    return UrlStyle("file" if suffix and votes["suffix"] and not votes["root"] else "folder", suffix)

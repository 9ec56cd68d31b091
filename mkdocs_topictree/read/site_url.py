"""Where a site is published, as far as the site itself says."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from .. import urls
from ..site import UNKNOWN_ORIGIN, Locator, Page
from ..site.sitemap.files import SITEMAP_NAMES, first_locs
from .mirrors import mirror_mounts

_SAMPLE = 300
_PARTS_READ = 3
# Only the start of a list is read, so this many files stand for the whole site.
_WHOLE_LIST = 100
# Canonical links outweigh any one other kind of evidence, but not two that agree.
_CANONICAL_WEIGHT = 1.5


class _Vote(NamedTuple):
    url: str
    files: int  # how many were found under it
    share: float  # of the site


def find_mounts(
    root: Path, files: Mapping[str, str], pages: Mapping[str, Page], given: str | None
) -> dict[str, str]:
    """See `Site.mounts`."""
    base_url = urls.site_url(given) if given else None
    return mirror_mounts(pages, base_url) or {base_url or _declared_url(root, files, pages): ""}


def _declared_url(root: Path, files: Mapping[str, str], pages: Mapping[str, Page]) -> str:
    """Each kind of evidence votes for one URL, with the share of the site that it accounts for."""
    locator = Locator(files, {UNKNOWN_ORIGIN + "/": ""})
    # A redirect's canonical link names its target, which may well end as the redirect's own path does.
    real = [page for page in pages.values() if page.redirect is None]
    size = max(1, len(real))
    canonical = _from_own_urls(locator, ((page.id, page.canonical) for page in real), size)
    linked = _from_links(locator, pages)
    votes: dict[str, float] = {}
    for weight, vote in (
        (_CANONICAL_WEIGHT, canonical),
        (1, _from_sitemap(root, files, locator, size)),
        (1, _from_own_urls(locator, ((page.id, page.social_url) for page in real), size)),
        (1, _from_root_redirect(locator, pages, size)),
        (1, None if linked else _from_absolute_links(locator, pages, size)),
    ):
        if vote is None:
            continue
        # A URL at which the site's own links would be dead was meant for another deployment.
        fits = linked is None or urls.split_url(vote.url)[1] == urls.split_url(linked)[1]
        if fits or (vote is canonical and vote.share > 0.5):
            votes[vote.url] = votes.get(vote.url, 0) + weight * min(1, vote.share)
    return max(votes, key=votes.__getitem__, default=linked or UNKNOWN_ORIGIN + "/")


def _from_links(locator: Locator, pages: Mapping[str, Page]) -> str | None:
    """The path that the site is served under, where its root-relative links show it."""
    sampled = sampled_addresses(pages)
    vote = _from_listed(
        locator, (UNKNOWN_ORIGIN + address for address in sampled if address.startswith("/")), 1
    )
    return vote.url if vote and vote.files >= max(2, len(sampled) // 20) else None


def _from_absolute_links(locator: Locator, pages: Mapping[str, Page], size: int) -> _Vote | None:
    """The URL that holds a site together, as opposed to that of another version, which pages only point to."""
    sampled = sampled_addresses(pages)
    absolute = list(filter(urls.is_absolute, sampled))
    linked_anyway = pages.keys() & map(locator.file_at, sampled.keys() - absolute)
    if len(absolute) <= 2 * len(linked_anyway):
        return None
    vote = _from_listed(locator, absolute, size)
    return vote if vote and vote.files > max(1, 2 * len(linked_anyway)) else None


def _from_root_redirect(locator: Locator, pages: Mapping[str, Page], size: int) -> _Vote | None:
    """A root that redirects to `https://example.org/docs/en/`, in a site that holds `en/`, says its URL."""
    root = pages.get(locator.file("") or "")
    if root is None or root.redirect is None:
        return None
    url = UNKNOWN_ORIGIN + root.redirect if root.redirect.startswith("/") else root.redirect
    bases = (base for base, file in _bases(locator, url) if file != root.id and urls.is_absolute(url))
    return _elected(Counter(bases), size)


def _bases(locator: Locator, url: str) -> Iterator[tuple[str, str]]:
    """Each start of a URL after which the rest names a file, with that file."""
    path = url.partition("?")[0]
    for slash in islice(re.finditer("/", path + "/"), 2, 12):
        if file := locator.file(urls.decode_path(path[slash.end() :])):
            yield path[: slash.start()] + "/", file


def _from_own_urls(locator: Locator, claims: Iterable[tuple[str, str | None]], size: int) -> _Vote | None:
    absolute = [(page_id, url) for page_id, url in claims if url and urls.is_absolute(url)]
    step = len(absolute) // _SAMPLE + 1
    bases = (base for id_, url in absolute[::step] for base, file in _bases(locator, url) if file == id_)
    return _elected(Counter(bases), size / step)


def _from_listed(locator: Locator, listed: Iterable[str], size: int) -> _Vote | None:
    """Any URL could be the home page's, so the start under which the most different files are found wins."""
    found = {pair for url in listed for pair in _bases(locator, url)}
    return _elected(Counter(base for base, _ in found), min(size, _WHOLE_LIST))


def _elected(counts: Counter[str], size: float) -> _Vote | None:
    best = min(counts, key=lambda base: (-counts[base], len(base), base), default="")
    url = urls.site_url(best)
    # A template that puts a scheme before a setting which has one writes `https://https://example.org/`.
    if url is None or "//" in urls.split_url(url)[1]:
        return None
    return _Vote(url, counts[best], counts[best] / size)


def _from_sitemap(root: Path, files: Mapping[str, str], locator: Locator, size: int) -> _Vote | None:
    listed = [url for name in SITEMAP_NAMES if name in files for url in _first_urls(root / name)]
    parts = (file for url in listed if url.endswith((".xml", ".gz")) for _, file in _bases(locator, url))
    listed += [url for part in list(islice(parts, _PARTS_READ)) for url in _first_urls(root / part)]
    return _from_listed(locator, listed, size)


def _first_urls(sitemap: Path) -> Iterator[str]:
    resolved = filter(None, (urls.resolve("", url) for url in first_locs(sitemap)))
    return (address for address, _ in resolved if urls.is_absolute(address))


def sampled_addresses(pages: Mapping[str, Page]) -> Counter[str]:
    """The links of pages spread over the site, counting once those that a bundle repeats."""
    sample = list(pages.values())[:: len(pages) // _SAMPLE + 1]
    bundles = {bundle: urls.encode_path(page.id) for page in sample for bundle in page.bundles}
    return Counter(
        a for bundle, own in bundles.items() for a in bundle.addresses if a is not None and a != own
    )

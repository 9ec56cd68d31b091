"""Which files sitemap.xml lists, and at which URLs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ... import urls
from ...messages import Notice
from ...site import Role, Site, patterns
from ...site.later_pages import first_pages
from ...site.sitemap.entries import SitemapEntry, strict_url
from ...site.sitemap.robots import crawl_rule

_LONGEST_URL = 2047

# Why a page is left out. Each completes "because ...".
_NOINDEX = "they are marked noindex"
_FORBIDDEN = "robots.txt forbids them"
_CANONICAL_ELSEWHERE = "their canonical links name another site"
_NOT_THE_BUILDERS = "the builder's sitemap does (set sitemap_all to list them)"
_TOO_LONG = f"their URLs are longer than {_LONGEST_URL:,} characters"


class Listing(NamedTuple):
    urls: dict[str, str]  # by file, in the order of the URLs. A domain with no page to list gets nothing
    without_file: list[SitemapEntry]
    notices: list[Notice]


def list_files(site: Site, map_pages: Sequence[str]) -> Listing:
    existing, omitted = site.sitemap, site.kept_back.not_in_sitemap
    foreign = _foreign_canonicals(site)
    misplaced = _misplaced(site, foreign)
    elsewhere = foreign.keys() - misplaced
    may_fetch = {mount: crawl_rule(site, mount) for mount in site.mounts}
    is_excluded = patterns.matcher(site.exclude)
    hidden = {file for file, page in site.tree_pages.items() if page.noindex}
    if site.home in hidden:  # the pages that are generated for the map then say noindex too
        hidden |= set(map_pages).difference(site.tree_pages)
    by_url: dict[str, str] = {}
    left_out = defaultdict(list)
    for file in _candidates(site, map_pages, (file for file in existing.entries if not is_excluded(file))):
        url = strict_url(site.url(file))
        obstacle = _obstacle(file in hidden, url, may_fetch[site.mount_of(file)[0]])
        if obstacle or file in elsewhere:
            left_out[obstacle or _CANONICAL_ELSEWHERE].append(file)
        else:
            by_url.setdefault(url, file)
    # The unnamed pages have a note of their own.
    if unwanted := omitted & set(by_url.values()) - site.kept_back.unnamed:
        # A note shows only its first pages, and the later pages of lists are the least surprising.
        later = first_pages(site)
        left_out[_NOT_THE_BUILDERS] = sorted(unwanted, key=lambda file: (file in later, file))
    wanted = {file: url for url, file in sorted(by_url.items()) if file not in omitted}
    domains = {site.mount_of(file) for file in wanted if file in site.tree_pages}
    listed = {file: url for file, url in wanted.items() if site.mount_of(file) in domains}
    without_file = [
        entry
        for url, entry in existing.without_file.items()
        for path in [site.locate(url).path or ""]
        if url not in by_url and site.mount_of(path) in domains and not is_excluded(path)
        if not _obstacle(False, url, may_fetch[site.mount_of(path)[0]])
    ]
    notices = [*_omissions(left_out, is_empty=not listed), *_canonical_faults(site, misplaced, listed)]
    return Listing(listed, without_file, notices)


def _candidates(site: Site, map_pages: Sequence[str], already_listed: Iterable[str]) -> Iterable[str]:
    # What we cannot judge, such as a PDF, stays if the builder listed it.
    carried = (file for file in already_listed if site.roles.get(file, Role.UNREADABLE) is Role.UNREADABLE)
    # Where `index.htm` and `index.html` share a URL, the one that the host serves comes first.
    pages = sorted(site.tree_pages, key=lambda file: not file.endswith(".html"))
    return dict.fromkeys((*pages, *map_pages, *carried))


def _obstacle(is_noindex: bool, url: str, may_fetch: Callable[[str], bool]) -> str | None:
    if is_noindex:
        return _NOINDEX
    if not may_fetch(url):
        return _FORBIDDEN
    return _TOO_LONG if len(url) > _LONGEST_URL else None


def _foreign_canonicals(site: Site) -> dict[str, str]:
    """For each page whose canonical link leaves the site, the domain that it names."""
    return {
        file: urls.split_url(urls.join(site.mount_of(file)[0], page.canonical))[0]
        for file, page in site.tree_pages.items()
        if page.canonical is not None and site.locate(page.canonical).path is None
    }


def _misplaced(site: Site, foreign: Mapping[str, str]) -> list[str]:
    """The pages of a site built for another URL, as opposed to a few that first appeared elsewhere."""
    with_canonical = sum(page.canonical is not None for page in site.tree_pages.values())
    if len(foreign) < with_canonical or 2 * len(foreign) <= len(site.tree_pages):
        return []
    usual = Counter(foreign.values()).most_common(1)[0][0]
    return [file for file, domain in foreign.items() if domain == usual]


def _omissions(left_out: Mapping[str, list[str]], *, is_empty: bool) -> Iterator[Notice]:
    if is_empty:
        yield Notice(
            f"sitemap.xml was not written: it would list none of the pages, because "
            f"{' or '.join(left_out)}. If the site is meant for search engines, change that in its builder."
        )
        return
    for cause, files in left_out.items():
        yield Notice(f"sitemap.xml leaves out {len(files):,} of the pages, because {cause}.", tuple(files))


def _canonical_faults(site: Site, misplaced: Sequence[str], listed: Container[str]) -> Iterator[Notice]:
    if misplaced:
        yield Notice(
            f"The canonical links of {len(misplaced):,} of the pages lie outside {site.base_url}, such as "
            f"{site.pages[misplaced[0]].canonical}. sitemap.xml lists the pages under the site's URL, but "
            "search engines follow the links. Give the builder and topictree the same URL.",
            tuple(misplaced),
        )
    dead = [file for file, page in site.tree_pages.items() if file in listed and site.is_dead(page.canonical)]
    if dead:
        yield Notice(
            f"The canonical links of {len(dead):,} of the pages name pages that do not exist, such as "
            f"{site.pages[dead[0]].canonical}. sitemap.xml lists them at their own addresses instead. "
            "Correct the site's URL or the links in its builder.",
            tuple(dead),
        )

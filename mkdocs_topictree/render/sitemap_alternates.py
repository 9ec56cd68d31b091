"""Each page's translations. Search engines ignore a pair unless both of its pages name each other."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from .. import urls
from ..model import Notice, Role
from ..site import Site
from .sitemap_entries import Alternate, Entry, Found, strict_url
from .sitemap_hreflang import DEFAULT, hreflang

# For each page's URL, the alternates that it names, the most trusted first.
Claims = dict[str, list[Alternate]]


def find_alternates(
    site: Site, listed: Mapping[str, str], existing: Mapping[str, Entry]
) -> Found[tuple[Alternate, ...]]:
    """`listed` holds the URL of each file in the sitemap. No other file of the site is named."""
    own = {file: site.pages[file].alternates for file in listed if file in site.pages}
    inherited = {
        file: entry.alternates for file, entry in existing.items() if file in listed and entry.alternates
    }
    from_pages = _settled(site, listed, own)
    settled = from_pages
    if inherited:
        both = {file: (*own.get(file, ()), *inherited.get(file, ())) for file in listed}
        settled = _settled(site, listed, both)
    return Found(settled, settled != from_pages, tuple(_misspelt(own)))


def _settled(
    site: Site, listed: Mapping[str, str], declared: Mapping[str, Iterable[tuple[str, str]]]
) -> dict[str, tuple[Alternate, ...]]:
    files = {url: file for file, url in listed.items()}
    claims = {
        listed[file]: named
        for file, pairs in declared.items()
        if (named := list(_named(site, listed, file, pairs)))
    }
    claims = _reciprocal(_without_switchers(site, claims, files), files)
    names = {href: code for named in claims.values() for code, href in reversed(named) if code != DEFAULT}
    for url, named in claims.items():
        if not any(href == url and code != DEFAULT for code, href in named) and (
            code := names.get(url) or (not _is_default(url, named) and hreflang(_language(site, files[url])))
        ):
            named.append(Alternate(code, url))
    claims = _reciprocal({url: _one_for_each_code(named) for url, named in claims.items()}, files)
    return {
        files[url]: tuple(sorted(named))
        for url, named in claims.items()
        if {url} < {alternate.href for alternate in named}
    }


def _named(
    site: Site, listed: Mapping[str, str], file: str, pairs: Iterable[tuple[str, str]]
) -> Iterator[Alternate]:
    # Where `es` and `es-419` come to the same code, the one that needed no shortening goes first.
    for written, address in sorted(
        pairs, key=lambda pair: len(pair[0].strip()) > len(hreflang(pair[0]) or "")
    ):
        code, destination = hreflang(written), site.locate(address)
        target = destination.file
        # A translation that only redirects back here is none.
        if target and site.roles.get(target) is Role.REDIRECT and destination.page != file:
            target = destination.page
        if code and destination.path is None:
            yield Alternate(code, strict_url(urls.join(site.mount_of(file)[0], address)))
        elif code and target and target in listed:
            yield Alternate(code, listed[target])


def _without_switchers(site: Site, claims: Claims, files: Mapping[str, str]) -> Claims:
    """Another site's page cannot be checked, but one that many pages of a language name is only its home."""
    uses = Counter(
        (href, _language(site, files[url]))
        for url, named in claims.items()
        for href in {alternate.href for alternate in named}
    )
    return {
        url: [
            alternate
            for alternate in named
            if alternate.href in files
            or files[url] == site.home
            or uses[alternate.href, _language(site, files[url])] == 1
        ]
        for url, named in claims.items()
    }


def _reciprocal(claims: Claims, files: Mapping[str, str]) -> Claims:
    pairs = {(url, alternate.href) for url, named in claims.items() for alternate in named}
    return {
        url: [
            alternate for alternate in named if alternate.href not in files or (alternate.href, url) in pairs
        ]
        for url, named in claims.items()
    }


def _one_for_each_code(named: list[Alternate]) -> list[Alternate]:
    chosen: dict[str, Alternate] = {}
    for alternate in named:
        chosen.setdefault(alternate.hreflang, alternate)
    return list(chosen.values())


def _is_default(url: str, named: list[Alternate]) -> bool:
    return Alternate(DEFAULT, url) in named


def _language(site: Site, file: str) -> str:
    return site.pages[file].lang if file in site.pages else ""


def _misspelt(declared: Mapping[str, Iterable[tuple[str, str]]]) -> Iterator[Notice]:
    faults = {file: code for file, pairs in declared.items() for code, _ in pairs if hreflang(code) is None}
    if faults:
        yield Notice(
            f"{len(faults):,} of the pages name a translation by a code that search engines reject, such as "
            f"'{next(iter(faults.values()))}', so sitemap.xml leaves it out. Write codes like de or pt-BR.",
            tuple(faults),
        )

"""Each page's translations. Search engines ignore a pair unless both of its pages name each other."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ... import urls
from ...messages import Notice
from ...site import Role, Site
from ...site.sitemap.entries import Alternate, Found, SitemapEntry, strict_url
from .hreflang import DEFAULT, hreflang

# For each file, the codes as written and the addresses that it names, the most trusted first.
Declared = Mapping[str, Sequence[tuple[str, str]]]
# For each listed URL, the alternates that it names.
Claims = dict[str, list[Alternate]]


def find_alternates(
    site: Site, listed: Mapping[str, str], existing: Mapping[str, SitemapEntry]
) -> Found[tuple[Alternate, ...]]:
    """The translations of each file in the sitemap, whose URLs `listed` holds. No other file is named."""
    matcher = _Matcher(site, listed)
    own = {file: page.alternates for file, page in site.pages.items() if page.alternates and file in listed}
    from_pages = matched = matcher.match(own)
    carried = {
        file: (*own.get(file, ()), *entry.alternates)
        for file, entry in existing.items()
        if entry.alternates and file in listed
    }
    if carried:
        matched = matcher.match({**own, **carried})
    return Found(matched, matched != from_pages, tuple(_misspelt(own)))


class _Matcher:
    def __init__(self, site: Site, listed: Mapping[str, str]) -> None:
        self._site = site
        self._urls = listed
        self._files = {url: file for file, url in listed.items()}

    def match(self, declared: Declared) -> dict[str, tuple[Alternate, ...]]:
        claims = {self._urls[file]: list(self._named(file, pairs)) for file, pairs in declared.items()}
        claims = self._reciprocal(self._without_switchers(claims))
        # Making each list whole and unambiguous may break a pair again.
        claims = self._reciprocal(self._completed(claims))
        return {
            self._files[url]: tuple(sorted(named))
            for url, named in claims.items()
            if any(href != url for _, href in named)
        }

    def _named(self, file: str, pairs: Sequence[tuple[str, str]]) -> Iterator[Alternate]:
        site = self._site
        named_directly = {file, *(site.locate(address).file for _, address in pairs)}
        for written, address in sorted(pairs, key=lambda pair: _is_shortened(pair[0])):
            code, (path, target, page) = hreflang(written), site.locate(address)
            # A missing translation often redirects to the page in another language.
            if target and site.roles.get(target) is Role.REDIRECT and page not in named_directly:
                target = page
            if code and path is None:
                yield Alternate(code, strict_url(urls.join(site.mount_of(file)[0], address)))
            elif code and target and target in self._urls:
                yield Alternate(code, self._urls[target])

    def _without_switchers(self, claims: Claims) -> Claims:
        """The claims less another site's page that many pages of a language name, which is only its home."""
        uses = Counter(
            (href, self._language(url))
            for url, named in claims.items()
            for href in {href for _, href in named}
        )

        def is_translation(url: str, href: str) -> bool:
            is_home = self._files[url] == self._site.home
            return href in self._files or is_home or uses[href, self._language(url)] == 1

        return {url: [one for one in named if is_translation(url, one.href)] for url, named in claims.items()}

    def _reciprocal(self, claims: Claims) -> Claims:
        pairs = {(url, href) for url, named in claims.items() for _, href in named}
        return {
            url: [one for one in named if one.href not in self._files or (one.href, url) in pairs]
            for url, named in claims.items()
        }

    def _completed(self, claims: Claims) -> Claims:
        """The claims with each page naming itself, by the code that the others give it, and each code once."""
        codes = {href: code for named in claims.values() for code, href in named if code != DEFAULT}
        completed = {}
        for url, named in claims.items():
            is_named = any(href == url and (code != DEFAULT or url not in codes) for code, href in named)
            own_code = None if is_named else codes.get(url) or hreflang(self._language(url))
            by_code = {one.hreflang: one for one in reversed(named)}
            if own_code:
                by_code[own_code] = Alternate(own_code, url)
            if any(href == url for _, href in by_code.values()):
                completed[url] = list(by_code.values())
        return completed

    def _language(self, url: str) -> str:
        page = self._site.pages.get(self._files[url])
        return page.lang if page else ""


def _is_shortened(written: str) -> bool:
    """Whether a code loses a part, as `es-419` does. It must then give way to a page that is named `es`."""
    return len(written.strip()) > len(hreflang(written) or "")


def _misspelt(declared: Declared) -> Iterator[Notice]:
    faults = {file: code for file, pairs in declared.items() for code, _ in pairs if hreflang(code) is None}
    if faults:
        yield Notice(
            f"{len(faults):,} of the pages name a translation by a code that search engines reject, such as "
            f"'{next(iter(faults.values()))}', so sitemap.xml leaves it out. Write codes like de or pt-BR.",
            tuple(faults),
        )

"""Sites as `wget -r` saves them, with a folder for each domain."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from .. import urls
from ..site import LinkBundle, Page

_Address = TypeVar("_Address", str, str | None)

_DOMAIN = re.compile(r"(?:(?:[a-z0-9-]+\.)+[a-z]{2,}|localhost|\d{1,3}(?:\.\d{1,3}){3})(?::\d+)?")
_ADDRESS_FIELDS = ("canonical", "social_url", "base", "redirect", "parent_hint", "up", "next", "previous")


def mirror_mounts(pages: Mapping[str, Page], base_url: str | None) -> dict[str, str]:
    """`Site.mounts` for a mirror, and nothing for any other site. A page at the root rules a mirror out."""
    sizes = Counter(page_id.partition("/")[0] for page_id in pages)
    if not sizes or not all(_DOMAIN.fullmatch(domain) and domain not in pages for domain in sizes):
        return {}
    given = urls.split_url(base_url)[0] if base_url else None
    largest = max(sizes, key=sizes.__getitem__)

    def rank(domain: str) -> tuple[bool, bool, int]:
        """Home is on the given domain, or else on the most general one of the family with the most pages."""
        bare = domain.removeprefix("www.")
        return bare != given, not f".{largest}".endswith(f".{bare}"), bare.count(".")

    scheme = "http" if base_url and base_url.startswith("http:") else "https"
    return {f"{scheme}://{domain}/": f"{domain}/" for domain in sorted(sizes, key=rank)}


def with_own_domains(pages: Mapping[str, Page], mounts: Mapping[str, str]) -> dict[str, Page]:
    """A root-relative address counts from the first domain, so on the other domains it is made absolute."""
    domains = {folder: _Domain(url) for url, folder in list(mounts.items())[1:]}
    return {
        id_: domain.page(page) if (domain := domains.get(id_[: id_.find("/") + 1])) else page
        for id_, page in pages.items()
    }


class _Domain:
    def __init__(self, url: str) -> None:
        self._origin = url.removesuffix("/")
        self._shared_bundle = cache(self._bundle)

    def page(self, page: Page) -> Page:
        trails = (
            trail._replace(
                crumbs=tuple(crumb._replace(address=self._url(crumb.address)) for crumb in trail.crumbs)
            )
            for trail in page.trails
        )
        return replace(
            page,
            **{name: self._url(getattr(page, name)) for name in _ADDRESS_FIELDS},
            alternates=tuple((language, self._url(address)) for language, address in page.alternates),
            scripts=tuple(map(self._url, page.scripts)),
            resources=tuple(map(self._url, page.resources)),
            mentions=tuple(mention._replace(address=self._url(mention.address)) for mention in page.mentions),
            trails=tuple(trails),
            bundles=tuple(map(self._shared_bundle, page.bundles)),
        )

    def _bundle(self, bundle: LinkBundle) -> LinkBundle:
        return replace(bundle, addresses=tuple(map(self._url, bundle.addresses)))

    def _url(self, address: _Address) -> _Address:
        return self._origin + address if address is not None and address.startswith("/") else address

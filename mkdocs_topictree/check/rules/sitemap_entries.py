"""Entries of the site's sitemap that a search engine cannot use."""

from collections.abc import Callable, Iterator

from ... import urls
from ...site import Site
from ...site.routes import Router
from ...site.sitemap.files import SITEMAP_NAMES, listed_urls
from ...urls import names_other_file
from ..findings import Fault


def sitemap_faults(site: Site, router: Router, is_ours: Callable[[str], bool]) -> Iterator[Fault]:
    """Raises InputError for a sitemap that cannot be read."""
    name = next((name for name in SITEMAP_NAMES if name in site.files), None)
    if name is None:
        return
    advice = "Take it out of the sitemap; `topictree render` writes one without it."
    for url in dict.fromkeys(listed_urls(site.root / name)):
        resolved = urls.resolve("", url)
        path = site.locate(resolved[0]).path if resolved else None
        if resolved is None or path is None or is_ours(path):
            continue
        route = router.follow(resolved[0])
        page = site.pages.get(route.file or "")
        if route.redirects:
            rule, trouble = "sitemap-redirect", "is a redirect"
        elif route.is_dead and not router.may_be_answered(resolved[0]):
            rule, trouble = "missing-file" if names_other_file(path) else "sitemap-dead", "does not exist"
        elif page and page.noindex:
            rule, trouble = "sitemap-noindex", "is marked noindex"
        else:
            continue
        cause = f"The sitemap lists what {trouble}. `topictree render` writes one that does not."
        yield Fault(rule, [name], path, f"The entry {url} {trouble}.", advice, cause=cause)

"""What robots.txt forbids."""

from collections.abc import Callable

from ... import urls
from ..site import Site

# A site may shut out every crawler but the search engines, so a page that any of these may fetch is listed.
_AGENTS = ("*", "Googlebot", "Bingbot")


def robots_path(site: Site, mount: str) -> str | None:
    """Where a domain's robots.txt belongs. None if the site lies below the domain's root, where none counts."""
    return site.mounts[mount] + "robots.txt" if urls.split_url(mount)[1] == "/" else None


def crawl_rule(site: Site, mount: str) -> Callable[[str], bool]:
    """A test of whether a URL on this domain may be fetched."""
    path = robots_path(site, mount)
    if path is None or path not in site.files:
        return lambda url: True
    from protego import Protego

    rules = Protego.parse(site.read(path).decode("utf-8-sig", "replace"))
    return lambda url: any(rules.can_fetch(url, agent) for agent in _AGENTS)

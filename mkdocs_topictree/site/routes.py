"""Following an address through redirect stubs and the host's rules, as a visitor's browser would."""

import re
from enum import Enum, auto
from typing import NamedTuple

from .. import urls
from .hosts.records import HOSTS_OWN_PATHS
from .hosts.rules import HostRule
from .pages import Role
from .site import Site

# A rule with a `*` can make a longer address for ever, and a chain is walked from each of its stubs.
_MOST_HOPS = 100
_PROGRAM = re.compile(r"\.(?:php|aspx?|jsp|cgi|cfm)(?:/|$)")


class End(Enum):
    FILE = auto()
    MISSING = auto()
    LOOP = auto()
    RETIRED = auto()  # a rule answers 410: it was taken away on purpose
    ELSEWHERE = auto()  # outside the site, or not to be known from its files


class Hop(NamedTuple):
    """One redirect: from a stub, by its id, or from a path that a rule matches."""

    source: str
    rule: HostRule | None
    fragment: str = ""  # of its target

    @property
    def file(self) -> str:
        """The file to edit."""
        return self.rule.file if self.rule else self.source

    @property
    def name(self) -> str:
        return self.rule.source if self.rule else self.source

    @property
    def is_rewrite(self) -> bool:
        """The visitor's address stays as it is."""
        return self.rule is not None and self.rule.status == 200


class Route(NamedTuple):
    end: End
    hops: tuple[Hop, ...]
    path: str | None  # the last path within the site's folder that was asked for
    file: str | None = None

    @property
    def is_dead(self) -> bool:
        return self.end in (End.MISSING, End.RETIRED)

    @property
    def redirects(self) -> bool:
        return not all(hop.is_rewrite for hop in self.hops)


class Router:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._routes: dict[str, Route] = {}

    def follow(self, address: str) -> Route:
        if (known := self._routes.get(address)) is None:
            known = self._routes[address] = self._walk(address)
        return known

    def follow_path(self, path: str) -> Route:
        """The route from a decoded path within the site's folder."""
        return self.follow(urls.encode_path(path))

    def may_be_answered(self, address: str) -> bool:
        """Whether an address in the site that names no file gets a page, from a rewrite or from a program."""
        site, route = self._site, self.follow(address)
        if route.redirects or site.roles.get(route.file or "") is Role.NOT_FOUND:
            return False
        if not route.is_dead or route.path is None:
            return True
        is_refused = site.hosting.rule_for(site.locator.prefix, route.path, None) is not None
        return not is_refused and (site.hosting.runs_code or _PROGRAM.search(route.path) is not None)

    def redirected_paths(self) -> list[str]:
        """Every stub, and every path in the site that a rule names without a pattern."""
        site = self._site
        stubs = [
            id_ for id_, role in site.roles.items() if role is Role.REDIRECT and id_ not in site.shadowed
        ]
        sources = [urls.decode_path(rule.source) for rule in site.hosting.rules.rules if not rule.wildcards]
        return stubs + [source.removeprefix(site.locator.prefix).removeprefix("/") for source in sources]

    def routes_from_redirects(self) -> list[Route]:
        """The route from each redirected path, and from each link so far that a pattern sent in a circle."""
        routes = [self.follow_path(path) for path in self.redirected_paths()]
        routes += [route for route in self._routes.values() if route.end is End.LOOP]
        return [route for route in dict.fromkeys(routes) if route.hops]

    def _walk(self, address: str) -> Route:
        site, prefix = self._site, self._site.locator.prefix
        hops: dict[Hop, None] = {}
        while True:
            path = site.locate(address).path
            # Without the site's URL, there is no telling what lies above its folder.
            is_unknown = address.startswith("../") and site.base_url is None
            if path is None or is_unknown or path.startswith(HOSTS_OWN_PATHS):
                return Route(End.ELSEWHERE, tuple(hops), None)
            file = site.served(address)
            # The file that a rewrite names is served as it is.
            is_served = file is not None and bool(hops) and next(reversed(hops)).is_rewrite
            is_bare = urls.as_typed(asked := address.partition("?")[0]) == asked
            if not is_served and (found := site.hosting.rule_for(prefix, path, file, is_bare=is_bare)):
                rule, onward, fragment = found
                hop = Hop(path, rule, fragment)
                if rule.status >= 400:
                    return Route(End.RETIRED if rule.status == 410 else End.MISSING, tuple(hops), path)
            elif file is not None and site.roles.get(file) is Role.REDIRECT and file not in site.shadowed:
                hop, onward = Hop(file, None, site.pages[file].redirect_fragment), site.pages[file].redirect
            else:
                return Route(End.MISSING if file is None else End.FILE, tuple(hops), path, file)
            if hop in hops or (len(hops) == _MOST_HOPS and hop.name in (past.name for past in hops)):
                return Route(End.LOOP, (*hops, hop), path)
            if len(hops) == _MOST_HOPS:
                return Route(End.ELSEWHERE, tuple(hops), None)
            hops[hop] = None
            if onward is None:
                return Route(End.ELSEWHERE, tuple(hops), None)
            address = onward

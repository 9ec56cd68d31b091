"""`vercel.json`: its redirects and rewrites, and the two settings that change how addresses are served."""

import re
from dataclasses import replace

import msgspec

from ... import urls
from .records import VERCEL_FILE, Host
from .rules import HostRule, Wildcards

# An escaped letter; or `:name`, `(expression)` or both, with the slash before it and `*`, `+` or `?` after.
_TOKEN = re.compile(
    r"\\(?P<letter>.)"
    r"|(?P<slash>/?)(?=:\w|\()(?::(?P<name>\w+))?"
    r"(?:\((?P<own>(?:\\.|[^()\\]|\((?:\\.|[^()\\])*+\))++)\))?(?P<repeat>[*+?]?)"
)


class _Route(msgspec.Struct, rename="camel"):
    source: str
    destination: str
    permanent: bool = True
    status_code: int | None = None
    has: list[object] = []
    missing: list[object] = []


class _Settings(msgspec.Struct, rename="camel"):
    clean_urls: bool = False
    trailing_slash: bool | None = None
    redirects: list[_Route] = []
    rewrites: list[_Route] = []
    routes: list[object] = []
    bulk_redirects_path: str = ""


def read_settings(text: str, host: Host) -> tuple[Host, list[HostRule], list[str]]:
    """The host as the file sets it up, its rules, and the kinds of rule that are not read.

    Raises msgspec.DecodeError and re.error.
    """
    settings = msgspec.json.decode(text, type=_Settings)
    host = replace(
        host,
        adds_suffix=settings.clean_urls,
        drops_slash=settings.clean_urls,
        hides_suffix=settings.clean_urls,
        keeps_bare_folders=not settings.trailing_slash,
        final_slash=settings.trailing_slash,
        takes_new_rules=not settings.routes,  # Vercel may refuse a file that has both kinds
    )
    redirects = (_rule(r, r.status_code or (308 if r.permanent else 307)) for r in settings.redirects)
    unread = ["routes"] * bool(settings.routes) + ["bulk redirects"] * bool(settings.bulk_redirects_path)
    return host, [*redirects, *(_rule(route, 200) for route in settings.rewrites)], unread


def _rule(route: _Route, status: int) -> HostRule:
    """A route as a rule. Only a redirect is forced, as rewrites come after the files."""
    target = None if route.has or route.missing else route.destination
    wildcards = _wildcards(route.source)
    source = route.source if wildcards else route.source.replace("\\", "")
    return HostRule(VERCEL_FILE, source, target, status, status != 200 and target is not None, wildcards)


def _wildcards(source: str) -> Wildcards | None:
    expression, literals, end = "", [], 0
    names: list[str] = []
    for token in _TOKEN.finditer(source):
        literals.append(urls.decode_path(source[end : token.start()]) + (token["letter"] or ""))
        expression, end = expression + re.escape(literals[-1]), token.end()
        if token["letter"]:
            continue
        names.append(token["name"] or str(1 + sum(map(str.isdecimal, names))))
        one = f"(?:{token['own'] or '[^/]+'})"
        group = f"({one}(?:/{one})*)" if token["repeat"] in ("*", "+") and not token["own"] else f"({one})"
        expression += f"(?:{token['slash']}{group})" + "?" * (token["repeat"] in ("*", "?"))
    literals.append(urls.decode_path(source[end:]))
    expression += re.escape(literals[-1])
    return Wildcards(re.compile(expression), tuple(names), tuple(literals)) if names else None

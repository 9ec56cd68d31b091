"""The `_redirects` file, which Cloudflare Pages and GitLab Pages read too, and the rules in `netlify.toml`."""

import re

import msgspec

from ... import urls
from .records import NETLIFY_FILE, RULES_FILE, Host
from .rules import HostRule, Wildcards

_WILDCARD = re.compile(r"(\*|(?<=/):[A-Za-z]\w*)")
_STATUS = re.compile(r"([1-5]\d\d)(!?)")
_COMMENT = re.compile(r"(?:^|\s)#")


class _Redirect(msgspec.Struct):
    source: str = msgspec.field(name="from", default="")
    to: str = ""
    status: int = 301
    force: bool = False
    query: dict[str, object] = {}
    conditions: dict[str, object] = {}


class _Settings(msgspec.Struct):
    redirects: list[_Redirect] = []


def words_of(line: str) -> list[str]:
    return _COMMENT.split(line, maxsplit=1)[0].split()


def is_pattern(source: str) -> bool:
    return _WILDCARD.search(source) is not None


def is_valid(words: list[str], host: Host) -> bool:
    """Whether the host can read a line of `_redirects`."""
    if not host.strict_statuses:
        return len(words) > 1
    has_status = len(words) == 3 and words[2] in host.strict_statuses
    if not (len(words) == 2 or has_status) or not words[0].startswith("/"):
        return False
    if urls.is_absolute(words[1]):
        return words[2:] != ["200"]
    # It takes this for a loop, since its own redirects drop the `index.html` again.
    return not (words[0].endswith(("/", "/*")) and words[1].endswith(("/index", "/index.html")))


def line_rule(words: list[str], host: Host, domain: str) -> HostRule | None:
    """The rule in a line, which is `source [query=value ...] target [status[!]] [Condition=value ...]`."""
    if not is_valid(words, host):
        return None
    source, *rest = words
    target = next((word for word in rest if word.startswith("/") or "=" not in word.split("?")[0]), None)
    if target is None:
        return None
    status = next(filter(None, map(_STATUS.fullmatch, rest)), None)
    code, forced = (int(status[1]), bool(status[2])) if status else (host.default_status, False)
    forced |= bool(host.strict_statuses)
    is_conditional = any("=" in word for word in rest if word != target)
    return _for_domain(HostRule(RULES_FILE, source, target, code, forced), domain, is_conditional)


def toml_rules(text: str, domain: str) -> list[HostRule]:
    """The rules in `netlify.toml`. Raises msgspec.DecodeError."""
    rules = (
        _for_domain(
            HostRule(NETLIFY_FILE, entry.source, entry.to, entry.status, entry.force),
            domain,
            bool(entry.query or entry.conditions),
        )
        for entry in msgspec.toml.decode(text, type=_Settings, strict=False).redirects
        if entry.to
    )
    return list(filter(None, rules))


def _for_domain(rule: HostRule, domain: str, is_conditional: bool) -> HostRule | None:
    """The rule with its source as a path, or None if it is about another domain."""
    if urls.is_absolute(rule.source) and urls.split_url(rule.source)[0] == domain:
        # A forced rule that names the domain moves visitors between `www.` and none, or to HTTPS.
        rule = rule._replace(source=urls.split_url(rule.source)[1], forced=False)
    keeps_path = rule.source == "/*" and (rule.target or "").endswith(f"{domain}/:splat")
    if not rule.source.startswith("/") or keeps_path:
        return None
    rule = rule._replace(wildcards=_wildcards(rule.source))
    return rule._replace(target=None, forced=False) if is_conditional else rule


def _wildcards(source: str) -> Wildcards | None:
    """What a source matches, or None if it is plain. Hosts allow one `*`, so later ones are text."""
    expression, names, literals = "", [], []
    for position, part in enumerate(_WILDCARD.split(source)):
        if position % 2 == 0 or (part == "*" and "splat" in names):
            literals.append(urls.decode_path(part))
            expression += re.escape(literals[-1])
        else:
            expression += "(.*)" if part == "*" else "([^/]+)"
            names.append("splat" if part == "*" else part[1:])
    return Wildcards(re.compile(expression), tuple(names), tuple(literals)) if names else None

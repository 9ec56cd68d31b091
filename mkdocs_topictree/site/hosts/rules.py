"""A host's redirect rules, whichever file they come from, and finding the one for a path."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ... import urls
from ..literal_index import LiteralIndex

# `:name` in any host's target, perhaps with Vercel's `*` or `+`, and Vercel's `$1`.
_PLACEHOLDER = re.compile(r":([A-Za-z_]\w*)[*+]?|\$(\d)")


class Wildcards(NamedTuple):
    """A source that matches many paths."""

    expression: re.Pattern[str]
    names: tuple[str, ...]  # of its groups
    literals: tuple[str, ...]  # text that every match holds


class HostRule(NamedTuple):
    file: str
    source: str  # a path from the host's root, as written
    target: str | None  # as written; None where it depends on the visitor or the query
    status: int
    forced: bool  # it applies even where a file exists
    wildcards: Wildcards | None = None


class HostRules:
    """A file may hold thousands of rules, so they are never tried one by one."""

    def __init__(self, rules: Iterable[HostRule] = (), *, exact: bool = False) -> None:
        """Unless sources are `exact`, neither a final slash nor escaped punctuation makes a difference."""
        self.rules = list(rules)
        self._slash = "" if exact else "/"
        self._escaped = {
            at for at, rule in enumerate(self.rules) if exact and urls.as_typed(rule.source) != rule.source
        }
        self._plain: dict[str, list[int]] = {}
        self._patterns = [(at, rule.wildcards) for at, rule in enumerate(self.rules) if rule.wildcards]
        self._index = LiteralIndex(wildcards.literals for _, wildcards in self._patterns)
        for at, rule in enumerate(self.rules):
            if not rule.wildcards:
                self._plain.setdefault(urls.decode_path(rule.source).rstrip(self._slash), []).append(at)

    def match(self, path: str, *, forced_only: bool, is_bare: bool) -> HostRule | None:
        """The first rule for a decoded path from the host's root, with the placeholders of its target filled.

        `is_bare` says that it was asked for with its punctuation unescaped.
        """

        def may_apply(at: int) -> bool:
            return (self.rules[at].forced or not forced_only) and not (is_bare and at in self._escaped)

        bare = path.rstrip(self._slash)
        first = next(filter(may_apply, self._plain.get(bare, ())), len(self.rules))
        spellings = dict.fromkeys((path, bare + self._slash, bare))
        for at, wildcards in map(self._patterns.__getitem__, self._index.candidates(bare + self._slash)):
            if at > first:
                break
            found = next(filter(None, map(wildcards.expression.fullmatch, spellings)), None)
            if found and may_apply(at):
                return _filled(self.rules[at], wildcards.names, found.groups(""))
        return self.rules[first] if first < len(self.rules) else None


def _filled(rule: HostRule, names: Iterable[str], groups: Iterable[str]) -> HostRule:
    values = dict(zip(names, map(urls.encode_path, groups), strict=False))
    target = rule.target and _PLACEHOLDER.sub(
        lambda name: values.get(name[1] or name[2], name[0]), rule.target
    )
    return rule._replace(target=target)

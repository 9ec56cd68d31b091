"""The missing redirects, as `_redirects`, `vercel.json` and `mkdocs.yml` spell them."""

import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

import yaml

from .. import urls
from ..site import Site
from ..site.hosts.records import ANY_HOST
from ..site.routes import Router
from ..site.sources import source_at, source_in, usual_sources
from .builds import Build
from .compare import Comparison, working_route

_FOLDER_RULE_FROM = 4
_PLAIN_NAME = re.compile(r"[\w./-]+")


def missing_spellings(comparison: Comparison, *, every: bool) -> dict[str, dict[str, None]]:
    """For each lost path, the spellings that need a rule: `every` one that the host served, or itself alone."""
    old, new = comparison.old, comparison.new
    host, router = new.site.hosting.host, Router(new.site)
    found = {}
    for path in comparison.redirectable:
        file = old.site.locator.file(path)
        spellings = [path, *(host.spellings(file) if file and every else ())]
        if host.respells_first:
            spellings = list(map(host.respelt, spellings))
        elif not host.exact_sources and host is not ANY_HOST:
            spellings = [path, *(other for other in spellings if other.rstrip("/") != path.rstrip("/"))]
        found[path] = dict.fromkeys(other for other in spellings if working_route(other, new, router) is None)
    return found


def host_rule_lines(comparison: Comparison, spellings: Mapping[str, Iterable[str]]) -> list[str]:
    """The lines for `_redirects`. A folder that was renamed whole gets one, put last as the first match wins."""
    site = comparison.new.site
    targets = {path: _target(comparison, path) for path in spellings}
    # Cloudflare applies a rule even where a file exists, so no pattern may cover one, or one of the user's rules.
    rules = site.hosting.rules.rules
    sources = (urls.decode_path(rule.source).removeprefix(site.locator.prefix).lstrip("/") for rule in rules)
    in_use = urls.folders_holding((*site.files, *sources))
    room = (site.hosting.host.most_patterns or sys.maxsize) - sum(bool(rule.wildcards) for rule in rules)
    folders: dict[str, str] = {}
    covered: dict[str, str] = {}
    groups = by_renamed_folder(list(targets.items())).items()
    for (old, new), members in sorted(groups, key=lambda group: (-len(group[0][0]), -len(group[1]))):
        is_free = old.endswith("/") and old not in in_use and old not in folders and len(folders) < room
        if len(members) >= _FOLDER_RULE_FROM and is_free:
            folders[old] = new
            covered |= {path: old for path, _ in members}
    plain = {
        spelling: targets[path]
        for path, own in spellings.items()
        for spelling in own
        if path not in covered or not spelling.startswith(covered[path])
    }
    return [
        f"{source}{wildcard} {_spelt(site, new)}{splat} 301"
        for pairs, wildcard, splat in ((sorted(plain.items()), "", ""), (folders.items(), "*", ":splat"))
        for old, new in pairs
        for source in _sources(comparison.new, old)
    ]


def vercel_redirects(
    comparison: Comparison, spellings: Mapping[str, Iterable[str]]
) -> list[dict[str, object]]:
    site = comparison.new.site
    plain = {spelling: _target(comparison, path) for path, own in spellings.items() for spelling in own}
    return [
        {"source": re.sub(r"[()+]", r"\\\g<0>", source), "destination": _spelt(site, new), "permanent": True}
        for old, new in sorted(plain.items())
        for source in _sources(comparison.new, old)
    ]


def _target(comparison: Comparison, path: str) -> str:
    file = comparison.redirectable[path]
    return comparison.new.site.hosting.host.respelt(comparison.new.paths.get(file, file))


def by_renamed_folder(pairs: list[tuple[str, str]]) -> dict[tuple[str, str], list[tuple[str, str]]]:
    """Pairs of old and new paths, grouped by what is left of both when their common ending is cut off."""
    groups: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for pair in pairs:
        groups.setdefault(urls.differing_folders(*pair), []).append(pair)
    return groups


def _sources(new: Build, path: str) -> list[str]:
    """The spellings that a path needs in rules. A browser sends some punctuation bare, unless a link escapes it."""
    escaped = _spelt(new.site, path)
    if not new.site.hosting.host.exact_sources or (bare := urls.as_typed(escaped)) == escaped:
        return [escaped]
    return [bare] if working_route(path, new, Router(new.site), escaped=True) else [bare, escaped]


def _spelt(site: Site, path: str) -> str:
    """A path from the domain's root, with every letter escaped that a rule's pattern gives a meaning."""
    return urls.split_url(next(iter(site.mounts)))[1] + urls.encode_path(path)


def mkdocs_redirect_lines(comparison: Comparison, docs: Path) -> list[str]:
    """The plugin's settings, if they can serve any of the addresses. `docs` may hold the Markdown sources."""
    new = comparison.new
    directory_urls = new.site.style.index != "file" and new.site.prefers_folders
    usual = usual_sources(new.paths, directory_urls=directory_urls)
    maps = {
        key: new.facts.source_names.get(file) or source_in(docs, file) or usual[file]
        for path, file in comparison.redirectable.items()
        if file in new.paths and not urls.names_other_file(path) and (key := source_at(path, directory_urls))
    }
    if not maps:
        return []
    lines = [line for key, source in maps.items() for line in _yaml_lines(key, source)]
    left = len(comparison.redirectable) - len(maps)
    remark = [f"# This plugin cannot write {left:,} of the addresses."] if left else []
    return [
        *remark,
        "plugins:",
        "  - redirects:",
        "      redirect_maps:",
        *(" " * 8 + line for line in lines),
    ]


def _yaml_lines(key: str, value: str) -> list[str]:
    """A pair as YAML. Odd names are always quoted, since a CI runner would obey a leading `::`."""
    style = None if _PLAIN_NAME.fullmatch(key + value) else '"'
    text = yaml.safe_dump({key: value}, default_style=style, allow_unicode=True, width=sys.maxsize)
    return text.splitlines()

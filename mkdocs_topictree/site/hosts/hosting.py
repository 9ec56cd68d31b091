"""Which host a site is on, and how its files set that host up."""

import os.path
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from ... import urls
from ...errors import reading
from ...messages import Notice, counted
from . import netlify_files, vercel_file
from .records import ANY_HOST, HOSTS, NETLIFY_FILE, RULES_FILE, VERCEL_FILE, WRANGLER_FILES, Host
from .rules import HostRule, HostRules

# Signs that a program answers some addresses: in the site's folder, and beside it.
_CODE_INSIDE = ("_worker.js", "_worker.js/index.js", "_routes.json", "index.php", ".htaccess", "web.config")
_CODE_BESIDE = (
    "functions",
    "netlify/functions",
    "netlify/edge-functions",
    "server/entry.mjs",
    "server/index.mjs",
)
# In TOML or JSON, unless a comment starts before it.
_HTML_HANDLING = re.compile(r"""^(?:(?!#|//).)*\bhtml_handling"?\s*[=:]\s*["']([\w-]+)""", re.MULTILINE)
_UNREAD = "Addresses that depend on that may be judged wrongly; silence their findings with `ignore`."


class Ruling(NamedTuple):
    rule: HostRule
    address: str | None  # where it sends the visitor, if that is known
    fragment: str


@dataclass(frozen=True)
class Hosting:
    host: Host = ANY_HOST
    rules: HostRules = field(default_factory=HostRules)
    # The host's files that exist, by name. A settings file may lie beside the site's folder.
    files: Mapping[str, Path] = field(default_factory=dict)
    runs_code: bool = False
    # About rules that will not work as they are written.
    notices: tuple[Notice, ...] = ()

    def rule_for(self, prefix: str, path: str, file: str | None, *, is_bare: bool = False) -> Ruling | None:
        """The rule that applies to a decoded path in a site at `prefix`, where `file` would else be served.

        Under a sub-path, GitLab's rules start at the host's root, and those of a proxied site at its folder.
        """
        if not self.rules.rules:
            return None
        has_file = file is not None and is_own_path(path, file)
        asked = self.host.respelt(path) if self.host.respells_first else path
        for start in dict.fromkeys((prefix, "/")):
            if rule := self.rules.match(start + asked, forced_only=has_file, is_bare=is_bare):
                target = rule.target
                if target and start != prefix and target.startswith("/"):
                    target = "." + target
                return Ruling(rule, *((urls.resolve("", target) if target else None) or (None, "")))
        return None


def is_own_path(path: str, file: str) -> bool:
    """Whether every host serves the file at the path. Only some serve `guide/` from `guide.html`."""
    return not path.endswith("/") or urls.is_index(file)


def find_hosting(root: Path, files: Collection[str], url: str, name: str) -> Hosting:
    """The site's host with its rules. `name` is the `host` option. Raises InputError."""
    domain, project = urls.split_url(url)[0], root.resolve().parent
    settings = {
        name: root / name if name in files else project / name
        for host in HOSTS.values()
        for name in host.settings_files
        if name in files or os.path.isfile(project / name)  # noqa: PTH113
    }
    host = _recognised(domain, files, settings) if name == "auto" else HOSTS[name]
    present = settings | ({RULES_FILE: root / RULES_FILE} if RULES_FILE in files else {})
    rules: list[HostRule] = []
    notices: list[Notice] = []
    for file in filter(present.__contains__, dict.fromkeys(host.rule_files + host.settings_files)):
        with reading(path := present[file]):
            text = path.read_text(encoding="utf-8-sig", errors="replace")
        try:
            if file == VERCEL_FILE:
                host, rules, unread = vercel_file.read_settings(text, host)
                notices += (Notice(f"The {key} of {path} are not read. {_UNREAD}") for key in unread)
            elif file in WRANGLER_FILES:
                host = _with_html_handling(host, path, text, notices)
            elif file == NETLIFY_FILE:
                rules += netlify_files.toml_rules(text, domain)
            else:
                lines = [words for words in map(netlify_files.words_of, text.splitlines()) if words]
                rules += filter(None, (netlify_files.line_rule(words, host, domain) for words in lines))
                notices += _invalid_lines(text, lines, host)
        except (msgspec.DecodeError, re.error) as error:
            notices.append(Notice(f"{path} cannot be read ({error}), so its rules do not count. Correct it."))
    if RULES_FILE in present and RULES_FILE not in host.rule_files:
        advice = "If the site is on another host, name it with --host."
        notices.append(
            Notice(f"The rules in {RULES_FILE} do not count, as {host.title} ignores them. {advice}")
        )
    has_code = any(name in files for name in _CODE_INSIDE) or any(
        os.path.exists(project / name)  # noqa: PTH110
        for name in _CODE_BESIDE
    )
    return Hosting(
        host,
        HostRules(rules, exact=host.exact_sources),
        present,
        has_code and host.may_run_code,
        (*notices, *_too_many(rules, host)),
    )


def _with_html_handling(host: Host, path: Path, text: str, notices: list[Notice]) -> Host:
    """Cloudflare as a Worker's settings make it."""
    handling = next(iter(_HTML_HANDLING.findall(text)), "auto-trailing-slash")
    if handling in ("force-trailing-slash", "drop-trailing-slash"):
        return replace(
            host, final_slash=handling.startswith("force"), keeps_bare_folders=handling.startswith("drop")
        )
    if handling == "auto-trailing-slash":
        return host
    notices.append(
        Notice(f"{path} sets html_handling to {handling}, but folders are taken to have an index. {_UNREAD}")
    )
    return replace(host, adds_suffix=False, drops_slash=False, hides_suffix=False)


def _recognised(domain: str, files: Collection[str], settings: Mapping[str, Path]) -> Host:
    hosts = HOSTS.values()
    found = (
        *(host for host in hosts if domain.endswith(host.domains)),
        *(host for host in hosts if any(name in files for name in host.settings_files)),
        *(host for host in hosts if any(name in settings for name in host.settings_files)),
        *(host for host in hosts if any(name in files for name in host.marker_files)),
    )
    return found[0] if found else ANY_HOST


def _invalid_lines(text: str, lines: list[list[str]], host: Host) -> Iterator[Notice]:
    if "\0" in text:
        yield Notice(f"{RULES_FILE} is not UTF-8 text, so its rules do not count. Save it as UTF-8.")
    elif invalid := [" ".join(words) for words in lines if not netlify_files.is_valid(words, host)]:
        limits = (
            f", with a status of {', '.join(host.strict_statuses)}. It drops a rule from a folder to an "
            "index.html, and a 200 rule to another site"
        )
        yield Notice(
            f"{RULES_FILE} has {counted(len(invalid), 'line')} that {host.title} cannot read. "
            f"Write each like '/old/ /new/ 301'{limits if host.strict_statuses else ''}.",
            tuple(invalid),
        )


def _too_many(rules: list[HostRule], host: Host) -> Iterator[Notice]:
    """Notes on more rules than the host takes. If it limits patterns, every rule after the first counts as one."""
    first_pattern = next((at for at, rule in enumerate(rules) if rule.wildcards), len(rules))
    plain = first_pattern if host.most_patterns else len(rules)
    for count, most, kind in (
        (plain, host.most_plain_rules, "rules"),
        (len(rules) - plain, host.most_patterns, "rules from the first pattern on"),
    ):
        if most is not None and count > most:
            yield Notice(
                f"{host.rule_files[0]} has {count:,} {kind}, and {host.title} takes {most:,}. "
                "Join plain rules into patterns, and put the patterns last."
            )

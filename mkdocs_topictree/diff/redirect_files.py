"""The files that add the missing redirects to a build, in the form that its host reads."""

import codecs
import html
import json
import re
from collections.abc import Sequence

from .. import urls
from ..errors import InputError
from ..site import Role, Site
from ..site.hosts import netlify_files
from ..site.hosts.records import ANY_HOST, RULES_FILE, VERCEL_FILE
from .compare import Comparison
from .redirect_lines import host_rule_lines, missing_spellings, vercel_redirects

_STUB = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>Redirecting</title>
<link rel="canonical" href="{url}">
<meta http-equiv="refresh" content="0; url={href}">
</head>
<body>
<p>This page has moved to <a href="{href}">a new address</a>.</p>
<script>location.replace(document.links[0].href + location.hash)</script>
</body>
</html>
"""
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)


def redirect_files(comparison: Comparison) -> dict[str, bytes]:
    """Rules where the host is known to read them from the site's folder, and else stubs. Raises InputError."""
    site = comparison.new.site
    host = site.hosting.host
    file = next(iter(host.rule_files), None)
    is_unknown = host is ANY_HOST and RULES_FILE not in site.files
    is_beside = file in site.hosting.files and file not in site.files
    if file is None or is_unknown or is_beside or not host.takes_new_rules:
        return _stubs(comparison)
    # A page of the user's that redirects to nowhere is for them to mend.
    spellings = {
        path: own
        for path, own in missing_spellings(comparison, every=True).items()
        if site.roles.get(site.locator.file(path) or "") is not Role.REDIRECT
    }
    new_rules = (
        vercel_redirects(comparison, spellings)
        if file == VERCEL_FILE
        else host_rule_lines(comparison, spellings)
    )
    if host.most_plain_rules and len(site.hosting.rules.rules) + len(new_rules) > host.most_plain_rules:
        return _stubs(comparison)
    if not new_rules:
        return {}
    raw = site.read(file) if file in site.files else b""
    if b"\0" in raw:
        raise InputError(f"{site.root / file} is not UTF-8 text, so nothing was added. Save it as UTF-8.")
    text = raw.decode("utf-8-sig", "surrogateescape")
    newline = "\r\n" if "\r\n" in text else "\n"
    if file == VERCEL_FILE:
        text = _with_redirects(site, text, new_rules).replace("\n", newline)
    else:
        text = _with_lines(text, new_rules, newline)
    bom = codecs.BOM_UTF8 if raw.startswith(codecs.BOM_UTF8) else b""
    return {file: bom + text.encode(errors="surrogateescape")}


def _with_lines(text: str, added: Sequence[object], newline: str) -> str:
    """The first match wins, so ours go before the user's patterns, and before their rules that lead nowhere."""
    lines = text.splitlines(keepends=True)
    sources = {str(line).split()[0].rstrip("/") for line in added}
    at = len(lines)
    for number, words in enumerate(map(netlify_files.words_of, lines)):
        if words and (netlify_files.is_pattern(words[0]) or words[0].rstrip("/") in sources):
            at = number
            break
    # A comment belongs to the rule under it.
    while 0 < at < len(lines) and lines[at - 1].lstrip().startswith("#"):
        at -= 1
    before = "".join(lines[:at])
    if before and not before.endswith(("\n", "\r")):
        before += newline
    return before + "".join(f"{line}{newline}" for line in added) + "".join(lines[at:])


def _with_redirects(site: Site, text: str, added: Sequence[object]) -> str:
    try:
        settings = json.loads(text or "{}")
        settings["redirects"] = [*added, *settings.get("redirects", [])]
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(
            f"{site.root / VERCEL_FILE} cannot be read ({error}), so nothing was added. Correct it."
        ) from error
    indent = _INDENT.search(text)
    return json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"


def _stubs(comparison: Comparison) -> dict[str, bytes]:
    """A page at each lost address that nothing is in the way of. A download's becomes a folder."""
    site = comparison.new.site
    # Each file and folder, by a name that a disk which ignores case would take for it.
    taken = {name.rstrip("/").casefold(): name for name in (*site.files, *urls.folders_holding(site.files))}
    stubs = {}
    for path, target in comparison.redirectable.items():
        file = comparison.old.site.locator.file(path) or path
        if not urls.is_html(file):
            file = f"{path.removesuffix('/')}/index.html".removeprefix("/")
        needed = {name.rstrip("/").casefold(): name for name in (file, *urls.folders_holding([file]))}
        if file.casefold() not in taken and all(taken.get(key, name) == name for key, name in needed.items()):
            taken |= needed
            href = site.href(file, target)
            url = site.url(target) if site.base_url else href
            stubs[file] = _STUB.format(href=html.escape(href), url=html.escape(url)).encode()
    return stubs

"""A comparison for a terminal, a program and a pull request's comment."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from .. import urls
from ..markdown_text import code_span, fence
from ..messages import counted, log_line
from ..site import Tree
from ..site.hosts.records import ANY_HOST, RULES_FILE, VERCEL_FILE
from .builds import Build
from .compare import Comparison, SiteDiff
from .redirect_lines import (
    by_renamed_folder,
    host_rule_lines,
    missing_spellings,
    mkdocs_redirect_lines,
    vercel_redirects,
)

_LINES_IN_COMMENT = 10
_LONGEST_NAME = 120
# So many pages with the same change are counted instead of listed.
_COUNTED_FROM = 3


def as_json(changes: SiteDiff) -> str:
    document = {
        "format": 1,
        "added": changes.added,
        "removed": changes.removed,
        "renamed": [{"from": old, "to": new} for old, new in changes.renamed.items()],
        "moved": [{"id": id_, "from": old, "to": new} for id_, (old, new) in changes.moved.items()],
        "missing_redirects": [{"from": old, "to": new} for old, new in changes.missing_redirects.items()],
    }
    return json.dumps(document, indent=1)


def as_text(comparison: Comparison, docs: Path) -> str:
    changes = comparison.changes
    lines = [
        *(f"added    {page_id}" for page_id in changes.added),
        *(f"removed  {page_id}" for page_id in changes.removed),
        *(f"renamed  {old} -> {new}" for old, new in changes.renamed.items()),
        *(f"moved    {id_}: from {old} to {new}" for id_, (old, new) in changes.moved.items()),
        _summary(changes),
    ]
    if changes.failed:
        lines += ["", _verdict(comparison)]
        for file, _, pasted in _remedies(comparison, docs):
            lines += ["", f"# {file}", *pasted]
    return "\n".join(map(log_line, lines))


def as_markdown(comparison: Comparison, docs: Path) -> str:
    """Whatever comes from the site stands in code spans, where it can be neither markup nor a mention."""
    changes = comparison.changes
    parts = ["### Site structure", _summary(changes)]
    lists = (
        _subtree_lines("Added", changes.added, comparison.new),
        _subtree_lines("Removed", changes.removed, comparison.old),
        _renamed_lines(changes),
        _moved_lines(comparison),
    )
    if items := [f"- {line}" for lines in lists for line in _shortened(list(lines))]:
        parts.append("\n".join(items))
    if changes.failed:
        parts.append(f"**{_verdict(comparison)}**")
        for file, language, pasted in _remedies(comparison, docs):
            if len(pasted) > _LINES_IN_COMMENT:
                parts.append(f"The list for `{file}` is long; `topictree diff` prints it.")
            else:
                code = "\n".join(map(log_line, pasted))
                marks = fence(code, 3)
                parts += [f"In `{file}`:", f"{marks}{language}\n{code}\n{marks}"]
    return "\n\n".join(parts)


def _summary(changes: SiteDiff) -> str:
    kinds = {
        "added": changes.added,
        "removed": changes.removed,
        "renamed": changes.renamed,
        "moved": changes.moved,
    }
    counts = ", ".join(f"{len(ids):,} {kind}" for kind, ids in kinds.items() if ids)
    return f"{counts}." if counts else "No page was added, removed, renamed or moved."


def _verdict(comparison: Comparison) -> str:
    count, advice = len(comparison.changes.missing_redirects), " Add these:" * bool(comparison.redirectable)
    return f"{count:,} {'address is' if count == 1 else 'addresses are'} gone with no redirect.{advice}"


def _remedies(comparison: Comparison, docs: Path) -> Iterator[tuple[str, str, list[str]]]:
    """Each file that can hold the redirects, with its language and the lines to add."""
    if not comparison.redirectable:
        return
    if lines := mkdocs_redirect_lines(comparison, docs):
        yield "mkdocs.yml", "yaml", lines
    host = comparison.new.site.hosting.host
    spellings = missing_spellings(comparison, every=host is not ANY_HOST)
    if RULES_FILE in host.rule_files:
        yield RULES_FILE, "text", host_rule_lines(comparison, spellings)
    elif VERCEL_FILE in host.rule_files:
        entries = ",\n".join(f"  {json.dumps(entry)}" for entry in vercel_redirects(comparison, spellings))
        yield VERCEL_FILE, "json", ['{"redirects": [', *entries.splitlines(), "]}"]
    else:
        missing = comparison.redirectable.items()
        yield (
            "redirect pages",
            "text",
            [f"/{urls.encode_path(old)} -> {urls.encode_path(new)}" for old, new in missing],
        )


def _subtree_lines(verb: str, page_ids: tuple[str, ...], build: Build) -> Iterator[str]:
    """One line for each page, or each group, that came or went with everything under it."""
    tops = {id_: id_ for id_ in page_ids} | (_tops(build.tree, set(page_ids)) if build.tree else {})
    sizes = Counter(tops.values())
    for top, size in sizes.items():
        if size >= _COUNTED_FROM:
            yield f"{verb} {_name(top, build.tree)} ({counted(size, 'page')})"
    yield from (f"{verb} {_code(id_)}" for id_ in page_ids if sizes[tops[id_]] < _COUNTED_FROM)


def _tops(tree: Tree, chosen: set[str]) -> dict[str, str]:
    """For each chosen page, its highest ancestor with only chosen pages and their groups on the way."""
    covered = set(chosen)
    for node in reversed(tree.nodes):
        if node.kind == "group" and all(child.id in covered for child in tree.children[node.id]):
            covered.add(node.id)
    tops: dict[str, str] = {}
    for node in tree.nodes:
        if node.id in covered:
            tops[node.id] = tops.get(node.parent or "", node.id)
    return {page_id: top for page_id, top in tops.items() if page_id in chosen}


def _renamed_lines(changes: SiteDiff) -> Iterator[str]:
    for (old, new), members in by_renamed_folder(list(changes.renamed.items())).items():
        if len(members) == 1:
            yield f"Renamed {_code(members[0][0])} to {_code(members[0][1])}"
        else:
            yield f"Renamed {_code(old or '/')} to {_code(new or '/')} ({counted(len(members), 'page')})"


def _moved_lines(comparison: Comparison) -> Iterator[str]:
    old_tree, new_tree = comparison.old.tree, comparison.new.tree
    together: dict[tuple[str, str], list[str]] = {}
    for node_id, parents in comparison.changes.moved.items():
        together.setdefault(parents, []).append(node_id)
    for (old, new), ids in together.items():
        names = [_name(node_id, new_tree) for node_id in ids[: _COUNTED_FROM - 1]]
        what = " and ".join(names) if len(ids) < _COUNTED_FROM else counted(len(ids), "page")
        yield f"Moved {what} from {_name(old, old_tree)} to {_name(new, new_tree)}"


def _shortened(lines: list[str]) -> list[str]:
    if len(lines) <= _LINES_IN_COMMENT:
        return lines
    return [*lines[: _LINES_IN_COMMENT - 1], f"… and {len(lines) - _LINES_IN_COMMENT + 1:,} more like these"]


def _name(node_id: str, tree: Tree | None) -> str:
    node = tree.by_id[node_id] if tree else None
    return f"the section {_code(node.title)}" if node and node.kind == "group" else _code(node_id)


def _code(text: str) -> str:
    return code_span(text if len(text) <= _LONGEST_NAME else text[:_LONGEST_NAME] + "…")

"""Making the record of a build, with nothing in it that the author left out of the site."""

import os.path
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from .. import urls
from ..errors import OptionError
from ..options import FILE, PATTERNS, PUBLIC, Group, Options, chosen_values, names_with, nested
from ..site import Role, Site, Tree, patterns
from ..site.build_facts import PAGE_FACTS, Nav, NavItem
from ..site.build_record import ABOUT, RECORD, BuildRecord, file_digest, fingerprint, id_digest, load_record
from ..site.sources import plain_source
from ..site.terms import key_of
from .analysis import Analysis

# A project that keeps its configuration in one of these usually builds its site beside it.
_SUBFOLDERS = ("docs", "doc", "source")
# The keys of a page's row whose values name it.
_NAMES = ("title", "label", "source")


def record_files(analysis: Analysis) -> dict[str, bytes]:
    """The record to save: a new one for a build, else the one that is there, less any pages that have left.

    Raises OptionError if rendering would undo the work of templates that are out of reach.
    """
    site, options, facts = analysis.site, analysis.options, analysis.facts
    if facts.recalled and (old := load_record(site.root)):
        if (templates := old.options.get("templates")) and not options.templates:
            raise OptionError(
                f"The site was built with the templates folder {templates}, which was not found. "
                "Run the command in the project's folder, or name the templates with --templates."
            )
        if facts.recalled.fingerprints.keys() <= site.tree_pages.keys():
            return {RECORD: site.read(RECORD)}
        contents = _contents(analysis, chosen_values(Options.parse(old.options)))
        record = msgspec.structs.replace(old, amended=True, **contents)
    elif (project := facts.project) and _adds_anything(options):
        root = Path(os.path.commonpath([project.config.parent, project.source_dir]))
        root = root.parent if root.name in _SUBFOLDERS else root
        values = {name: own for name, own in chosen_values(options).items() if name in names_with(PUBLIC)}
        values |= {name: _from(root, Path(values[name])) for name in values.keys() & names_with(FILE)}
        record = BuildRecord(
            about=ABOUT,
            format=1,
            builder=project.builder,
            config=_from(root, project.config),
            source_dir=_from(root, project.source_dir),
            lock_digest=options.lock and file_digest(options.lock),
            automatic_nav=facts.automatic_nav,
            directory_urls=facts.directory_urls,
            **_contents(analysis, values),
        )
    else:
        return {}
    return {RECORD: msgspec.json.encode(record, order="deterministic") + b"\n"}


def _adds_anything(options: Options) -> bool:
    """Whether any output is on. A build that only runs the checks leaves the site as its builder made it."""
    outputs = (options.map, options.sitemap, options.jsonld, options.nav, options.blocks, options.llms)
    return options.breadcrumbs != "never" or options.pagefind or any(outputs)


def _from(root: Path, path: Path) -> str:
    """The way from the project to a file. A far one is only named, as the way would show this machine's folders."""
    path = Path(os.path.normpath(path))
    near = root if root.parent == root.parent.parent else root.parent
    return Path(os.path.relpath(path, root)).as_posix() if path.is_relative_to(near) else path.name


def _contents(analysis: Analysis, options: dict[str, Any]) -> dict[str, Any]:
    """The fields of a record that name pages, for those of the tree alone."""
    site, facts, unnamed = analysis.site, analysis.facts, analysis.site.kept_back.unnamed
    tree = site.kept_back.named(analysis.tree)
    rows = {id_: {"fingerprint": fingerprint(page)} for id_, page in site.tree_pages.items()}
    rows |= {id_: {} for id_ in facts.titles if site.roles.get(id_) is Role.MAP}
    # The text of `parent:` may name a draft, so what is kept is the page that it led to.
    placed = (node.id for node in tree.nodes if node.source == "override" and node.id in facts.parents)
    keys = set(map(key_of, options.get("group_by", ())))
    facts = replace(
        facts,
        parents={id_: tree.page_above(id_).id for id_ in placed},
        titles={id_: site.pages[id_].title for id_ in rows},
        terms={
            id_: {key: own[key] for key in keys & own.keys()}
            for id_, own in facts.terms.items()
            if keys & own.keys() and id_ not in site.kept_back.unquoted
        },
    )
    for name, key in PAGE_FACTS.items():
        for id_ in rows.keys() & (values := getattr(facts, name) or {}):
            if id_ not in unnamed or key not in _NAMES:
                rows[id_][key] = values[id_]
    navs = [*facts.navs[:1], *(nav for nav in facts.navs[1:] if nav.home in tree.by_id)]
    return {
        "options": nested(_public_options(options, site, tree)),
        "excluded": sorted(id_digest(id_) for id_, role in site.roles.items() if role is Role.EXCLUDED),
        "navs": [Nav(nav.home, tuple(_public_items(nav.items, site))) for nav in navs],
        "pages": {id_digest(id_) if id_ in unnamed else id_: row for id_, row in rows.items()},
        "tree": tree,
    }


def _public_items(items: Iterable[NavItem], site: Site) -> Iterator[NavItem]:
    for item in items:
        children = tuple(_public_items(item.children, site))
        file = site.locate(link[0]).file if item.link and (link := urls.resolve("", item.link)) else item.page
        role = site.roles.get(file or "")
        is_named = role in (Role.PAGE, Role.MAP) and file not in site.kept_back.unnamed
        if is_named or (item.link and role is None):
            title = item.title or (site.pages[item.page].title if item.page else "")
            yield msgspec.structs.replace(item, title=title, children=children)
        elif children:
            yield NavItem(item.title, None, children)


def _public_options(values: dict[str, Any], site: Site, tree: Tree) -> dict[str, Any]:
    """The values with only the lines that bear on the tree, since the others may name a draft or a hidden page."""
    titles = {node.title for node in tree.nodes}
    parents, labels, groups = (values.get(name, {}) for name in ("parents", "titles", "groups"))

    def is_known(name: str) -> bool:
        return name in titles or site.find_page(name) in tree.by_id

    def public(lines: Collection[str], paths: Iterable[str] = ()) -> tuple[str, ...]:
        unknown = [line for line in lines if site.find_page(line) is None]
        own = (path for id_ in site.tree_pages.keys() & tree.by_id for path in (id_, plain_source(id_)))
        matching = patterns.Patterns(unknown).matching
        used = {unknown[at] for path in {*own, *paths} for at in matching(path)} if unknown else set()
        return tuple(line for line in lines if line in used or site.find_page(line) in tree.by_id)

    kept: dict[str, Any] = {
        name: public(values[name], _checked_paths(site) if name == "check.ignore" else ())
        for name in values.keys() & names_with(PATTERNS)
    }
    kept |= {
        "home": site.home,
        "parents": {page: parents[page] for page in public(parents) if is_known(parents[page])},
        "titles": {page: label for page, label in labels.items() if is_known(page)},
        "groups": {
            title: Group(pages=public(own.pages), parent=own.parent if is_known(own.parent or "") else None)
            for title, own in groups.items()
            if title in titles
        },
    }
    return {name: kept.get(name, value) for name, value in values.items()}


def _checked_paths(site: Site) -> Iterable[str]:
    """What a finding may be about: a file that is not left out, or the target of a link in the tree."""
    named = site.files.keys() - site.kept_back.unnamed
    yield from (path for path in named if site.roles.get(path, Role.PAGE) in (Role.PAGE, Role.REDIRECT))
    for bundle in {bundle for id_ in named & site.tree_pages.keys() for bundle in site.pages[id_].bundles}:
        for address, fragment, _ in bundle.links():
            path = site.locate(address).path or address
            yield from (address, path, f"{path}#{fragment}")

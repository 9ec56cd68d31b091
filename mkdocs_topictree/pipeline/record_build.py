"""Making the record of a build, with nothing in it that the author left out of the site."""

import os.path
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ..errors import OptionError
from ..options import (
    FILE,
    PATTERNS,
    PUBLIC,
    Group,
    Options,
    chosen_values,
    names_with,
    nested,
    values_of,
    with_values,
)
from ..site import BuildFacts, Page, Role, Site, Tree, build_record, patterns
from ..site.build_facts import Nav, NavItem, Project
from ..site.build_record import RECORD, BuildRecord, PageRecord
from ..site.sources import plain_source
from .analysis import Analysis

# A project that keeps its configuration in one of these usually builds its site beside it.
_SUBFOLDERS = ("docs", "doc", "source")


def record_files(analysis: Analysis) -> dict[str, bytes]:
    """The record to save: a new one for a build, and the one that the command found as it is.

    Raises OptionError if rendering would undo the work of templates that are out of reach.
    """
    facts = analysis.facts
    if facts.recalled:
        if facts.recalled.templates and not analysis.options.templates:
            raise OptionError(
                f"The site was built with the templates folder {facts.recalled.templates}, which was not found. "
                "Run the command in the project's folder, or name the templates with --templates."
            )
        return {RECORD: facts.recalled.record}
    if facts.project is None or not _adds_anything(analysis.options):
        return {}
    return {RECORD: build_record.record_bytes(_record(analysis, facts.project))}


def _adds_anything(options: Options) -> bool:
    """With every output off, as when a build only runs the checks, the site stays as its builder made it."""
    outputs = (options.map, options.sitemap, options.jsonld, options.nav, options.blocks, options.llms)
    return options.breadcrumbs != "never" or options.pagefind or any(outputs)


def _record(analysis: Analysis, project: Project) -> BuildRecord:
    site, tree, options, facts = analysis.site, analysis.tree, analysis.options, analysis.facts
    root = Path(os.path.commonpath([project.config.parent, project.source_dir]))
    root = root.parent if root.name in _SUBFOLDERS else root
    shown = [
        id_
        for id_ in site.pages
        if id_ in tree.by_id or (site.roles[id_] is Role.MAP and id_ in facts.titles)
    ]
    excluded = (id_ for id_, role in site.roles.items() if role is Role.EXCLUDED)
    return BuildRecord(
        about=build_record.ABOUT,
        format=1,
        builder=project.builder,
        config=_from(root, project.config),
        source_dir=_from(root, project.source_dir),
        options=_published(_public_options(options, site, tree), root),
        excluded=tuple(sorted(map(build_record.id_digest, excluded))),
        lock_digest=build_record.file_digest(options.lock) if options.lock else None,
        navs=tuple(
            Nav(nav.home, _public_items(nav.items, site.tree_pages))
            for nav in facts.navs
            if nav.home in tree.by_id or nav is facts.navs[0]
        ),
        automatic_nav=facts.automatic_nav,
        directory_urls=facts.directory_urls,
        pages={id_: _page(id_, site, tree, facts) for id_ in shown},
        tree=tree,
    )


def _page(page_id: str, site: Site, tree: Tree, facts: BuildFacts) -> PageRecord:
    # The text of `parent:` may name a draft, so what is kept is the page that it led to.
    node, parent = tree.by_id.get(page_id), ""
    if node and node.source == "override" and page_id in facts.parents:
        parent = next(above.id for above in tree.ancestors(page_id) if above.kind == "page")
    return PageRecord(
        fingerprint=build_record.fingerprint(site.pages[page_id]) if node else "",
        source=facts.source_names.get(page_id, ""),
        title=site.pages[page_id].title,
        label=facts.labels.get(page_id, ""),
        parent=parent,
        modified=facts.modified.get(page_id, ""),
        committed=(facts.committed or {}).get(page_id, ""),
        trail=page_id not in facts.without_trail,
        without_blocks=tuple(sorted(facts.without_blocks.get(page_id, ()))),
    )


def _public_items(items: Iterable[NavItem], pages: Mapping[str, Page]) -> tuple[NavItem, ...]:
    kept = []
    for item in items:
        children = _public_items(item.children, pages)
        if page := pages.get(item.page or ""):
            kept.append(NavItem(item.title or page.title, page.id, children))
        elif children:
            kept.append(NavItem(item.title, None, children))
    return tuple(kept)


def _public_options(options: Options, site: Site, tree: Tree) -> Options:
    """Only the lines that bear on the tree's pages, since the others may name a draft or a hidden page."""
    members = [name for group in options.groups.values() for name in group.pages]
    is_public = _naming(site, tree, [*options.parents, *options.titles, *members])
    groups = {node.title for node in tree.nodes if node.kind == "group"}
    lists = values_of(options, names_with(PATTERNS))
    paths = {name: (_checked_paths if name == "check.ignore" else _page_paths)(site) for name in lists}
    return replace(
        with_values(options, {name: _matching(lines, paths[name]) for name, lines in lists.items()}),
        home=options.home and site.home,
        parents={
            page: above for page, above in options.parents.items() if is_public(page) and is_public(above)
        },
        titles={page: title for page, title in options.titles.items() if is_public(page)},
        groups={
            title: Group(
                pages=tuple(filter(is_public, group.pages)),
                parent=group.parent if group.parent and is_public(group.parent) else None,
            )
            for title, group in options.groups.items()
            if title in groups
        },
    )


def _naming(site: Site, tree: Tree, lines: list[str]) -> Callable[[str], bool]:
    """A test of whether a title, a path or one of the patterns in `lines` names something in the tree."""
    wild = [line for line in lines if patterns.WILDCARD.search(line) or line.endswith("/")]
    known = {*_matching(wild, _page_paths(site)), *tree.by_id, *(node.title for node in tree.nodes)}
    return lambda name: name in known or site.find_page(name) in tree.by_id


def _matching(lines: Collection[str], paths: Iterable[str]) -> tuple[str, ...]:
    if not lines:
        return ()
    matching = patterns.Patterns(lines).matching
    used = {at for path in paths for at in matching(path)}
    return tuple(line for at, line in enumerate(lines) if at in used)


def _page_paths(site: Site) -> Iterable[str]:
    return (path for id_ in site.tree_pages for path in (id_, plain_source(id_)))


def _checked_paths(site: Site) -> Iterable[str]:
    """What a finding may be about: a file that is not left out, or the target of a link in the tree."""
    yield from (path for path in site.files if site.roles.get(path, Role.PAGE) in (Role.PAGE, Role.REDIRECT))
    for block in {block for page in site.tree_pages.values() for block in page.blocks}:
        for address, fragment, _ in block.links():
            path = site.locate(address).path or address
            yield from (address, path, f"{path}#{fragment}")


def _published(options: Options, root: Path) -> dict[str, Any]:
    """The public options that differ from their defaults, with paths that count from `root`."""
    public = {name: value for name, value in chosen_values(options).items() if name in names_with(PUBLIC)}
    return nested(
        public | {name: _from(root, Path(public[name])) for name in public.keys() & names_with(FILE)}
    )


def _from(root: Path, path: Path) -> str:
    """The way to a file far from the project would spell out the folders of this machine, so it is only named."""
    path = Path(os.path.normpath(path))
    is_near = path.is_relative_to(root) or (
        path.is_relative_to(root.parent) and root.parent != root.parent.parent
    )
    return Path(os.path.relpath(path, root)).as_posix() if is_near else path.name

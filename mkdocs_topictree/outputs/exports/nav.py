"""The tree as the `nav` of `mkdocs.yml`."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

import yaml
from msgspec.structs import replace

from ... import urls
from ...errors import OptionError
from ...messages import Notice
from ...options import Options
from ...site import BuildFacts, Node, Site, Tree
from ...site.build_facts import NavItem
from ...site.nav_order import in_tree_order
from ...site.sources import plain_source, source_in, usual_sources
from .tree_formats import label

# Themes write a nav's titles into pages, and into attributes, unescaped. These would start a tag, an entity
# or another attribute there.
_MARKUP = re.compile(r'<(?=[A-Za-z/!?])|&(?=[#A-Za-z]\w)|"')
_ENTITIES = {"<": "&lt;", "&": "&amp;", '"': "&quot;"}


def as_nav(site: Site, tree: Tree, options: Options, facts: BuildFacts) -> tuple[str, list[Notice]]:
    """The nav as YAML. Raises OptionError when `source_dir` does not hold the site's sources."""
    pages = [node.id for node in tree.nodes if node.kind == "page"]
    folder = _source_folder(site, options)
    if folder is None:
        directory_urls = 2 * sum(map(urls.is_index, site.tree_pages)) > len(site.tree_pages)
        sources = usual_sources(site.tree_pages, directory_urls=directory_urls) | dict(facts.source_names)
        message = "The names of the Markdown files are guesses. Give --source-dir to have them looked up."
        return "\n".join(_lines(site, tree, sources, facts)), [] if facts.source_names else [Notice(message)]
    sources = {page: source for page in pages if (source := source_in(folder, page))}
    if not sources:
        raise OptionError(f"source_dir {folder} holds the Markdown of no page. Name the site's docs folder.")
    missing = tuple(page for page in pages if page not in sources)
    message = f"{len(missing):,} of the pages have no Markdown file in {folder}, so the nav leaves them out."
    return "\n".join(_lines(site, tree, sources, facts)), [Notice(message, missing)] if missing else []


def _lines(site: Site, tree: Tree, sources: Mapping[str, str], facts: BuildFacts) -> Iterator[str]:
    """The lines of the nav. Home stands beside its children. Any other page with children is a section,
    and its first entry.

    A first entry is read back as its section's own page if the two have one title. It is left bare where
    MkDocs would give it that title anyway, as the section-index plugin needs.
    """
    written = _written_levels(tree, facts)
    sections: set[str | None] = {id_ for id_, level in written.items() if NavItem in map(type, level)}
    for node in reversed(tree.nodes):
        if node.id in sources or node.id in sections:
            sections.add(node.parent)

    def level(parent: Node, indent: str) -> list[tuple[str | NavItem, str]]:
        ids = [tree.home.id] * (parent is tree.home) + [child.id for child in tree.children[parent.id]]
        return [(entry, indent) for entry in in_tree_order(written.get(parent.id, ()), ids)][::-1]

    yield "nav:"
    waiting = level(tree.home, "  ")
    while waiting:
        entry, indent = waiting.pop()
        if isinstance(entry, NavItem):
            target = entry.link or (entry.page and (sources.get(entry.page) or plain_source(entry.page)))
            head = f"{indent}- {_scalar(_without_markup(entry.title))}:"
            yield head if entry.children else f"{head} {_scalar(target or '')}"
            own = (NavItem(entry.title, entry.page),) if entry.page and entry.children else ()
            waiting += [(child, indent + "    ") for child in reversed(own + entry.children)]
            continue
        node = tree.by_id[entry]
        title = _scalar(_without_markup(label(node)))
        source = _scalar(sources[node.id]) if node.id in sources else None
        if node.parent is not None and (
            node.id in sections or (source and _seems_own_page(tree, node, sources))
        ):
            yield f"{indent}- {title}:"
            if source:
                page = site.pages[node.id]
                is_bare = page.title == page.heading == label(node) == _without_markup(label(node))
                yield f"{indent}    - {source}" if is_bare else f"{indent}    - {title}: {source}"
            waiting += level(node, indent + "    ")
        elif source:
            yield f"{indent}- {title}: {source}"


def _written_levels(tree: Tree, facts: BuildFacts) -> dict[str, list[str | NavItem]]:
    """What the written nav has under each node: the ids of nodes, and the entries that no tree can hold.

    Those are links, the map, a page's second place, and a section that holds nothing else.
    """
    levels: dict[str, list[str | NavItem]] = {}
    seen: set[str] = set()

    def entries(items: Iterable[NavItem], parent: str) -> Iterator[str | NavItem]:
        groups = {node.title: node.id for node in tree.children.get(parent, ()) if node.kind == "group"}
        for item in items:
            node_id = item.page or (groups.get(item.title, "") if item.children else "")
            if node_id in tree.by_id and node_id not in seen:
                seen.add(node_id)
                yield node_id
                if node_id == tree.home.id:
                    yield from entries(item.children, node_id)
                else:
                    levels[node_id] = list(entries(item.children, node_id))
            elif (
                (rest := [own for own in entries(item.children, "") if isinstance(own, NavItem)])
                or item.page
                or item.link
            ):
                yield replace(item, children=tuple(rest))

    for nav in facts.navs[:1]:
        levels[tree.home.id] = list(entries(nav.items, tree.home.id))
    return levels


def _seems_own_page(tree: Tree, leaf: Node, sources: Mapping[str, str]) -> bool:
    """Whether its section would take a leaf for its own page, unless the leaf is wrapped in a section too."""
    section = next(tree.ancestors(leaf.id))
    is_index = PurePosixPath(sources[leaf.id]).stem in ("index", "README")
    is_namesake = section.id not in sources and label(section) == label(leaf)
    return section is not tree.home and (is_index or is_namesake)


def _without_markup(title: str) -> str:
    """A title with its markup escaped. A quote is harmless unless an `=` comes after it."""
    last = title.rfind("=")
    return _MARKUP.sub(
        lambda found: '"' if found[0] == '"' and found.start() > last else _ENTITIES[found[0]], title
    )


def _scalar(text: str) -> str:
    """Text as YAML, quoted only where it must be. Dumping a whole nav would recurse as deep as the tree."""
    return yaml.safe_dump([text], allow_unicode=True, width=sys.maxsize).removeprefix("- ").rstrip("\n")


def _source_folder(site: Site, options: Options) -> Path | None:
    """The folder that the user named, or the `docs` of the MkDocs project that the site was built in."""
    if options.source_dir is not None:
        return Path(options.source_dir)
    docs = site.root.resolve().parent / "docs"
    return docs if any(docs.parent.glob("mkdocs.y*ml")) and source_in(docs, site.home) else None

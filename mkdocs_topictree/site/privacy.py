"""What the published outputs may say of a page that its author keeps back. They all ask `Site.kept_back`.

A page that is excluded, a draft or encrypted is not in the tree, so no output knows of it. This is about the
pages of the tree that are marked noindex, hidden from the nav, or left out of the builder's sitemap. Nothing
is quoted from them, and they are named only if the rest of the site already links to them.
"""

from collections.abc import Collection, Iterator, Set
from dataclasses import dataclass, replace

from ..messages import Notice, counted
from .later_pages import first_pages
from .pages import Page
from .site import Site
from .sitemap.robots import crawl_rule
from .sitemap.signature import digest
from .tree import Tree

_MOST_NOINDEX = 0.8


@dataclass(frozen=True)
class KeptBack:
    not_in_sitemap: Set[str]
    # No word of their text or description may stand elsewhere, and no list recommends them.
    unquoted: Set[str]
    # Those of them that the other pages do not link to. Not even their titles or addresses may stand elsewhere.
    unnamed: Set[str]

    def named(self, tree: Tree) -> Tree:
        """The tree less the unnamed pages, the groups that they head, and the groups that held nothing else."""
        if not self.unnamed:
            return tree
        gone = set(self.unnamed)
        gone.update(node.id for node in tree.nodes if node.kind == "group" and node.parent in gone)
        filled: set[str | None] = set()
        for node in reversed(tree.nodes):
            if node.id in filled or (node.kind == "page" and node.id not in gone):
                filled.add(node.parent)
            else:
                gone.add(node.id)
        return tree.without(gone)

    def for_trails(self, tree: Tree) -> Tree:
        """The named tree, and then the other nodes, which still get trails of their own. Parents come first."""
        named = self.named(tree)
        others = (node for node in tree.nodes if node.id not in named.by_id)
        return tree if named is tree else replace(tree, nodes=(*named.nodes, *others))

    def notices(self) -> Iterator[Notice]:
        if self.unnamed:
            yield Notice(
                f"The map and the blocks leave out {counted(len(self.unnamed), 'page')} that the rest of the site "
                "does not link to, and that the nav hides or the builder's sitemap leaves out. To show such a "
                "page, link to it. To list what that sitemap lacks, there and in sitemap.xml, set sitemap_all.",
                tuple(sorted(self.unnamed)),
            )


def find_kept_back(site: Site) -> KeptBack:
    pages = site.tree_pages
    noindex = {id_ for id_, page in pages.items() if page.noindex}
    omitted = _not_in_sitemap(site) if site.not_in_sitemap is None else site.not_in_sitemap
    hidden = pages.keys() & (site.hidden_from_nav | omitted) - {site.home}
    unquoted = hidden | (set() if is_preview(pages.values()) else noindex)
    unnamed: set[str] = set()
    if hidden:
        # A noindex page that no link leads to is in the tree only because the author gave it a place.
        placed = site.graph.unreached(unquoted - hidden - {site.home})
        unnamed = site.graph.unreached(unquoted - placed - {site.home})
    return KeptBack(omitted, unquoted, unnamed)


def is_preview(pages: Collection[Page]) -> bool:
    """Whether so many pages are marked noindex, as in a preview or an intranet, that it singles none out."""
    return sum(page.noindex for page in pages) > _MOST_NOINDEX * len(pages)


def _not_in_sitemap(site: Site) -> set[str]:
    """The pages that a builder's sitemap lacks though it lists most of the site. Ours remembers which."""
    sitemap = site.sitemap
    omitted = {file for file in site.roles if digest(file) in sitemap.omitted} if sitemap.omitted else set()
    listed = site.tree_pages.keys() & sitemap.builders_pages
    if not listed or len(listed) == len(site.tree_pages):
        return omitted
    may_fetch = {mount: crawl_rule(site, mount) for mount in site.mounts}
    lacking = {id_ for id_, page in site.tree_pages.items() if id_ not in listed and not page.noindex}
    forbidden = {id_ for id_ in lacking if not may_fetch[site.mount_of(id_)[0]](site.url(id_))}
    # Builders seldom list the later pages of a list, which may be most of a blog.
    is_chosen = len(listed) > len(lacking - forbidden - first_pages(site).keys())
    return omitted | lacking if is_chosen else omitted

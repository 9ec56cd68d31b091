"""From a site to its tree."""

from ..facts import BuildFacts
from ..model import Notice
from ..options import Options
from ..site import Site
from ..tree import Node, Tree
from .folders import folder_parents


def infer_tree(site: Site, options: Options, facts: BuildFacts) -> tuple[Tree, list[Notice]]:
    parents = folder_parents(site)
    children: dict[str, list[str]] = {}
    for child, parent in parents.items():
        children.setdefault(parent, []).append(child)
    nodes = []
    waiting = [site.home]
    while waiting:
        id_ = waiting.pop()
        source = "home" if id_ == site.home else "folder"
        nodes.append(Node(id_, "page", site.pages[id_].title, site.url(id_), parents.get(id_), source, 1.0))  # type: ignore[arg-type]
        waiting += reversed(children.get(id_, []))
    return Tree(tuple(nodes), unordered=frozenset(parents)), []

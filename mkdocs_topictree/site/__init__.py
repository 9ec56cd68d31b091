"""What the stages share: a site's pages, links, addresses and sources, its tree, and what is planned for it."""

from .build_facts import BuildFacts
from .graph import LinkGraph
from .pages import Detail, LinkBundle, Page, Role
from .site import UNKNOWN_ORIGIN, Locator, Site
from .tree import Node, Tree

__all__ = [
    "UNKNOWN_ORIGIN",
    "BuildFacts",
    "Detail",
    "LinkBundle",
    "LinkGraph",
    "Locator",
    "Node",
    "Page",
    "Role",
    "Site",
    "Tree",
]

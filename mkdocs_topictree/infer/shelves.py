"""Splitting very wide levels for the map."""

from ..site import Site
from ..tree import Shelves, Tree


def shelve(site: Site, tree: Tree) -> Shelves:
    return {}

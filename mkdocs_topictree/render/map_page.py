"""The map: its pages and the files that they load."""

from ..options import Options
from ..site import Site
from ..tree import Shelves, Tree
from .output import MapOutput


def plan_map(site: Site, tree: Tree, shelves: Shelves, options: Options) -> MapOutput:
    return MapOutput()

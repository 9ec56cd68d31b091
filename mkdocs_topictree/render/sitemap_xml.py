"""sitemap.xml."""

from collections.abc import Sequence

from ..facts import BuildFacts
from ..options import Options
from ..site import Site
from .output import Output


def plan_sitemap(site: Site, map_pages: Sequence[str], options: Options, facts: BuildFacts) -> Output:
    return Output()

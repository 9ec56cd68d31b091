"""Works out a static site's topic hierarchy, and writes a map page, breadcrumbs and sitemap.xml.

The names in `__all__` are the public API. Everything else in the package may change between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .audit.diff import SiteDiff
    from .audit.findings import Finding
    from .errors import TopicTreeError
    from .options import Options
    from .pipeline.analysis import build_tree
    from .pipeline.audit import check_site, diff_sites
    from .pipeline.render import clean_site, render_site
    from .render.reports import RenderReport
    from .saved import load_tree
    from .tree import Node, Tree

__all__ = [
    "Finding",
    "Node",
    "Options",
    "RenderReport",
    "SiteDiff",
    "TopicTreeError",
    "Tree",
    "build_tree",
    "check_site",
    "clean_site",
    "diff_sites",
    "load_tree",
    "render_site",
]

# Each name is imported when it is first used, since `--help` and every worker process import this package.
_MODULES = {
    "Finding": "audit.findings",
    "Node": "tree",
    "Options": "options",
    "RenderReport": "render.reports",
    "SiteDiff": "audit.diff",
    "TopicTreeError": "errors",
    "Tree": "tree",
    "build_tree": "pipeline.analysis",
    "check_site": "pipeline.audit",
    "clean_site": "pipeline.render",
    "diff_sites": "pipeline.audit",
    "load_tree": "saved",
    "render_site": "pipeline.render",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_MODULES[name]}", __name__), name)

"""A site's tree in another tool's format."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..messages import Notice
from ..options import Options
from ..outputs.exports import tree_formats
from ..outputs.exports.inventory import as_inventory
from ..outputs.exports.llms import as_llms
from ..site import Tree
from ..site.tree_json import tree_to_json
from ..workers import Progress, no_progress
from .analysis import analyse

_FROM_THE_TREE_ALONE: dict[str, Callable[[Tree], str]] = {
    "text": tree_formats.as_text,
    "json": tree_to_json,
    "csv": tree_formats.as_csv,
    "dot": tree_formats.as_dot,
    "mermaid": tree_formats.as_mermaid,
}


def export_tree(
    folder: Path, options: Options, format_: str, *, depth: int | None, progress: Progress = no_progress
) -> tuple[str, list[Notice]]:
    """The text of the tree down to `depth` levels below home. Raises TopicTreeError."""
    analysis = analyse(folder, options, progress=progress)
    tree = analysis.tree if depth is None else tree_formats.down_to(analysis.tree, depth)
    if format_ == "nav":
        from ..outputs.exports.nav import as_nav

        # The pages below `depth` would else come back as entries that the tree lacks.
        facts = analysis.facts if depth is None else replace(analysis.facts, navs=())
        text, notices = as_nav(analysis.site, tree, analysis.options, facts)
    elif format_ == "inventory":
        text, notices = as_inventory(analysis.site, analysis.tree, depth), []
    elif format_ == "llms":
        text, notices = as_llms(analysis.site, tree)
    else:
        text = _FROM_THE_TREE_ALONE[format_](tree)
        notices = list(tree_formats.mermaid_notices(tree)) if format_ == "mermaid" else []
    return text, [*analysis.notices, *notices]

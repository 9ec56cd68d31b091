"""A site's tree in another tool's format."""

from collections.abc import Callable
from pathlib import Path

from ..model import Notice
from ..options import Options
from ..render import exports
from ..saved import tree_to_json
from ..tree import Tree
from ..workers import Progress, no_progress
from .analysis import analyse

_FROM_THE_TREE_ALONE: dict[str, Callable[[Tree], str]] = {
    "text": exports.as_text,
    "json": tree_to_json,
    "csv": exports.as_csv,
    "dot": exports.as_dot,
    "mermaid": exports.as_mermaid,
}


def export_tree(
    folder: Path, options: Options, format_: str, *, depth: int | None, progress: Progress = no_progress
) -> tuple[str, list[Notice]]:
    """The text of the tree down to `depth` levels below home. Raises TopicTreeError."""
    analysis = analyse(folder, options, progress=progress)
    tree = analysis.tree if depth is None else exports.down_to(analysis.tree, depth)
    if format_ == "nav":
        from ..render.export_nav import as_nav

        text, notices = as_nav(analysis.site, tree, options)
    elif format_ == "llms":
        from ..render.export_llms import as_llms

        text, notices = as_llms(analysis.site, tree)
    else:
        text = _FROM_THE_TREE_ALONE[format_](tree)
        notices = list(exports.mermaid_notices(tree)) if format_ == "mermaid" else []
    return text, [*analysis.notices, *notices]

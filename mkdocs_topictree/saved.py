"""The JSON form of a tree."""

import json
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Literal

import msgspec

from .errors import InputError
from .tree import Node, Tree


class _SavedTree(msgspec.Struct):
    format: Literal[1]
    nodes: tuple[Node, ...]


def tree_to_json(tree: Tree) -> str:
    """One node on each line, so that saved trees compare well in version control."""
    nodes = ",\n  ".join(json.dumps(asdict(node)) for node in tree.nodes)
    return f'{{"format": 1, "nodes": [\n  {nodes}]}}\n'


def load_tree(file: str | PathLike[str]) -> Tree:
    """Open what `topictree tree --format json` printed. Raises InputError."""
    advice = "Save one with: topictree tree DIR --format json"
    try:
        nodes = msgspec.convert(json.loads(Path(file).read_bytes()), _SavedTree).nodes
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. {advice}") from error
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"{file} is not a saved tree of format 1: {error}. {advice}") from error
    seen: set[str] = set()
    for node in nodes:
        if node.id in seen or (node.parent not in seen if seen else node.parent is not None):
            raise InputError(f"In {file}, {node.id!r} is repeated or comes before its parent. {advice}")
        seen.add(node.id)
    if not nodes:
        raise InputError(f"{file} holds no pages. {advice}")
    return Tree(nodes)

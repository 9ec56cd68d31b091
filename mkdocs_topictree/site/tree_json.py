"""The JSON form of a tree."""

import json
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from ..errors import InputError, reading
from .tree import Node, Tree

Stored = TypeVar("Stored")


class _SavedTree(msgspec.Struct):
    format: Literal[1]
    nodes: tuple[Node, ...]


def tree_to_json(tree: Tree) -> str:
    """The tree with one node on each line, so that saved trees compare well in version control."""
    nodes = ",\n  ".join(json.dumps(asdict(node)) for node in tree.nodes)
    return f'{{"format": 1, "nodes": [\n  {nodes}]}}\n'


def load_tree(file: str | PathLike[str]) -> Tree:
    """Open what `topictree tree --format json` printed. Raises InputError."""
    advice = "Save one with: topictree tree DIR --format json"
    nodes = load_json(Path(file), _SavedTree, "a saved tree", advice).nodes
    check_nodes(file, nodes, advice)
    return Tree(nodes)


def check_nodes(file: str | PathLike[str], nodes: tuple[Node, ...], advice: str) -> None:
    """Raises InputError unless the stored nodes form a tree, with parents first."""
    seen: set[str] = set()
    for node in nodes:
        if node.id in seen or (node.parent not in seen if seen else node.parent is not None):
            raise InputError(f"In {file}, {node.id!r} is repeated or comes before its parent. {advice}")
        seen.add(node.id)
    if not nodes:
        raise InputError(f"{file} holds no pages. {advice}")


def load_json(file: Path, schema: type[Stored], kind: str, advice: str) -> Stored:
    """A stored file of any kind. Raises InputError."""
    try:
        with reading(file, advice):
            return msgspec.convert(json.loads(file.read_bytes()), schema)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"{file} is not {kind} of format 1: {error}. {advice}") from error

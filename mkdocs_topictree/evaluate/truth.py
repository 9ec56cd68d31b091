"""Known parents to score a tree against: a truth file, a saved tree, or a sheet that someone typed."""

import codecs
import json
from pathlib import Path

import msgspec

from ..errors import InputError
from ..site import Tree
from ..site.tree_json import load_tree

ADVICE = "Give a CSV with the columns page and parent, or the output of: topictree tree DIR --format json"


class Label(msgspec.Struct, frozen=True):
    """A page's known parent: the nearest page above it, the title of the group right above it, or both."""

    page: str | None = None
    group: str | None = None


class Truth(msgspec.Struct, frozen=True):
    """Known parents by page id. This is also the form of a truth file."""

    parents: dict[str, Label]
    home: str | None = None
    base_url: str | None = None


def is_json(file: Path, raw: bytes) -> bool:
    return file.suffix.lower() == ".json" or raw.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{")


def parse_truth(file: Path, raw: bytes) -> Truth:
    """Read a truth file or a saved tree. Raises InputError."""
    try:
        data = json.loads(raw)
        tree = load_tree(file) if isinstance(data, dict) and "nodes" in data else None
        truth = Truth(labels_of(tree), home=tree.home.id) if tree else msgspec.convert(data, Truth)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"{file} is neither a truth file nor a saved tree: {error}. {ADVICE}") from error
    if not truth.parents:
        raise InputError(f"{file} gives no page a parent. {ADVICE}")
    for page, label in truth.parents.items():
        if label == Label():
            raise InputError(f'In {file}, {page} has no parent. Write {{"page": ID}} or {{"group": TITLE}}.')
    return truth


def labels_of(tree: Tree) -> dict[str, Label]:
    """What a tree says of each page but home, parents first."""
    labels: dict[str, Label] = {}
    for node in tree.nodes[1:]:
        parent = tree.by_id[node.parent or ""]
        is_page = parent.kind == "page" or parent is tree.home
        labels[node.id] = Label(parent.id) if is_page else Label(labels[parent.id].page, parent.title)
    return {node_id: label for node_id, label in labels.items() if tree.by_id[node_id].kind == "page"}

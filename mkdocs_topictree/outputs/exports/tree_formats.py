"""The tree as an outline, a table or a diagram. In each, a title stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from ...markup.parser import clean_text
from ...messages import Notice
from ...site import Node, Tree

_COLUMNS = ("id", "parent", "title", "url", "kind", "depth", "source", "confidence")
# A spreadsheet takes a cell that starts with one of these for a formula.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": " "})
# A Mermaid label may hold HTML, Markdown, formulas, icons and directives, so only plain words are left as
# they are. The parser even acts on `direction LR` inside quotes.
_MERMAID_SYNTAX = re.compile(r"[^\w ,./'\-\x80-\U0010ffff]|_|(?<!\w)[.-]|(?<=\d)\.(?!\w)|(?<=direction) ")
_MOST_MERMAID_EDGES = 500


def down_to(tree: Tree, depth: int) -> Tree:
    return Tree(tuple(node for node in tree.nodes if tree.levels[node.id] <= depth))


def label(node: Node) -> str:
    """A node's name on one line, never empty."""
    return clean_text(node.title) or clean_text(node.id)


def as_text(tree: Tree) -> str:
    indents: dict[str, str] = {}
    lines = []
    for node in tree.nodes:
        name = f"{label(node)}  ({clean_text(node.id)})" if node.kind == "page" else label(node)
        if node.parent is None:
            indents[node.id] = ""
            lines.append(name)
        else:
            is_last = tree.children[node.parent][-1] is node
            indents[node.id] = indents[node.parent] + ("    " if is_last else "│   ")
            lines.append(indents[node.parent] + ("└── " if is_last else "├── ") + name)
    return "\n".join(lines)


def as_csv(tree: Tree) -> str:
    rows = (
        (
            node.id,
            node.parent,
            node.title,
            node.url,
            node.kind,
            tree.levels[node.id],
            node.source,
            node.confidence,
        )
        for node in tree.nodes
    )
    return csv_text(_COLUMNS, rows)


def csv_text(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """A CSV with all text quoted, or a spreadsheet that splits at semicolons could cut a formula out of a title."""
    text = io.StringIO()
    text.write(",".join(columns) + "\n")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def as_dot(tree: Tree) -> str:
    lines = ["digraph topics {", "  rankdir=LR;", '  node [shape=box, style=rounded, fontname="Helvetica"];']
    for node in tree.nodes:
        look = 'style="rounded,dashed"' if node.url is None else f"URL={_dot_string(node.url)}"
        lines.append(f"  {_dot_string(node.id)} [label={_dot_string(label(node))}, {look}];")
        if node.parent is not None:
            lines.append(f"  {_dot_string(node.parent)} -> {_dot_string(node.id)};")
    return "\n".join([*lines, "}"])


def _dot_string(text: str) -> str:
    return f'"{text.translate(_DOT_ESCAPES)}"'


def as_mermaid(tree: Tree) -> str:
    names = {node.id: f"n{number}" for number, node in enumerate(tree.nodes)}
    lines = ["flowchart LR"]
    for node in tree.nodes:
        text = _MERMAID_SYNTAX.sub(lambda found: f"#{ord(found[0])};", label(node))
        shape = f'["{text}"]' if node.kind == "page" else f'(["{text}"])'
        edge = "" if node.parent is None else f"{names[node.parent]} --> "
        lines.append(f"  {edge}{names[node.id]}{shape}")
    return "\n".join(lines)


def mermaid_notices(tree: Tree) -> Iterator[Notice]:
    if (edges := len(tree.nodes) - 1) > _MOST_MERMAID_EDGES:
        yield Notice(
            f"The diagram has {edges:,} edges, and by default Mermaid draws at most {_MOST_MERMAID_EDGES}. "
            "Limit it with --depth, or use --format dot."
        )

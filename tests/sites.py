"""Building small sites, and running the real command on them."""

import json
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup
from click.testing import CliRunner

from mkdocs_topictree.cli import main

BASE_URL = "https://example.com/"


def page(title, body="", *, head="", nav="", lang="en"):
    """A plain page. `nav` is furniture before the main content."""
    return (
        f'<!doctype html>\n<html lang="{lang}">\n<head>\n<meta charset="utf-8">\n<title>{title}</title>\n{head}'
        f"</head>\n<body>\n{nav}<main>\n<h1>{title}</h1>\n{body}\n</main>\n</body>\n</html>\n"
    )


def links(*hrefs):
    """A list of links. Each is an href, or a pair of href and text."""
    pairs = [(href, href) if isinstance(href, str) else href for href in hrefs]
    return "<ul>" + "".join(f'<li><a href="{href}">{text}</a></li>' for href, text in pairs) + "</ul>"


def redirect(href):
    return f'<!doctype html><title>Moved</title><meta http-equiv="refresh" content="0; url={href}">'


def write_site(root, files):
    """Save `files`, a mapping of paths to text or bytes, under `root`."""
    for path, content in files.items():
        file = Path(root, path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(root)


def snapshot(root):
    """The bytes of every file under `root`, by path."""
    return {
        file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*") if file.is_file()
    }


def soup(file):
    """A page as a parser other than the product's reads it."""
    return BeautifulSoup(Path(file).read_bytes(), "lxml")


@dataclass
class Run:
    status: int
    out: str
    err: str


def topictree(*arguments, status=0):
    """Run the command, and insist on its exit status unless that is None."""
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert status in (None, result.exit_code), result.output
    return Run(result.exit_code, result.stdout, result.stderr)


def nodes(root, *flags):
    """The nodes of a site's tree, by id."""
    return {
        node["id"]: node
        for node in json.loads(topictree("tree", root, "--format", "json", *flags).out)["nodes"]
    }


def parents(root, *flags):
    """Each page's parent: a page's id, or a group's title in brackets."""
    tree = nodes(root, *flags)
    names = {id_: id_ if node["kind"] == "page" else f"[{node['title']}]" for id_, node in tree.items()}
    return {id_: names.get(node["parent"]) for id_, node in tree.items() if node["kind"] == "page"}

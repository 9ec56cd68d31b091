"""Checks on real sites that `render` and `clean` lose nothing, and that every trail is right.

    python benchmarks/round_trip.py CORPUS [SITE ...] [--blocks]

CORPUS has a folder for each site, with `published/`, `truth.json` and perhaps `blind/`. Each is copied, so
the corpus is never changed. Pages are read with lxml, which the product does not use. A fault exits with 1.
"""

import argparse
import hashlib
import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

import lxml.etree
import lxml.html

from mkdocs_topictree.options import Options
from mkdocs_topictree.outputs.templating import asset_text
from mkdocs_topictree.outputs.trails import MOST_CRUMBS
from mkdocs_topictree.pipeline.analysis import build_tree
from mkdocs_topictree.pipeline.render import clean_site, render_site
from mkdocs_topictree.site.tree import Node

PASSES = (("published", "auto"), ("published", "replace"), ("blind", "auto"))
EXTRAS = {"blocks": ["children", "backlinks", "related", "pager"], "llms": True, "pagefind": True}
HOME_WORDS = {words.get("home") for words in json.loads(asset_text(None, "words.json")).values()}
FAULTS_SHOWN = 3


def digests(root: Path) -> dict[str, bytes]:
    files = (file for file in root.rglob("*") if file.is_file())
    return {file.relative_to(root).as_posix(): hashlib.sha1(file.read_bytes()).digest() for file in files}


def differing(before: dict[str, bytes], after: dict[str, bytes]) -> list[str]:
    return sorted(path for path in before.keys() | after.keys() if before.get(path) != after.get(path))


def served_file(root: Path, base: str, href: str) -> str | None:
    """The file that a static host answers a link with."""
    path = unquote(urlsplit(urljoin(base, href)).path).strip("/")
    tries = (path, f"{path}/index.html".lstrip("/"), f"{path}/index.htm".lstrip("/"), f"{path}.html")
    return next((name for name in tries if (root / name).is_file()), None)


def are_its_names(names: list[str], nodes: list[Node]) -> bool:
    """A long title of the home page gives way to the word for home."""
    titles = [node.title for node in nodes]
    return names[1:] == titles[1:] and names[0] in {titles[0], *HOME_WORDS}


def trail_faults(root: Path, document: lxml.html.HtmlElement, trail: list[Node]) -> Iterator[str]:
    base = urljoin("/" + quote(trail[-1].id), document.xpath("string(//base/@href)"))
    navs = document.xpath("//nav[@data-topictree='breadcrumbs']")
    if len(navs) > 1:
        yield "has two trails"
    for nav in navs:
        crumbs = nav.findall(".//li")
        if not are_its_names([crumb.text_content() for crumb in crumbs], trail):
            yield "has a trail that is not its ancestors"
        targets = [served_file(root, base, link.get("href")) for link in nav.findall(".//li/a")]
        if targets != [node.id for node in trail[:-1] if node.kind == "page"]:
            yield "has a crumb that leads to the wrong file"
    for href in document.xpath(
        "//*[@data-topictree]/@href | //*[@data-topictree]/@src | //nav[@data-topictree]//a/@href"
    ):
        if served_file(root, base, href) is None:
            yield f"has a dead link to {href}"


def list_faults(document: lxml.html.HtmlElement, trail: list[Node]) -> Iterator[str]:
    pages = [node for node in trail if node.kind == "page"]
    for script in document.xpath("//script[@data-topictree='jsonld']"):
        items = json.loads(script.text)["itemListElement"]
        has_its_urls = [item["item"] for item in items] == [node.url for node in pages]
        if not has_its_urls or not are_its_names([item["name"] for item in items], pages):
            yield "has a BreadcrumbList that is not its ancestors"
        scripts = document.xpath("//script[@type='application/ld+json'][contains(., '\"BreadcrumbList\"')]")
        if len(scripts) + len(document.xpath("//*[contains(@itemtype, 'BreadcrumbList')]")) > 1:
            yield "has two BreadcrumbLists"


def is_otherwise_the_same(document: lxml.html.HtmlElement, original: Path) -> bool:
    for element in document.xpath("//*[@data-topictree]"):
        element.tag = "ours"
    # Unlike `drop_tree`, this accepts control characters in the text that follows an element.
    lxml.etree.strip_elements(document, "ours", with_tail=False)
    # A browser gives every page a head, and lxml only one that has something to put in it.
    ours, theirs = (lxml.html.tostring(page) for page in (document, read_page(original)))
    return bool(ours.replace(b"<head></head>", b"") == theirs.replace(b"<head></head>", b""))


def read_page(file: Path) -> lxml.html.HtmlElement:
    return lxml.html.document_fromstring(file.read_bytes(), parser=lxml.html.HTMLParser(huge_tree=True))


def round_trip(original: Path, root: Path, options: Options) -> tuple[str, list[str]]:
    """What the first render made, and every fault."""
    shutil.copytree(original, root, symlinks=True)
    before, tree = digests(root), build_tree(root, options)
    report = render_site(root, options)
    rendered = digests(root)
    faults = []
    for node in tree.nodes:
        if node.kind == "page" and len(trail := tree.trail(node.id)) <= MOST_CRUMBS:
            document = read_page(root / node.id)
            found = [*trail_faults(root, document, trail), *list_faults(document, trail)]
            if options.breadcrumbs == "auto" and not is_otherwise_the_same(document, original / node.id):
                found.append("changed outside our elements")
            faults += [f"{node.id} {fault}" for fault in found]
    render_site(root, options)
    faults += [f"{path} changed in a second render" for path in differing(rendered, digests(root))]
    clean_site(root)
    left = (path for path in differing(before, digests(root)) if not Path(path).match("sitemap*.xml*"))
    faults += [f"{path} is not as it was after clean" for path in left]
    return report.summary()[1], faults


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("sites", nargs="*", help="By default, all of them.")
    parser.add_argument(
        "--blocks", action="store_true", help="Add every block, llms.txt and Pagefind's fields."
    )
    arguments = parser.parse_args()
    names = arguments.sites or sorted(file.parent.name for file in arguments.corpus.glob("*/truth.json"))
    if not names:
        parser.error(f"{arguments.corpus} holds no prepared site.")
    total = 0
    for name in names:
        truth = json.loads((arguments.corpus / name / "truth.json").read_bytes())
        for form, mode in PASSES:
            if not (original := arguments.corpus / name / form).is_dir():
                continue
            options = Options.parse(
                {"home": truth["home"], "base_url": truth["base_url"], "breadcrumbs": mode}
                | (EXTRAS if arguments.blocks else {})
            )
            with tempfile.TemporaryDirectory() as scratch:
                made, faults = round_trip(original, Path(scratch, "site"), options)
            total += len(faults)
            print(f"{name} ({form}, {mode}): {len(faults)} faults. {made}", flush=True)
            print("".join(f"    {fault}\n" for fault in faults[:FAULTS_SHOWN]), end="")
    return 1 if total else 0


if __name__ == "__main__":
    sys.exit(main())

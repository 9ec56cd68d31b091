"""Measures the block `related`: hides a site's own "See also" links, and counts those that it finds again.

    python benchmarks/related.py CORPUS SITE [SITE ...]

The whole "See also" passage is taken out of a copy of each page, so that neither its links nor its words help.
Plain TF-IDF compares the same texts, all pairs of them. Neither method may offer a page that is still linked.
"""

import argparse
import json
import re
import tempfile
from collections.abc import Iterator, Mapping
from itertools import islice, takewhile
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import lxml.html
from sklearn.feature_extraction.text import TfidfVectorizer

from mkdocs_topictree import urls
from mkdocs_topictree.options import Options
from mkdocs_topictree.outputs.blocks.context import Context
from mkdocs_topictree.outputs.blocks.likeness import MOST_RELATED
from mkdocs_topictree.outputs.blocks.related import related_pages
from mkdocs_topictree.pipeline.analysis import Analysis, analyse
from mkdocs_topictree.site import Detail

SEE_ALSO = re.compile(r"\s*see\s+also:?\s*", re.IGNORECASE)
HEADINGS = ("h1", "h2", "h3", "h4", "h5")
UTF_8 = lxml.html.HTMLParser(encoding="utf-8")


class Score(NamedTuple):
    recall: float  # of a page's hidden links, the share that is offered
    precision: float  # of the pages offered, the share that was hidden
    shown: float  # pages offered for each page


def passages(document: lxml.html.HtmlElement) -> Iterator[lxml.html.HtmlElement]:
    for label in document.iter(*HEADINGS, "p", "b", "strong"):
        if not SEE_ALSO.fullmatch(label.text_content()):
            continue
        if label.tag in ("b", "strong"):
            yield label.getparent()
        else:
            yield label
            yield from takewhile(lambda later: later.tag not in HEADINGS, label.itersiblings("*"))


def copy_with_links_hidden(site: Path, copy: Path) -> dict[str, list[str]]:
    """The hrefs that each page lost."""
    hidden = {}
    for file in site.rglob("*.html"):
        page_id, raw = file.relative_to(site).as_posix(), file.read_bytes()
        if re.search(rb"(?i)see\s+also", raw):
            document = lxml.html.document_fromstring(raw, UTF_8)
            found = list(passages(document))
            hidden[page_id] = [href for passage in found for href in passage.xpath(".//a/@href")]
            for passage in found:
                passage.clear(keep_tail=True)
            raw = lxml.html.tostring(document)
        (copy / page_id).parent.mkdir(parents=True, exist_ok=True)
        (copy / page_id).write_bytes(raw)
    return hidden


def still_linked(analysis: Analysis, page_id: str) -> set[str | None]:
    """The page itself, and what its text, its trail and its list of children lead to."""
    site, tree = analysis.site, analysis.tree
    relatives = (*tree.ancestors(page_id), *tree.children[page_id])
    mentioned = (site.page_at(mention.address) for mention in site.pages[page_id].mentions)
    return {page_id, *mentioned, *(node.id for node in relatives)}


def wanted_pages(analysis: Analysis, hidden: Mapping[str, list[str]]) -> dict[str, set[str]]:
    wanted = {}
    for page_id in sorted(hidden.keys() & analysis.tree.by_id.keys()):
        links = filter(None, (urls.resolve(urls.encode_path(page_id), href) for href in hidden[page_id]))
        targets = {analysis.site.page_at(link[0]) for link in links} - still_linked(analysis, page_id)
        if pages := set(filter(None, targets)):
            wanted[page_id] = pages
    return wanted


def plain_tf_idf(analysis: Analysis, page_ids: list[str]) -> dict[str, list[str]]:
    pages = analysis.site.tree_pages
    ids = list(pages)
    rows = {page_id: row for row, page_id in enumerate(ids)}
    vectors = TfidfVectorizer().fit_transform(page.main_text for page in pages.values())
    offered = {}
    for page_id in page_ids:
        ranked = (-(vectors @ vectors[rows[page_id]].toarray().ravel())).argsort(kind="stable")
        known = still_linked(analysis, page_id)
        offered[page_id] = list(islice((ids[row] for row in ranked if ids[row] not in known), MOST_RELATED))
    return offered


def score(offered: Mapping[str, list[str]], wanted: Mapping[str, set[str]]) -> Score:
    found = {page_id: len(pages.intersection(offered.get(page_id, ()))) for page_id, pages in wanted.items()}
    shown = sum(len(offered.get(page_id, ())) for page_id in wanted)
    recall = mean(found[page_id] / len(pages) for page_id, pages in wanted.items())
    return Score(recall, sum(found.values()) / max(shown, 1), shown / len(wanted))


def prepared(folder: Path) -> tuple[Analysis, dict[str, set[str]]]:
    truth = json.loads((folder / "truth.json").read_bytes())
    options = Options.parse({"home": truth["home"], "base_url": truth["base_url"]})
    with tempfile.TemporaryDirectory() as scratch:
        hidden = copy_with_links_hidden(folder / "published", Path(scratch))
        analysis = analyse(Path(scratch), options, detail=Detail.PASSAGES)
    return analysis, wanted_pages(analysis, hidden)


def row(name: str, pages: int, ours: Score, plain: Score) -> str:
    cells = (f"{each.recall:.0%} | {each.precision:.0%} | {each.shown:.1f}" for each in (ours, plain))
    return f"| {name} | {pages:,} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("sites", nargs="+")
    arguments = parser.parse_args()
    print("| Site | Pages | Found | Right | Shown | TF-IDF: found | Right | Shown |\n| --- |" + " ---: |" * 7)
    results = []
    for name in arguments.sites:
        analysis, wanted = prepared(arguments.corpus / name)
        if not wanted:
            parser.error(f'{name} has no "See also" links to hide.')
        ours = related_pages(Context(analysis.site, analysis.tree, lambda _: ()))
        results.append(
            (len(wanted), score(ours, wanted), score(plain_tf_idf(analysis, list(wanted)), wanted))
        )
        print(row(name, *results[-1]), flush=True)
    counts, *methods = zip(*results, strict=True)
    print(row("Mean", sum(counts), *(Score(*map(mean, zip(*scores, strict=True))) for scores in methods)))


if __name__ == "__main__":
    main()

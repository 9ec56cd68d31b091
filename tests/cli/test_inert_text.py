"""Whatever a site's titles, descriptions, file names and links hold stays text in every output."""

import json
import re
import sys
from urllib.parse import quote

import pytest
from lxml import etree
from sites import BASE_URL, links, page, soup, topictree

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="no file there may have such a name")

TEXT = "\x1b[2J\x1b]0;x\x07\x9b1m\u202e\"'><img src=x onerror=alert(1)>{{7*7}}]]>--><!--<script>"
NAME = f"javascript:{TEXT}\n::error::forged\r##[error]"
FILE = f"{NAME}/{NAME}.html"
SCRIPT = "javascript:alert(1)"
STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]|^::error::|^##\\[", re.MULTILINE)


def hostile_page(body=""):
    text = ("</title></script>" + TEXT).replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")
    crumbs = [{"position": 1, "name": TEXT, "item": SCRIPT}, {"position": 2, "name": "\ud83d"}]
    data = json.dumps({"@type": "BreadcrumbList", "itemListElement": crumbs}).replace("<", "\\u003c")
    head = (
        f'<meta name="description" content="{text}{len(body)}"><meta property="og:url" content="{SCRIPT}">'
        f'<meta name="topictree:parent" content="{text}"><link rel="canonical" href="{SCRIPT}">'
        f'<link rel="up" href="{SCRIPT}"><link rel="alternate" hreflang="{text}" href="{SCRIPT}">'
        f'<link rel="alternate" hreflang="{text}" href="/"><base href="{SCRIPT}">'
        f'<meta property="article:modified_time" content="{text}">'
    )
    if body:
        head += f'<script type="application/ld+json">{data}</script>'
    return page(text, body + links((f"/{text}", text)), head=head, lang=text)


@pytest.fixture
def site(make_site):
    return make_site(
        {
            "index.html": page("Home", links("/" + quote(FILE))),
            FILE: hostile_page(links("/leaf.html")),
            "leaf.html": hostile_page(),
            f"{NAME}.html": "<title></title>An orphan with no title",
            f"old{NAME}.html": page("Hidden", head='<meta name="robots" content="noindex">'),
        }
    )


@pytest.mark.parametrize(
    "command",
    [
        *(["tree", "--format", form] for form in ("text", "json", "csv", "dot", "mermaid", "nav", "llms")),
        *(["check", "--format", form] for form in ("text", "json", "github")),
        ["explain", FILE],
        ["explain", "leaf.html"],
        ["explain", NAME + "?"],
        ["tree", "--home", NAME + "?"],
        ["render"],
    ],
    ids=lambda command: ascii(" ".join(command)[:24]),
)
def test_nothing_steers_the_terminal_or_a_ci_runner(site, command):
    run = topictree(command[0], site, *command[1:], "--base-url", BASE_URL, "-v", status=None)
    assert run.out or run.status == 2
    # A quoted cell of a CSV file keeps its line breaks.
    assert not STEERING.search(run.out.replace("\n", " ") if "csv" in command else run.out)
    assert not STEERING.search(run.err)


def test_nor_in_a_comparison_an_evaluation_or_a_clean(site, make_site, tmp_path):
    other = make_site({"index.html": page("Home")}, "other")
    truth = tmp_path / "tree.json"
    truth.write_text(topictree("tree", site, "--format", "json").out)
    runs = [
        topictree("diff", site, other, "--format", form, status=1) for form in ("text", "json", "markdown")
    ]
    runs.append(topictree("eval", other, "--truth", truth, "-v", status=None))
    topictree("render", site)
    runs.append(topictree("clean", site, "-v"))
    assert not STEERING.search("".join(run.out + run.err for run in runs))


@pytest.mark.parametrize("flags", [["--base-url", BASE_URL], []])
def test_nothing_that_we_write_runs(site, flags):
    topictree("render", site, "--method", "bfs", *flags)
    map_page = next(file for file in site.glob("sitemap*") if file.suffix != ".xml")
    map_page = map_page / "index.html" if map_page.is_dir() else map_page
    for file in (site / "leaf.html", site / FILE, map_page):
        document = soup(file)
        assert not document.select("img, [onerror]")
        ours = document.select("[data-topictree], [data-topictree] *")
        targets = [element.get(name, "") for element in ours for name in ("href", "src")]
        assert any(targets)
        assert not [target for target in targets if ":" in target and not target.startswith(BASE_URL)]
        assert "<img src=x onerror=alert(1)>{{7*7}}" in "".join(element.get_text() for element in ours)
    if flags:
        listed = json.loads(soup(site / "leaf.html").select_one('[data-topictree="jsonld"]').string)
        assert all(item["item"].startswith(BASE_URL) for item in listed["itemListElement"])
        assert all(loc.text.startswith(BASE_URL) for loc in etree.parse(site / "sitemap.xml").iter("{*}loc"))

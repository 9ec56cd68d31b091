"""Indexers, service workers, AMP and minifiers keep working, whichever runs first."""

import base64
import gzip
import hashlib
import json
import subprocess
import sys

import pytest
from block_sites import ALL_BLOCKS, homestead
from csscompressor import compress
from jsmin import jsmin
from sites import page, snapshot, soup, topictree
from trail_sites import LEAF, MAP_LINK, TRAIL, crumbs, render, small_site

THEME_TRAIL = (
    '<ul class="breadcrumbs"><li><a href="/">Home</a></li><li>Jam</li>'
    '<li class="edit"><a href="e">Edit</a></li></ul>'
)


def indexed(root):
    """What the real Pagefind keeps of each page, by URL."""
    index = root.with_name(f"{root.name}-index")
    command = [sys.executable, "-m", "pagefind", "--site", root, "--output-path", index]
    subprocess.run(command, check=True, capture_output=True)
    texts = (gzip.decompress(file.read_bytes()) for file in index.glob("fragment/*"))
    fragments = (json.loads(text.removeprefix(b"pagefind_dcd")) for text in texts)
    return {fragment["url"]: fragment for fragment in fragments}


@pytest.mark.parametrize("main", ["<main>", "<main data-pagefind-body>"])
def test_pagefind_indexes_the_same_text_and_gains_the_section_and_trail(make_site, main):
    files = homestead(jam={"body": THEME_TRAIL}) | {"kitchen/tea.html": page('Thé: "vert", &amp; co')}
    files = {path: text.replace("<main>", main) for path, text in files.items()}
    root = make_site(files)
    render(root, *ALL_BLOCKS, "--pagefind")
    before, after = indexed(make_site(files, "plain")), indexed(root)
    assert len(before) == len(files)
    assert {url: after[url]["content"] for url in before} == {url: before[url]["content"] for url in before}
    assert not any("Chisels" in after[url]["content"] for url in after.keys() - before.keys())
    assert after["/kitchen/tea.html"]["meta"]["trail"] == 'Kitchen › Thé: "vert", & co'
    assert [url for url in before if "Home" in str(after[url]["meta"])] == ["/"]
    sections = [after[url]["filters"]["section"] for url in ("/", "/kitchen/", "/workshop/oven.html")]
    assert sections == [["Home"], ["Kitchen"], ["Workshop"]]


@pytest.mark.parametrize(
    ("name", "entry"),
    [
        ("ngsw.json", lambda raw: hashlib.sha1(raw).hexdigest()),
        ("sw.js", lambda raw: hashlib.md5(raw).hexdigest()),
        ("js/precache-manifest.1f.js", lambda raw: hashlib.md5(raw).hexdigest()),
        (
            "service-worker-assets.js",
            lambda raw: "sha256-" + base64.b64encode(hashlib.sha256(raw).digest()).decode(),
        ),
    ],
)
def test_a_list_of_hashes_is_named_for_as_long_as_it_is_wrong(make_site, name, entry):
    root = make_site(small_site())

    def make_list():
        make_site({name: json.dumps({LEAF: entry((root / LEAF).read_bytes())})})

    make_list()
    assert all(f"- {name}" in render(root, "-q").err for _ in range(2))
    make_list()
    assert name not in render(root).err
    assert name in topictree("clean", root).err


@pytest.mark.parametrize("attribute", ["amp", "⚡", 'AMP=""'])
def test_an_amp_page_gets_only_what_its_placeholders_ask_for(make_site, attribute):
    def amp(body):
        return page("Leaf", body).replace("<html", f"<html {attribute}")

    asking = amp('<div data-topictree="breadcrumbs"></div><div data-topictree="map"></div>')
    root = make_site(small_site(amp("")) | {"guide/asking.html": asking})
    assert "2 pages in AMP" in render(root, *ALL_BLOCKS).err
    assert (root / LEAF).read_text() == amp("")
    assert crumbs(root / "guide/asking.html")
    assert not soup(root / "guide/asking.html").select("link, script, style")


def test_a_class_named_amp_makes_no_amp_page(make_site):
    root = make_site(small_site(page("Leaf").replace("<html", '<html class="no amp "')))
    render(root)
    assert crumbs(root / LEAF)


def minify(root):
    minify_html = pytest.importorskip("minify_html")
    minifiers = {".html": minify_html.minify, ".css": compress, ".js": jsmin}
    for file in root.rglob("*"):
        if file.suffix in minifiers:
            file.write_text(minifiers[file.suffix](file.read_text()))


@pytest.mark.parametrize("mode", ["auto", "replace"])
@pytest.mark.parametrize("is_minified_first", [False, True])
def test_a_minifier_may_run_before_or_after(make_site, mode, is_minified_first):
    files = homestead(jam={"body": THEME_TRAIL}, bench={"body": '<div data-topictree="pager"></div>'})
    root, flags = make_site(files), (*ALL_BLOCKS, "--pagefind", "--breadcrumbs", mode, "--map-path=map/")
    if is_minified_first:
        minify(root)
    render(root, *flags)
    minify(root)
    render(root, *flags)
    for path in files:
        found = soup(root / path)
        has_trail = path != "index.html" and (mode == "replace" or "jam" not in path)
        counts = [
            len(found.select(ours))
            for ours in (TRAIL, MAP_LINK, "[data-topictree=pager]", "[data-pagefind-meta]")
        ]
        assert counts == [has_trail, 1, 1, 1], path
    minify(root)
    topictree("clean", root)
    left = {path: text for path, text in snapshot(root).items() if not path.startswith("sitemap.xml")}
    assert left.keys() == files.keys()
    assert [path for path, text in left.items() if b"topictree" in text] == ["workshop/bench.html"]
    assert not soup(root / "workshop/bench.html").select("[data-topictree] *")
    assert [item.text for item in soup(root / "kitchen/jam.html").select(".breadcrumbs li")] == [
        "Home",
        "Jam",
        "Edit",
    ]

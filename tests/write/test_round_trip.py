"""Seeded properties: whatever the site, nothing is lost and nothing goes stale."""

import tempfile
from pathlib import Path

from block_sites import ALL_BLOCKS
from hypothesis import given, settings
from hypothesis import strategies as st
from sites import links, page, snapshot, topictree, write_site
from trail_sites import render, without_sitemap

from mkdocs_topictree.layout.templates import Layouts
from mkdocs_topictree.markup.marks import restore
from mkdocs_topictree.markup.parser import parse_with_offsets
from mkdocs_topictree.site.planned import Insertions
from mkdocs_topictree.write.page.edit import edit_page

PATHS = ["a.html", "b c.html", "guide/index.html", "guide/é.html", "guide/deep/x.htm", "blog/post/index.html"]
FURNITURE = [
    "",
    '<ol class="breadcrumb"><li><a href="/">Home</a></li></ol>',
    '<div class="breadcrumbs"><button>Menu</button><a href="/">Home</a> / </div>',
    '<div data-topictree="breadcrumbs"></div>',
    '<p data-topictree="pager"></p><div data-topictree="backlinks"> </div>',
    '<script type="application/ld+json">{"@graph": [{"@type": "BreadcrumbList"}, {"a": 1}]}</script>',
]
SAVED_AS = [
    lambda text: text.encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.replace("utf-8", "shift_jis").encode("shift_jis", "xmlcharrefreplace"),
    lambda text: text.replace("<body>", "").replace("</head>", "").replace("\n", "").encode(),
]

pages = st.builds(
    lambda title, targets, nav, slot, save: save(page(title, links(*targets) + slot, nav=nav)),
    st.text("aé表 &\"'", min_size=1, max_size=6),
    st.lists(st.sampled_from([f"/{path}" for path in PATHS]), max_size=4),
    st.sampled_from(FURNITURE),
    st.sampled_from([""] * 7 + ['<div data-topictree="map"></div>']),
    st.sampled_from(SAVED_AS),
)
sites = st.fixed_dictionaries({"index.html": pages}, optional=dict.fromkeys(PATHS, pages))
flags = st.sampled_from(
    [
        (),
        ("--breadcrumbs", "replace"),
        ("--breadcrumbs", "never"),
        ("--no-map",),
        ("--map-path", "all/"),
        (*ALL_BLOCKS, "--llms", "--pagefind"),
    ]
)


@given(sites, flags)
def test_render_twice_changes_nothing_and_clean_gives_the_site_back(files, options):
    with tempfile.TemporaryDirectory() as folder:
        root = write_site(folder, files)
        render(root, *options)
        rendered = snapshot(root)
        render(root, *options)
        assert snapshot(root) == rendered != files
        topictree("clean", root)
        assert without_sitemap(snapshot(root)) == files


@given(sites, flags, sites, st.permutations(PATHS), flags)
def test_a_changed_site_renders_as_if_it_were_fresh(files, earlier, added, places, options):
    """Pages move with their old trails in them, and others are added or deleted."""
    with tempfile.TemporaryDirectory() as folder:
        root = write_site(Path(folder, "changed"), files)
        render(root, *earlier)
        moves = {"index.html": "index.html"} | dict(zip(PATHS[1:], places, strict=False))
        rendered = {path: (root / path).read_bytes() for path in files}
        for path in files:
            (root / path).unlink()
        write_site(root, added | {moves[path]: rendered[path] for path in files if path in moves})
        originals = added | {moves[path]: files[path] for path in files if path in moves}
        fresh = write_site(Path(folder, "fresh"), originals)
        render(root, *options)
        render(fresh, *options)
        assert snapshot(root) == snapshot(fresh)


TAGS = [
    "main",
    "div",
    "p",
    "h1",
    "table",
    "td",
    "ul",
    "li",
    "b",
    "svg",
    "select",
    "template",
    "script",
    "nav",
]
PIECES = [
    *(f"<{tag}>" for tag in TAGS),
    *(f"</{tag}>" for tag in TAGS),
    *FURNITURE[:3],
    "x",
    "<!--",
    "<h1>T</h1>",
]
soups = st.lists(st.sampled_from(PIECES), max_size=10).map(
    lambda pieces: f"<!doctype html><head><title>T</title></head><body>{''.join(pieces)}".encode()
)
MAP_LINK = b'<a data-topictree="map-link" href="m">Map</a>'
TRAIL = b'<nav data-topictree="breadcrumbs"><ol><li><a href="h">Home</a></li></ol>%s</nav>' % MAP_LINK
PAGER = b'<nav data-topictree="pager"><a href="n">Next</a></nav>'


def tree_without_ours(raw):
    document = parse_with_offsets(raw)
    for element in document.select("[data-topictree]"):
        element.extract()
    return document.html


@settings(max_examples=600)
@given(soups, st.booleans())
def test_in_any_tag_soup_an_edit_can_be_undone_and_disturbs_no_other_element(raw, replace):
    wanted = Insertions(
        trail=TRAIL,
        map_link=MAP_LINK,
        listed=(("A", "a"), ("B", "b")),
        replace=replace,
        blocks=(("pager", PAGER),),
    )
    edited, _ = edit_page(raw, wanted, Layouts())
    assert restore(edited) == raw
    assert replace or tree_without_ours(edited) == tree_without_ours(raw)

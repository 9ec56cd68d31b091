"""The parsers that are our own meet any input with an answer. Set FUZZ_EXAMPLES for a longer search."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sites import BASE_URL, nodes, topictree, write_site

from mkdocs_topictree.errors import OptionError
from mkdocs_topictree.layout.templates import Layouts
from mkdocs_topictree.read.page.parse import parse_page
from mkdocs_topictree.read.page_names import name_pages
from mkdocs_topictree.site import patterns
from mkdocs_topictree.site.pages import Detail, Page

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "100"))
IDS = ["index.html", "a.html", "b/index.html", "b/c.html", "b/page/2/index.html", "de/index.html"]


def made_of(*pieces, most=12):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


hrefs = st.sampled_from([f"/{id_}" for id_ in IDS]) | made_of(
    *(
        "/",
        "//",
        "../",
        "a.html",
        "b/",
        "#",
        "?",
        "%",
        "%2F",
        "%ff",
        "\\",
        ":",
        " ",
        "é",
        "&#0;",
        "[",
        "@",
        ".",
    ),
    *(BASE_URL, "http:", "javascript:"),
    most=5,
)
texts = made_of(
    *(
        "1",
        "2.",
        "1.1",
        "٣",
        "²",
        "A.",
        "Chapter ",
        "第",
        "章",
        "9" * 30,
        "Home",
        "Next",
        "Up",
        "Acme",
        "2020-01-02",
    ),
    *(" ", "\xa0", " - ", "|", ": ", " (", ")", " » ", "&lt;", "İ", "Page 2 of 3"),
    most=6,
)
json_values = st.recursive(
    st.sampled_from([None, True, 1, -1, 1.5, 10**400, "2", "²", "\ud800", "BreadcrumbList"]) | hrefs | texts,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                ["@type", "@id", "@graph", "itemListElement", "item", "name", "position", "dateModified"]
            ),
            inner,
            max_size=4,
        )
    ),
    max_leaves=10,
)
json_ld = json_values.map(lambda value: {"@type": "BreadcrumbList", "itemListElement": value}) | json_values
refreshes = made_of(
    "0", "9" * 400, ".", "-1", "1e9", ";", ",", " ", "url", "URL=", "'", "&quot;", "a.html", "/"
)
scripts = made_of(
    "window.", "location", ".href", "=", ".replace(", "'", '"', "`", "/a.html", "//", "\n", "\\"
)
TAGS = """ul ol li dl dt dd nav main aside div span p h1 h2 table tr td details summary b svg pre article button a
template noscript frameset"""
CLASSES = ["", "breadcrumb", "sidebar", "current", "next", "icon", "menu"]
pieces = st.one_of(
    st.builds('<{} class="{}">'.format, st.sampled_from(TAGS.split()), st.sampled_from(CLASSES)),
    st.builds("</{}>".format, st.sampled_from(TAGS.split())),
    st.builds(
        '{}<a href="{}">{}</a>'.format, st.sampled_from(["", "<li>", "<ul><li>", "<br>&nbsp;"]), hrefs, texts
    ),
    texts,
)
heads = st.one_of(
    st.builds(
        '<link rel="{}" href="{}">'.format, st.sampled_from(["canonical", "up", "next", "prev"]), hrefs
    ),
    st.builds(
        '<link rel="alternate" hreflang="{}" href="{}">'.format, st.sampled_from(["de", "", "x_"]), hrefs
    ),
    st.builds('<base href="{}">'.format, hrefs),
    st.builds(
        '<meta {} content="{}">'.format, st.sampled_from(["name=topictree:parent", "property=og:url"]), hrefs
    ),
    st.builds('<meta http-equiv="refresh" content="{}">'.format, refreshes),
    st.builds("<script>{}</script>".format, scripts),
    st.builds('<script type="application/ld+json">{}</script>'.format, json_ld.map(json.dumps)),
)
pages = st.builds(
    "<title>{}</title>{}{}".format,
    texts,
    st.lists(heads, max_size=3).map("".join),
    st.lists(pieces, max_size=30).map("".join),
)


@settings(max_examples=EXAMPLES)
@given(pages, st.binary(max_size=4))
def test_any_page_is_read_into_outlines_that_nest(markup, noise):
    page, _ = parse_page("b/c.html", noise + markup.encode(), Detail.TEXT | Detail.ANCHORS, Layouts())
    for bundle in page.bundles:
        assert all(-1 <= above < index for index, above in enumerate(bundle.above))
    crumbs = [crumb for trail in page.trails for crumb in trail.crumbs]
    addresses = [link.address for bundle in page.bundles for link in bundle.links()]
    for address in filter(None, [page.redirect, page.canonical, *addresses, *(c.address for c in crumbs)]):
        assert address.isascii()
    assert all(crumb.text.encode().decode() == crumb.text for crumb in crumbs)


@settings(max_examples=EXAMPLES // 5)
@given(st.lists(pages, min_size=len(IDS), max_size=len(IDS)))
def test_any_site_gets_a_tree_that_rendering_does_not_change(contents):
    with TemporaryDirectory() as folder:
        site = write_site(
            Path(folder), {**dict(zip(IDS, contents, strict=True)), "start.html": "<h1>Start</h1>"}
        )
        flags = ("--home", "start.html", "--base-url", BASE_URL)
        tree = nodes(site, *flags)
        order = list(tree)
        assert all(order.index(node["parent"]) < order.index(id_) for id_, node in list(tree.items())[1:])
        assert all(node["title"] for node in tree.values())
        assert topictree("check", site, "--home", "start.html", status=None).status in (0, 1)
        topictree("explain", site, order[-1] if tree[order[-1]]["url"] else order[0], *flags)
        topictree("render", site, *flags)
        assert nodes(site, *flags) == tree


@settings(max_examples=EXAMPLES)
@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=8))
def test_a_title_is_a_part_of_what_the_page_says_and_never_empty(written):
    pages = {
        f"p{n}.html": Page(id=f"p{n}.html", head_title=" ".join(title.split()), heading=heading.strip())
        for n, (title, heading) in enumerate(written)
    }
    titles, name = name_pages(pages, "p0.html")
    assert name
    for number, page in enumerate(pages.values()):
        assert titles[page.id].strip()
        assert titles[page.id] in page.head_title or titles[page.id] in (page.heading, f"P{number}")


@settings(max_examples=EXAMPLES)
@given(st.lists(made_of(*"*?[]!^-/\\.#a( \n\0\udce9", "**", "[:alpha:]", "[z-a]", "&&"), max_size=3))
@pytest.mark.filterwarnings("ignore:Possible:FutureWarning")
def test_any_pattern_matches_or_is_refused_with_advice(lines):
    try:
        matches = patterns.matcher(lines)
    except OptionError as error:
        assert ".gitignore" in str(error)
    else:
        assert matches("a/a.html") in (True, False)

"""The first rule that applies decides a page's parent, and `source` names it."""

import json

import pytest
from sites import BASE_URL, links, nodes, page, parents, topictree


def listed_under_a(child_head="", child_nav=""):
    """Links alone put c.html under a.html."""
    return {
        "index.html": page("Home", links("a.html", "b.html")),
        "a.html": page("A", links("c.html")),
        "b.html": page("B"),
        "c.html": page("C", head=child_head, nav=child_nav),
    }


def jsonld(*items):
    entries = [
        {"@type": "ListItem", "position": n, "name": name, "item": url}
        for n, (name, url) in enumerate(items, 1)
    ]
    data = {"@graph": [{"@type": "BreadcrumbList", "itemListElement": entries[::-1]}]}
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def config(tmp_path, text):
    (tmp_path / "options.toml").write_text(text)
    return "--config", tmp_path / "options.toml"


def test_links_give_an_inferred_parent(make_site):
    tree = nodes(make_site(listed_under_a()))
    assert (tree["c.html"]["parent"], tree["c.html"]["source"]) == ("a.html", "inferred")
    assert (tree["index.html"]["parent"], tree["index.html"]["source"]) == (None, "home")


@pytest.mark.parametrize(
    ("head", "nav"),
    [
        (jsonld(("Home", BASE_URL), ("B", BASE_URL + "b.html"), ("C", BASE_URL + "c.html")), ""),
        (jsonld(("Home", BASE_URL), ("B", BASE_URL + "b.html")), ""),
        ('<link rel="up" href="b.html">', ""),
        ("", '<a accesskey="u" href="b.html">Up</a>'),
        (
            "",
            '<nav aria-label="Breadcrumb"><ol><li><a href="./">Home</a><li><a href="b">B</a><li>This one</ol></nav>',
        ),
        (
            "",
            '<p class="breadcrumbs">You are here: <a href="./">Home</a> &gt; <a href="b.html">B</a> &gt; C</p>',
        ),
        (
            "",
            '<ol itemscope itemtype="https://schema.org/BreadcrumbList"><li><a href="./">Home</a></li>'
            '<li><a href="b.html">B</a></li><li><a href="c.html">C</a></li></ol>',
        ),
    ],
)
def test_what_a_page_declares_outranks_links(make_site, head, nav):
    node = nodes(make_site(listed_under_a(head, nav)), "--base-url", BASE_URL)["c.html"]
    assert (node["parent"], node["source"], node["confidence"]) == ("b.html", "declared", 1.0)


def test_a_crumb_without_a_page_is_a_group(make_site):
    trail = '<ul class="breadcrumb"><li><a href="./">Home</a><li><a href="b.html">B</a><li>Extras<li>C</ul>'
    tree = nodes(make_site(listed_under_a(child_nav=trail)))
    group = tree[tree["c.html"]["parent"]]
    assert (group["kind"], group["title"], group["url"], group["parent"]) == (
        "group",
        "Extras",
        None,
        "b.html",
    )


def test_the_meta_tag_outranks_breadcrumbs_and_the_options_outrank_it(make_site, tmp_path):
    site = make_site(
        listed_under_a('<link rel="up" href="a.html"><meta name="topictree:parent" content="b.html">')
    )
    node = nodes(site)["c.html"]
    assert (node["parent"], node["source"]) == ("b.html", "override")
    assert parents(site, *config(tmp_path, '[parents]\n"c.html" = "/"'))["c.html"] == "index.html"


def test_a_pattern_spares_its_own_parent_and_gives_way_to_a_page_s_own_line(make_site, tmp_path):
    site = make_site({"index.html": page("Home")} | {f"api/{name}.html": page(name) for name in "abc"})
    flags = config(tmp_path, '[parents]\n"api/c.md" = "index.html"\n"api/*" = "api/a.html"')
    found = parents(site, *flags)
    assert (found["api/a.html"], found["api/b.html"], found["api/c.html"]) == (
        "index.html",
        "api/a.html",
        "index.html",
    )


def test_a_missing_parent_is_reported_and_the_next_rule_decides(make_site, tmp_path):
    site = make_site(listed_under_a('<meta name="topictree:parent" content="gone.html">'))
    flags = config(tmp_path, '[parents]\n"c.html" = "bb.html"')
    said = topictree("tree", site, *flags).err
    assert "c.html: gone.html" in said
    assert "bb.html names no page" in said
    assert "Did you mean b.html?" in said
    assert parents(site, *flags)["c.html"] == "a.html"


def test_a_cycle_is_reported_and_the_next_rule_decides(make_site):
    files = listed_under_a('<link rel="up" href="b.html">') | {
        "b.html": page("B", head='<link rel=up href="c.html">')
    }
    site = make_site(files)
    assert "form a cycle" in topictree("tree", site).err
    assert parents(site) == {
        "index.html": None,
        "a.html": "index.html",
        "b.html": "index.html",
        "c.html": "a.html",
    }


def test_inference_gives_way_to_an_override_that_turns_its_edge_round(make_site, tmp_path):
    found = parents(make_site(listed_under_a()), *config(tmp_path, '[parents]\n"a.html" = "c.html"'))
    assert (found["a.html"], found["c.html"]) == ("c.html", "index.html")


def test_a_page_that_no_link_reaches_goes_by_its_folder(make_site):
    files = {
        "index.html": page("Home", links("guide/")),
        "guide/index.html": page("Guide"),
        "guide/deep/lone.html": page("Lone", links("lone.html")),
        "stray.html": page("Stray"),
    }
    tree = nodes(make_site(files))
    assert (tree["guide/deep/lone.html"]["parent"], tree["guide/deep/lone.html"]["source"]) == (
        "guide/index.html",
        "folder",
    )
    assert (tree["stray.html"]["parent"], tree["stray.html"]["source"]) == ("index.html", "folder")


def test_a_folder_without_an_index_is_a_group(make_site):
    paths = ["getting-started/a.html", "getting-started/b.html", "about.html"]
    site = make_site({"index.html": page("Home", links(*paths))} | {path: page(path) for path in paths})
    assert parents(site)["getting-started/b.html"] == "[Getting started]"


def test_our_own_output_is_no_evidence(make_site, tmp_path):
    site = make_site(listed_under_a() | {"lone.html": page("Lone")})
    before = nodes(site, "--base-url", BASE_URL)
    topictree("render", site, "--base-url", BASE_URL, *config(tmp_path, '[parents]\n"c.html" = "b.html"'))
    assert nodes(site, "--base-url", BASE_URL) == before

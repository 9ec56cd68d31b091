"""`topictree tree`, with each format given to the program that reads it."""

import csv
import io
import json
import shutil
import subprocess
import unicodedata
from html import escape

import pytest
import yaml
from bs4 import BeautifulSoup
from export_sites import AWKWARD_TITLES, awkward_site, small_site, stated
from llms_txt import parse_llms_file
from mkdocs_projects import build, material, source, write_project
from sites import BASE_URL, links, page, redirect, snapshot, topictree, write_site

from mkdocs_topictree.outputs.exports import tree_formats
from mkdocs_topictree.site.tree import Node, Tree

FORMATS = ["text", "json", "csv", "inventory", "dot", "mermaid", "nav", "llms"]


def export(site, format_, *flags):
    return topictree("tree", site, "--base-url", BASE_URL, "--format", format_, *flags)


def test_the_default_is_an_outline_and_nothing_is_written(make_site):
    site = make_site(small_site())
    before = snapshot(site)
    assert topictree("tree", site, "--base-url", BASE_URL).out.splitlines() == [
        "Home  (index.html)",
        "├── Brewing  (brewing/index.html)",
        "│   └── Water  (brewing/water/index.html)",
        "│       └── Filters  (brewing/water/filters/index.html)",
        "├── Contact  (contact/index.html)",
        "└── Kinds",
        "    ├── Black  (kinds/black/index.html)",
        "    └── Green  (kinds/green/index.html)",
    ]
    assert snapshot(site) == before


@pytest.mark.parametrize("format_", FORMATS)
def test_depth_counts_levels_below_home(make_site, format_):
    site = make_site(small_site())
    for depth, last, next_ in [(0, "Home", "Brewing"), (1, "Brewing", "Water"), (2, "Water", "Filters")]:
        out = export(site, format_, "--depth", depth).out
        assert last in out
        assert next_ not in out


def test_a_negative_depth_is_refused(make_site):
    assert "--depth" in topictree("tree", make_site(small_site()), "--depth", -1, status=2).err


def test_a_title_cannot_steer_the_terminal(make_site):
    assert "\x1b" not in export(make_site({"index.html": stated("Home \x1b[2J")}), "text").out


@pytest.mark.parametrize(
    "write", [tree_formats.as_text, tree_formats.as_csv, tree_formats.as_dot, tree_formats.as_mermaid]
)
def test_a_chain_deeper_than_the_stack(write):
    nodes = (Node(f"{n}", "page", f"P{n}", "/", f"{n - 1}" if n else None, "nav", 1) for n in range(2000))
    text = write(tree_formats.down_to(Tree(tuple(nodes)), 1500))
    assert "P1500" in text
    assert "P1501" not in text


def test_csv_has_the_nodes_of_the_json(make_site):
    site = make_site(small_site())
    rows = list(csv.DictReader(io.StringIO(export(site, "csv").out)))
    assert [row.pop("depth") for row in rows] == list("01231122")
    nodes = json.loads(export(site, "json").out)["nodes"]
    assert rows == [{key: str(value or "") for key, value in node.items()} for node in nodes]


def test_no_csv_cell_is_a_formula(make_site):
    out = export(make_site(awkward_site() | {"=cmd.html": stated("Named", "")}), "csv").out
    rows = list(csv.DictReader(io.StringIO(out)))
    assert {row["title"].removeprefix("'") for row in rows} == {"Home", "Named", *AWKWARD_TITLES}
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


@pytest.mark.skipif(not shutil.which("dot"), reason="Needs Graphviz, which .ci/readers installs.")
def test_graphviz_draws_each_title_as_it_is(make_site):
    site = make_site(awkward_site() | {'say "a"\\.html': stated("Named", "p0.html")})
    drawn = subprocess.run(["dot", "-Tsvg"], input=export(site, "dot").out.encode(), capture_output=True)
    assert drawn.returncode == 0, drawn.stderr
    svg = BeautifulSoup(drawn.stdout, "xml")
    assert {text.string for text in svg("text")} == {"Home", "Named", *AWKWARD_TITLES}
    assert len(svg("g", {"class": "edge"})) == len(AWKWARD_TITLES) + 1
    assert all(link["xlink:href"].startswith(BASE_URL) for link in svg("a"))


def test_a_diagram_too_large_for_mermaid_gets_a_note(make_site):
    site = make_site({"index.html": stated("Home")} | {f"p{n}.html": stated(f"P{n}", "") for n in range(501)})
    assert "--depth" in export(site, "mermaid").err
    assert "--depth" not in export(site, "mermaid", "--exclude", "p0.html").err


def test_nav_guesses_sources_and_says_so(make_site):
    run = export(make_site(small_site()), "nav")
    assert yaml.safe_load(run.out)["nav"] == [
        {"Home": "index.md"},
        {
            "Brewing": [
                "brewing/index.md",
                {"Water": ["brewing/water/index.md", {"Filters": "brewing/water/filters.md"}]},
            ]
        },
        {"Contact": "contact.md"},
        {"Kinds": [{"Black": "kinds/black.md"}, {"Green": "kinds/green.md"}]},
    ]
    assert "--source-dir" in run.err


def test_nav_leaves_out_pages_with_no_source_but_not_their_children(make_site, tmp_path):
    sources = write_site(tmp_path / "sources", {"README.md": "", "brewing/water.md": ""})
    run = export(make_site(small_site()), "nav", "--source-dir", sources)
    assert yaml.safe_load(run.out)["nav"] == [
        {"Home": "README.md"},
        {"Brewing": [{"Water": "brewing/water.md"}]},
    ]
    assert "5 of the pages have no Markdown file" in run.err


def test_nav_refuses_a_folder_without_sources(make_site):
    run = topictree("tree", make_site(small_site()), "--format", "nav", "--source-dir", "nowhere", status=2)
    assert "source_dir nowhere" in run.err


@pytest.mark.parametrize("directory_urls", [True, False])
def test_a_pasted_nav_builds_strictly_and_shows_each_title_as_it_is(tmp_path, directory_urls):
    docs = {
        name: source(name[0])
        for name in ["a.md", "b/index.md", "c/README.md", "c/d e.md", "f#.md", "g.markdown"]
    }
    docs["index.md"] = source("Home")
    for number, title in enumerate(AWKWARD_TITLES):
        docs[f"p{number}.md"] = source("".join(f"&#{ord(letter)};" for letter in title))
    omitted = {"nav": {"omitted_files": "warn"}}
    project = write_project(tmp_path, docs, plugins=[], use_directory_urls=directory_urls, validation=omitted)
    nav = topictree("tree", build(project).site, "--format", "nav").out
    with (project / "mkdocs.yml").open("a", encoding="utf-8") as config:
        config.write(nav)
    menu = build(project).page("index.html").select(".navbar-nav a")
    assert {link.get_text(strip=True) for link in menu} >= set(AWKWARD_TITLES)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"theme": material("navigation.indexes")},
        {"theme": "readthedocs", "plugins": ["section-index", "topictree"]},
    ],
    ids=["plain", "indexes", "section-index"],
)
def test_a_pasted_nav_builds_back_into_the_same_tree(tmp_path, settings):
    names = "index git tools/index far hub/index leaf/README kinds/index tea other renamed below"
    docs = {f"{name}.md": source(name.partition("/")[0].title()) for name in names.split()}
    above = {"tools/index.md": "git.md", "far.md": "hub/index.md", "leaf/README.md": "hub/index.md"}
    options = {
        "parents": above | {"below.md": "renamed.md"},
        "groups": {"Drinks": ["kinds/index.md"], "Tea": ["tea.md", "other.md"]},
        "titles": {"renamed.md": "New name"},
    }
    site = build(write_project(tmp_path, docs, plugins=[{"topictree": options}])).site
    tree, nav = topictree("tree", site).out, yaml.safe_load(topictree("tree", site, "--format", "nav").out)
    assert topictree("tree", build(write_project(tmp_path, docs, **nav, **settings)).site).out == tree


def test_the_inventory_counts_clicks_and_distinct_other_pages(make_site):
    menu = f"<nav>{links('index.html', 'a.html', 'b.html')}</nav>"
    files = {
        "index.html": page("Home", nav=menu),
        "a.html": page("=A", links("b.html", "c.html", "old.html", "a.html#top", "gone.html"), nav=menu),
        "b.html": page("B", nav=menu, head='<meta name="robots" content="noindex"><link rel="up" href="./">'),
        "c.html": page("C", head='<link rel="up" href="a.html">'),
        "lone.html": page("Lone", links("c.html", "https://example.org/")),
        "old.html": redirect("c.html"),
    }
    site = make_site(files)
    out = export(site, "inventory").out
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(out))}
    columns = ("level", "clicks", "inlinks", "outlinks", "indexable")
    assert {id_: [row[column] for column in columns] for id_, row in rows.items()} == {
        "index.html": ["0", "0", "2", "2", "true"],
        "a.html": ["1", "1", "2", "3", "true"],
        "b.html": ["1", "1", "2", "2", "false"],
        "c.html": ["2", "2", "2", "0", "true"],
        "lone.html": ["1", "", "0", "1", "true"],
    }
    assert (rows["c.html"]["parent"], rows["c.html"]["section"]) == ("a.html", "'=A")
    topictree("render", site, "--base-url", BASE_URL)
    assert export(site, "inventory").out == out


def test_llms_has_a_section_for_each_top_topic(make_site):
    parsed = parse_llms_file(export(make_site(small_site()), "llms").out)
    assert (parsed.title, parsed.summary) == ("Home", "All about tea.")
    assert {name: [link.title for link in links] for name, links in parsed.sections.items()} == {
        "Home": ["Home", "Contact"],
        "Brewing": ["Brewing", "Water", "Filters"],
        "Kinds": ["Black", "Green"],
    }
    water = parsed.sections["Brewing"][1]
    assert (water.url, water.desc) == (BASE_URL + "brewing/water/", "How hot.")


def test_llms_sections_are_never_optional_and_never_merge(make_site):
    files = {"index.html": stated("Home")}
    for number, title in enumerate(["Optional", "Guide", "Guide"]):
        files |= {f"{number}.html": stated(title, ""), f"{number}x.html": stated("Leaf", f"{number}.html")}
    sections = parse_llms_file(export(make_site(files), "llms").out).sections
    assert set(sections) == {"Home", "Optional (2)", "Guide", "Guide (2)"}


def test_the_reference_parser_reads_llms_titles_and_descriptions_as_they_are(make_site):
    description = "- version 2. They <b>use</b> [b](c) &amp; *d*"
    head = f'<meta name="description" content="{escape(description)}">'
    files = awkward_site() | {"index.html": stated("__main__", head=head)}
    files |= {"a(1).html": stated("__init__", "", head.replace("- v", "V")), "b.html": stated("**kwargs", "")}
    parsed = parse_llms_file(export(make_site(files), "llms").out)
    assert (parsed.title, parsed.summary) == ("__main__", description)
    links = {unicodedata.normalize("NFKC", link.title): link for link in parsed.sections["__main__"]}
    assert links.keys() == {"__main__", "__init__", "**kwargs", *AWKWARD_TITLES}
    assert (links["__init__"].url, links["__init__"].desc) == (
        BASE_URL + "a%281%29.html",
        "V" + description[3:],
    )


def test_llms_leaves_out_noindex_pages_and_asks_for_the_url(make_site):
    site = make_site(
        {
            "index.html": page("Home", links("a.html")),
            "a.html": stated("Draft", head='<meta name="robots" content="noindex">'),
        }
    )
    run = topictree("tree", site, "--format", "llms")
    assert [link.url for link in parse_llms_file(run.out).sections["Home"]] == ["/"]
    assert "noindex" in run.err
    assert "--base-url" in run.err

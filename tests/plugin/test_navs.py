"""A written nav is followed exactly, an automatic one is not, and front matter overrides both."""

import logging

import pytest
from checking import faults
from mkdocs_projects import SITE_URL, TRAIL, both_orders, build, source, write_project
from sitemaps import lastmods
from sites import page

LINKED = {
    "index.md": source("Home", "- [Setup](setup.md)\n- [Usage](usage.md)"),
    "setup.md": source("Setup", "Choose your system:\n\n- [Linux](linux.md)\n- [Windows](windows.md)"),
    "usage.md": source("Usage"),
    "linux.md": source("Linux"),
    "windows.md": source("Windows"),
}
FLAT_NAV = ["index.md", "windows.md", "usage.md", "setup.md", "linux.md"]
AWESOME_NAV = "nav:\n" + "".join(f"  - {name}\n" for name in FLAT_NAV)
LITERATE_NAV = "".join(f"* [{name.removesuffix('.md').title()}]({name})\n" for name in FLAT_NAV[1:])


def test_labels_order_and_sections_are_followed(tmp_path):
    docs = {
        **{name: source(name) for name in ("index.md", "z.md", "a.md", "guide/index.md", "guide/b.md")},
        "plain.html": page("Plain"),
        "linked/index.html": page("Linked"),
    }
    nav = [
        {"Start": "index.md"},
        {2024: [{"<code>List</code>&lt;T&gt;": "z.md"}, {"Q&A": [{"Map<K>": "a.md"}]}]},
        {"Elsewhere": [{"Code": "https://code.example/"}, {"Shortcut": "https://example.com/docs/a/"}]},
        {"User Guide": [{"Overview": "guide/index.md"}, {"B": "guide/b.md"}]},
        {"By hand": [{"File": "plain.html"}, {"URL": "/docs/linked/"}]},
    ]
    built = build(write_project(tmp_path, docs, nav=nav))
    assert built.on_map() == ["Start", "List<T>", "Map<K>", "User Guide", "B", "File", "URL"]
    assert built.crumbs("a/index.html") == ["Start", "2024", "Q&A", "Map<K>"]
    assert built.names("guide/b/index.html") == ["Start", "User Guide", "B"]
    assert built.crumbs("linked/index.html") == ["Start", "By hand", "URL"]


@pytest.mark.parametrize("theme", ["mkdocs", "readthedocs"])
def test_pages_outside_the_nav_get_inferred_parents(tmp_path, theme):
    built = build(write_project(tmp_path, LINKED, nav=FLAT_NAV[:-1], not_in_nav="linux.md", theme=theme))
    assert built.names("windows/index.html") == ["Home", "Windows"]
    assert built.names("linux/index.html") == ["Home", "Setup", "Linux"]


@pytest.mark.parametrize("nav_plugins", [[], ["awesome-nav"], ["literate-nav"], ["section-index"]], ids=str)
def test_an_automatic_nav_leaves_the_tree_to_the_links(tmp_path, nav_plugins):
    docs = {**LINKED, "more/index.md": source("More"), "more/a.md": source("A")}
    built = build(write_project(tmp_path, docs, plugins=["topictree", *nav_plugins], theme="readthedocs"))
    assert built.names("linux/index.html") == ["Home", "Setup", "Linux"]


@both_orders("awesome-nav")
def test_awesome_nav_is_followed(tmp_path, plugins):
    built = build(write_project(tmp_path, {**LINKED, ".nav.yml": AWESOME_NAV}, plugins=plugins))
    assert built.on_map() == ["Home", "Windows", "Usage", "Setup", "Linux"]
    assert built.names("linux/index.html") == ["Home", "Linux"]


@both_orders("literate-nav")
def test_literate_nav_is_followed(tmp_path, plugins):
    built = build(write_project(tmp_path, {**LINKED, "SUMMARY.md": LITERATE_NAV}, plugins=plugins))
    assert built.on_map()[:5] == ["Home", "Windows", "Usage", "Setup", "Linux"]
    assert built.names("linux/index.html") == ["Home", "Linux"]


def test_a_nav_that_a_hook_makes_is_followed(tmp_path):
    (tmp_path / "regroup.py").write_text(
        "from mkdocs.structure.nav import Section\n"
        "def on_nav(nav, **_):\n"
        "    nav.items = [Section('All', nav.items[1:])]\n"
    )
    built = build(write_project(tmp_path, LINKED, hooks=["regroup.py"]))
    assert built.crumbs("linux/index.html") == ["Home", "All", "Linux"]


@both_orders("section-index")
def test_a_section_page_is_the_parent_of_its_section(tmp_path, plugins):
    nav = ["index.md", {"Using it": ["usage.md", "linux.md", {"Deeper": ["setup.md", "windows.md"]}]}]
    built = build(write_project(tmp_path, LINKED, nav=nav, plugins=plugins, theme="material"))
    assert built.names("windows/index.html") == ["Home", "Using it", "Deeper", "Windows"]


def test_parent_in_front_matter_overrides_the_nav(tmp_path):
    parents = {"a": "next.md", "b": "top.md", "c": "/next.md", "d": "..\\top.md", "index": "index.md"}
    docs = {f"guide/{name}.md": source(name, parent=parent) for name, parent in parents.items()}
    docs |= {"index.md": source("Home"), "top.md": source("Top"), "next.md": source("Far")}
    docs["guide/next.md"] = source("Near")
    built = build(write_project(tmp_path, docs, nav=["index.md", {"All": sorted(set(docs) - {"index.md"})}]))
    found = [built.names(f"guide/{name}index.html")[-2] for name in ("a/", "b/", "c/", "d/", "")]
    assert found == ["Near", "Top", "Far", "Top", "Home"]


def test_another_tools_parent_does_not_fail_a_strict_build(tmp_path):
    values = ["User Guide", 42, {"id": 1}, ["a"], None, "gone.md", "logo.png", "p7.md", "http://[x"]
    docs = {f"p{number}.md": source("Page", parent=value) for number, value in enumerate(values)}
    built = build(write_project(tmp_path, {**docs, "index.md": "# Home", "logo.png": ""}, nav=list(docs)))
    assert {tuple(built.names(f"p{number}/index.html")) for number in range(len(values))} == {
        ("Home", "Page")
    }


def test_front_matter_turns_a_trail_off(tmp_path):
    docs = {**LINKED, "linux.md": source("Linux", breadcrumbs=False), "usage.md": source("U", hide=["path"])}
    built = build(write_project(tmp_path, docs))
    shown = [bool(built.page(f"{name}/index.html").select(TRAIL)) for name in ("linux", "usage", "setup")]
    assert shown == [False, False, True]


def test_front_matter_is_read_as_obsidian_and_hugo_write_it(tmp_path):
    links = [
        "[Git](Git%20notes.md)",
        "[G](<../vcs/Git notes.md#top>)",
        '[G](Git%20notes "Tip")',
        "What's git",
    ]
    docs = {f"vcs/{number}.md": source("Page", parent=link) for number, link in enumerate(links)}
    docs |= {"index.md": source("Home"), "far.md": source("Far", Parent=links[0], Lastmod="31 Jan 2024")}
    docs["vcs/Git notes.md"] = source("What’s git")
    built = build(write_project(tmp_path, docs, nav=sorted(docs)))
    assert {built.names(name.replace(".md", "/index.html"))[1] for name in docs if name != "index.md"} == {
        "What’s git"
    }
    assert lastmods(built.site, SITE_URL)["far/"] == "2024-01-31"


def test_a_lock_that_disagrees_with_the_sidebar_is_noted_and_found(tmp_path):
    (tmp_path / "topictree.lock").write_text("format: 1\nindex.html\n  [All]\n    usage.md\n      linux.md\n")
    nav = ["index.md", {"All": ["usage.md", "linux.md"]}]
    for follows in (False, True):
        plugins = [{"topictree": {"lock": "topictree.lock", "nav": follows}}]
        built = build(write_project(tmp_path, LINKED, nav=nav, plugins=plugins))
        assert ("the sidebar disagree on 1 page" in built.logged()) is not follows
        conflicts = [page for rule, page, _ in faults(built.site) if rule == "breadcrumb-conflict"]
        assert conflicts == ([] if follows else ["linux/index.html"])


def test_a_page_that_is_excluded_is_said_to_be_so_wherever_it_is_named(tmp_path):
    docs = LINKED | {"usage2.md": source("Other"), "a.md": source("A", parent="usage.md")}
    options = {"exclude": ["usage.md"], "parents": {"linux.md": "usage.md"}, "titles": {"usage.md": "U"}}
    built = build(write_project(tmp_path, docs, plugins=[{"topictree": options}]), strict=False)
    reason = "usage/index.html is not in the tree: the exclude option matches it"
    assert built.logged(logging.WARNING).count(reason) == 2
    assert f"a.md: {reason}" in built.logged()
    assert "Did you mean" not in built.logged(logging.WARNING)

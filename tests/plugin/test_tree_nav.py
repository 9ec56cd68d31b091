"""`nav: true`: the theme's own navigation follows the tree."""

import json
import logging
import os
from urllib.parse import urljoin

import pytest
import yaml
from mkdocs_projects import SITE_URL, build, material, source, write_project
from sites import nodes, page, parents, snapshot, topictree, write_site

from mkdocs_topictree import build_tree
from mkdocs_topictree.plugin import hooks

WIKI = {
    "index.md": source("Home", "- [Wheels](wheels.md)\n- [Brakes](brakes.md)"),
    "wheels.md": source("Wheels", "- [Tyres](tyres.md)\n- [Hubs](hubs/index.md)"),
    "tyres.md": source("Tyres", parent="wheels.md"),
    "hubs/index.md": source("Hubs", parent="wheels.md"),
    "flat.md": source("Fixing a flat", parent="tyres.md", breadcrumb_title="Flats & <leaks>"),
    "brakes.md": source("Brakes"),
}
OUTLINE = ["Home", ("Wheels", [("Tyres", ["Flats & <leaks>"]), "Hubs"]), "Brakes"]
READING_ORDER = ["", "wheels/", "tyres/", "flat/", "hubs/", "brakes/"]


def project(root, docs=WIKI, *others, options=None, **settings):
    plugins = ["search", *others, {"topictree": {"nav": True, **(options or {})}}]
    return write_project(root, docs, plugins=plugins, **{"theme": material(), **settings})


def sidebar(built, file="index.html"):
    """Material's sidebar: a title for each page, and a pair for each section."""

    def level(menu):
        for item in menu.select(":scope > ul > li"):
            title = item.select_one(".md-ellipsis").get_text(strip=True)
            below = item.select_one(":scope > nav[data-md-level]")
            yield (title, list(level(below))) if below else title

    return list(level(built.page(file).select_one("nav.md-nav--primary")))


def walk(built, selector, start=""):
    """The pages that following "next" leads through."""
    path = [start]
    while link := built.page(path[-1] + "index.html").select_one(selector):
        path.append(urljoin(SITE_URL + path[-1], link["href"]).removeprefix(SITE_URL))
    return path


def test_material_shows_the_tree_in_its_sidebar_tabs_and_path(tmp_path):
    root = project(tmp_path, theme=material("navigation.tabs", "navigation.path", "navigation.instant"))
    docs = snapshot(root / "docs")
    built = build(root)
    assert sidebar(built) == sidebar(built, "flat/index.html") == OUTLINE
    flat = built.page("flat/index.html")
    assert [link["href"] for link in flat.select(".md-nav__container > a")] == ["../wheels/", "../tyres/"]
    assert [tab.get_text(strip=True) for tab in flat.select(".md-tabs__link")] == ["Home", "Wheels", "Brakes"]
    assert flat.select_one(".md-tabs__item--active a")["href"] == "../wheels/"
    assert [link["href"] for link in flat.select(".md-path__link")] == ["..", "../wheels/", "../tyres/"]
    assert flat.title.text == "Fixing a flat - Test"
    assert built.names("flat/index.html") == ["Home", "Wheels", "Tyres", "Flats & <leaks>"]
    assert built.on_map() == ["Home", "Wheels", "Tyres", "Flats & <leaks>", "Hubs", "Brakes"]
    assert walk(built, "link[rel=next]") == READING_ORDER
    assert snapshot(root / "docs") == docs


@pytest.mark.parametrize(
    ("theme", "menu", "onward"),
    [
        ("readthedocs", ".wy-menu a[href]", ".rst-footer-buttons .float-right"),
        ("mkdocs", "#navbar-collapse > ul:first-child a", "a[rel=next][href]"),
    ],
)
def test_the_built_in_themes_can_open_every_page_in_order(tmp_path, theme, menu, onward):
    built = build(project(tmp_path, theme=theme))
    hrefs = [link["href"] for link in built.page("index.html").select(menu)]
    assert [href for href in hrefs if href not in ("#", ".")] == READING_ORDER[1:]
    assert walk(built, onward) == READING_ORDER


def test_the_readthedocs_trail_links_each_level_once(tmp_path):
    crumbs = build(project(tmp_path, theme="readthedocs")).page("tyres/index.html").select(".breadcrumb-item")
    assert [(crumb.text, bool(crumb.a)) for crumb in crumbs] == [("Wheels", True), ("Tyres", False)]


def test_our_sidebar_is_never_evidence(tmp_path):
    site = build(project(tmp_path / "made")).site
    plain = build(project(tmp_path / "plain", options={"nav": False})).site
    assert parents(site) == parents(plain)
    assert {node["source"] for node in nodes(site).values()} == {"home", "override", "inferred"}
    before = snapshot(site)
    topictree("render", site)
    assert snapshot(site) == before


def test_the_finished_site_has_exactly_the_tree_that_the_sidebar_was_made_from(tmp_path, monkeypatch):
    early, follow_tree = [], hooks.follow_tree
    monkeypatch.setattr(hooks, "follow_tree", lambda *given: early.append(given[1]) or follow_tree(*given))
    docs = WIKI | {f"notes/{name}.md": source(name) for name in "xyz"}
    options = {"groups": {"Safety": ["brakes.md"]}}
    root = project(tmp_path, docs, options=options, theme=material() | {"custom_dir": "look"})
    tag = '{% if page.title == "x" %}<meta name="topictree:parent" content="../../hubs/">{% endif %}'
    write_site(
        root, {"look/main.html": f'{{% extends "base.html" %}}{{% block extrahead %}}{tag}{{% endblock %}}'}
    )
    finished = build_tree(build(root).site)
    assert finished.nodes == early[0].nodes
    assert finished.unordered == early[0].unordered
    assert {node.source for node in finished.nodes} == {"home", "override", "inferred", "folder"}


def test_each_note_is_logged_once(tmp_path):
    crumbs = [{"@type": "ListItem", "position": 1, "name": "Gone", "item": SITE_URL + "gone/"}]
    script = json.dumps({"@type": "BreadcrumbList", "itemListElement": crumbs})
    docs = WIKI | {"a.md": source("A", f'<script type="application/ld+json">{script}</script>')}
    logged = build(project(tmp_path, docs | {"b.md": source("B", parent="nowhere.md")})).logged()
    assert logged.count("to a parent that does not exist") == logged.count("is not a page of the site") == 1


def test_any_way_to_infer_works_without_seeing_our_sidebar(tmp_path):
    docs = {
        "index.md": source("Home", "- [A](a.md)"),
        "a.md": source("A", "- [B](b.md)"),
        "b.md": source("B"),
    }
    built = build(project(tmp_path, docs, options={"method": "bfs"}))
    site = built.site
    assert sidebar(built) == ["Home", ("A", ["B"])]
    assert parents(site)["b/index.html"] == "a/index.html"
    assert parents(site, "--method", "link-type")["b/index.html"] == "a/index.html"
    (tmp_path / "flat.toml").write_text("max_levels = 1")
    assert parents(site, "--config", tmp_path / "flat.toml")["b/index.html"] == "index.html"


def test_a_written_nav_stays_and_gains_what_it_omits(tmp_path):
    docs = WIKI | {
        "hidden.md": source("Hidden"),
        "old.html": page("Old"),
        "pads.md": source("Pads", parent="brakes.md"),
    }
    nav = [
        {"Start": "index.md"},
        {"Code": "https://example.net/"},
        {"Parts": [{"Stopping": "brakes.md"}, {"Shop": "https://example.net/shop"}, "wheels.md"]},
        {"Misplaced": ["pads.md"]},
        {"Again": ["wheels.md"]},
    ]
    built = build(
        project(tmp_path, docs, nav=nav, not_in_nav="hidden.md", validation={"omitted_files": "warn"})
    )
    wheels = ("Wheels", ["Wheels", ("Tyres", ["Tyres", "Flats & <leaks>"]), "Hubs"])
    parts = ("Parts", [("Stopping", ["Stopping", "Pads"]), "Shop", wheels])
    assert sidebar(built) == ["Start", "Code", parts, ("Again", ["Wheels"]), "Old"]
    assert built.crumbs("flat/index.html") == ["Start", "Parts", "Wheels", "Tyres", "Flats & <leaks>"]


@pytest.mark.parametrize("others", [(), ("section-index",)])
def test_a_complete_nav_is_left_exactly_as_it_is(tmp_path, others):
    docs = {name: source(name) for name in ("index.md", "a/index.md", "a/b.md", "c.md", "d.md")}
    nav = [{"Start": ["index.md", "d.md"]}, {"A": ["a/index.md", "a/b.md"]}, {"C": "c.md"}]
    made, plain = (
        build(project(tmp_path / str(on), docs, *others, nav=nav, options={"nav": on}))
        for on in (True, False)
    )
    for file in ("index.html", "a/index.html", "a/b/index.html"):
        assert made.page(file) == plain.page(file)


def test_groups_titles_and_exclude_shape_the_sidebar(tmp_path):
    options = {
        "groups": {"Safety": ["brakes.md"]},
        "titles": {"wheels.md": "Round things"},
        "exclude": ["hubs/*.md"],
    }
    outline = sidebar(build(project(tmp_path, options=options)))
    assert sorted(outline[1:]) == [("Round things", [("Tyres", ["Flats & <leaks>"])]), ("Safety", ["Brakes"])]


@pytest.mark.parametrize("nav", [None, ["index.md", {"Blog": ["blog/index.md"]}], ["index.md"]])
def test_a_blog_keeps_its_posts_out_of_the_sidebar(tmp_path, nav):
    posts = {f"blog/posts/{day}.md": f"---\ndate: 2024-05-0{day}\n---\n# Day {day}" for day in (1, 2)}
    docs = {"index.md": source("Home"), "blog/index.md": source("Blog"), **posts}
    blog = {"blog": {"pagination_per_page": 1}}
    built = build(
        project(tmp_path, docs, blog, nav=nav, theme=material("navigation.indexes", "navigation.tabs"))
    )
    # Material makes no "Archive" section for a blog that the nav omits.
    assert sidebar(built) == ["Home", ("Blog", ["2024"] if nav == ["index.md"] else [("Archive", ["2024"])])]
    for file in ("blog/2024/05/01/day-1/index.html", "blog/page/2/index.html"):
        assert built.page(file).select_one(".md-tabs__item--active").get_text(strip=True) == "Blog"
    assert "day-2" in built.page("blog/2024/05/01/day-1/index.html").select_one("link[rel=next]")["href"]


def test_each_language_has_its_own_sidebar(tmp_path):
    french = {
        "index.fr.md": WIKI["index.md"].replace("Home", "Accueil"),
        "tyres.fr.md": source("Pneus", parent="brakes.md"),
    }
    languages = [{"locale": "en", "name": "English", "default": True}, {"locale": "fr", "name": "Français"}]
    built = build(project(tmp_path, WIKI | french, {"i18n": {"languages": languages}}))
    assert sidebar(built) == OUTLINE
    assert sidebar(built, "fr/index.html") == [
        "Accueil",
        ("Wheels", ["Hubs"]),
        ("Brakes", [("Pneus", ["Flats & <leaks>"])]),
    ]
    assert built.crumbs("fr/flat/index.html") == ["Accueil", "Brakes", "Pneus", "Flats & <leaks>"]
    before = snapshot(built.site)
    topictree("render", built.site)
    assert snapshot(built.site) == before


def test_a_dirty_build_updates_the_sidebar_of_unchanged_pages(tmp_path):
    root = project(tmp_path)
    build(root)
    (root / "docs/flat.md").write_text(source("Flat", parent="brakes.md"))
    os.utime(root / "site/flat/index.html", (0, 0))
    built = build(root, dirty=True, strict=False)
    assert sidebar(built) == ["Home", ("Wheels", ["Tyres", "Hubs"]), ("Brakes", ["Flat"])]
    assert "topictree" not in built.logged(logging.WARNING)


def test_a_dirty_build_keeps_the_posts_in_a_blogs_lists_and_under_their_tags(tmp_path):
    head = "---\ndate: 2024-05-0{0}\ntags: [bikes]\ncategories: [Rides]\n---\n# Day {0}"
    docs = {f"blog/posts/{day}.md": head.format(day) for day in (1, 2)}
    docs |= {"index.md": source("Home"), "blog/index.md": source("Blog"), "tags.md": "<!-- material/tags -->"}
    root = project(tmp_path, docs, "blog", "tags")
    build(root)
    (root / "docs/index.md").write_text(source("Start"))
    built = build(root, dirty=True, strict=False)
    for folder in ("blog", "blog/archive/2024", "blog/category/rides", "tags"):
        text = built.page(f"{folder}/index.html").select_one(".md-content").get_text()
        assert "Day 1" in text
        assert "Day 2" in text


SECRETS = {
    "index.md": source("Home", "[Plans](staff/plans.md)"),
    "open.md": source("Open"),
    "tail.md": source("Tail", parent="staff/plans.md"),
    "staff/plans.md": source("Plans"),
}


@pytest.mark.parametrize(
    "files",
    [
        {"staff/.nav.yml": "hide: true"},
        {".nav.yml": "ignore: '*/plans.md'"},
        {".nav.yml": "nav: [index.md]", "staff/.nav.yml": "hide: true"},
        {".nav.yml": "ignore: plans.*\nnav: [index.md, staff]"},
        {".nav.yml": "nav: [index.md, {glob: 's*', ignore: [staff/], ignore_no_matches: true}]"},
    ],
)
def test_what_awesome_nav_hides_stays_out_and_what_it_omits_is_added(tmp_path, files):
    assert sidebar(build(project(tmp_path, SECRETS | files, "awesome-nav"))) in (
        ["Home", "Open", "Tail"],
        ["Home", "Tail", "Open"],
    )


@pytest.mark.parametrize("nav", [None, ["index.md", "staff/plans.md"]])
def test_what_a_hook_takes_out_of_the_nav_stays_out(tmp_path, nav):
    (tmp_path / "hide.py").write_text("def on_nav(nav, **_):\n    del nav.items[-1]\n")
    built = build(project(tmp_path, SECRETS, nav=nav, hooks=["hide.py"]))
    assert sorted(sidebar(built)) == ["Home", "Open", "Tail"]


MIXED_NAV = [
    {"Home": "index.md"},
    {"Wheels": ["wheels.md", {"Shop": "https://example.net/shop"}, {"Tyres": "tyres.md"}]},
    {"Brakes": "brakes.md"},
    {"Code": "https://example.net/"},
    {"Again": [{"Tyres": "tyres.md"}, {"Site map": "sitemap.md"}]},
    {"Pedals": "pedals.md"},
    {"Chat": "https://example.net/chat"},
]
FLAT = {f"{name}.md": source(name.title()) for name in ("wheels", "tyres", "brakes", "pedals")}


def test_the_exported_nav_keeps_links_and_second_entries_in_their_places(tmp_path):
    root = project(tmp_path, FLAT | {"index.md": source("Home")}, nav=MIXED_NAV, options={"nav": False})
    assert yaml.safe_load(topictree("tree", build(root).site, "--format", "nav").out)["nav"] == MIXED_NAV


@pytest.mark.parametrize(
    ("outline", "tabs"),
    [
        ("wheels +tyres brakes pedals", "Home Wheels Brakes Code Again Pedals Chat"),
        ("wheels tyres brakes pedals", "Home Wheels Tyres Brakes Code Again Pedals Chat"),
        ("pedals wheels +tyres brakes", "Home Pedals Wheels Brakes Code Again Chat"),
    ],
)
def test_a_lock_moves_only_the_tabs_that_it_changes(tmp_path, outline, tabs):
    lines = "".join(f"  {name.replace('+', '  ')}.md\n" for name in outline.split())
    (tmp_path / "topictree.lock").write_text(f"format: 1\nindex.html\n{lines}")
    docs, theme = FLAT | {"index.md": source("Home")}, material("navigation.tabs")
    built = build(project(tmp_path, docs, nav=MIXED_NAV, options={"lock": "topictree.lock"}, theme=theme))
    assert [tab.text.strip() for tab in built.page("index.html").select(".md-tabs__link")] == tabs.split()
    exported = yaml.safe_load(topictree("tree", built.site, "--format", "nav").out)["nav"]
    assert [title for entry in exported for title in entry] == tabs.split()


def test_material_shows_icons_styled_headings_and_labels(tmp_path):
    docs = WIKI | {
        "index.md": source("Home", "[Wheels](wheels.md) [Brakes](brakes.md)", icon="material/home"),
        "wheels.md": source("*Wheels*"),
    }
    built = build(project(tmp_path, docs, "typeset", theme=material("navigation.tabs")))
    home = built.page("index.html")
    assert [bool(tab.svg) for tab in home.select(".md-tabs__link")] == [True, False, False]
    assert home.select_one(".md-nav__container .md-typeset em").text == "Wheels"
    assert "Flats & <leaks>" in str(sidebar(built))


@pytest.mark.parametrize(
    ("nav", "title"),
    [(["index.md", {"Manual": ["guide/index.md", "guide/a.md"]}], "Manual"), (None, "Guide")],
)
def test_an_untitled_index_is_called_what_its_section_or_folder_is(tmp_path, nav, title):
    docs = {"index.md": source("Home"), "guide/index.md": "No heading.", "guide/a.md": source("A")}
    built = build(project(tmp_path, docs, nav=nav, theme=material("navigation.footer")))
    assert (
        built.page("guide/a/index.html").select_one(".md-footer__link--prev .md-ellipsis").text.strip()
        == title
    )
    assert built.crumbs("guide/a/index.html") == ["Home", title, "A"]

"""mkdocs-static-i18n: a tree, a map and trails for each language, and one sitemap."""

import logging

import pytest
from mkdocs_projects import SITE_URL, TRAIL, build, material, source, write_project
from sitemaps import alternates, paths

LANGUAGES = [
    {"locale": "en", "name": "English", "default": True},
    {"locale": "fr", "name": "Français", "nav_translations": {"Guides": "Manuels"}},
    {"locale": "de", "name": "Deutsch"},
]
TITLES = {
    "en": {"index": "Home", "a": "Apples", "b": "Pears"},
    "fr": {"index": "Accueil", "a": "Pommes", "b": "Poires"},
    "de": {"index": "Start", "a": "Äpfel"},
}
NAV = ["index.md", {"Guides": ["a.md"]}, "b.md"]


def translated(structure):
    return {
        (f"{name}.{language}.md" if structure == "suffix" else f"{language}/{name}.md"): source(
            title, **({"parent": "a.md"} if name == "b" else {})
        )
        for language, titles in TITLES.items()
        for name, title in titles.items()
    }


def i18n(structure="suffix", **options):
    return {"i18n": {"docs_structure": structure, "languages": LANGUAGES, **options}}


@pytest.mark.parametrize(
    ("structure", "order"), [("suffix", 1), ("suffix", -1), ("folder", 1), ("folder", -1)]
)
def test_each_language_has_its_tree_map_and_trails(tmp_path, structure, order):
    plugins = [i18n(structure), "topictree"][::order]
    built = build(write_project(tmp_path, translated(structure), theme=material(), nav=NAV, plugins=plugins))
    assert built.crumbs("b/index.html") == ["Home", "Guides", "Apples", "Pears"]
    assert built.crumbs("fr/b/index.html") == ["Accueil", "Manuels", "Pommes", "Poires"]
    assert built.names("de/b/index.html") == ["Start", "Äpfel", "Pears"]
    assert built.page("fr/b/index.html").select_one(TRAIL)["aria-label"] != "Breadcrumb"
    assert built.on_map("fr/sitemap/index.html") == ["Accueil", "Pommes", "Poires"]
    assert built.page("fr/sitemap/index.html").h1.text == "Plan du site"
    assert built.on_map()[:3] == ["Home", "Apples", "Pears"]
    assert alternates(built.site, SITE_URL) == {
        folder + path: {"en": path, "fr": f"fr/{path}", "de": f"de/{path}"}
        for folder in ("", "fr/", "de/")
        for path in ("", "a/", "b/", "sitemap/")
    }
    assert built.logged().count("topictree: Read ") == 1


def test_alternates_survive_a_theme_that_names_none_and_a_missing_translation(tmp_path):
    plugins = [i18n(fallback_to_default=False), "topictree"]
    built = build(write_project(tmp_path, translated("suffix"), plugins=plugins))
    assert alternates(built.site, SITE_URL)["fr/b/"] == {"en": "b/", "fr": "fr/b/"}
    assert "de/b/" not in paths(built.site, SITE_URL)
    assert built.names("de/a/index.html") == ["Start", "Äpfel"]


def test_with_the_blog_no_warning_is_added(tmp_path):
    docs = {
        **translated("suffix"),
        "blog/index.md": "# Blog",
        "blog/posts/a.md": "---\ndate: 2024-01-01\n---\n# A",
    }
    warnings = [
        build(write_project(tmp_path, docs, theme=material(), plugins=plugins), strict=False).logged(
            logging.WARNING
        )
        for plugins in (["blog", i18n()], ["blog", i18n(), "topictree"])
    ]
    assert warnings[0] == warnings[1]
    assert "fr/sitemap/" in paths(tmp_path / "site", SITE_URL)


@pytest.mark.parametrize("nav", [False, True])
@pytest.mark.parametrize("structure", ["suffix", "folder"])
def test_groups_parents_and_exclude_apply_in_each_language(tmp_path, structure, nav):
    names = ("index", "fruit", "apple", "kale", "notes/a", "notes/old/b")
    docs = {
        f"{name}.{language}.md" if structure == "suffix" else f"{language}/{name}.md": source(
            f"{name} {language}"
        )
        for name in names
        for language in ("en", "fr", "de")
    }
    options = {
        "nav": nav,
        "groups": {"Sweet": {"pages": ["app*.md"], "parent": "fruit.md"}, "Food": ["fruit.md", "kale.md"]},
        "parents": {"notes/*": "kale.md"},
        "exclude": ["notes/old/"],
    }
    plugins = [i18n(structure), {"topictree": options}]
    built = build(write_project(tmp_path, docs, theme=material(), plugins=plugins))
    for folder, own in (("", "en"), ("fr/", "fr"), ("de/", "de")):
        top = [f"index {own}", "Food"]
        assert built.crumbs(f"{folder}apple/index.html") == [*top, f"fruit {own}", "Sweet", f"apple {own}"]
        assert built.crumbs(f"{folder}notes/a/index.html") == [*top, f"kale {own}", f"notes/a {own}"]
        assert not built.page(f"{folder}notes/old/b/index.html").select(TRAIL)

"""Other plugins that write to the site, and other programs that build MkDocs projects."""

import os
import sys
from pathlib import Path

from mkdocs_projects import SITE_URL, Built, both_orders, build, material, run_tool, source, write_project
from sitemaps import commit, git, paths
from sites import topictree

DOCS = {"index.md": source("Home"), "guide/index.md": source("Guide"), "guide/a.md": source("A")}
NAV = ["index.md", {"Guide": ["guide/index.md", "guide/a.md"]}]
LISTED = ["", "guide/", "guide/a/", "sitemap/"]


def assert_complete(built, site_url=SITE_URL):
    assert built.crumbs("guide/a/index.html") == ["Home", "Guide", "A"]
    assert built.on_map() == ["Home", "Guide", "A"]
    assert paths(built.site, site_url) == LISTED


@both_orders({"redirects": {"redirect_maps": {"old.md": "guide/a.md"}}})
def test_redirect_stubs_are_left_alone(tmp_path, plugins):
    built = build(write_project(tmp_path, DOCS, nav=NAV, plugins=plugins))
    assert_complete(built)
    assert "topictree" not in (built.site / "old/index.html").read_text()


def test_a_root_that_redirects_names_the_home_page(tmp_path):
    docs = {path: text for path, text in DOCS.items() if path != "index.md"}
    plugins = ["topictree", {"redirects": {"redirect_maps": {"index.md": "guide/index.md"}}}]
    built = build(
        write_project(tmp_path, docs, nav=["guide/index.md", {"More": ["guide/a.md"]}], plugins=plugins)
    )
    assert built.crumbs("guide/a/index.html") == ["Guide", "More", "A"]
    assert paths(built.site, SITE_URL) == LISTED[1:]


@both_orders({"minify": {"minify_html": True, "htmlmin_opts": {"remove_comments": True}}})
def test_minified_pages(tmp_path, plugins):
    built = build(write_project(tmp_path, DOCS, nav=NAV, theme=material(), plugins=plugins))
    assert "rel=canonical" in (built.site / "index.html").read_text()
    assert_complete(built)


def test_mike_deploys_a_version_under_its_own_url(tmp_path, monkeypatch):
    root = write_project(tmp_path, DOCS, nav=NAV, theme=material())
    commit(root, "2020-01-01", ".")
    git(root, "config", "user.name", "Test")
    git(root, "config", "user.email", "test@example.com")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    run_tool(root, "mike", "deploy", "1.0", "latest")
    git(root, "worktree", "add", "published", "gh-pages")
    assert_complete(Built(root / "published/1.0", []), SITE_URL + "1.0/")


def test_properdocs_runs_the_plugin(tmp_path):
    root = write_project(tmp_path, DOCS, nav=NAV, theme=material())
    run_tool(root, "properdocs", "build", "--strict")
    assert_complete(Built(root / "site", []))


def test_zensical_needs_the_command(tmp_path):
    root = write_project(tmp_path, DOCS, nav=NAV, theme=material())
    run_tool(root, "zensical", "build")
    assert not (root / "site/sitemap").exists()
    topictree("render", root / "site")
    assert_complete(Built(root / "site", []))


def test_the_maps_page_has_a_file_for_plugins_that_open_each_source(tmp_path):
    (tmp_path / "sizes.py").write_text(
        "import os\n"
        "def on_page_content(html, page, **_):\n"
        "    return f'{html}<p id=size>{os.path.getsize(page.file.abs_src_path)}</p>'\n"
    )
    built = build(write_project(tmp_path, DOCS, nav=NAV, hooks=["sizes.py"]))
    assert int(built.page("sitemap/index.html").select_one("#size").text) > 0

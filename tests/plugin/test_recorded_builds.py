"""After a build, the command sees what the plugin saw."""

import json
import shutil

import pytest
from mkdocs_projects import SITE_URL, build, material, source, write_project
from sitemaps import commit, lastmods, noon, paths
from sites import nodes, page, parents, snapshot, topictree, write_site

from mkdocs_topictree import build_tree

RECORD = "topictree-assets/build.json"
DOCS = {
    "index.md": source("Home"),
    "git.md": source("Git", breadcrumb_title="Version control"),
    "rebase.md": "---\nparent: [[Git]]\n---\n# Rebase",
    "merge.md": source("Merge", parent="git.md", breadcrumbs=False),
    "fees.md": source("Fees"),
    "faq.md": source("FAQ"),
    "salaries.md": source("Salaries"),
    "takeover.md": source("Takeover"),
    "lost.md": source("Lost", parent="takeover.md"),
}
OPTIONS = {
    "map_path": "contents/",
    "map_link": False,
    "exclude": ["salaries.md"],
    "parents": {"faq.md": "fees.md", "takeover.md": "git.md", "salaries.md": "fees.md"},
    "titles": {"fees.md": "Prices"},
    "groups": {"Money": ["fee*.md"]},
    "check": {"severity": {"orphan": "off"}, "ignore": ["salaries.md", "takeover/"]},
}
NAV = ["index.md", {"Tools": ["git.md"]}, {"Plans": ["salaries.md"]}]
PARENTS = {
    "git/index.html": "[Tools]",
    "rebase/index.html": "git/index.html",
    "merge/index.html": "git/index.html",
    "fees/index.html": "[Money]",
    "faq/index.html": "fees/index.html",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    plugins = ["search", {"topictree": OPTIONS}]
    write_project(root, DOCS, nav=NAV, draft_docs="takeover.md", plugins=plugins, theme=material())
    commit(root, "2020-01-01", ".")
    build(root, strict=False)
    return root


@pytest.fixture
def site(project, tmp_path, monkeypatch):
    """A copy of the built site, far from its project."""
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(project / "site", tmp_path / "moved")


def test_the_command_finds_the_published_tree_and_changes_no_byte(site):
    assert parents(site).items() >= PARENTS.items()
    assert "salaries/index.html" not in parents(site)
    assert build_tree(site).by_id["git/index.html"].title == "Version control"
    before = snapshot(site)
    assert "out of date" not in topictree("render", site).err
    assert snapshot(site) == before
    assert lastmods(site, SITE_URL)["git/"] == noon("2020-01-01")


def test_the_record_names_nothing_that_the_author_left_out(project):
    record = (project / "site" / RECORD).read_text().lower()
    assert [word for word in ("salaries", "takeover", "plans", project.name, "/tmp") if word in record] == []


def test_the_users_options_go_on_top_of_the_builds(site, tmp_path):
    (tmp_path / "topictree.toml").write_text('[parents]\n"merge.md" = "faq.md"\n')
    expected = PARENTS | {"merge/index.html": "faq/index.html"}
    assert parents(site).items() >= expected.items()
    assert nodes(site)["fees/index.html"]["title"] == "Prices"
    assert parents(site, "--exclude", "lost/").keys().isdisjoint({"lost/index.html", "salaries/index.html"})
    assert b"contents/#" not in (site / "faq/index.html").read_bytes()
    topictree("render", site, "--map-link")
    assert b"contents/#" in (site / "faq/index.html").read_bytes()


def test_check_has_the_builds_settings_and_names_markdown_files(project, monkeypatch):
    monkeypatch.chdir(project)
    run = topictree("check", "site")
    assert "orphan" not in run.out
    assert "out of date" not in run.err
    assert "docs/lost.md" in topictree("check", "site", "--severity", "orphan=warning", "-v").out


def test_a_default_that_is_written_out_outranks_the_builds_value(tmp_path, monkeypatch):
    docs = {"index.md": source("Home", "[a](a.md)"), "a.md": source("A", "[b](b.md)"), "b.md": source("B")}
    plugins = [{"topictree": {"check": {"max_depth": 1}}}]
    site = build(write_project(tmp_path, docs, nav=["index.md"], plugins=plugins)).site
    monkeypatch.chdir(tmp_path)
    assert "too-deep" in topictree("check", site).out
    assert "too-deep" not in topictree("check", site, "--max-depth", 5).out
    (tmp_path / "topictree.toml").write_text("[check]\nmax-depth = 5\n")
    assert "too-deep" not in topictree("check", site).out


def test_pages_that_changed_since_are_named_and_read_afresh(site):
    shutil.rmtree(site / "rebase")
    write_site(site, {"api.html": page("API"), "faq/index.html": page("Questions")})
    run = topictree("tree", site, "-v")
    assert "out of date" in run.err
    assert all(name in run.err for name in ("rebase/index.html", "api.html", "faq/index.html"))
    assert "Rebase" not in run.out
    assert nodes(site)["faq/index.html"]["title"] == "Questions"
    assert parents(site)["merge/index.html"] == "git/index.html"


@pytest.mark.parametrize("nav", [False, True])
def test_a_page_that_is_deleted_or_excluded_after_the_build_leaves_no_trace(tmp_path, monkeypatch, nav):
    docs = {
        "index.md": source("Home"),
        "merger.md": source("Merger", breadcrumb_title="Buyout"),
        "layoffs.md": source("Layoffs"),
        "desks.md": source("Desks", parent="merger.md"),
        "chairs.md": source("Chairs", parent="desks.md"),
    }
    options = {"nav": nav, "titles": {"layoffs.md": "Cuts"}, "groups": {"Hush": ["layoffs.md"]}, "llms": True}
    write_site(
        tmp_path, {"theme/main.html": "<title>{{ page.title }}</title><main>{{ page.content }}</main>"}
    )
    settings = {"nav": ["index.md", "merger.md"], "theme": {"name": None, "custom_dir": "theme"}}
    site = build(write_project(tmp_path, docs, plugins=[{"topictree": options}], **settings)).site
    monkeypatch.chdir(tmp_path)
    shutil.rmtree(site / "merger")
    topictree("render", site, "--exclude", "layoffs.md", "--out", "pub")
    published = snapshot(tmp_path / "pub")
    text = b"".join(raw for path, raw in published.items() if path != "layoffs/index.html").lower()
    assert [word for word in (b"merger", b"buyout", b"layoffs", b"cuts", b"hush") if word in text] == []
    assert parents("pub")["chairs/index.html"] == "desks/index.html"
    assert "out of date" not in topictree("render", "pub").err
    assert snapshot(tmp_path / "pub") == published


@pytest.mark.parametrize("nav", [False, True])
def test_a_parent_tag_that_is_added_or_changed_after_the_build_counts(tmp_path, nav):
    docs = {name: source(name) for name in ("index.md", "a.md", "b.md", "c.md")}
    site = build(write_project(tmp_path, docs, plugins=[{"topictree": {"nav": nav}}])).site
    built = (site / "c/index.html").read_text()
    for parent in "ab":
        tag = f'<meta name="topictree:parent" content="../{parent}/"></head>'
        (site / "c/index.html").write_text(built.replace("</head>", tag))
        assert parents(site)["c/index.html"] == f"{parent}/index.html"
    assert "out of date" in topictree("tree", site).err


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: text.replace('"format":1', '"format":2'),
        lambda text: text.replace('"map_link":false', '"map_link":[]'),
        lambda text: text.replace('"parent":"index.html"', '"parent":"nowhere"'),
        lambda text: text.replace('"source":"faq.md"', '"source":[]'),
        lambda text: text.replace('"fingerprint":"', '"fingerprint":1,"was":"'),
        lambda text: json.dumps(json.loads(text) | {"tree": {"nodes": []}}),
    ],
)
def test_a_damaged_record_is_an_error_that_changes_nothing(site, damage):
    (site / RECORD).write_text(damage((site / RECORD).read_text()))
    before = snapshot(site)
    assert "Build the site again" in topictree("render", site, status=2).err
    assert snapshot(site) == before
    topictree("clean", site)
    assert not (site / RECORD).exists()


def test_a_lock_file_holds_when_it_is_out_of_reach_and_counts_when_it_is_edited(tmp_path, monkeypatch):
    docs = {name: source(name) for name in ("index.md", "a.md", "b.md", "c.md")}
    root = write_project(tmp_path / "project", docs | {"b.md": source("b.md", parent="a.md")})
    monkeypatch.chdir(root)
    topictree("lock", build(root).site)
    write_project(root, docs, plugins=[{"topictree": {"lock": "topictree.lock"}}])
    site = build(root).site
    monkeypatch.chdir(tmp_path)
    copy = shutil.copytree(site, tmp_path / "copy")
    assert parents(copy, "--exclude", "c/")["b/index.html"] == "a/index.html"
    assert nodes(copy) == nodes(site)

    lock = root / "topictree.lock"
    lock.write_text("".join(line for line in lock.read_text().splitlines(True) if "b.md" not in line))
    assert "has changed since the site was built" in topictree("tree", site).err
    assert parents(site)["b/index.html"] == "index.html"


def test_templates_are_found_from_any_folder_and_never_silently_dropped(tmp_path, monkeypatch):
    docs = {"index.md": source("Home"), "a.md": source("A")}
    root = write_project(tmp_path / "project", docs, plugins=[{"topictree": {"templates": "look"}}])
    write_site(root, {"look/trail.css": "nav { color: red }"})
    site = build(root).site
    before = snapshot(site)
    monkeypatch.chdir(tmp_path)
    topictree("render", site)
    copy = shutil.copytree(site, tmp_path / "copy")
    assert "templates folder" in topictree("render", copy, status=2).err
    topictree("render", copy, "--templates", root / "look")
    assert snapshot(site) == snapshot(copy) == before


def test_templates_within_a_site_are_never_taken_on_its_word(site, tmp_path):
    record = json.loads((site / RECORD).read_text())
    write_site(tmp_path, {"mkdocs.yml": "", **{f"docs/{name}": "" for name in DOCS}})
    write_site(site, {"look/trail.css": ""})
    record["options"]["templates"] = "moved/look"
    (site / RECORD).write_text(json.dumps(record))
    assert "--templates" in topictree("render", site, status=2).err


def test_a_page_that_dirty_leaves_behind_is_in_no_output(tmp_path):
    root = write_project(tmp_path, {name: source(name) for name in ("index.md", "a.md", "gone.md")})
    build(root)
    (root / "docs/gone.md").unlink()
    for _ in range(2):
        built = build(root, dirty=True, strict=False)
        assert (built.site / "gone/index.html").exists()
        assert built.on_map() == ["index.md", "a.md"]
        assert paths(built.site, SITE_URL) == ["", "a/", "sitemap/"]
        assert "gone" not in topictree("tree", built.site).out + (built.site / RECORD).read_text()

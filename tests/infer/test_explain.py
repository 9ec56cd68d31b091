"""`topictree explain`."""

import pytest
from mkdocs_projects import build, source, write_project
from sites import links, page, parents, redirect, topictree

FILES = {
    "index.html": page("Home", links("guide/", "faq.html")),
    "guide/index.html": page("Guide", links(("setup.html", "Setup"))),
    "guide/setup.html": page("Setup"),
    "faq.html": page("FAQ", '<p>Read <a href="guide/setup.html">this</a> first.</p>'),
    "404.html": page("Lost"),
    "old.html": redirect("guide/setup.html"),
}


def test_it_gives_the_evidence_and_the_runners_up(make_site):
    chosen, others = topictree("explain", make_site(FILES), "guide/setup.html").out.split("Runners-up:")
    assert "Trail: Home > Guide > Setup" in chosen
    assert "+ it is the page of the folder that holds this page" in chosen
    assert "FAQ (faq.html), probability 0." in others


def test_a_parent_with_nothing_in_its_favour_still_has_a_reason(make_site):
    files = FILES | {
        "note.html": page("Note"),
        "tags/tea.html": page("Tea", links(("../note.html", "Note"))),
    }
    chosen = topictree("explain", make_site(files), "note.html").out.split("Runners-up:")[0]
    assert "Why Home:" in chosen
    assert "+ no folder or category holds the page" in chosen


def test_the_lines_that_it_prints_really_override(make_site, tmp_path):
    site = make_site(FILES)
    lines = topictree("explain", site, "guide/setup.html").out.splitlines()
    wanted = next(line for line in lines if line.startswith("To put it under")).split()[4].rstrip(",")
    assert wanted != parents(site)["guide/setup.html"]

    (tmp_path / "options.toml").write_text("[parents]\n" + next(line for line in lines if '" = "' in line))
    assert parents(site, "--config", tmp_path / "options.toml")["guide/setup.html"] == wanted
    (site / "guide/setup.html").write_text(page("Setup", head=lines[-1]))
    assert parents(site)["guide/setup.html"] == wanted


@pytest.mark.parametrize(
    "spelling", ["guide/setup", "/guide/setup.html", "guide/setup.md", "old.html", "{}/guide/setup.html"]
)
def test_a_page_may_be_named_in_many_ways(make_site, spelling):
    site = make_site(FILES)
    assert topictree("explain", site, spelling.format(site)).out.startswith("Setup (guide/setup.html)")


@pytest.mark.parametrize(
    ("name", "said"),
    [("guide/stup.html", "Did you mean guide/setup.html?"), ("404.html", "it is an error page")],
)
def test_a_page_that_is_not_in_the_tree(make_site, name, said):
    assert said in topictree("explain", make_site(FILES), name, status=2).err


def test_home_has_no_parent(make_site):
    assert "This is the home page" in topictree("explain", make_site(FILES), "index.html").out


def test_a_locked_page_is_said_to_be_so(make_site, tmp_path):
    site, lock = make_site(FILES), ("--lock", tmp_path / "tree.lock")
    topictree("lock", site, *lock)
    assert "The lock file puts the page there" in topictree("explain", site, "faq.html", *lock).out


def test_under_mkdocs_it_speaks_of_markdown_files_and_its_front_matter_works(tmp_path):
    docs = {
        "index.md": source("Home", "[Guide](guide/index.md)"),
        "guide/index.md": source("Guide", "- [Setup](setup.md)"),
        "guide/setup.md": source("Setup"),
    }
    project = write_project(tmp_path, docs)
    out = topictree("explain", build(project).site, project / "docs/guide/setup.md").out
    assert "Parent: Guide (guide/index.md)" in out
    assert '"guide/setup.md": "index.md"' in out
    assert ".html" not in out
    (project / "docs/guide/setup.md").write_text(f"---\n{out.splitlines()[-1].strip()}\n---\n# Setup")
    assert build(project).crumbs("guide/setup/index.html") == ["Home", "Setup"]

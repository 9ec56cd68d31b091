"""Which files are read: symbolic links, odd entries and the exclude option."""

import os

import pytest
from sites import links, page, parents, topictree

PAGES = ("index.html", "a.html", "drafts/index.html", "drafts/x.html", "blog/drafts/y.html", "blog/a.html")


def test_a_linked_folder_is_read_once_and_links_through_it_count(make_site):
    site = make_site(
        {
            "index.html": page("Home", links("hub.html")),
            "hub.html": page("Hub", links("latest/a.html", "alias.html")),
            "v2/a.html": page("A"),
            "b.html": page("B"),
        }
    )
    (site / "latest").symlink_to("v2")
    (site / "alias.html").symlink_to(site / "b.html")
    assert parents(site, "--method", "bfs") == {
        "index.html": None,
        "hub.html": "index.html",
        "v2/a.html": "hub.html",
        "b.html": "hub.html",
    }


def test_loops_dead_links_and_odd_entries_are_passed_over(make_site):
    site = make_site({"index.html": page("Home"), "a/p.html": page("P"), "b/folder.html/q.html": page("Q")})
    targets = {
        "self": ".",
        "a/up": "../..",
        "a/b": "../b",
        "b/a": "../a",
        "x.html": "x.html",
        "y.html": "gone",
    }
    for link, target in targets.items():
        (site / link).symlink_to(target)
    os.mkfifo(site / "pipe.html")
    os.mkfifo(site / "sitemap.xml")
    assert set(parents(site)) == {"index.html", "a/p.html", "b/folder.html/q.html"}


def test_folders_that_all_link_to_each_other_are_not_walked_in_every_order(make_site):
    names = [f"v{number}" for number in range(10)]
    site = make_site({"index.html": page("Home"), **{f"{name}/a.html": page(name) for name in names}})
    for name in names:
        for other in names:
            (site / name / other).symlink_to(f"../{other}")
    assert len(parents(site)) == 11


def test_the_site_may_be_a_link_and_bring_in_pages_from_outside(make_site):
    site = make_site({"index.html": page("Home", links("api/")), "../shared/index.html": page("API")})
    (site / "api").symlink_to("../shared")
    (site.parent / "current").symlink_to("site")
    assert parents(site.parent / "current") == {"index.html": None, "api/index.html": "index.html"}


@pytest.mark.skipif(os.geteuid() == 0, reason="root may read anything")
def test_what_may_not_be_read_is_named(make_site):
    site = make_site({"index.html": page("Home"), "secret.html": page("Secret"), "shut/a.html": page("A")})
    (site / "secret.html").chmod(0)
    assert "secret.html: Permission denied" in topictree("tree", site).err
    (site / "shut").chmod(0)
    message = topictree("tree", site, status=2).err
    (site / "shut").chmod(0o700)
    assert "shut: Permission denied" in message


@pytest.mark.parametrize(
    ("patterns", "excluded"),
    [
        (["a.html"], {"a.html", "blog/a.html"}),
        (["/a.html"], {"a.html"}),
        (["./a.html"], {"a.html"}),
        (["drafts"], {"drafts/index.html", "drafts/x.html", "blog/drafts/y.html"}),
        ([" /drafts/ "], {"drafts/index.html", "drafts/x.html"}),
        (["drafts/*"], {"drafts/index.html", "drafts/x.html"}),
        (["blog/**"], {"blog/drafts/y.html", "blog/a.html"}),
        (["**/[xy].html"], {"drafts/x.html", "blog/drafts/y.html"}),
        (["drafts/*", "!drafts/index.html"], {"drafts/x.html"}),
        ([""], set()),
    ],
)
def test_exclude_takes_patterns_as_gitignore_does(make_site, patterns, excluded):
    site = make_site({path: page(path) for path in PAGES})
    assert set(PAGES) - set(parents(site, *(f"--exclude={pattern}" for pattern in patterns))) == excluded


def test_exclude_matches_accents_in_either_form(make_site):
    site = make_site({"index.html": page("Home"), "cafe\u0301/a.html": page("A"), "th\xe9/a.html": page("B")})
    assert set(parents(site, "--exclude", "caf\xe9/", "--exclude", "the\u0301/")) == {"index.html"}


def test_an_excluded_page_is_no_evidence(make_site):
    files = {"index.html": page("Home", links("x.html")), "x.html": page("X", links("a.html"))}
    site = make_site({**files, "a.html": page("A", head='<link rel="up" href="x.html">')})
    assert parents(site, "--exclude", "x.html") == {"index.html": None, "a.html": "index.html"}

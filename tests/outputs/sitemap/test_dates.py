"""`lastmod` is true or absent."""

import pytest
from sitemaps import commit, git, lastmods, noon, render, urlset
from sites import BASE_URL, page, topictree, write_site

from mkdocs_topictree.site.sitemap.lastmod import lastmod

PAGES = {"index.html": page("Home"), "a/index.html": page("A"), "b.html": page("B")}
FROM_SOURCES = 'map = false\nsource_dir = "content"'
FIRST, SECOND = noon("2020-03-01"), noon("2021-03-01")


def modified(date):
    return page("Page", head=f'<meta property="article:modified_time" content="{date}">')


def dated(*pairs):
    return urlset(*((path, f"<lastmod>{date}</lastmod>" if date else "") for path, date in pairs))


@pytest.fixture
def project(tmp_path):
    """Sources committed a year apart, and a built site that git ignores."""
    root = tmp_path / "project"
    write_site(
        root, {".gitignore": "public/", "content/_index.md": "", "content/a.md": "", "content/b.rst": ""}
    )
    commit(root, "2020-03-01", ".")
    write_site(root, {"content/b.rst": "Changed"})
    commit(root, "2021-03-01", ".")
    write_site(root / "public", PAGES)
    return root


@pytest.mark.parametrize(
    ("written", "spelt"),
    [
        (" 2024-01-02 ", "2024-01-02"),
        ("2024/1/2", "2024-01-02"),
        ("31 Jan 2024", "2024-01-31"),
        ("January 31st, 2024", "2024-01-31"),
        ("Wed, 31 Jan 2024 10:00:00 +0100", "2024-01-31T10:00:00+01:00"),
        ("31 Feb 2024", None),
        ("Jan 2024", None),
        ("01-02-2024", None),
        ("2024-01-02T03:04:05Z", "2024-01-02T03:04:05Z"),
        ("2024-01-02T03:04:05.678+01:00", "2024-01-02T03:04:05.678+01:00"),
        ("2024-01-02 03:04:05 +0100", "2024-01-02T03:04:05+01:00"),
        ("2024-01-02 03:04:05 +0000 UTC", "2024-01-02T03:04:05+00:00"),
        ("2024-01-02T03:04-05", "2024-01-02T03:04:00-05:00"),
        ("2024-01-02T03:04:05", "2024-01-02"),
        ("2024-02-30", None),
        ("2024-01", None),
        ("01/02/2024", None),
        ("0001-01-01T00:00:00Z", None),
        ("1970-01-01", None),
        ("2999-01-01", None),
        ("", None),
    ],
)
def test_dates_are_spelt_as_the_schema_wants(written, spelt):
    assert lastmod(written) == spelt


def test_the_pages_word_comes_before_git_and_git_before_the_builder(project):
    jsonld = '<script type="application/ld+json">{"@type": "Article", "dateModified": "2022-05-06"}</script>'
    old = dated(("", "2019-01-01"), ("a/", "2019-01-02"), ("b.html", "2019-01-03"), ("c.html", "2019-01-04"))
    files = {"a/index.html": modified("2022-01-02"), "b.html": page("B", head=jsonld), "c.html": page("C")}
    site = write_site(project / "public", {**files, "sitemap.xml": old})
    render(site, config=FROM_SOURCES)
    assert lastmods(site) == {"": FIRST, "a/": "2022-01-02", "b.html": "2022-05-06", "c.html": "2019-01-04"}


def test_an_unreadable_date_is_reported_and_falls_to_git(project):
    site = write_site(project / "public", {"b.html": modified("last week")})
    assert "Write it like 2024-01-31" in render(site, config=FROM_SOURCES)
    assert lastmods(site) == {"": FIRST, "a/": FIRST, "b.html": SECOND}


def test_an_ignored_folder_has_no_dates(project):
    render(project / "public", config="")
    assert lastmods(project / "public") == {}


def test_a_shallow_clone_gives_only_the_dates_that_it_knows(project, tmp_path):
    for depth, dates in ((1, {}), (2, {"b.html": SECOND})):
        git(tmp_path, "clone", f"--depth={depth}", project.as_uri(), f"depth{depth}")
        if depth == 1:
            # The history must go on beyond the second clone's end too.
            write_site(project, {"content/b.rst": "Changed again"})
            commit(project, "2021-03-01", ".")
        site = write_site(tmp_path / f"depth{depth}" / "public", PAGES)
        message = render(site, config=FROM_SOURCES)
        assert lastmods(site) == dates
        assert "shallow clone" in message
        assert "fetch-depth: 0" in message


def test_a_source_that_was_edited_or_never_committed_has_no_date(project):
    site = write_site(project / "public", {"c.html": page("C")})
    render(site, config=FROM_SOURCES)
    write_site(project, {"content/a.md": "Edited", "content/b.rst": "Staged", "content/c.md": ""})
    git(project, "add", "content/b.rst", "content/c.md")
    render(site, config=FROM_SOURCES)
    assert lastmods(site) == {"": FIRST}


def test_an_ambiguous_source_dates_nothing(project):
    write_site(project, {"content/a/index.md": "", "public/b/index.html": page("Another B")})
    commit(project, "2022-01-01", ".")
    render(project / "public", config=FROM_SOURCES)
    assert lastmods(project / "public") == {"": FIRST}


def test_a_merge_dates_only_what_it_changed(project):
    git(project, "switch", "--create", "side")
    write_site(project, {"content/a.md": "Side"})
    commit(project, "2022-01-01", ".")
    git(project, "switch", "main")
    git(project, "merge", "--no-ff", "--no-commit", "side")
    write_site(project, {"content/_index.md": "Changed while merging"})
    commit(project, "2023-01-01", ".")
    render(project / "public", config=FROM_SOURCES)
    assert lastmods(project / "public") == {
        "": noon("2023-01-01"),
        "a/": noon("2022-01-01"),
        "b.html": SECOND,
    }


def test_tracked_pages_are_their_own_sources_whatever_we_insert(tmp_path):
    site = write_site(tmp_path / "www", {**PAGES, "é [1].html": page("É")})
    commit(tmp_path, "2020-03-01", ".")
    write_site(site, {"b.html": page("B, changed")})
    commit(tmp_path, "2021-03-01", ".")
    write_site(site, {"a/index.html": page("A, not committed")})
    render(site, config="")
    assert lastmods(site) == {"": FIRST, "%C3%A9%20%5B1%5D.html": FIRST, "b.html": SECOND}


def test_a_repository_without_commits_gives_no_dates(make_site):
    site = make_site(PAGES)
    git(site.parent, "init")
    assert "git" not in render(site).replace(str(site), "")
    assert lastmods(site) == {}


def test_without_git_the_run_goes_on_and_says_so(project, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "git cannot be run" in render(project / "public", config=FROM_SOURCES)
    assert lastmods(project / "public") == {}


def test_a_missing_source_dir_is_an_error(make_site, tmp_path):
    (tmp_path / "options.toml").write_text(FROM_SOURCES)
    flags = ("--base-url", BASE_URL, "--config", tmp_path / "options.toml")
    assert "is not a folder" in topictree("render", make_site(PAGES), *flags, status=2).err


@pytest.mark.parametrize(
    "dates",
    [
        ("2024-01-02", "2024-01-02", None),
        ("2024-01-02T10:00:00Z", "2024-01-02T10:00:01Z", "2024-01-02T10:00:03Z"),
        ("2024-01-02T23:59:58Z", "2024-01-02T23:59:59Z", "2024-01-03T00:00:01Z"),
    ],
)
def test_one_build_date_is_dropped(make_site, dates):
    site = make_site({**PAGES, "sitemap.xml": dated(*zip(("", "a/", "b.html"), dates, strict=True))})
    render(site)
    assert lastmods(site) == {}


def test_true_dates_survive_though_they_come_to_look_like_one_build(make_site):
    old = dated(("", "2024-01-02"), ("a/", "2024-01-02"), ("gone/", "2020-01-01"))
    site = make_site({**PAGES, "sitemap.xml": old})
    render(site)
    assert lastmods(site) == {"": "2024-01-02", "a/": "2024-01-02"}


def test_a_commit_that_touched_many_pages_is_not_taken_for_the_build(make_site):
    dates = {f"{number}.html": FIRST if number < 6 else SECOND for number in range(11)}
    site = make_site({**PAGES, **dict.fromkeys(dates, page("Page")), "sitemap.xml": dated(*dates.items())})
    render(site)
    assert lastmods(site) == dates


def test_the_build_time_on_pages_without_a_date_is_dropped(make_site):
    """Jekyll gives it to every page of a collection, in the page and in the sitemap."""
    built = "2024-05-06T07:08:09+00:00"
    stamped = {f"{number}.html": modified(built) for number in range(5)}
    old = dated(("b.html", "2020-01-01"), *((name, built) for name in stamped))
    site = make_site({**PAGES, **stamped, "sitemap.xml": old})
    assert "time of the build" in render(site)
    assert lastmods(site) == {"b.html": "2020-01-01"}

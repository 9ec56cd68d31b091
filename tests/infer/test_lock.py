"""The lock file, and `topictree lock`."""

import difflib

import pytest
from export_sites import AWKWARD_TITLES, awkward_site, small_site, stated
from hypothesis import given
from hypothesis import strategies as st
from mkdocs.exceptions import Abort
from mkdocs_projects import build, source, write_project
from sites import BASE_URL, links, nodes, page, parents, redirect, topictree, write_site

from mkdocs_topictree.site.lock_file import group_head, page_head, parse_lock

OUTLINE = """format: 1
index.html
  # Read this one first.
  d.html = Start here  # mine
  [Letters]
    b.html
      c.html
    a.html
"""
PLACES = {"index.html": None, "d.html": "index.html", "b.html": "[Letters]", "c.html": "b.html"}
PLACES |= {"a.html": "[Letters]"}


@pytest.fixture
def site(make_site):
    names = [f"{name}.html" for name in "abcd"]
    return make_site({"index.html": page("Home", links(*names))} | {name: page(name[0]) for name in names})


@pytest.fixture
def lock(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "topictree.lock").write_text(OUTLINE)
    return tmp_path / "topictree.lock"


def changes(before, after):
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-"]


@pytest.mark.parametrize("files", [small_site(), awkward_site() | {"[a] #1 = b.html": stated("Odd", "")}])
def test_a_fresh_lock_gives_the_same_tree_as_overrides(make_site, tmp_path, files):
    site, flags = make_site(files), ("--base-url", BASE_URL, "--lock", tmp_path / "new/tree.lock")
    before = list(nodes(site, *flags[:2]).values())
    topictree("lock", site, *flags)
    expected = [before[0], *(node | {"source": "override", "confidence": 1} for node in before[1:])]
    assert list(nodes(site, *flags).values()) == expected
    assert "is up to date" in topictree("lock", site, *flags).out


@pytest.mark.parametrize("method", ["auto", "bfs", "liu-yang", "link-type"])
def test_it_gives_parents_order_and_labels(site, lock, method):
    flags = "--lock", lock, "--method", method
    assert list(parents(site, *flags).items()) == list(PLACES.items())
    assert nodes(site, *flags)["d.html"]["title"] == "Start here"


def test_it_is_read_only_when_named(site, lock):
    assert parents(site)["c.html"] == "index.html"
    lock.with_name("topictree.toml").write_text('lock = "topictree.lock"')
    assert parents(site) == PLACES


def test_new_pages_are_named_and_added_and_missing_ones_named_and_dropped(site, lock):
    (site / "b.html").unlink()
    write_site(site, {"e.html": page("E", head='<link rel="up" href="a.html">')})
    run = topictree("tree", site, "--lock", lock)
    assert "- e.html" in run.err and "- b.html" in run.err
    before = parents(site, "--lock", lock)
    assert (before["c.html"], before["e.html"]) == ("[Letters]", "a.html")

    run = topictree("lock", site)
    assert "added: e.html\ndropped: b.html" in run.out and not run.err
    assert sorted(changes(OUTLINE, lock.read_text())) == [
        "+       e.html  # E",
        "+     c.html",
        "-       c.html",
        "-     b.html",
    ]
    assert list(parents(site, "--lock", lock).items()) == list(before.items())


def test_the_comment_above_a_dropped_line_stays_and_an_emptied_group_goes(site, lock):
    for name in "abcd":
        (site / f"{name}.html").unlink()
    topictree("lock", site)
    assert lock.read_text() == "format: 1\nindex.html\n  # Read this one first.\n"


def test_a_page_that_moved_behind_a_redirect_keeps_its_line(site, lock):
    write_site(site, {"d.html": redirect("e.html"), "e.html": page("E")})
    topictree("lock", site)
    assert lock.read_text() == OUTLINE.replace("d.html", "e.html")


def test_a_new_page_joins_its_folder_s_group_under_the_new_name(make_site, lock):
    site = make_site({"index.html": page("Home")} | {f"kinds/{name}.html": page(name) for name in "abc"})
    lock.write_text("format: 1\nindex.html\n  [Teas]\n    kinds/a.html\n    kinds/c.html\n")
    found = parents(site, "--lock", lock)
    assert list(found.items())[1:] == [(f"kinds/{name}.html", "[Teas]") for name in "abc"]


def test_overrides_outrank_it_but_do_not_rewrite_it(site, lock):
    write_site(site, {"a.html": page("a", head='<meta name="topictree:parent" content="d.html">')})
    lock.with_name("topictree.toml").write_text('lock = "topictree.lock"\n[parents]\n"b.html" = "c.html"')
    found = parents(site)
    assert (found["a.html"], found["b.html"], found["c.html"]) == ("d.html", "c.html", "index.html")
    assert "outranks the lock file for 3 pages" in topictree("lock", site).err
    assert lock.read_text() == OUTLINE


def test_another_home_page_takes_the_top(site, lock):
    before = parents(site, "--lock", lock, "--home", "b.html")
    topictree("lock", site, "--home", "b.html")
    assert lock.read_text().splitlines()[1].strip() == "b.html"
    assert parents(site, "--lock", lock, "--home", "b.html") == before


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + OUTLINE.replace("\n", "\r\n"),
        OUTLINE.replace("  ", "\t"),
        OUTLINE.replace("  ", "    ").replace("\n", " \n\n"),
        OUTLINE.replace("b.html", "b.md").replace("[Letters]", "[ Letters ]").rstrip(),
    ],
)
def test_it_may_be_saved_in_many_ways(site, lock, text):
    lock.write_bytes(text.encode())
    topictree("lock", site)
    assert lock.read_bytes() == text.encode()
    assert parents(site, "--lock", lock) == PLACES


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format: 1", "format: 3", "line 1: This release reads format 1"),
        ("format: 1\n", "", "line 1: A lock file starts with"),
        ("[Letters]", "Letters", "line 5: `Letters` is neither"),
        ("[Letters]", "<<<<<<< HEAD", "line 5: This is the mark of a merge conflict"),
        ("[Letters]", '["C:\\x"]', "line 5: Between quotes"),
        ("[Letters]", "[Lettrés]", "line 5: This is not UTF-8"),
        ("    a.html", "    c.html", "line 8: c.html is on line 7 too"),
        ("    a.html", "   a.html", "line 8: The indentation matches no level"),
        ("    a.html", "\ta.html", "line 8: The indentation matches no level"),
        ("    a.html", "a.html", "line 8: Only the home page"),
    ],
)
def test_a_broken_file_is_named_with_its_line_and_kept(site, lock, old, new, said):
    lock.write_bytes(broken := OUTLINE.replace(old, new).encode("latin-1"))
    for command in ("lock", "render"):
        assert f"{lock}, {said}" in topictree(command, site, "--lock", lock, status=2).err
    assert lock.read_bytes() == broken


def test_another_site_s_lock_is_kept(make_site, lock):
    lock.write_text(text := OUTLINE + "  e.html\n")
    assert "None of the pages" in topictree("lock", make_site(small_site()), status=2).err
    assert lock.read_text() == text


def test_a_lock_that_is_named_must_exist(site):
    assert "topictree lock" in topictree("render", site, "--lock", "absent.lock", status=2).err


@given(st.sampled_from(AWKWARD_TITLES) | st.text('ab "#=[]\\\t\n\u2028\udc80é', min_size=1).filter(str.strip))
def test_any_name_is_read_back(name):
    heads = page_head(f"{name}.html", name), page_head(name), group_head(name)
    text = "format: 1\nindex.html\n" + "".join(f" {head}  # a = [b]\n" for head in heads)
    first, second, group = parse_lock(text.encode().decode()).home.children
    assert (first.name, first.label, second.name, group.name) == (f"{name}.html", name, name, name)
    assert (first.is_group, second.is_group, group.is_group) == (False, False, True)


def test_under_mkdocs_the_file_that_the_build_names_is_used_and_updated(tmp_path):
    docs = {f"{name}.md": source(name.title()) for name in ("index", "a", "b", "c")}
    project = write_project(tmp_path, docs, plugins=[{"topictree": {"lock": "tree.lock"}}])
    lock = project / "tree.lock"
    lock.write_text(text := "format: 1\nindex.md\n  b.md\n    a.md\n")
    built = build(project)
    assert built.crumbs("a/index.html")[1:] == ["B", "A"]
    assert "added: c/index.html" in topictree("lock", built.site).out
    assert lock.read_text().startswith(text)
    lock.write_text(text + "oops\n")
    with pytest.raises(Abort):
        build(project)


@pytest.mark.parametrize("command", ["tree", "lock"])
@pytest.mark.parametrize("other", ["tools/", "tools.md", "/tools/index.html"])
def test_two_spellings_of_one_page_are_an_error_that_loses_no_line(make_site, tmp_path, command, other):
    site = make_site({"index.html": page("Home"), "tools/index.html": page("Tools")})
    lock, text = tmp_path / "topictree.lock", f"format: 1\nindex.html\n  {other} = Kit\n  tools/index.html\n"
    lock.write_text(text)
    assert (
        "line 4: tools/index.html is on line 3 too" in topictree(command, site, "--lock", lock, status=2).err
    )
    assert lock.read_text() == text

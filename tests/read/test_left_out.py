"""Copies that no canonical link points out, and files that are not for a map or a sitemap."""

import pytest
from sites import BASE_URL, links, page, parents, topictree

TEXT = "<p>" + "A sentence of a real page. " * 30 + "</p>"
NOINDEX = '<meta name="robots" content="noindex">'
SHELL = '<title>Acme</title><noscript>Turn scripts on.</noscript><div id="app"></div><script src="/a.js"></script>'
LOCKED_POST = '<article><h2><a href="a.html">A</a></h2><form class="post-password-form"></form></article>'
BASE = {"index.html", "a.html", "b.html", "c.html"}


def site_with(make_site, files, *hrefs, head=""):
    pages = {name: page(name.upper(), TEXT, head=head) for name in BASE}
    pages["index.html"] = page("Home", links("/a.html", "/b.html", "/c.html", *hrefs) + TEXT, head=head)
    return make_site(pages | files)


@pytest.mark.parametrize(
    "copy",
    ["a/index.html", "a.php.html", "a.1.html", "a.html?utm=x.html", "a@print=1.html", "a/page/1/index.html"],
)
def test_one_of_each_copy_is_in_the_tree(make_site, copy):
    under_copy = page("D", head=f'<link rel="up" href="/{copy.replace("?", "%3F")}">')
    found = parents(site_with(make_site, {copy: page("A.HTML", TEXT), "d.html": under_copy}))
    assert set(found) == BASE | {"d.html"}
    assert found["d.html"] == "a.html"


@pytest.mark.parametrize(("copy", "extra"), [("index.php.html", "Visitor 12"), ("book.html", "")])
def test_home_is_kept_though_links_lead_to_its_copy(make_site, copy, extra):
    site = site_with(make_site, {"d.html": page("D", links(copy))})
    (site / copy).write_text((site / "index.html").read_text().replace("</main>", f"{extra}</main>"))
    assert set(parents(site)) == BASE | {"d.html"}


@pytest.mark.parametrize(
    "files",
    [
        {"v1/a.html": page("A.HTML", TEXT)},
        {"a/index.html": page("A.HTML", "Something else.")},
        {"a?start=5.html": page("A.HTML", TEXT + links("b.html"))},
        {f"photo?id={n}.html": page("Photo", f'<img src="{n}.jpg">') for n in (1, 2)},
        {"search.html": page("Search"), "search/results.html": page("Search results")},
        {"blog.html": page("Blog", LOCKED_POST * 2)},
        {"summary.html": page("Summary")},
        {"app.html": page("App", '<form><input type="password"></form>')},
    ],
    ids=lambda files: next(iter(files)),
)
def test_what_is_only_alike_stays(make_site, files):
    assert set(parents(site_with(make_site, files))) == BASE | set(files)


@pytest.mark.parametrize(
    "files",
    [
        {"200.html": SHELL},
        {"SUMMARY/index.html": page("Summary", links("/a.html"))},
        {"oops.html": page("Page not found | Acme")},
        {"x.html": page("404 – Seite nicht gefunden"), "y.html": page("ページが見つかりません")},
        {"index.html?s=tea.html": page("Tea", links("a.html"))},
        {"search/tea/index.html": page("Search results for “tea”", links("/a.html"))},
        {"wp-json/index.html": '{"name":"Club","routes":{"(?P<id>[0-9]+)":"<h1>"}}'},
        {"feed/index.html": '<?xml version="1.0"?><rss><channel><title>News</title></channel></rss>'},
        {
            "offer.html": page("Offer", links("terms.html"), head=NOINDEX),
            "terms.html": page("Terms", head=NOINDEX),
        },
    ],
    ids=lambda files: next(iter(files)),
)
def test_what_is_not_for_readers_is_in_no_output(make_site, files):
    site = site_with(make_site, files)
    topictree("render", site, "--base-url", BASE_URL)
    assert set(parents(site)) == BASE
    assert (site / "sitemap.xml").read_text().count("<loc>") == len(BASE) + 1  # and the map
    assert {path: (site / path).read_text() for path in files} == files
    assert "is not in the tree" in topictree("explain", site, next(iter(files)), status=2).err


@pytest.mark.parametrize(
    ("content", "text", "stays"),
    [
        (page("Page not found"), "Price list", False),
        (page("Page not found"), "Page not found", True),
        (page("Salaries", '<div id="mkdocs-encrypted-content">x</div>'), "Salaries", False),
        (page("Protected Page", '<form id="staticrypt-form"></form>'), "Salaries", False),
        (page("Offer", head=NOINDEX), "Offer", True),
        (SHELL, "App", True),
    ],
    ids=lambda value: str(value)[:14],
)
def test_a_link_keeps_only_what_it_means(make_site, content, text, stays):
    assert ("x.html" in parents(site_with(make_site, {"x.html": content}, ("x.html", text)))) == stays


def test_an_embedded_document_is_no_page(make_site):
    files = {"a.html": page("A", '<iframe src="chart.html"></iframe>'), "chart.html": page("Chart")}
    assert set(parents(site_with(make_site, files))) == BASE


def test_a_site_that_is_noindex_throughout_keeps_its_orphans(make_site):
    assert "x.html" in parents(site_with(make_site, {"x.html": page("X", head=NOINDEX)}, head=NOINDEX))


@pytest.mark.parametrize("key", ["x.html", "x*"])
def test_an_override_keeps_an_unlisted_page(make_site, tmp_path, key):
    site = site_with(make_site, {"x.html": page("X", head=NOINDEX)})
    (config := tmp_path / "placed.toml").write_text(f'[parents]\n"{key}" = "a.html"')
    assert parents(site, "--config", config)["x.html"] == "a.html"


def test_a_first_chapter_that_is_also_the_front_page_stays(make_site):
    chapter = page("Preface", TEXT, head='<link rel="next" href="a.html">')
    assert "preface.html" in parents(site_with(make_site, {"index.html": chapter, "preface.html": chapter}))


def test_a_lock_keeps_an_unlisted_page(make_site, tmp_path):
    site = site_with(make_site, {"x.html": page("X", head=NOINDEX)})
    (lock := tmp_path / "tree.lock").write_text("format: 1\nindex.html\n  x.html\n")
    assert parents(site, "--lock", lock)["x.html"] == "index.html"

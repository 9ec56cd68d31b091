"""Which HTML files are pages. The others are in no output and are never edited."""

import pytest
from sitemaps import paths, render
from sites import BASE_URL, links, nodes, page, parents, redirect, topictree

ARTICLE = "<p>" + "A sentence of a real page. " * 30 + "</p>"
MENU = links("/index.html", "/new/")


def canonical(href):
    return f'<link rel="canonical" href="{href}">'


def refresh(content):
    return f'<meta http-equiv="refresh" content="{content}">'


def stub(head="", body=""):
    return f"<!doctype html><html><head><title>Moved</title>{head}</head><body>{body}</body></html>"


def site_with(make_site, files, *hrefs):
    return make_site(
        {
            "index.html": page("Home", links("hub.html")),
            "hub.html": page("Hub", links(*hrefs)),
            "new/index.html": page("New"),
            **files,
        }
    )


def assert_left_out(site, files):
    assert set(parents(site)) == {"index.html", "hub.html", "new/index.html"}
    render(site, config="")
    assert [path for path in paths(site) if not path.startswith("sitemap")] == ["", "hub.html", "new/"]
    assert {path: (site / path).read_text() for path in files} == files


@pytest.mark.parametrize(
    "old",
    [
        redirect("../new/"),
        stub(refresh("0;URL='../new/'")),
        stub(refresh(" 0 , url = ../new/index.html#part")),
        stub(refresh("0; ../new")),
        stub(refresh("0.5;url=/new/")),
        stub(refresh("30; url=../new/"), "This page has moved."),
        stub(refresh("0; url=../new/"), ARTICLE),
        stub('<base href="/">' + refresh("0; url=new/")),
        stub(f"<noscript>{refresh('0; url=../new/')}</noscript>"),
        stub(canonical(BASE_URL + "new/") + refresh(f"0; url={BASE_URL}new/")),
        "<META HTTP-EQUIV=Refresh CONTENT=0;URL=../new/>",
        stub('<script>location.replace("../new/" + location.hash)</script>'),
        stub("<script>\n  window.location.href = '/new/';\n</script>"),
        stub("<script><!--\nwindow.location = '../new/';\n//--></script>"),
        stub("<script>\n// Moved in May.\nlocation.assign(`../new/`)</script>"),
        stub('<script>top.location.href="../new/"</script>'),
    ],
)
def test_a_stub_passes_its_links_on(make_site, old):
    files = {"old/index.html": old}
    site = site_with(make_site, files, "old/")
    assert parents(site, "--method", "bfs", "--base-url", BASE_URL)["new/index.html"] == "hub.html"
    assert_left_out(site, files)


@pytest.mark.parametrize(
    "live",
    [
        page("Live", head=refresh("60")),
        page("Live", ARTICLE, head=refresh("5; url=live.html")),
        page("Live", ARTICLE, head=refresh("900; url=new/")),
        page("Live", ARTICLE, head=f"<noscript>{refresh('0; url=new/')}</noscript>"),
        page("Live", ARTICLE, head="<script>location = 'new/'</script>"),
        page("Live", head="<script>if (window.old) location = 'new/'</script>"),
        page("Live", head=refresh("0; url=javascript:alert(1)")),
        page("Live", head=refresh("soon; url=new/")),
        page("Live", head=f"<!-- {refresh('0; url=new/')} -->"),
    ],
)
def test_a_page_that_only_looks_like_a_stub_stays(make_site, live):
    assert "live.html" in parents(site_with(make_site, {"live.html": live}, "live.html"))


@pytest.mark.parametrize(
    "files",
    [
        {"a.html": redirect("b.html"), "b.html": redirect("a.html")},
        {"a.html": redirect("a.html")},
        {"a.html": redirect("gone.html")},
        {"a.html": redirect("https://other.example/")},
        {"a.html": redirect("404.html"), "404.html": page("Not found", nav=MENU)},
        {"404/index.html": page("Not found", nav=MENU)},
        {"de/404.html": page("Nicht gefunden", nav=MENU), "de/404/index.html": page("Nicht gefunden")},
        {"404.de.html": page("Nicht gefunden", nav=MENU)},
        {"_not-found.html": page("Not found"), "500.html": page("Error"), "50x.html": page("Error")},
        {"google0123456789abcdef.html": "google-site-verification: google0123456789abcdef.html"},
        {"yandex_0123456789abcdef.html": stub(body="Verification: 0123456789abcdef")},
        {"pinterest-0a1b2.html": stub(), "baidu_verify_code-Ab12.html": "0123"},
        {"_sidebar.html": MENU, "parts/footer.html": "<footer>Printed in 2020</footer>"},
        {"icons.html": "<svg><title>Icons</title></svg>"},
        {"a.html": "", "empty/index.html": " \n"},
        {"._hub.html": "\0\5\26\7\0\2\0\0Mac OS X", ".git/index.html": page("Repository")},
        {"a.html": page("New", head=canonical(BASE_URL + "new/"))},
        {"a.html": page("New", head=canonical("new"))},
        {"a.html": page("New", head=canonical("old.html")), "old.html": redirect("new/")},
        {"a.html": page("New", head=canonical("b.html")), "b.html": page("New", head=canonical("new/"))},
    ],
    ids=lambda files: next(iter(files)),
)
def test_what_is_no_page_is_left_out_and_alone(make_site, files):
    home = {"index.html": page("Home", links("hub.html"), head=canonical(BASE_URL))}
    assert_left_out(site_with(make_site, files | home, "a.html"), files)


@pytest.mark.parametrize(
    "files",
    [
        {"errors/404.html": page("What 404 means")},
        {"404-explained.html": page("What 404 means")},
        {"google-analytics.html": page("Analytics")},
        {"notes.html": "<p>No title, but readers are sent here.</p>"},
        {"a.html": page("A", head=canonical("gone.html"))},
        {"a.html": page("A", head=canonical("https://other.example/new/"))},
        {"a.html": page("A", canonical("new/"))},
        {"a.html": page("A", head=canonical(""))},
        {"a.html": page("A", head=canonical("404.html"))},
        {"a.html": page("A", head=canonical("b.html")), "b.html": page("B", head=canonical("a.html"))},
    ],
    ids=lambda files: next(iter(files)),
)
def test_what_is_a_page_stays(make_site, files):
    site = site_with(make_site, {**files, "404.html": page("Not found")}, *files)
    assert set(parents(site, "--base-url", BASE_URL)) == {"index.html", "hub.html", "new/index.html", *files}


def test_a_page_whose_canonical_redirects_back_to_it_is_no_copy(make_site):
    files = {"a.html": page("A", head=canonical("short.html")), "short.html": redirect("a.html")}
    assert "a.html" in parents(site_with(make_site, files))


@pytest.mark.parametrize("method", ["auto", "bfs"])
def test_an_error_page_is_nobodys_parent(make_site, method):
    site = site_with(make_site, {"404.html": page("Not found", links(("new/", "New")))}, "404.html")
    assert nodes(site, "--method", method)["new/index.html"]["source"] == "folder"


def test_a_template_that_makes_every_page_a_copy_of_home_is_pointed_out(make_site):
    site = make_site({f"{name}.html": page(name, head=canonical(BASE_URL)) for name in ("index", "a", "b")})
    assert "mend the canonical link" in topictree("tree", site).err


@pytest.mark.parametrize(
    ("path", "why"),
    [("404.html", "error page"), ("menu.html", "fragment"), ("away.html", "redirects to no page")],
)
def test_explain_says_why_a_file_is_left_out(make_site, path, why):
    files = {"404.html": page("Lost"), "menu.html": MENU, "away.html": redirect("https://other.example/")}
    assert why in topictree("explain", site_with(make_site, files), path, status=2).err

"""What is carried over from the sitemap that ours replaces."""

import gzip

import pytest
from sitemaps import NAMESPACE, entries, lastmods, paths, render, urlset
from sites import BASE_URL, page, redirect

PAGES = {"index.html": page("Home"), "a.html": page("A"), "b.pdf": "%PDF"}
WITH_PDF = urlset("", "b.pdf")
GOOGLE = "http://www.google.com/schemas/"
EXTENSIONS = (
    f'xmlns:i="{GOOGLE}sitemap-image/1.1" xmlns:video="{GOOGLE}sitemap-video/1.1" '
    f'xmlns:news="{GOOGLE}sitemap-news/0.9" xmlns:m="{GOOGLE}sitemap-mobile/1.0"'
)


def image(url):
    return f"<i:image>\n <i:loc>{url}</i:loc>\n</i:image>"


def index(*names):
    body = "".join(f"<sitemap><loc>{BASE_URL}{name}</loc></sitemap>" for name in names)
    return f'<sitemapindex xmlns="{NAMESPACE}">{body}</sitemapindex>'


def test_other_files_stay_while_they_exist_and_may_be_indexed(make_site):
    listed = ("b.pdf", "gone.pdf", "gone/", "shut.pdf", "skip.pdf", "old.html", "https://other.example/b.pdf")
    others = {"shut.pdf": "", "skip.pdf": "", "unlisted.pdf": "", "old.html": redirect("a.html")}
    robots = "User-agent: *\nDisallow: /shut"
    site = make_site({**PAGES, **others, "robots.txt": robots, "sitemap.xml": urlset(*listed)})
    assert "gone.pdf" in render(site, "--exclude", "skip.pdf")
    assert paths(site) == ["", "a.html", "b.pdf"]
    (site / "b.pdf").unlink()
    render(site)
    assert paths(site) == ["", "a.html"]


def test_extensions_and_hints_stay_with_their_page(make_site):
    news = (
        "<news:news><news:publication><news:name>R &amp; D &lt;3</news:name><news:language>en</news:language>"
        "</news:publication><news:publication_date>2024-01-02</news:publication_date>"
        "<news:title><![CDATA[</url>]]></news:title></news:news>"
    )
    video = f"<video:video><video:content_loc>{BASE_URL}%s</video:content_loc></video:video>"
    images = map(
        image, (BASE_URL + "a.png", BASE_URL + "gone.png", "https://cdn.example/b.png", "javascript:x")
    )
    rest = (
        "".join(images) + news + video % "a.mp4" + video % "gone.mp4" + "<m:mobile/><priority>0.8</priority>"
    )
    old = urlset(("a", rest), ("", "<changefreq>often</changefreq>"), namespaces=EXTENSIONS)
    site = make_site({**PAGES, "a.png": "", "a.mp4": "", "sitemap.xml": old})
    render(site)
    entry = entries(site / "sitemap.xml")[BASE_URL + "a.html"]
    assert [image.loc for image in entry.images] == [BASE_URL + "a.png", "https://cdn.example/b.png"]
    assert (entry.news_story.publication_name, entry.news_story.title) == ("R & D <3", "</url>")
    assert str(entry.priority) == "0.8"
    text = (site / "sitemap.xml").read_text()
    assert [word in text for word in ("a.mp4", "sitemap-mobile", "gone", "often")] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"sitemap.xml": "\ufeff\r\n " + WITH_PDF.replace("\n", "\r\n")},
        {"sitemap.xml": WITH_PDF.replace("UTF-8", "UTF-16").encode("utf-16")},
        {"sitemap.xml": WITH_PDF.replace("<loc>", "<loc>\n  <![CDATA[").replace("</loc>", "]]> </loc>")},
        {"sitemap.xml": WITH_PDF.replace(f'xmlns="{NAMESPACE}"', "")},
        {"sitemap.xml": WITH_PDF.replace(BASE_URL, "/")},
        {"sitemap.xml": WITH_PDF.replace(BASE_URL, "http://localhost:1313/preview/")},
        {"sitemap.xml.gz": gzip.compress(WITH_PDF.encode())},
        {"sitemap.xml": index("sitemap.xml", "en/s.xml.gz"), "en/s.xml.gz": gzip.compress(WITH_PDF.encode())},
        {"sitemap-index.xml": index("sitemap-0.xml"), "sitemap-0.xml": WITH_PDF},
    ],
)
def test_a_sitemap_is_read_however_it_was_saved(make_site, files):
    site = make_site({**PAGES, **files})
    render(site)
    assert paths(site) == ["", "a.html", "b.pdf"]


def test_a_builders_parts_are_merged_and_left_in_place(make_site):
    parts = {
        "en/sitemap.xml": urlset(("", "<lastmod>2020-01-01</lastmod>")),
        "de/sitemap.xml": urlset(("a.html", "<lastmod>2021-01-01</lastmod>")),
    }
    site = make_site({**PAGES, **parts, "sitemap.xml": index(*parts, "shop/sitemap.xml")})
    assert "shop/sitemap.xml" in render(site)
    assert lastmods(site) == {"": "2020-01-01", "a.html": "2021-01-01"}
    assert {name: (site / name).read_text() for name in parts} == parts


@pytest.mark.parametrize(
    "files",
    [
        {"sitemap.xml": ""},
        {"sitemap.xml": WITH_PDF[:-30]},
        {"sitemap.xml": "<html><body>Not found</body></html>"},
        {"sitemap.xml": WITH_PDF.replace("UTF-8", "no-such-encoding")},
        {"sitemap.xml": '<!DOCTYPE u [<!ENTITY e "b.pdf">]><urlset><url><loc>/&e;</loc></url></urlset>'},
        {"sitemap.xml": '<!DOCTYPE urlset [<!ENTITY e SYSTEM "a.html">]><urlset>&e;</urlset>'},
        {"sitemap.xml.gz": gzip.compress(WITH_PDF.encode())[:-12]},
    ],
)
def test_an_unreadable_sitemap_is_reported_and_replaced(make_site, files):
    site = make_site({**PAGES, **files})
    assert "cannot be read" in render(site)
    assert paths(site) == ["", "a.html"]


def test_odd_entries_do_not_stop_the_run(make_site):
    deep = "<i:image>" * 5000 + "</i:image>" * 5000
    old = urlset(("a.html", deep), "http://[x", namespaces=EXTENSIONS).replace("</urlset>", "<url/></urlset>")
    site = make_site({**PAGES, "sitemap.xml": old})
    render(site)
    assert paths(site) == ["", "a.html"]


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_tag_with_a_hash_in_its_name_gets_one_note(make_site, is_listed):
    tag = page("F#", head=f'<link rel="canonical" href="{BASE_URL}tags/f#/">')
    files = {"index.html": page("Home"), "a.html": page("A"), "tags/f#/index.html": tag}
    site = make_site(files | {"sitemap.xml": urlset("", "a.html", *["tags/f#/"] * is_listed)})
    assert render(site).count("Note:") == 1
    assert ("tags/f%23/" in paths(site)) is is_listed

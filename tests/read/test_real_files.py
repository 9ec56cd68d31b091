"""A site as people really save and name its files gives the same result as its clean form."""

import os
import re
import sys
import unicodedata
from urllib.parse import quote

import pytest
from sitemaps import paths
from sites import BASE_URL, links, nodes, page, parents, snapshot, soup, topictree
from trail_sites import crumbs, render


def clean_site(word="Café"):
    def titled(path, title, body="", head=""):
        head += f'<link rel="canonical" href="{BASE_URL}{path}">\n'
        return page(title, body, head=head).replace("</title>", " - Acme</title>")

    return {
        "index.html": titled("", "Home", links(("/hub.html", word), ("/hidden.html", "Hidden"))),
        "hub.html": titled("hub.html", word, links(("/z/", "First"), ("/a.html", "Second"))),
        "z/index.html": titled("z/", "First"),
        "a.html": titled("a.html", "Second"),
        "hidden.html": titled("hidden.html", "Hidden", head='<meta name="robots" content="noindex">\n'),
    }


def in_tags(change):
    return lambda text: re.sub(r"<[^!>][^>]*>", lambda tag: change(tag[0]), text)


def as_xhtml(text):
    text = re.sub(r"(<(?:meta|link) [^>]*)>", r"\1 />", text)
    text = text.replace("<html", '<html xmlns="http://www.w3.org/1999/xhtml"')
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + text.replace("<!doctype", "<!DOCTYPE")


def declared(label, codec, meta='<meta charset="{}">'):
    return lambda text: text.replace('<meta charset="utf-8">', meta.format(label)).encode(codec)


HTTP_EQUIV = '<meta http-equiv="Content-Type" content="text/html; charset={}">'
FORMS = {
    "bom": lambda text: "\ufeff" + text,
    "bom against the meta": lambda text: "\ufeff" + text.replace("utf-8", "windows-1252"),
    "two boms": lambda text: "\ufeff\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank start": lambda text: "\n \t\n<!-- built today -->\n" + text,
    "stray text first": lambda text: "Warning: no cache\n" + text,
    "image in the head": lambda text: text.replace("<title>", "<noscript><img src=a.gif></noscript><title>"),
    "minified": lambda text: in_tags(lambda tag: tag.replace('"', ""))(text).replace("\n", ""),
    "single quotes": in_tags(lambda tag: tag.replace('"', "'")),
    "wrapped tags": in_tags(lambda tag: tag.replace(" ", "\n\t").replace("=", " = ")),
    "upper case": in_tags(lambda tag: re.sub(r"(?:^</?| )\w+", lambda name: name[0].upper(), tag)),
    "xhtml": as_xhtml,
    "no head or body": lambda text: re.sub(r"</?(?:html|head|body)[^>]*>", "", text),
    "no end tags": lambda text: re.sub(r"</(?:html|head|body|main|li)>", "", text),
    "svg title": lambda text: text.replace("<body>", "<body><svg><title>Logo</title></svg>"),
    "entities": lambda text: text.replace("é", "&eacute;"),
    "end-of-file mark": lambda text: text + "\x1a\0",
    "undeclared utf-8": declared("", "utf-8", ""),
    "undeclared windows-1252": declared("", "cp1252", ""),
    "windows-1252": declared("windows-1252", "cp1252"),
    "latin-1": declared("ISO-8859-1", "latin-1", HTTP_EQUIV),
    "utf-16": declared("utf-16", "utf-16"),
}
SCRIPTS = [
    ("Shift_JIS", "shift_jis", "表示ソフト"),
    ("x-sjis", "cp932", "①能力"),
    ("EUC-JP", "euc_jp", "説明"),
    ("gb2312", "gbk", "说明書"),
    ("big5", "big5", "功能"),
    ("euc-kr", "euc_kr", "안내"),
    ("windows-1251", "cp1251", "Справка"),
    ("iso-8859-1", "cp1252", "“Œuvre” €"),
]


@pytest.mark.parametrize(
    ("form", "word"),
    [
        *(pytest.param(form, "Café", id=name) for name, form in FORMS.items()),
        *(pytest.param(declared(label, codec), word, id=label) for label, codec, word in SCRIPTS),
    ],
)
def test_each_form_gives_the_same_tree_and_sitemap_and_keeps_its_bytes(make_site, form, word):
    clean = make_site(clean_site(word), "clean")
    saved = make_site({path: form(text) for path, text in clean_site(word).items()}, "saved")
    before = snapshot(saved)
    assert (tree := nodes(saved)) == nodes(clean)
    assert (tree["hub.html"]["title"], tree["a.html"]["parent"]) == (word, "hub.html")
    for site in (clean, saved):
        topictree("render", site)
    assert nodes(saved) == tree
    assert (saved / "sitemap.xml").read_bytes() == (clean / "sitemap.xml").read_bytes()
    topictree("clean", saved)
    (saved / "sitemap.xml").unlink()
    assert snapshot(saved) == before


def test_a_frameset_leads_to_its_frames(make_site):
    frames = '<title>Home</title><frameset><frame src="menu.html"><frame src="start.html"></frameset>'
    site = make_site(
        {
            "index.html": frames,
            "menu.html": page("Menu", links("a.html")),
            "start.html": page("Start"),
            "a.html": page("A"),
        }
    )
    assert parents(site, "--method", "bfs") == {
        "index.html": None,
        "menu.html": "index.html",
        "start.html": "index.html",
        "a.html": "menu.html",
    }


def named_site(name, href):
    return {
        "index.html": page("Home", links((href, "Hub"))),
        name: page("Hub", links(("/leaf.html", "Leaf"))),
        "leaf.html": page("Leaf"),
    }


def escaped(name):
    return quote(os.fsencode(name))


NFC, NFD = (unicodedata.normalize(form, "été.html") for form in ("NFC", "NFD"))
NAMES = [
    "my post.html",
    "100%.html",
    "a%20b.html",
    "c#.html",
    "why?.html",
    "Help:Contents.html",
    "a+b&c.html",
]
NAMES += ["UPPER.HTML", "Mixed.Htm", "-rf.html", 'it\'s "so".html', "a\\b.html", "a\nb.html", "🍞/a b/ .html"]
LATIN_1 = os.fsdecode(b"caf\xe9.html")
ONLY_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse or respell such names")


@pytest.mark.parametrize(
    ("name", "href"),
    [
        *((name, escaped(name)) for name in NAMES),
        ("my post.html", "my post.html"),
        ("100%.html", "100%.html"),
        ("Help:Contents.html", "./Help:Contents.html"),
        *(pytest.param(name, href, marks=ONLY_LINUX) for name in (NFC, NFD) for href in (NFC, escaped(NFD))),
        pytest.param(LATIN_1, "caf%E9.html", marks=ONLY_LINUX),
        pytest.param(os.fsdecode(b"\xff\xfe/a.html"), "%ff%fe/a.html", marks=ONLY_LINUX),
    ],
    ids=ascii,
)
def test_any_name_is_one_page_and_every_link_to_it_works(make_site, name, href):
    site = make_site(named_site(name, href))
    assert parents(site, "--method", "bfs") == {"index.html": None, name: "index.html", "leaf.html": name}
    render(site, "--method", "bfs")
    assert crumbs(site / "leaf.html")[1] == ("Hub", escaped(name))
    assert crumbs(site / name)[-1] == ("Hub", None)
    assert soup(site / "sitemap.html").select(f'[data-topictree="map"] a[href="{escaped(name)}"]')
    assert len(paths(site)) == 4
    assert escaped(name).encode() in (site / "sitemap.xml").read_bytes()
    assert "0 errors" in topictree("check", site, "--base-url", BASE_URL).out


@ONLY_LINUX
def test_names_that_differ_only_in_their_unicode_form_are_two_pages(make_site):
    site = make_site({"index.html": page("Home", links(NFC)), NFC: page("A", links(NFD)), NFD: page("B")})
    assert parents(site, "--method", "bfs") == {"index.html": None, NFC: "index.html", NFD: NFC}


@ONLY_LINUX
def test_a_name_that_is_not_utf_8_passes_through_every_command(make_site, tmp_path):
    folder = os.fsdecode(b"d\xe9p")
    site = make_site(
        {**named_site(LATIN_1, "caf%E9.html"), f"{folder}/{LATIN_1}": "<title></title>Text"}, folder
    )
    for form in ("text", "csv", "dot", "mermaid", "nav", "llms"):
        assert "Hub" in topictree("tree", site, "--format", form).out
    for form in ("text", "json", "github"):
        assert "orphan" in topictree("check", site, "--format", form).out
    assert topictree("explain", site, LATIN_1).out.startswith("Hub")
    saved = tmp_path / "tree.json"
    saved.write_text(topictree("tree", site, "--format", "json").out)
    assert "100.0%" in topictree("eval", site, "--truth", saved).out
    render(site, "-v", "--out", tmp_path / "copy")
    (site / LATIN_1).rename(site / "new.html")
    for form in ("text", "json", "markdown"):
        assert "new.html" in topictree("diff", saved, site, "--format", form, status=1).out

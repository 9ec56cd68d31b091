"""What is read from one page for the stages that ask for it."""

import pytest
from sites import page

from mkdocs_topictree.layout.templates import Layouts
from mkdocs_topictree.read.page.parse import parse_page
from mkdocs_topictree.site import Detail


def read(html, detail=Detail.NONE):
    return parse_page("a/p.html", html.encode(), detail, Layouts())[0]


def test_resources_are_read_only_on_request():
    html = page(
        "P",
        '<img src="x.png" srcset="w_1,h_1.png 1x,y.png, /z.png 2x"><img src=""><img src="data:image/png;base64,AA">',
        head='<link rel="Stylesheet" href="../s.css"><script src="/m.js"></script>',
    )
    expected = {"a/x.png", "a/w_1,h_1.png", "a/y.png", "/z.png", "s.css", "/m.js"}
    assert set(read(html, Detail.ANCHORS).resources) == expected
    assert read(html).resources == ()


@pytest.mark.parametrize(
    ("html", "lang", "direction"),
    [
        ('<html lang="ar" dir="RTL"><h1>A</h1>', "ar", "rtl"),
        ('<body lang="he" dir="rtl"><main>A</main>', "he", "rtl"),
        ('<nav lang="en" dir="ltr">x</nav><div lang="fa" dir="rtl"><h1>A</h1></div>', "fa", "rtl"),
        ('<html lang="ar" dir="rtl"><main lang="en" dir="ltr">A</main>', "ar", "ltr"),
        ('<h1>A</h1><p lang="ar" dir="rtl">x</p>', "", ""),
    ],
)
def test_language_and_direction(html, lang, direction):
    found = read(html)
    assert (found.lang, found.direction) == (lang, direction)


def test_only_empty_elements_ask_for_blocks():
    body = '<div data-topictree="pager">\n</div><div data-topictree="related">x</div><div data-topictree="map"></div>'
    assert read(page("P", body)).block_placeholders == {"pager"}


@pytest.mark.parametrize(
    ("content", "declined"),
    [("Never", {"children", "backlinks", "related", "pager"}), ("pager, related", {"pager", "related"})],
)
def test_a_page_declines_blocks(content, declined):
    assert read(page("P", head=f'<meta name="topictree:blocks" content="{content}">')).blocks_off == declined


def test_each_link_comes_with_its_sentence():
    body = (
        '<ul><li><a href="q.html">Q</a><li><a href="r.html">R</a></ul>'
        '<p>First. Oil the <b><a href="q.html#x">chain</a></b>\n weekly! Last.</p>'
        f'<p>{"word " * 99}<a href="s.html">S</a>{" word" * 99}</p>'
    )
    found = read(page("P", body, nav='<nav><a href="t.html">T</a></nav>'), Detail.PASSAGES)
    in_prose, alone, cut = found.mentions
    assert in_prose == ("a/q.html", "chain", "Oil the chain weekly!", None)
    assert alone == ("a/r.html", "R", "R", None)
    assert cut.sentence == f"…{'word ' * 23}S{' word' * 23}…"
    assert "Oil the chain" in found.main_text

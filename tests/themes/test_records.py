"""Each theme's record, on the least markup that shows the theme."""

import pytest
from sites import soup
from trail_sites import LEAF, TRAIL, render, small_site

from mkdocs_topictree.markup.parser import parse
from mkdocs_topictree.themes.records import THEMES

# In each body, the trail belongs just before the element `#next`.
BODIES = {
    "Material, Zensical": (
        '<main><article class="md-content__inner"><a id="next">Edit</a><h1>Leaf</h1></article></main>'
    ),
    "Read the Docs": (
        '<div class="rst-content"><div role="main"><div id="next"><h1>Leaf</h1></div></div></div>'
    ),
    "Sphinx: Alabaster and the classic themes": (
        '<div class="documentwrapper"><div class="body"><section id="next"><h1>Leaf</h1>'
    ),
    "Furo": ('<article id="furo-main-content"><section id="next"><h1>Leaf</h1></section></article>'),
    "PyData, Sphinx Book": (
        '<article class="bd-article"><section id="next"><h1>Leaf</h1></section></article>'
    ),
    "Hugo Book": ('<div class="book-page"><article><p id="next"></p><h1>Leaf</h1></article></div>'),
    "PaperMod": (
        '<main class="main"><article class="post-single"><header class="post-header"><h1 id="next">Leaf</h1>'
    ),
    "Minima": ('<main class="page-content"><div class="wrapper"><article id="next"><h1>Leaf</h1>'),
    "Minimal Mistakes": ('<article class="page"><div class="page__inner-wrap"><div id="next"><h1>Leaf</h1>'),
    "Hexo Landscape": (
        '<div id="wrap"><div class="outer"><section id="main"><article id="next"><h1>Leaf</h1>'
    ),
    "Pelican notmyidea": (
        '<body id="index"><header id="banner"></header><aside class="body"><p id="next"></p></aside><h1>More'
    ),
}


@pytest.mark.parametrize("name", [theme.name for theme in THEMES if theme.trail_place])
def test_the_trail_goes_where_the_theme_would_put_it(make_site, name):
    leaf = f"<!doctype html><html><head><title>Leaf</title></head><body>{BODIES[name]}</body></html>"
    root = make_site(small_site(leaf))
    render(root)
    assert soup(root / LEAF).select(f"{TRAIL} + #next")


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_a_record_matches_nothing_in_a_plain_page(theme):
    plain = parse(b"<title>Leaf</title><nav><a href=a.html>A</a></nav><main><h1>Leaf</h1></main>")
    selectors = theme._replace(name="", app_script="")
    assert not [selector for selector in selectors if selector and plain.select(selector)]

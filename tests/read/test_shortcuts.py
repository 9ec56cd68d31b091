"""What the reader skips or remembers changes nothing in what it reads."""

import random

import pytest

from mkdocs_topictree.layout.templates import Layouts
from mkdocs_topictree.markup.parser import parse
from mkdocs_topictree.markup.vocabulary import Selector, Vocabulary
from mkdocs_topictree.read.page import outline
from mkdocs_topictree.read.page.parse import parse_page
from mkdocs_topictree.site import Detail

IDS = ["index.html", "a/b.html", "a/b/index.html", "a/c/index.html"]
TAGS = ["div", "div", "nav", "footer", "p", "span", "aside", "main", "h1", "dl", "dt", "form", "td", "svg"]
NAMES = [
    *[""] * 6,
    *(f'class="{name}"' for name in ("current", "next", "x BreadCrumbs", "has-sidebar\tmenu", "search")),
    *(f'class="{name}"' for name in ("bread", "BREAD", "&#98;read", "md-post__back", "related", "btn")),
    *(f'id="{name}"' for name in ("content", "Content", "nav-path", "left-sidebar")),
    *('role="navigation"', 'role="main"', 'aria-label="Breadcrumb"', 'style="margin-left: 2em"'),
]
HREFS = ["x.html", "../", "../c/", "../../index.html", "/a/b.html", "#top", "#", "", "https://example.org/"]
TEXTS = ["Home", "Up", "Next", " » ", "1.1 Setting up", "\xa0\xa0", " ", "<br>", "<!-- -->"]


def markup(chance, depth=0):
    kind, name = chance.random(), chance.choice(NAMES)
    if kind < 0.2:
        return chance.choice(TEXTS)
    if kind < 0.45 or depth > 3:
        return f'<a href="{chance.choice(HREFS)}" {name}>{chance.choice(TEXTS)}</a>'
    inner = [markup(chance, depth + 1) for _ in range(chance.randint(1, 3))]
    if kind < 0.65:
        return f"<ul {name}>{''.join(f'<li {chance.choice(NAMES)}>{item}</li>' for item in inner)}</ul>"
    tag = chance.choice(TAGS)
    return f"<{tag} {name}>{''.join(inner)}</{tag}>"


def site(seed):
    """Pages that are put together from the same few regions, as a template's are."""
    chance = random.Random(seed)
    regions = [markup(chance) for _ in range(6)]
    start = chance.choice(["<!doctype html>", ""])
    return {id_: "".join([start, *chance.choices(regions, k=4)]).encode() for id_ in IDS}


def read_all(sites):
    return [parse_page(id_, raw, Detail.NONE, Layouts())[0] for pages in sites for id_, raw in pages.items()]


def test_pages_are_read_as_by_a_walk_that_remembers_and_skips_nothing(monkeypatch):
    sites = [site(seed) for seed in range(150)]
    quickly = read_all(sites)
    assert sum(bool(page.trails) for page in quickly) > 20
    assert sum(len(page.bundles) > 2 for page in quickly) > 100

    monkeypatch.setattr(outline, "_MOST_REMEMBERED", -1)
    monkeypatch.setattr("mkdocs_topictree.read.page.parse.Vocabulary", lambda document: EveryName())
    assert read_all(sites) == quickly


class EveryName:
    """The vocabulary of a page that might hold anything."""

    def __init__(self):
        self.names = self.text = self

    def __contains__(self, stem):
        return True

    def __ge__(self, names):
        return True


def test_a_heading_in_a_menu_is_the_same_on_a_page_that_repeats_it():
    raw = b"<title>A b</title><ul><li><h1>A <s>b</s></h1></li><li><a href=x.html>Only here</a></li></ul>"
    assert [parse_page(id_, raw, Detail.NONE, Layouts())[0].heading for id_ in IDS] == ["A b"] * len(IDS)


@pytest.mark.parametrize(
    ("written", "left"),
    [
        (".absent, #absent, p.shown.absent, [class*=absent i]", ""),
        ("#absent,p.shown", "p.shown"),
        ("[id*=sidebar i]", "[id*=sidebar i]"),
        ("p:not(.absent, [class*=absent])", "p:not(.absent, [class*=absent])"),
        ("a[href='x,.absent']", "a[href='x,.absent']"),
    ],
)
def test_a_selector_loses_only_what_cannot_match(written, left):
    page = Vocabulary(parse(b'<p class="a shown" id="LeftSidebar">'))
    assert Selector(written).on(page) == left


def test_a_selector_that_cannot_be_divided_is_refused():
    with pytest.raises(ValueError, match="may not nest"):
        Selector("p:not(:is(.a, .b))")


def test_texts_that_a_link_kept_apart_are_not_taken_for_one_that_was_read_before():
    template = b"<main>The text of a post</main><div>Older %s posts <a href=x.html>X</a></div>"

    def captions(link):
        page = parse_page("a.html", template % link, Detail.NONE, Layouts())[0]
        return next(bundle.texts for bundle in page.bundles if bundle.listed)

    assert captions(b"") == ("Older posts", "X")
    assert captions(b"<a rel=prev href=y.html>Y</a>") == ("posts", "X")

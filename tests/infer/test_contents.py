"""Sites with no sidebar: tables of contents, numbering, reading order and prose."""

import pytest
from sites import links, nodes, page, parents

NAMES = ("one", "one-a", "one-b", "two", "two-a")
EXPECTED = {"index": None, "one": "index", "one-a": "one", "one-b": "one", "two": "index", "two-a": "two"}


def short(found):
    return {
        child.removesuffix(".html"): parent and parent.removesuffix(".html")
        for child, parent in found.items()
    }


def a(name):
    return f'<a href="{name}.html">{name}</a>'


def lines(template, indent):
    return "".join(template.format(indent * ("-" in name), a(name)) for name in NAMES)


CONTENTS = {
    "nested lists": f"<ul><li>{a('one')}<ul><li>{a('one-a')}<li>{a('one-b')}</ul>"
    f"<li>{a('two')}<ul><li>{a('two-a')}</ul></ul>",
    "definition lists": f"<dl><dt>{a('one')}<dd><dl><dt>{a('one-a')}<dt>{a('one-b')}</dl>"
    f"<dt>{a('two')}<dd><dl><dt>{a('two-a')}</dl></dl>",
    "empty cells": f"<table>{lines('<tr>{}<td>{}</td></tr>', '<td></td>')}</table>",
    "spaces": lines("{}{}<br>", "&nbsp;&nbsp;"),
    "spacers": lines("<div>{}{}</div>", '<span style="width:16px"></span>'),
}


@pytest.mark.parametrize("contents", CONTENTS.values(), ids=CONTENTS)
def test_a_table_of_contents_on_the_home_page(make_site, contents):
    titles = dict(zip(NAMES, ("Plants", "Trees", "Grasses", "Animals", "Birds"), strict=True))
    files = {"index.html": page("Home", contents)} | {f"{name}.html": page(titles[name]) for name in NAMES}
    assert list(short(parents(make_site(files))).items()) == list(EXPECTED.items())


def test_section_numbers_in_link_text(make_site):
    labels = {"a": "1. Plants", "b": "1.1 Trees", "c": "1.1.1 Oaks", "d": "2. Animals", "e": "2.1 Birds"}
    files = {"index.html": page("Home", links(*((f"{name}.html", label) for name, label in labels.items())))}
    files |= {f"{name}.html": page(label.split()[1]) for name, label in labels.items()}
    assert short(parents(make_site(files))) == {
        "index": None,
        "a": "index",
        "b": "a",
        "c": "b",
        "d": "index",
        "e": "d",
    }


def test_an_index_of_everything_adopts_nothing(make_site):
    lists = {
        "index": ["one", "two", "every"],
        "one": ["one-a", "one-b"],
        "two": ["two-a"],
        "every": sorted(NAMES),
    }
    order = ["index", *NAMES, "every"]
    files = {
        f"{name}.html": page(
            name,
            links(*((f"{child}.html", child) for child in lists.get(name, []))),
            head="".join(
                f'<link rel="next" href="{after}.html">' for after in order[position + 1 : position + 2]
            ),
        )
        for position, name in enumerate(order)
    }
    assert short(parents(make_site(files))) == EXPECTED | {"every": "index"}


def test_a_shortcut_from_home_does_not_lift_a_page_out_of_its_section(make_site):
    files = {
        "index.html": page("Home", links(("guide/", "Guide"), ("guide/install.html", "Install"))),
        "guide/index.html": page("Guide", links(("install.html", "Install"), ("use.html", "Use"))),
        "guide/install.html": page("Install"),
        "guide/use.html": page("Use"),
    }
    assert parents(make_site(files))["guide/install.html"] == "guide/index.html"


def test_words_decide_between_pages_that_link_alike(make_site):
    def hub(title, words):
        return page(title, f'<p>{words} See <a href="x.html">this</a> and <a href="y.html">that</a>.</p>')

    files = {
        "index.html": page("Home", links("a.html", "b.html")),
        "a.html": hub("Baking", "Flour, yeast and dough in a hot oven."),
        "b.html": hub("Sailing", "Wind, rudder and mast in a gale force."),
        "x.html": page("Reefing", "<p>Lower the sail on the mast when the wind nears a gale.</p>"),
        "y.html": page("Proving", "<p>Let yeast raise the dough before it meets the oven.</p>"),
    }
    found = parents(make_site(files))
    assert (found["x.html"], found["y.html"]) == ("b.html", "a.html")


def test_a_link_back_to_a_page_speaks_for_it(make_site):
    files = {
        "index.html": page("Home", links("a.html", "b.html")),
        "a.html": page("A", links("x.html")),
        "b.html": page("B", links("x.html")),
        "x.html": page("X", nav='<nav><a href="b.html">← Back to B</a></nav>'),
    }
    assert parents(make_site(files))["x.html"] == "b.html"


def test_a_toss_up_has_low_confidence_and_a_clear_case_high(make_site):
    files = {
        "index.html": page("Home", links("a.html", "b.html")),
        "a.html": page("A", links("x.html")),
        "b.html": page("B", links("x.html")),
        "x.html": page("X"),
    }
    tree = nodes(make_site(files))
    assert tree["x.html"]["confidence"] < 0.75
    assert tree["a.html"]["confidence"] > 0.9


def test_where_no_candidate_convinces_the_trail_stops_at_what_they_share(make_site):
    rivals = [f"{name}.html" for name in "abcde"]
    files = {
        "index.html": page("Home", links("hub.html")),
        "hub.html": page("Hub", links(*rivals)),
        "x.html": page("X"),
    }
    files |= {name: page(name, links(("x.html", f"after {name}"))) for name in rivals}
    assert parents(make_site(files))["x.html"] == "hub.html"


def test_siblings_without_an_order_stand_in_natural_title_order(make_site):
    titles = ["Step 10", "étape", "step 2", "Zebra", "Apple"]
    site = make_site(
        {"index.html": page("Home")} | {f"p{n}.html": page(title) for n, title in enumerate(titles)}
    )
    assert [node["title"] for node in nodes(site).values()] == [
        "Home",
        "Apple",
        "étape",
        "step 2",
        "Step 10",
        "Zebra",
    ]


def test_a_chain_deeper_than_the_recursion_limit(make_site):
    names = ["index", *(f"p{number}" for number in range(1, 1200))]
    files = {
        f"{name}.html": page(name, links(*(f"{after}.html" for after in names[position + 1 : position + 2])))
        for position, name in enumerate(names)
    }
    assert short(parents(make_site(files), "--jobs", 1)) == dict(zip(names, [None, *names], strict=False))

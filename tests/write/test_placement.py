"""Where a trail goes, and that the page around it stays as it was."""

import pytest
from lxml import etree
from sites import links, page, snapshot, soup, topictree
from trail_sites import LEAF, TRAIL, breadcrumb_lists, crumbs, render, small_site

WHOLE_TRAIL = [("Home", "../"), ("Guide", "./"), ("Leaf", None)]
PROSE = f"<p>{'Some words. ' * 30}</p>"


def document(body, head=""):
    return f"<!doctype html><html><head><title>Leaf</title>{head}</head><body>{body}</body></html>"


def rendered_and_cleaned(make_site, leaf, *flags):
    """The page's bytes after `render`, once `clean` has been seen to undo it."""
    root = make_site(small_site(leaf))
    original = (root / LEAF).read_bytes()
    render(root, *flags)
    edited = (root / LEAF).read_bytes()
    topictree("clean", root)
    assert (root / LEAF).read_bytes() == original
    (root / LEAF).write_bytes(edited)
    return root / LEAF


# In each body, the trail belongs just before the element `#next`, or at its start.
@pytest.mark.parametrize(
    "body",
    [
        '<main><div><div id="next"><time>May</time></div><h1>Leaf</h1></div></main>',
        '<main><div><div>Written in <time>May</time></div><h1 id="next">Leaf</h1></div></main>',
        '<main><div id="next" class="flex"><h1>Leaf</h1><button>Copy</button></div></main>',
        '<main><div class="flex flex-col"><h1 id="next">Leaf</h1></div></main>',
        '<main class="flex"><h1 id="next">Leaf</h1></main>',
        f'<main><div class="hero"><h1>Leaf</h1></div><div><p id="next">Text</p>{PROSE}</div></main>',
        '<main><div class="hero"><h1>Leaf</h1></div><div id="next"><div class=c><p>1</div><div class=c><p>2',
        '<main><div class="hero"><h1 id="next">Leaf</h1></div></main>',
        f'<main><div><p id="next">Text</p></div><div class="aside-content">{PROSE * 3}</div></main>',
        '<main><div><div><header><a href="../">Site</a></header></div><section><p id="next">Text</p>',
        '<main><div><div id="next"><article><p>One</article><article><p>Two</article></div></div></main>',
        f'<main><span id="next">Loose text</span><div>{PROSE}</div></main>',
        '<main><div><p id="next">Text</p></div><div class="modal"><h4>Search</h4></div></main>',
        '<header><h1>Site</h1></header><main><div class="wrap"><h1 id="next">Leaf</h1></div></main>',
        '<main><article><header id="next"><time>May</time><h1>Leaf</h1></header></article></main>',
        f'<main><div><hr id="next">{PROSE}</div><div><h1>A later part</h1></div></main>',
        '<header><h1>Site</h1></header><nav></nav><div id="next">Text without a heading</div>',
        '<table><tr><td>Menu</td><td><h2 id="next">Leaf</h2></td></tr></table>',
        f'<div id="page_slide_show"><div><h1>Leaf</h1></div></div><div></div><div><p id="next">Text</p>{PROSE}</div>',
        f'<div class="has-banner"><h1 id="next">Leaf</h1>{PROSE}</div><div>Small print</div>',
        f'<div>Logo</div><div id="content"><p id="next">No heading</p>{PROSE}</div>',
        '<main><article id="next"><h2><a href="a.html">X</a></h2></article><article><p>B</p></article></main>',
        '<div><h3>Opening hours</h3></div><div><h2 id="next">Leaf</h2></div>',
        '<div><h1><a href="../index.html">Logo</a></h1></div><div><h2 id="next">About the leaf</h2></div>',
        f'<div><a href="../">Logo</a></div><div id="next">No heading{PROSE}</div>',
        '<a id="next" href="leaf.html"><h1>Leaf</h1></a>',
        '<!-- <main><h1> --><script>"<main><h1>"</script><textarea><main></textarea><h1 id="next">Leaf</h1>',
        '<template><main><h1>Row</h1></main></template><div><h1 id="next">Leaf</h1></div>',
    ],
)
def test_the_usual_place(make_site, body):
    file = rendered_and_cleaned(make_site, document(body))
    assert soup(file).select(f"{TRAIL} + #next, #next:not(article) > {TRAIL}:first-child")


def test_each_kind_of_page_has_one_place_with_any_number_of_workers(make_site):
    """Products start with a picture or not, and the posts' place is of no use to them."""
    files = {}
    for number in range(55):
        picture = '<div class="picture"><img src="a.png"></div>' if number % 2 else ""
        files[f"post{number}.html"] = document(f'<main class="blog"><h1>Post {number}</h1></main>')
        files[f"item{number}.html"] = document(f'<main class="shop">{picture}<h1>Item {number}</h1></main>')
    root = make_site(files | {"index.html": page("Home", links(*files))})
    render(root, "--jobs", "1")
    assert all(soup(root / file).select(f"main > {TRAIL}:first-child") for file in files)
    alone = snapshot(root)
    render(root, "--jobs", "2")
    assert snapshot(root) == alone


@pytest.mark.parametrize(
    ("selector", "place"),
    [
        (".größe", f".größe > {TRAIL}:first-child"),
        ("em", f"main > {TRAIL} + p"),
        ("tr", f"main > {TRAIL} + table"),
    ],
)
def test_a_selector_chooses_the_place_but_never_breaks_a_paragraph_or_table(make_site, selector, place):
    body = '<p>Some <em>text</em></p><table><tr><td>1</td></tr></table><div class="größe"><hr></div>'
    file = rendered_and_cleaned(make_site, page("Leaf", body), "--breadcrumbs-selector", selector)
    assert soup(file).select(place)


@pytest.mark.parametrize(
    "bar",
    ['<div class="quarto-secondary-nav"><nav class="breadcrumbs">', '<div><nav class="sy-breadcrumbs">'],
)
@pytest.mark.parametrize(("mode", "ours"), [("auto", '[data-topictree="map-link"]'), ("replace", TRAIL)])
def test_nothing_goes_into_a_bar_that_only_phones_show(make_site, bar, mode, ours):
    body = f'{bar}<a href="./">Guide</a></nav></div><main><h1>Leaf</h1></main>'
    file = rendered_and_cleaned(make_site, document(body), "--breadcrumbs", mode)
    assert soup(file).select(f"main > {ours} + h1")


@pytest.mark.parametrize(
    ("head", "start"),
    [('<script src="_static/describe_version.js"></script>', ""), ("", '<div class="mobile-nav"></div>')],
)
def test_a_sphinx_bar_that_some_screens_hide_is_replaced_in_the_content(make_site, head, start):
    bar = '<div class="related"><ul><li class="nav-item"><a href="./">Guide</a></li></ul></div>'
    leaf = document(f"{start}{bar}<main><h1>Leaf</h1></main>", head)
    assert soup(rendered_and_cleaned(make_site, leaf, "--breadcrumbs", "replace")).select(
        f"main > {TRAIL} + h1"
    )


def test_a_selector_that_misses_is_reported(make_site):
    root = make_site(small_site())
    assert "breadcrumbs_selector matches no place" in render(root, "--breadcrumbs-selector", "#absent").err
    assert crumbs(root / LEAF) == WHOLE_TRAIL


def test_a_malformed_selector_is_refused_before_any_write(make_site):
    root = make_site(small_site())
    before = snapshot(root)
    assert "not a CSS selector" in render(root, "--breadcrumbs-selector", "div[", status=2).err
    assert snapshot(root) == before


@pytest.mark.parametrize(
    "placeholder",
    [
        '<nav id="slot" data-topictree="breadcrumbs"></nav>',
        "<DIV id=slot data-topictree=breadcrumbs>\r\n  <!-- the trail -->\r\n</DIV>",
        '<nav id="slot" data-topictree="breadcrumbs"/><p>More</p>',
    ],
)
def test_a_placeholder_becomes_the_trail(make_site, placeholder):
    file = rendered_and_cleaned(make_site, document(f"<main><h1>Leaf</h1></main><nav>{placeholder}</nav>"))
    assert len(soup(file).select('[data-topictree="breadcrumbs"]')) == 1
    assert soup(file).select(f"nav > {TRAIL}#slot[aria-label]")
    assert crumbs(file) == WHOLE_TRAIL


def test_a_map_placeholder_is_filled_and_emptied_again(make_site):
    file = rendered_and_cleaned(make_site, page("Leaf", '<div data-topictree="map">\n</div>'))
    assert "Guide" in [link.text for link in soup(file).select('[data-topictree="map"] a')]


def test_a_page_that_talks_about_the_marks_is_not_taken_for_ours(make_site):
    sample = '<nav data-topictree="breadcrumbs"><ol></ol></nav><p data-topictree-generated="page">'
    body = (
        f"<pre>{sample.replace('<', '&lt;')}</pre><!-- {sample} --><script>'{sample}'</script>"
        f'<textarea>{sample}</textarea><b data-topictree="mine">Bold</b>'
    )
    assert crumbs(rendered_and_cleaned(make_site, page("Leaf", body))) == WHOLE_TRAIL


@pytest.mark.parametrize(
    "leaf",
    [
        "\ufeff" + page("Leaf"),
        page("Leaf").replace("\n", "\r\n"),
        page("Leaf").replace("\n", "\r"),
        "<HTML><HEAD><TITLE>Leaf</TITLE></HEAD><BODY BGCOLOR=white><H1>Leaf</H1></BODY></HTML>",
        "<!doctype html><html lang=en><meta charset=utf-8><title>Leaf</title><main><h1>Leaf</h1><p>Text",
        "<!doctype html><title>Leaf</title>Only text",
        "<h1>Leaf</h1><p>No head",
        "<title>Leaf</title><noscript><img src=a.png></noscript><svg><title>Icon</title></svg><h1>Leaf</h1>",
        page("Leaf").encode().replace(b"<main>", b"\xff\0<main>"),
    ],
)
def test_pages_as_people_write_them(make_site, leaf):
    file = rendered_and_cleaned(make_site, leaf)
    assert crumbs(file) == WHOLE_TRAIL
    assert len(breadcrumb_lists(file)) == 1
    assert file.read_bytes().startswith(b"\xef\xbb\xbf") == (leaf[0] == "\ufeff")


def test_a_page_without_head_or_body_keeps_its_start_and_its_links(make_site):
    file = rendered_and_cleaned(
        make_site, "<!doctype html><title>Leaf</title><h1>Leaf</h1><a href=q.html>Q</a>"
    )
    assert file.read_bytes().startswith(b"<!doctype html><title>Leaf</title><")
    assert file.read_bytes().endswith(b"</nav><h1>Leaf</h1><a href=q.html>Q</a>")


@pytest.mark.parametrize(
    ("encoding", "title"), [("shift_jis", "表示ソフト"), ("gbk", "说明"), ("cp1252", "Café")]
)
def test_a_page_keeps_its_encoding_and_shows_titles_from_outside_it(make_site, encoding, title):
    leaf = page(title).replace("utf-8", encoding).encode(encoding)
    root = make_site(small_site(leaf) | {"guide/index.html": page("Путь 🍞", links("leaf.html"))})
    render(root)
    assert [text for text, _ in crumbs(root / LEAF)] == ["Home", "Путь 🍞", title]
    assert f"<h1>{title}</h1>" in (root / LEAF).read_bytes().decode(encoding)


def test_an_upper_case_extension_is_a_page(make_site):
    root = make_site({"index.html": page("Home", links("OLD.HTM")), "OLD.HTM": page("Old")})
    render(root)
    assert crumbs(root / "OLD.HTM") == [("Home", "index.html"), ("Old", None)]


@pytest.mark.parametrize("form", ["{}<meta charset=gbk></head>", "{}</head><meta charset=gbk>"])
def test_the_charset_is_never_pushed_out_of_sight(make_site, form):
    leaf = f"<html><head><title>Leaf</title>{form.format(' ' * 900)}<body><h1>Leaf</h1></body></html>"
    file = rendered_and_cleaned(make_site, leaf)
    assert file.read_text().index("<meta charset") == leaf.index("<meta charset")
    assert crumbs(file) == WHOLE_TRAIL


def test_xhtml_stays_well_formed(make_site):
    leaf = (
        '<?xml version="1.0" encoding="UTF-8"?>\n<html xmlns="http://www.w3.org/1999/xhtml"><head>'
        "<title>Q &amp; A &lt;1&gt;</title></head><body><h1>Q &amp; A &lt;1&gt;</h1><br/></body></html>"
    )
    tree = etree.fromstring(rendered_and_cleaned(make_site, leaf).read_bytes())
    assert [item.xpath("string()") for item in tree.iterfind(".//{*}li")] == ["Home", "Guide", "Q & A <1>"]


@pytest.mark.parametrize(
    ("leaf", "cause"),
    [
        (page("Leaf").encode("utf-16"), "UTF-16"),
        (page("質問").replace("utf-8", "iso-2022-jp").encode("iso-2022-jp"), "ISO-2022-JP"),
        (
            b"<html><head><title>Leaf</title></head><frameset><frame src=index.html></frameset></html>",
            "frameset",
        ),
        (b"<title>Leaf</title><script src=a.js /><h1>Leaf</h1>", "never closed"),
        (b"<title>Leaf</title><h1>Leaf</h1>" + b" " * 900 + b"<meta charset=gbk>", "safe place"),
    ],
)
def test_a_page_that_cannot_be_edited_safely_is_left_alone_and_named(make_site, leaf, cause):
    root = make_site(small_site(leaf))
    run = render(root)
    assert (root / LEAF).read_bytes() == leaf
    assert LEAF in run.err
    assert cause in run.err
    assert crumbs(root / "guide/index.html")


def test_a_page_with_no_safe_place_by_its_title_is_reported(make_site):
    root = make_site(
        small_site(document('<main class="flex"><h1>Leaf</h1><p>Beside it</p></main>'))
        | {"guide/index.html": document("<div>Guide</div>")}
    )
    assert "no safe place by the title" in render(root).err


def test_no_trail_starts_with_home_twice(make_site):
    name = "A Plus Glass and Metal of New Jersey"
    root = make_site({"index.html": page(name, links("start.html")), "start.html": page("Home")})
    render(root)
    assert [title for title, _ in crumbs(root / "start.html")] == [name, "Home"]


def test_on_a_page_builders_page_the_trail_follows_the_first_band(make_site):
    bands = "".join(
        f'<section id="b{n}"><div class="container"><p>Band {n}</p></div></section>' for n in range(3)
    )
    body = f"<main><article><header><h1>Leaf</h1></header><div>{bands}</div></article></main>"
    assert soup(rendered_and_cleaned(make_site, document(body))).select(f"#b0 + {TRAIL}")


def test_blocks_end_a_list_of_posts_and_do_not_become_a_column_beside_it(make_site):
    posts = "".join(f'<div class="post"><p>Post {number} {PROSE}</p></div>' for number in range(3))
    body = f'<main class="flex"><aside>Menu</aside><div id="posts">{posts}</div></main>'
    assert soup(rendered_and_cleaned(make_site, document(body), "--block", "pager")).select(
        "#posts > nav:last-child"
    )


def test_pages_whose_columns_differ_do_not_agree_on_the_row_around_them(make_site):
    body = "<header><h1>{0}</h1></header><main class=flex><div id={1}><p>On {0}</p></div><aside>Menu</aside>"
    files = {
        f"{kind}{n}.html": body.format(f"{kind} {n}", kind)
        for kind in ("post", "tag", "note")
        for n in range(3)
    }
    root = make_site(
        {file: document(text) for file, text in files.items()} | {"index.html": page("Home", links(*files))}
    )
    render(root, "--block", "pager")
    assert all(soup(root / file).select('main > div > [data-topictree="pager"]') for file in files)


def test_a_sidebar_that_quotes_posts_is_not_the_content_of_a_short_page(make_site):
    body = f'<div id="main"><div><p>Soon</p></div></div><section id="sidebar"><article>{PROSE}</article></section>'
    assert soup(rendered_and_cleaned(make_site, document(body))).select(f"#main {TRAIL}")

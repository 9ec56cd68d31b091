"""What each block lists, and the promises that all of them keep."""

import pytest
from block_sites import ALL_BLOCKS, NAMES, block, homestead, hrefs
from mkdocs_projects import build, source, write_project
from sites import links, nodes, page, snapshot, soup, topictree
from trail_sites import render, without_sitemap

from mkdocs_topictree.outputs.blocks import children, likeness

BREAD, SOUP, KITCHEN = "kitchen/sourdough.html", "kitchen/soup.html", "kitchen/index.html"


@pytest.fixture
def rendered(make_site):
    def build(files, *flags):
        root = make_site(files)
        render(root, *(flags or ALL_BLOCKS))
        return root

    return build


def test_nothing_is_added_unless_it_is_asked_for(rendered):
    files = snapshot(rendered(homestead(), "--map"))
    assert not any(b"blocks.css" in content for content in files.values())
    assert not files.keys() & {"topictree-assets/blocks.css", "llms.txt"}


def test_children_come_in_order_with_their_descriptions(rendered):
    root = rendered(homestead())
    assert hrefs(root / KITCHEN, "children") == ["sourdough.html", "soup.html", "jam.html"]
    assert block(root / KITCHEN, "children").li.p.text == "All about sourdough."
    assert block(root / SOUP, "children") is None


def test_the_pages_of_a_group_stand_under_its_name(rendered):
    root = rendered({"index.html": page("Home"), "maps/a.html": page("A"), "maps/b.html": page("B")})
    assert block(root / "index.html", "children").h3.text == "Maps"
    assert hrefs(root / "index.html", "children") == ["maps/a.html", "maps/b.html"]


def test_a_long_list_says_how_much_it_leaves_out(rendered, monkeypatch):
    monkeypatch.setattr(children, "MOST_CHILDREN", 1)
    assert block(rendered(homestead()) / KITCHEN, "children").text.endswith("2 more")


def test_a_backlink_shows_its_sentence_and_no_menu_counts(rendered):
    root = rendered(homestead())
    assert hrefs(root / BREAD, "backlinks") == ["soup.html"]
    sentence = block(root / BREAD, "backlinks").p
    assert (sentence.text, sentence.b.text) == ("Serve it with fresh bread on the side.", "fresh bread")
    assert block(root / KITCHEN, "backlinks") is None


def test_see_also_is_a_backlink_but_a_row_of_links_that_pages_repeat_is_not(rendered):
    row = {"body": '<p><a href="/kitchen/jam.html">Jam</a> | <a href="/kitchen/soup.html">Soup</a></p>'}
    see_also = {"body": "<p>Boil the plums.</p><h2>See also</h2>" + links(("/workshop/bench.html", "Bench"))}
    root = rendered(homestead(oven=row, chisels=row, bench=row, jam=see_also))
    assert block(root / "kitchen/jam.html", "backlinks") is None
    assert hrefs(root / "workshop/bench.html", "backlinks") == ["../kitchen/jam.html"]


def test_the_page_of_a_tag_is_neither_a_backlink_nor_related(rendered):
    tag = page("Rye dough", links(("/" + BREAD, "Bake a loaf of rye dough from a starter")))
    root = rendered(homestead() | {"rye.html": tag})
    assert hrefs(root / BREAD, "backlinks") == ["soup.html"]
    assert hrefs(root / "workshop/oven.html", "related") == ["../" + BREAD]


@pytest.mark.parametrize("text", ["", "<p>The same words.</p>"])
def test_pages_that_nothing_tells_apart_are_not_related(rendered, text):
    root = rendered({name: f"<title>{name}</title>{text}" for name in ("index.html", "a.html", "b.html")})
    assert block(root / "a.html", "pager")
    assert block(root / "a.html", "related") is None


def test_related_pages_are_close_in_text_or_else_absent(rendered):
    root = rendered(homestead())
    assert hrefs(root / BREAD, "related") == ["../workshop/oven.html"]
    assert block(root / "workshop/chisels.html", "related") is None


@pytest.mark.parametrize(
    "change",
    [
        {"oven": {"lang": "de"}},
        {"oven": {"head": '<meta name="robots" content="noindex">'}},
        {"sourdough": {"body": '<p>Bake a loaf of rye dough in the <a href="/workshop/oven.html">oven</a>.'}},
    ],
)
def test_a_related_page_is_in_the_same_language_indexed_and_not_yet_linked(rendered, change):
    assert "../workshop/oven.html" not in hrefs(rendered(homestead(**change)) / BREAD, "related")


def test_the_pairs_that_are_compared_grow_with_the_site_and_not_its_square(rendered, monkeypatch):
    compare, pairs = likeness._compared, []
    monkeypatch.setattr(likeness, "_compared", lambda rows, some: pairs.extend(some) or compare(rows, some))
    monkeypatch.setattr(likeness, "_BATCH", 50)
    notes = {
        f"{n}.html": page(f"Note {n}", f"<p>half{n % 2} pair{n // 2} twin{n // 2}</p>") for n in range(120)
    }
    root = rendered({"index.html": page("Home"), **notes}, "--block=related")
    assert all(hrefs(root / f"{n}.html", "related")[0] == f"{n ^ 1}.html" for n in (0, 51, 119))
    assert len(pairs) <= 24 * 121


def test_the_pager_walks_the_whole_tree_in_reading_order(rendered):
    root = rendered(homestead())
    order = list(nodes(root))
    for before, here, after in zip([None, *order], order, [*order[1:], None], strict=False):
        steps = [(root / here).parent / href for href in hrefs(root / here, "pager")]
        found = [(step / "index.html" if step.is_dir() else step).resolve() for step in steps]
        assert found == [root / other for other in (before, after) if other]


def test_blocks_speak_the_pages_language_and_a_title_stays_text(rendered):
    files = homestead(kitchen={"lang": "de"}) | {"kitchen/jam.html": page("&lt;b&gt; &amp; Mus ü")}
    listed = block(rendered(files) / KITCHEN, "children")
    assert (listed.h2.text, listed.select("a")[-1].text) == ("In diesem Abschnitt", "<b> & Mus ü")


@pytest.mark.parametrize("name", NAMES)
def test_a_placeholder_alone_asks_for_its_block_and_comes_back(rendered, name):
    files = homestead()
    file = KITCHEN if name == "children" else BREAD
    files[file] = files[file].replace(
        "</main>", f'</main><aside><div class="box" data-topictree="{name}"></div></aside>'
    )
    root = rendered(files, "--map")
    found = block(root / file, name)
    assert (found.parent.name, found["class"], bool(found.a)) == ("aside", ["box"], True)
    assert block(root / SOUP, name) is None
    topictree("clean", root)
    assert (root / file).read_text() == files[file]


@pytest.mark.parametrize(
    "own", ['<div data-topictree="children"></div>', '<nav data-topictree="pager"><a href="/">Up</a></nav>']
)
def test_a_placeholder_with_nothing_to_show_or_with_content_stays(rendered, own):
    root = rendered(homestead(soup={"body": own}))
    assert own in (root / SOUP).read_text()
    assert len(hrefs(root / SOUP, "pager")) == (1 if "pager" in own else 2)
    topictree("clean", root)
    assert own in (root / SOUP).read_text()


@pytest.mark.parametrize(("content", "left"), [("never", []), ("related, pager", ["backlinks"])])
def test_a_page_can_decline_blocks(rendered, content, left):
    root = rendered(homestead(sourdough={"head": f'<meta name="topictree:blocks" content="{content}">'}))
    assert [name for name in NAMES if block(root / BREAD, name)] == left


def test_blocks_are_no_evidence_change_no_second_run_and_are_cleaned(make_site):
    root = make_site(homestead())
    before, tree = snapshot(root), nodes(root, "--base-url=https://example.com/")
    assert "blocks on 9 pages" in render(root, *ALL_BLOCKS, "--llms", "--pagefind").out
    assert nodes(root, "--base-url=https://example.com/") == tree
    assert "Nothing needed changing" in render(root, *ALL_BLOCKS, "--llms", "--pagefind").out
    topictree("clean", root)
    assert without_sitemap(snapshot(root)) == before


def test_a_page_that_an_app_takes_over_gets_none(make_site):
    app = '<!doctype html><title>Jam</title><body><div id="__docusaurus"><main><h1>Jam</h1></main></div>'
    root = make_site(homestead() | {"kitchen/jam.html": app})
    assert "No blocks were added to 1 page" in render(root, *ALL_BLOCKS).err
    assert block(root / "kitchen/jam.html", "pager") is None


def test_a_template_of_the_users_is_used_or_refused_before_any_write(make_site):
    root = make_site(homestead())
    before = snapshot(root)
    templates = make_site({"block_pager.html": '<nav data-topictree="pager"></nav><hr>'}, "templates")
    assert (
        "block_pager.html must make one" in render(root, *ALL_BLOCKS, "--templates", templates, status=2).err
    )
    assert snapshot(root) == before
    make_site({"block_pager.html": '<nav data-topictree="pager">{{ next.title if next }}</nav>'}, "templates")
    render(root, *ALL_BLOCKS, "--templates", templates)
    assert block(root / SOUP, "pager").text == "Jam"
    topictree("clean", root)
    assert without_sitemap(snapshot(root)) == before


TEXT = f"<p>{'Words and words. ' * 20}</p>"


@pytest.mark.parametrize(
    "body",
    [
        f"<main><div class=row><div id=here><h1>A</h1>{TEXT}</div><div><p>Opening hours</p></div></div></main>",
        f"<main><article><header><h1>A</h1></header><div id=here>{TEXT}</div><div>Share</div></article></main>",
        f"<main id=here><h1>A</h1><div class=note>{TEXT}</div><section id=comments>{TEXT * 2}</section></main>",
        f"<main id=here><div><div class=card>{TEXT}</div><div class=card>B</div></div></main>",
        f"<table><tr><td><a href=/>Menu</a></td><td id=here><h1>A</h1>{TEXT}</td></tr></table>",
        "<body id=here><h1>A</h1><p>Text<footer>Small print</footer>",
        "<body id=here><h1>A</h1><p>No end tags",
    ],
)
def test_blocks_go_to_the_end_of_the_texts_column(rendered, body):
    root = rendered({"index.html": page("Home"), "a.html": f"<!doctype html><title>A</title>{body}"})
    pager = soup(root / "a.html").select_one('[data-topictree="pager"]')
    assert next(box for box in pager.parents if box.name != "p").get("id") == "here"
    assert all(
        later.name == "footer" or later.get("id") == "comments" for later in pager.find_next_siblings()
    )


def test_the_plugin_adds_blocks_and_llms_txt_and_front_matter_declines(tmp_path):
    docs = {
        "index.md": source("Home"),
        "a.md": source("A", blocks=False),
        "b.md": source("B", "See [A](a.md) too."),
    }
    built = build(
        write_project(
            tmp_path, docs, nav=list(docs), plugins=[{"topictree": {"blocks": list(NAMES), "llms": True}}]
        )
    )
    assert hrefs(built.site / "index.html", "children") == ["a/", "b/"]
    assert not any(block(built.site / "a/index.html", name) for name in NAMES)
    assert "[B](https://example.com/docs/b/)" in (built.site / "llms.txt").read_text()


def test_the_pager_passes_over_later_pages_and_leaves_a_themes_own_alone(rendered):
    posts = {f"{name}.html": page(name.upper()) for name in "abc"}
    posts["c.html"] = page("C", '<a rel="prev" href="b.html">Older</a>')
    later = page("Blog", links("../../c.html"))
    root = rendered(
        {"index.html": page("Blog", links("a.html", "b.html", "page/2/")), "page/2/index.html": later} | posts
    )
    assert hrefs(root / "b.html", "pager") == ["a.html", "c.html"]
    assert block(root / "c.html", "pager") is None
    assert block(root / "page/2/index.html", "pager") is None


def test_a_box_that_says_it_has_no_sidebar_is_content(rendered):
    text = '<div class="content no-sidebar"><p>Serve it with <a href="sourdough.html">bread</a>.</p></div>'
    assert "soup.html" in hrefs(rendered(homestead(soup={"body": text})) / BREAD, "backlinks")

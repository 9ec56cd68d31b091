"""The page that the map borrows from the site."""

import pytest
from map_sites import MAP, dead_references, listed
from shell_sites import CONTENT, FOOTER, HEADER, LAYOUTS, PAGES, TEXT, club_site
from sites import BASE_URL, links, page, soup, topictree

BORROWED = """<!doctype html><html lang="en" data-content_root="./"><head>
<meta charset="windows-1252"><title>Caf\xe9 | Town</title>
<meta name="description" content="About the caf\xe9"><meta name="robots" content="noindex">
<meta property="og:url" content="https://example.com/cafe.html"><meta property="og:site_name" content="Town">
<link rel="canonical" href="cafe.html"><link rel="alternate" hreflang="de" href="https://example.de/cafe.html">
<link rel="next" href="index.html"><link rel="stylesheet" href="css/site.css?v=1">
<style>body > p { background: url("css/dot.png") }</style>
<script>var base_url = ".", parts = "a.b".split("."), small = 1 < 2, worker = "css/site.js";</script>
<script type="application/ld+json">{"@type": "CafeOrCoffeeShop"}</script>
<body><a id=skip href="#hours">Skip</a>
<header><img src="css/dot.png" srcset="css/dot.png 1x, css/dot.png 2x" alt=""><span id=banner>Caf\xe9</span>
<ul id=menu><li><a href="index.html">Town</a><li class="item active"><a aria-current=page href="#">Caf\xe9</a>
<ul><li><a href="#hours">Hours</a></ul><li><a href="gone.html">Gone</a></ul></header>
<nav class="breadcrumbs"><a href="index.html">Town</a> / Caf\xe9</nav>
<main><h1 id=start>Caf\xe9</h1><h2 id=hours>Hours</h2><p>Open till late</main>
<footer><!-- Caf\xe9 -->\xa9 Town <a href="https://example.net/town/edit/main/cafe.md">Edit</a></footer>
"""
ASSETS = dict.fromkeys(("css/site.css", "css/site.js", "css/dot.png"), "")


def render_at_depth(make_site, borrowed):
    home = page("Town", links("cafe.html")).replace("main>", "div>")
    root = make_site({"index.html": home, "cafe.html": borrowed} | ASSETS)
    (root.parent / "topictree.toml").write_text('map_path = "about/map/"')
    topictree("render", root, "--base-url", BASE_URL, "--config", root.parent / "topictree.toml")
    assert set(listed(root, "about/map/index.html")) == {"index.html", "cafe.html"}
    assert dead_references(root, "about/map/index.html") == []
    return soup(root / "about/map/index.html")


@pytest.fixture
def refitted(make_site):
    return render_at_depth(make_site, BORROWED.encode("cp1252"))


def test_the_header_and_footer_stay_and_the_content_goes(refitted):
    assert refitted.footer.text.strip() == "© Town"
    assert refitted.select_one(f"main > {MAP}")
    assert "Open till late" not in refitted.text
    assert [heading.text for heading in refitted("h1")] == ["Site map"]


def test_nothing_speaks_of_the_borrowed_page(refitted):
    assert refitted.title.text.startswith("Site map")
    assert refitted.select_one("#banner").text == "Site map"
    assert [link["href"] for link in refitted.select("[rel=canonical]")] == [f"{BASE_URL}about/map/"]
    gone = "[name=description], [name=robots], [property='og:url'], [hreflang], [rel=next], [type*=json], "
    assert refitted.select(gone + ".active, [aria-current], .breadcrumbs, footer a") == []
    assert refitted.select_one("[property='og:site_name']")


def test_the_menu_has_no_contents_list_and_no_dead_link(refitted):
    menu = [(link.text, link.get("href")) for link in refitted.select("#menu a")]
    assert menu == [("Town", "../../index.html"), ("Café", "../../cafe.html"), ("Gone", None)]
    assert refitted.select_one("#skip")["href"] == "#topictree-map"


def test_paths_in_styles_and_scripts_are_rebased(refitted):
    assert refitted.link["href"] == "../../css/site.css?v=1"
    assert refitted.img["srcset"] == "../../css/dot.png 1x, ../../css/dot.png 2x"
    assert refitted.style.text == 'body > p { background: url("../../css/dot.png") }'
    assert refitted.html["data-content_root"] == "../../"
    assert refitted.script.text == (
        'var base_url = "../..", parts = "a.b".split("."), small = 1 < 2, worker = "../../css/site.js";'
    )


def test_a_base_element_is_worked_into_the_links(make_site):
    head = '<base href="css/"><link rel="stylesheet" href="site.css">'
    refitted = render_at_depth(make_site, page("Café", head=head))
    assert refitted.base is None
    assert refitted.link["href"] == "../../css/site.css"


def test_a_sidebar_inside_main_stays(make_site):
    html = "<title>Café</title><main><aside>Menu</aside><article><h1>Café</h1>Open</article></main>"
    refitted = render_at_depth(make_site, '<meta charset="utf-8">' + html)
    assert refitted.aside.text == "Menu"
    assert refitted.select_one(f"article > {MAP}")


def test_pages_with_no_look_to_lend_give_a_stand_alone_page(make_site):
    standalone = render_at_depth(make_site, "<!doctype html><title>Cafe</title><h1>Cafe</h1><p>Open")
    assert standalone.link.find_next("link")["href"] == "../../topictree-assets/map_page.css"
    assert standalone.h1.text == "Site map"
    assert standalone.select_one("[rel=canonical]")["href"] == f"{BASE_URL}about/map/"


def map_of(make_site, files):
    root = make_site(files)
    topictree("render", root)
    assert dead_references(root, "sitemap.html") == []
    return soup(root / "sitemap.html")


def assert_it_wears_the_club(worn):
    assert [link.text for link in worn.select("#top .menu a")] == list(PAGES.values())
    assert [part.get("id", "map") for part in worn.select(f"#top, {MAP}, #bottom")] == [
        "top",
        "map",
        "bottom",
    ]
    assert worn.select_one("#bottom").text.startswith("© The club")
    assert worn.select_one("link[href='site.css']")
    assert [heading.text for heading in worn.select("h1, h2")] == ["Site map"]
    assert "only" not in worn.text.lower()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_content_is_found_by_what_the_pages_share(make_site, layout):
    assert_it_wears_the_club(map_of(make_site, club_site(LAYOUTS[layout])))


def test_the_map_stands_in_the_wrappers_that_give_content_its_width(make_site):
    worn = map_of(make_site, club_site(f'{HEADER}<main><div class="narrow">{CONTENT}</div></main>{FOOTER}'))
    assert worn.select_one(f"main > .narrow > {MAP}")


def test_a_heading_keeps_the_box_that_styles_it(make_site):
    post = f'<header><h1 class="title">{{name}}</h1>By Ann only</header><div class="text">{TEXT * 2}</div>'
    worn = map_of(make_site, club_site(f"{HEADER}<article>{post}</article>{FOOTER}"))
    assert_it_wears_the_club(worn)
    assert worn.select_one(f"header:has(h1.title) + .text > {MAP}")


def test_words_that_every_pages_content_repeats_go_too(make_site):
    body = f'{HEADER}<div class="text"><h1>{{name}}</h1><p>Only <a href="kit.html">Kit</a> is new.</p></div>{FOOTER}'
    assert_it_wears_the_club(map_of(make_site, club_site(body)))


def test_a_page_from_another_template_is_not_borrowed(make_site):
    bare = page("Rides", "<p>A page for printing. " * 20)
    assert_it_wears_the_club(map_of(make_site, club_site() | {"rides.html": bare}))


@pytest.mark.parametrize(
    ("root", "head"),
    [
        ("__docusaurus", '<script src="app.js" defer></script>'),
        ("__nuxt", "<script>window.__NUXT__ = { mode: localStorage.mode }</script>"),
        ("app", '<link rel="modulepreload" href="app.js"><script type="module">import("./app.js")</script>'),
        ("", '<script src="/_next/static/a.js"></script><script>self.__next_f.push("localStorage")</script>'),
    ],
)
def test_an_apps_page_is_borrowed_without_the_app(make_site, root, head):
    controls = '<button aria-label="Menu"><svg></svg></button><button class="search">Search</button>'
    worn = map_of(make_site, club_site(f'<div id="{root}">{controls}{LAYOUTS["boxes"]}</div>', head=head))
    assert_it_wears_the_club(worn)
    worn.select_one(MAP).extract()
    assert worn.select("script, button, [rel=modulepreload]") == []


def test_content_that_an_app_would_fade_in_is_shown(make_site):
    content = f'<div hidden><main style="opacity:0;transform:translateY(9px)">{CONTENT}</main></div>'
    worn = map_of(make_site, club_site(f'<div id="__next">{HEADER}{content}{FOOTER}</div>'))
    assert worn.select(f"main > {MAP}")
    assert worn.select(f":is([hidden], [style]):has({MAP})") == []


@pytest.mark.parametrize("mark", ["amp", "⚡"])
def test_the_map_of_an_amp_site_is_a_plain_page(make_site, mark):
    head = '<style amp-boilerplate>body { visibility: hidden }</style><script async src="v0.js"></script>'
    body = '<amp-img src="logo.png" width="9" height="9"></amp-img>' + LAYOUTS["boxes"]
    worn = map_of(make_site, club_site(body, head=head, html=f"<html {mark}>") | {"logo.png": ""})
    assert_it_wears_the_club(worn)
    assert worn.html.attrs == {}
    assert worn.select("head script, style, amp-img") == []
    assert worn.img["src"] == "logo.png"


def test_a_page_behind_a_password_is_not_borrowed(make_site):
    lock = '<form><input type="password"></form><script>decrypt("{name}")</script>'
    locked = club_site(LAYOUTS["boxes"] + lock)
    worn = map_of(make_site, locked | {file: club_site()[file] for file in ("index.html", "contact.html")})
    assert worn.select_one("#top")
    assert worn.select("[type=password], script:not([src])") == []


@pytest.mark.parametrize("start", ['<form method="post">', '<form><input type="email">'])
def test_a_login_box_on_every_page_is_no_lock(make_site, start):
    login = f'{start}Members <input type="password"></form>'
    assert_it_wears_the_club(map_of(make_site, club_site(login + LAYOUTS["boxes"])))


@pytest.mark.parametrize("element", ["main", "div"])
def test_the_map_of_a_site_that_hides_from_search_engines_hides_too(make_site, element):
    home = page("Town", head='<meta name="robots" content="noindex">').replace("main>", f"{element}>")
    root = make_site({"index.html": home})
    topictree("render", root)
    assert soup(root / "sitemap/index.html").select_one("[name=robots]")["content"] == "noindex"


def test_a_page_with_an_odd_viewport_is_not_borrowed(make_site):
    usual, odd = (
        club_site(head=f'<meta name="viewport" content="width={width}">') for width in ("device-width", 9)
    )
    for file in PAGES:
        worn = map_of(make_site, usual | {file: odd[file]})
        assert worn.select_one("[name=viewport]")["content"] == "width=device-width"


def test_no_entry_stays_marked_as_current_and_no_graph_of_the_page_stays(make_site):
    graph = '<div class="sidebar"><div class="graph"><h3>Graph View</h3><canvas></canvas></div></div>'
    files = club_site(LAYOUTS["boxes"] + graph)
    for file, name in PAGES.items():
        files[file] = files[file].replace(
            f">{name}</a>", f' class="current-menu-item"><span class="active">{name}</span></a>'
        )
    worn = map_of(make_site, files)
    assert_it_wears_the_club(worn)
    assert worn.select(".active, .current-menu-item, canvas") == []
    assert "Graph" not in worn.text


def test_a_sidebar_keeps_its_search_form_and_the_pages_own_form_goes(make_site):
    side = '<aside><div><p>Only {name} has this long note</p><form><b>Find</b><input name="q"></form></div></aside>'
    form = '<form><input type="submit" value="Buy {name}"></form>'
    worn = map_of(make_site, club_site(LAYOUTS["flat"] + form + side))
    assert_it_wears_the_club(worn)
    assert [field.get("name") for field in worn.select("form input")] == ["q"]

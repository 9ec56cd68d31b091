"""Trails as a reader's browser shows them."""

import pytest
from mkdocs_projects import build, material, source, write_project
from playwright.sync_api import expect
from sites import links, page
from trail_sites import LEAF, MAP_LINK, TRAIL, render, small_site

JSONLD = 'script[data-topictree="jsonld"]'
PHONE = {"width": 375, "height": 700}
PROSE = f"<p>{'Some words. ' * 30}</p>"
DARK_THEME = (
    "body { background: #111; color: #eee; font-family: monospace } a { color: #9cf } nav { float: left }"
)
# Shows another page without loading it, as the routers of hydrated apps do.
ROUTER = """
history.replaceState(null, "", location.pathname.replace(".html", ""));
document.querySelector("h1").textContent = "Hydrated";
document.querySelector("button").onclick = () => {
  history.pushState(null, "", "other");
  document.querySelector("h1").textContent = "Other";
};
"""


@pytest.fixture
def dark_site(make_site):
    leaf = page("Unbroken" * 12, head='<link rel="stylesheet" href="../theme.css">')
    root = make_site(small_site(leaf) | {"theme.css": DARK_THEME + "h1 { overflow: hidden }"})
    render(root)
    return root


def test_a_trail_takes_the_themes_look_under_a_strict_policy(dark_site, serve, browser_page, axe_violations):
    browser_page.goto(serve(dark_site, {"Content-Security-Policy": "default-src 'self'"}) + LEAF)
    expect(browser_page.locator(f"{TRAIL} li").first).to_have_css("display", "inline-block")
    crumb = browser_page.locator(f"{TRAIL} li a").first
    expect(crumb).to_have_css("color", "rgb(238, 238, 238)")
    crumb.hover()
    expect(crumb).to_have_css("color", "rgb(153, 204, 255)")
    expect(browser_page.locator(f"{TRAIL} [aria-current]")).to_have_css("color", "rgb(238, 238, 238)")
    expect(browser_page.locator(TRAIL)).to_have_css("font-family", "monospace")
    expect(browser_page.locator(TRAIL)).to_have_css("float", "none")
    assert axe_violations(browser_page, TRAIL) == {}


def test_a_long_trail_fits_a_phone_and_works_from_a_file(dark_site, new_browser_page):
    phone = new_browser_page(viewport={"width": 320, "height": 600})
    phone.goto((dark_site / LEAF).as_uri())
    expect(phone.locator(f"{TRAIL} li").first).to_have_css("display", "inline-block")
    assert phone.evaluate("document.documentElement.scrollWidth") == 320


def test_the_style_and_the_list_follow_instant_navigation(tmp_path, serve, browser_page, axe_violations):
    url = serve(tmp_path / "site")
    docs = {
        "index.md": source("Home", "[Guide](guide/index.md)"),
        "guide/index.md": source("Guide", "[Leaf](leaf.md)"),
        "guide/leaf.md": source("Leaf"),
    }
    theme = material("navigation.instant") | {"palette": {"scheme": "slate"}}
    build(write_project(tmp_path, docs, site_url=url, theme=theme))
    browser_page.goto(url, wait_until="networkidle")
    browser_page.evaluate("window.sameDocument = true")
    for title in ("Guide", "Leaf"):
        browser_page.locator(f"article p a:text('{title}')").click()
        expect(browser_page.locator(f"{TRAIL} [aria-current]")).to_have_text(title)
        expect(browser_page.locator(f"{TRAIL} li").first).to_have_css("display", "inline-block")
        assert f'"name":"{title}"' in browser_page.locator(JSONLD).text_content()
    assert browser_page.evaluate("window.sameDocument")
    expect(browser_page.locator(MAP_LINK)).to_be_visible()
    assert axe_violations(browser_page, TRAIL) == {}


def test_an_apps_list_lasts_until_it_shows_another_page(make_site, serve, browser_page):
    body = (
        f'<div id="root"><h1>Leaf</h1><button>Go</button>{links("../")}</div><script src="app.js"></script>'
    )
    leaf = f"<!doctype html><html><head><title>Leaf</title></head><body>{body}</body></html>"
    root = make_site(small_site(leaf) | {"guide/app.js": f"onload = () => {{ {ROUTER} }}"})
    render(root)
    browser_page.goto(serve(root) + LEAF)
    expect(browser_page.locator("h1")).to_have_text("Hydrated")
    expect(browser_page.locator(JSONLD)).to_have_count(1)
    browser_page.click("button")
    expect(browser_page.locator(JSONLD)).to_have_count(0)


def themed_site(make_site, css, bodies, name="Club", body_attributes=""):
    """A rendered site whose pages share a style sheet. Each is titled by its file's name, and home lists all."""
    files = {"theme.css": css}
    for stem, body in bodies.items():
        title = name if stem == "index" else f"{stem.title()} - {name}"
        listing = links(*(f"{other}.html" for other in bodies)) if stem == "index" else ""
        files[f"{stem}.html"] = (
            f'<!doctype html><html><head><meta charset="utf-8"><title>{title}</title>'
            f'<link rel="stylesheet" href="theme.css"></head><body {body_attributes}>{body}{listing}</body></html>'
        )
    root = make_site(files)
    render(root)
    return root


def titled(template, stems=("index", "rides", "tours", "brakes")):
    return {stem: template.format(title=stem.title()) for stem in stems}


def middle(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"] / 2


@pytest.mark.parametrize("logo", ['<a href="index.html">Our club</a>', "Club"])
def test_a_crumb_is_not_under_the_menu_that_lies_over_the_logo(make_site, browser_page, logo):
    css = "#top { position: relative } #menu { position: absolute; top: 0; width: 100%; height: 4em }"
    template = (
        f'<div id="top"><h1>{logo}</h1><div id="menu">Menu</div></div><div id="text"><h1>{{title}}</h1></div>'
    )
    root = themed_site(make_site, css + "#top { height: 5em }", titled(template))
    browser_page.goto((root / "rides.html").as_uri())
    browser_page.locator(f"#text > {TRAIL} li a").click()
    expect(browser_page).to_have_url((root / "index.html").as_uri())


def test_a_trail_opens_the_text_whatever_a_page_starts_with(make_site, new_browser_page):
    top = '<div class="top"><a href="index.html">Logo</a></div>'
    starts = {
        "sidebar": '<div class="wide-only"><h3>See also</h3></div>',
        "numbered": '<div class="paper"><div>Numbered</div><div>Contents</div><h1>1. Start</h1></div>',
        "untitled": "",
    }
    bodies = titled(top + "<h2>{title}</h2>") | {stem: top + start + PROSE for stem, start in starts.items()}
    root = themed_site(make_site, "@media (width < 600px) { .wide-only { display: none } }", bodies)
    phone = new_browser_page(viewport=PHONE)
    for stem in ("rides", *starts):
        phone.goto((root / f"{stem}.html").as_uri())
        expect(phone.locator(f"body > .top + {TRAIL}, {TRAIL}:has(+ h1)")).to_be_visible()


def test_trails_on_materials_blog_lists_have_the_size_of_the_others(tmp_path, browser_page):
    docs = {
        "index.md": source("Home"),
        "about.md": source("About"),
        "blog/index.md": source("Blog"),
        "blog/posts/first.md": "---\ndate: 2024-03-02\n---\n# First\n",
    }
    build(write_project(tmp_path, docs, theme=material(), plugins=["blog", "topictree"]))
    for path in ("about", "blog"):
        browser_page.goto((tmp_path / "site" / path / "index.html").as_uri())
        expect(browser_page.locator(TRAIL)).to_have_css("font-size", "14px")


def test_a_trail_is_readable_amid_small_text_and_pale_links(make_site, browser_page, axe_violations):
    css = "body { font-size: 62.5% } main a { color: #cde }"
    root = themed_site(make_site, css, titled("<main><h1>{title}</h1></main>"))
    browser_page.goto((root / "rides.html").as_uri())
    expect(browser_page.locator(TRAIL)).to_have_css("font-size", "13px")
    expect(browser_page.locator(MAP_LINK)).to_have_css("font-size", "12px")
    assert axe_violations(browser_page, TRAIL) == {}


def test_a_trail_is_not_folded_away_with_the_themes_menu(make_site, new_browser_page):
    css = (
        "nav { display: none; position: fixed; max-height: 0; overflow: hidden; transform: translateX(-100%) }"
        "nav a { display: block; padding: 2em; background: #000; color: #fff }"
    )
    root = themed_site(make_site, css, titled("<main><h1>{title}</h1></main>"))
    phone = new_browser_page(viewport=PHONE)
    phone.goto((root / "rides.html").as_uri())
    expect(phone.locator(f"{TRAIL} li a")).to_be_in_viewport(ratio=1)
    assert phone.locator(TRAIL).bounding_box()["height"] < 30


def test_a_long_name_gives_a_short_crumb_and_a_long_trail_has_the_whole_width(make_site, new_browser_page):
    stems = ("index", "rides", "long rides over the moor and back by the coast road, with a stop for tea")
    name = "The Lower Wharfedale Cycling and Touring Club"
    root = themed_site(make_site, "", titled("<main><h1>{title}</h1></main>", stems), name)
    phone = new_browser_page(viewport=PHONE)
    phone.goto((root / "rides.html").as_uri())
    first, last = phone.locator(f"{TRAIL} li").all()
    expect(first).to_have_text("Home")
    assert middle(phone.locator(MAP_LINK)) == pytest.approx(middle(first), abs=3)
    phone.goto((root / f"{stems[2]}.html").as_uri())
    assert last.bounding_box()["width"] > 0.8 * PHONE["width"]


@pytest.mark.parametrize(
    "theirs",
    [
        '<nav class="breadcrumb"><ol><li><a href="index.html">Club</a></li><li>{title}</li></ol></nav>',
        '<div class="breadcrumb"><a href="index.html">Club</a> / {title}</div>',
    ],
)
def test_the_map_link_shares_the_row_of_a_themes_trail(make_site, browser_page, theirs):
    css = "ol { display: flex; margin: 0 } .breadcrumb { position: relative; background: #eee }"
    root = themed_site(make_site, css, titled(theirs + "<main><h1>{title}</h1></main>"))
    browser_page.goto((root / "rides.html").as_uri())
    link, crumb = browser_page.locator(MAP_LINK), browser_page.locator(".breadcrumb a[href='index.html']")
    assert middle(link) == pytest.approx(middle(crumb), abs=4)
    link.click(trial=True)


def test_the_map_link_does_not_narrow_a_page_whose_own_trail_is_hidden(make_site, new_browser_page):
    css = "body { margin: 0 } main { overflow: hidden } .breadcrumb { display: none }"
    template = (
        '<div class="breadcrumb"><a href="index.html">Club</a> / {title}</div><main><h1>{title}</h1></main>'
    )
    root = themed_site(make_site, css, titled(template))
    phone = new_browser_page(viewport=PHONE)
    phone.goto((root / "rides.html").as_uri())
    expect(phone.locator(f"{MAP_LINK}[data-topictree-beside]")).to_be_visible()
    assert phone.locator("main").bounding_box()["width"] == PHONE["width"]


@pytest.mark.parametrize("colours", ["background: #124", "background: #e90; color: #fff"])
def test_the_map_link_keeps_out_of_a_home_pages_banner(make_site, browser_page, axe_violations, colours):
    css = f".welcome {{ {colours}; padding: 2em }} h1 {{ color: #fff }}"
    root = themed_site(make_site, css, titled('<div class="welcome"><h1>{title}</h1></div>'))
    browser_page.goto((root / "index.html").as_uri())
    expect(browser_page.locator(f".welcome ~ {MAP_LINK}")).to_be_visible()
    assert axe_violations(browser_page, MAP_LINK) == {}


@pytest.mark.parametrize(
    ("on_body", "on_wrapper", "label", "direction"),
    [
        ('lang="ar" dir="rtl"', "", "الرئيسية", "rtl"),
        ("", 'lang="ar" dir="rtl"', "الرئيسية", "rtl"),
        ("", 'lang="ja"', "ホーム", "ltr"),
    ],
)
def test_a_trail_has_the_contents_words_and_direction(
    make_site, browser_page, on_body, on_wrapper, label, direction
):
    template = f"<div {on_wrapper}><main><h1>{{title}}</h1>{PROSE}</main></div>"
    root = themed_site(make_site, "", titled(template), "A club whose name is far too long", on_body)
    browser_page.goto((root / "rides.html").as_uri())
    first, last = browser_page.locator(f"{TRAIL} li").all()
    expect(first).to_have_text(label)
    expect(browser_page.locator(MAP_LINK)).not_to_have_text("Show on map")
    assert (first.bounding_box()["x"] > last.bounding_box()["x"]) == (direction == "rtl")


def test_the_map_link_shares_the_row_of_materials_own_trail_except_on_a_phone(tmp_path, browser_page):
    docs = {"index.md": source("Home"), "guide/index.md": source("Guide"), "guide/leaf.md": source("Leaf")}
    build(write_project(tmp_path, docs, theme=material("navigation.path")))
    browser_page.goto((tmp_path / "site/guide/leaf/index.html").as_uri())
    link, crumb = browser_page.locator(MAP_LINK), browser_page.locator(".md-path__link").first
    assert middle(link) == pytest.approx(middle(crumb), abs=5)
    browser_page.set_viewport_size(PHONE)
    assert abs(middle(link) - middle(crumb)) > 15
    link.click(trial=True)


@pytest.mark.parametrize(
    ("css", "template"),
    [
        (
            ".head { display: flex }",
            '<main><div class="head"><h1>{title}</h1><button>Print</button></div>{text}',
        ),
        (
            ".top { display: grid; grid-template-columns: 1fr 1fr }",
            '<div class="top"><h1>{title}</h1></div>{text}',
        ),
        ("", '<main><div class="columns"><div class="column"><h1>{title}</h1></div></div>{text}</main>'),
    ],
    ids=["flex", "grid", "Bulma"],
)
def test_a_trail_stands_above_the_titles_row(make_site, new_browser_page, css, template):
    bodies = titled(template.replace("{text}", f"<p>{'About {title}. ' * 30}</p>"))
    root = themed_site(make_site, css, bodies)
    phone = new_browser_page(viewport=PHONE)
    phone.goto((root / "rides.html").as_uri())
    trail, title = (phone.locator(part).bounding_box() for part in (TRAIL, "h1"))
    assert trail["y"] + trail["height"] <= title["y"]
    assert trail["x"] == title["x"]
    expect(phone.locator(f":is(.head, .top, .columns) {TRAIL}")).to_have_count(0)


@pytest.mark.parametrize("pushed", ["h1", ".post"])
def test_a_trail_is_not_under_a_fixed_header(make_site, browser_page, pushed):
    css = f"header {{ position: fixed; top: 0; width: 100%; height: 80px }} {pushed} {{ padding-top: 90px }}"
    template = (
        '<header>Club</header><main><div class="post"><h1>{title}</h1><p>About {title}</p></div></main>'
    )
    browser_page.goto((themed_site(make_site, css, titled(template)) / "rides.html").as_uri())
    assert 80 <= browser_page.locator(TRAIL).bounding_box()["y"] < 200


def test_a_control_in_the_contents_corner_stays_free(make_site, browser_page):
    css = "#menu { position: absolute; top: 8px; right: 8px }"
    template = '<button id="menu">Menu</button><main><h1>{title}</h1></main>'
    browser_page.goto((themed_site(make_site, css, titled(template)) / "rides.html").as_uri())
    for control in ("#menu", MAP_LINK):
        browser_page.locator(control).click(trial=True, timeout=2000)


def test_a_trail_does_not_take_the_colour_of_a_header_that_the_title_overrides(
    make_site, browser_page, axe_violations
):
    css = "header { background: #666; color: #fff; padding: 1em } main > header { background: none } h1 { color: teal }"
    root = themed_site(
        make_site, css, titled("<main><header><h1>{title}</h1></header><p>About {title}</p></main>")
    )
    browser_page.goto((root / "rides.html").as_uri())
    expect(browser_page.locator(TRAIL)).to_have_css("color", "rgb(0, 0, 0)")


def test_a_landing_page_gets_its_link_and_blocks_in_the_sites_column(make_site, browser_page):
    bands = "".join(
        f'<div id="{name}"><div class="inner"><p>{f"The {name} band. " * 9}</p></div></div>'
        for name in ("hero", "news", "join")
    )
    css = "body { margin: 0 } .inner { width: 700px; margin: auto } #hero { background: #124; color: #fff }"
    menu = links("rides.html")
    root = make_site(
        {"theme.css": css, "rides.html": page("Rides")}
        | {
            "index.html": f'<title>Club</title><link rel="stylesheet" href="theme.css"><nav>{menu}</nav>{bands}'
        }
    )
    render(root, "--block", "children")
    browser_page.goto((root / "index.html").as_uri())
    column = browser_page.locator("#join p").first.bounding_box()
    for ours in (MAP_LINK, '[data-topictree="children"]'):
        box = browser_page.locator(ours).bounding_box()
        assert box["x"] == column["x"]
        assert box["y"] > column["y"]


def test_in_a_box_that_spans_the_window_nothing_of_ours_touches_its_edge(make_site, new_browser_page):
    root = make_site(small_site(page("Leaf", head="<style>body { margin: 0 }</style>")))
    render(root, "--block", "pager")
    phone = new_browser_page(viewport=PHONE)
    phone.goto((root / LEAF).as_uri())
    for ours in (TRAIL, '[data-topictree="pager"]'):
        assert phone.locator(ours).bounding_box()["x"] == 16

"""Trails as a reader's browser shows them."""

import pytest
from mkdocs_projects import build, material, source, write_project
from playwright.sync_api import expect
from sites import links, page
from trail_sites import LEAF, MAP_LINK, TRAIL, render, small_site

JSONLD = 'script[data-topictree="jsonld"]'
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
    expect(browser_page.locator(f"{TRAIL} li a").first).to_have_css("color", "rgb(153, 204, 255)")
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

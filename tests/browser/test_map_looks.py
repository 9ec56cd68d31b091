"""The map looks like the site that it is on."""

import pytest
from map_sites import MAP
from playwright.sync_api import expect
from shell_sites import LAYOUTS, PAGES, club_site
from sites import topictree


@pytest.mark.parametrize("layout", ["table", "shrinks to fit", "side by side"])
def test_it_has_the_sites_header_footer_and_font_and_room_enough(browser_page, make_site, layout):
    root = make_site(club_site(LAYOUTS[layout]))
    topictree("render", root)
    browser_page.goto((root / "sitemap.html").as_uri())
    expect(browser_page.locator("#top")).to_have_css("background-color", "rgb(0, 0, 128)")
    expect(browser_page.locator("#bottom")).to_be_visible()
    expect(browser_page.locator(".tt-title").first).to_have_css("font-family", "Georgia")
    for width in (1280, 375):
        browser_page.set_viewport_size({"width": width, "height": 800})
        box, heading = (browser_page.locator(part).bounding_box() for part in ("#topictree-map", "h1"))
        assert box["width"] > width / 2
        assert box["y"] >= heading["y"] + heading["height"]
        assert browser_page.evaluate("document.documentElement.scrollWidth") <= width


def test_an_app_lends_its_look_and_does_not_take_over(new_browser_page, make_site, serve):
    head = (
        "<script>if (matchMedia('(prefers-color-scheme: dark)').matches) document.documentElement.id = 'dark'"
        '</script><script type="module" src="app.js"></script>'
    )
    app = "document.querySelector('#__docusaurus').textContent = 'Page not found'"
    root = make_site(
        club_site(f'<div id="__docusaurus">{LAYOUTS["boxes"]}</div>', head=head) | {"app.js": app}
    )
    topictree("render", root)
    reader = new_browser_page(color_scheme="dark")
    reader.goto(serve(root) + "sitemap.html")
    expect(reader.locator(f"#dark {MAP} a:visible")).to_have_count(len(PAGES))
    reader.locator("#top").get_by_role("link", name="Kit").click()
    expect(reader.locator("body")).to_have_text("Page not found")


@pytest.mark.parametrize(
    "body",
    [
        f'<body lang="ar" dir="rtl">{LAYOUTS["boxes"]}',
        '<main><div lang="ar" dir="rtl"><h1>{name}</h1><p>Words</p></div></main>',
    ],
    ids=["body", "wrapper"],
)
def test_it_takes_language_and_direction_from_wherever_they_are_stated(browser_page, make_site, body):
    root = make_site(club_site(body, html="<html>"))
    topictree("render", root)
    browser_page.goto((root / "sitemap.html").as_uri())
    expect(browser_page.locator("h1:lang(ar):dir(rtl)")).to_have_text("خريطة الموقع")
    expect(browser_page.locator(".tt-title:lang(ar)").first).to_have_css("direction", "rtl")


def test_a_themes_strong_rules_for_lists_do_not_reach_the_cards(browser_page, make_site):
    css = (
        "<style>#page .text ul { row-gap: 40px; padding-left: 50px }"
        "#page .text ul li { list-style: square; padding: 0 }"
        "#page .text ul li::before, #page .text li a::after { content: '→' }</style>"
    )
    root = make_site(club_site(f'<div id="page">{LAYOUTS["boxes"]}</div>', head=css))
    topictree("render", root)
    browser_page.goto((root / "sitemap.html").as_uri())
    card = browser_page.locator(".tt-topic").first
    expect(browser_page.locator(".tt-topics")).to_have_css("row-gap", "0px")
    expect(card).to_have_css("list-style-type", "none")
    expect(card).to_have_css("padding-left", "14px")
    assert card.evaluate("card => getComputedStyle(card, '::before').content") == "none"
    assert card.locator("a").evaluate("link => getComputedStyle(link, '::after').content") == "none"


def test_the_boxes_that_a_themes_script_needs_stay_but_do_not_show(browser_page, make_site):
    side = '<aside><h3>Contents</h3><div class="panel"><a href="#{name}">Only {name} has this part</a></div></aside>'
    script = "<script>document.querySelector('aside .panel').id = 'ready'; loading.remove()</script>"
    root = make_site(club_site(f'<div id="loading">Wait</div>{LAYOUTS["boxes"]}{side}{script}'))
    topictree("render", root)
    browser_page.goto((root / "sitemap.html").as_uri())
    expect(browser_page.locator("#loading")).to_have_count(0)
    expect(browser_page.locator("aside #ready")).to_be_empty()
    expect(browser_page.locator("aside")).to_be_hidden()

"""Material loads a page in place only when sitemap.xml lists it, so ours must keep that working."""

import json

from mkdocs_projects import TRAIL, build, material, source, write_project
from playwright.sync_api import expect

DOCS = {
    "index.md": source("Home", "[Go on](<my é.md>)"),
    "my é.md": source("Questions", "[Secret](hidden.md)"),
    "hidden.md": source("Hidden", '<meta name="robots" content="noindex">'),
}
NAV = ["index.md", {"Help": ["my é.md", "hidden.md"]}]


def test_listed_pages_and_the_map_load_in_place(tmp_path, browser_page, serve):
    url = serve(tmp_path / "site")
    build(write_project(tmp_path, DOCS, nav=NAV, site_url=url, theme=material("navigation.instant")))
    errors = []
    browser_page.on("pageerror", lambda error: errors.append(error))
    browser_page.goto(url, wait_until="networkidle")
    browser_page.evaluate("window.sameDocument = true")

    def follow(selector, heading):
        browser_page.locator(selector).first.click()
        expect(browser_page.locator("h1")).to_have_text(heading)
        return browser_page.evaluate("window.sameDocument === true")

    assert follow("article a:text('Go on')", "Questions")
    expect(browser_page.locator(f"{TRAIL} ol > li")).to_have_text(["Home", "Help", "Questions"])
    jsonld = json.loads(browser_page.locator('script[data-topictree="jsonld"]').text_content())
    assert [item["name"] for item in jsonld["itemListElement"]] == ["Home", "Questions"]
    assert follow(f"{TRAIL} a[href*='sitemap']", "Site map")
    assert follow("[data-topictree='map'] a:text('Questions'):visible", "Questions")
    # The page that sitemap.xml leaves out shows that the test can tell a full load.
    assert not follow("article a:text('Secret')", "Hidden")
    assert errors == []

"""The map is reached by the site's own link, and left again, on themes that swap pages without loading them."""

from pathlib import Path

import pytest
from map_sites import KITCHEN, folder_site
from mkdocs_projects import build, material, source, write_project
from playwright.sync_api import expect
from sites import topictree
from trail_sites import MAP_LINK

MODULES = Path(__file__).parents[2] / ".ci/node_modules"
# Quartz publishes no package. Like its router, this one replaces the body, and runs no script that comes with it.
LIKE_QUARTZ = """
async function show(url) {
  const next = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
  document.body.innerHTML = next.body.innerHTML;
}
addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || "routerIgnore" in link.dataset) return;
  event.preventDefault();
  const url = link.href;
  await show(url);
  history.pushState({}, "", url);
});
addEventListener("popstate", () => show(location.href));
"""
# Each router's file, and the code that starts it.
ROUTERS = {
    "Quartz": (None, LIKE_QUARTZ),
    "Pjax": ("pjax/pjax.min.js", "new Pjax({ selectors: ['title', 'main'], cacheBust: false })"),
    "Turbo": ("@hotwired/turbo/dist/turbo.es2017-umd.js", ""),
    "Swup": ("swup/dist/Swup.umd.js", "new Swup({ containers: ['main'], animationSelector: false })"),
}
SCRIPTS = '<script src="/router.js" defer></script>'


@pytest.mark.parametrize("router", ROUTERS)
def test_the_map_works_past_a_router(make_site, serve, browser_page, router):
    file, start = ROUTERS[router]
    if file and not (MODULES / file).is_file():
        pytest.skip(f"Needs {router}, which .ci/readers installs.")
    script = f"{(MODULES / file).read_text() if file else ''}\n;{start}"
    root = make_site(folder_site(heads=dict.fromkeys(KITCHEN, SCRIPTS)) | {"router.js": script})
    topictree("render", root)
    errors = []
    browser_page.on("pageerror", lambda error: errors.append(error))
    browser_page.goto(serve(root) + "baking/bread/")
    browser_page.evaluate("window.sameDocument = true")
    browser_page.get_by_role("link", name="Rye loaf").click()
    browser_page.wait_for_url("**/rye/")
    expect(browser_page.locator("h1")).to_have_text("Rye loaf")
    assert browser_page.evaluate("window.sameDocument")

    def expect_the_map():
        expect(browser_page.locator("#topictree-map")).to_have_css("container-type", "inline-size")
        expect(browser_page.locator(".tt-title[aria-current]")).to_have_text("Rye loaf")
        expect(browser_page.get_by_role("searchbox")).to_be_visible()

    browser_page.locator(MAP_LINK).click()
    expect_the_map()
    browser_page.get_by_role("link", name="Sourdough").click()
    expect(browser_page.locator("h1")).to_have_text("Sourdough")
    browser_page.wait_for_url("**/sourdough/")
    browser_page.go_back()
    expect_the_map()
    browser_page.get_by_role("searchbox").fill("number 12")
    expect(browser_page.locator(".tt-list mark").first).to_be_visible()
    expect(browser_page.get_by_role("link", name="Sourdough")).to_be_hidden()
    assert errors == []


@pytest.mark.parametrize("width", [1280, 375])
def test_going_back_under_instant_navigation_keeps_folds_and_position(
    tmp_path, serve, new_browser_page, width
):
    url = serve(tmp_path / "site")
    docs = {"index.md": source("Home")}
    for part in range(9):
        docs |= {f"part{part}/page{number}.md": source(f"Page {part}.{number}") for number in range(9)}
    build(write_project(tmp_path, docs, site_url=url, theme=material("navigation.instant")))
    reader = new_browser_page(viewport={"width": width, "height": 500})
    reader.goto(url + "part0/page0/", wait_until="networkidle")
    reader.locator(MAP_LINK).click()
    reader.get_by_role("button", name="Expand all").click()
    link = reader.locator("#topictree-map").get_by_role("link", name="Page 8.8")
    link.scroll_into_view_if_needed()
    reader.wait_for_timeout(300)  # Material notes the position a moment after scrolling ends
    top = link.bounding_box()["y"]
    link.click()
    expect(reader.locator("h1")).to_contain_text("Page 8.8")
    reader.go_back()
    expect(link).to_be_in_viewport()
    reader.wait_for_timeout(300)
    assert link.bounding_box()["y"] == pytest.approx(top, abs=60)

"""`tree --format mermaid`, parsed and drawn by Mermaid itself."""

from pathlib import Path

import pytest
from export_sites import AWKWARD_TITLES, awkward_site, small_site
from sites import BASE_URL, topictree

MERMAID = Path(__file__).parents[2] / ".ci/node_modules/mermaid/dist/mermaid.min.js"
DRAW = "async text => { document.body.innerHTML = (await mermaid.render('tree', text)).svg }"

pytestmark = pytest.mark.skipif(not MERMAID.is_file(), reason="Needs Mermaid, which .ci/readers installs.")


@pytest.mark.parametrize(
    ("files", "titles"),
    [
        (awkward_site(), ["Home", *AWKWARD_TITLES]),
        (small_site(), ["Home", "Brewing", "Water", "Filters", "Contact", "Kinds", "Black", "Green"]),
    ],
    ids=["awkward", "small"],
)
def test_mermaid_shows_each_title_as_it_is(browser_page, make_site, files, titles):
    diagram = topictree("tree", make_site(files), "--base-url", BASE_URL, "--format", "mermaid").out
    browser_page.add_script_tag(path=MERMAID)
    browser_page.evaluate(DRAW, diagram)
    # A space is lost where Mermaid wraps a label.
    shown = [text.replace(" ", "") for text in browser_page.locator(".node").all_text_contents()]
    assert sorted(shown) == sorted(title.replace(" ", "") for title in titles)
    assert browser_page.locator(".flowchart-link").count() == len(titles) - 1

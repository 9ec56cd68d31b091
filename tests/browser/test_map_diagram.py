"""The diagram on a phone, with long titles, and by keyboard."""

import re
from itertools import combinations

import pytest
from map_sites import folder_site
from playwright.sync_api import expect
from sites import topictree, write_site

LONG = "Minutes of the annual general meeting of the club, with the treasurer’s report"
CLUB = {
    "": "Club",
    "minutes/": "Minutes",
    **{f"minutes/{year}/": f"{LONG} {year}" for year in range(2001, 2021)},
    "rules/": "Rules",
    "rules/word/": "Donaudampfschifffahrtsgesellschaftskapitänsmütze",
}
PHONE = {"viewport": {"width": 375, "height": 600}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 500}}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    viewport = '<meta name="viewport" content="width=device-width">'
    footer = '<footer style="height: 2000px">© Club</footer></body>'
    files = folder_site(CLUB, heads=dict.fromkeys(CLUB, viewport))
    root = write_site(
        tmp_path_factory.mktemp("club"),
        {file: html.replace("</body>", footer) for file, html in files.items()},
    )
    topictree("render", root)
    return root


@pytest.fixture
def open_diagram(new_browser_page, serve, club):
    def open_it(device):
        reader = new_browser_page(**device)
        reader.goto(serve(club) + "sitemap/")
        reader.get_by_role("button", name="Diagram").click()
        reader.get_by_role("button", name="Expand all").click()
        return reader

    return open_it


def boxes(reader, selector):
    return reader.locator(selector).evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().toJSON())"
    )


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return across > 0 and min(one["bottom"], other["bottom"]) > max(one["top"], other["top"])


def holds(outer, inner):
    starts_inside = all(inner[side] >= outer[side] - 1 for side in ("left", "top"))
    return starts_inside and all(inner[side] <= outer[side] + 1 for side in ("right", "bottom"))


def middle_of_stage(reader):
    (stage,) = boxes(reader, ".tt-stage")
    return stage["x"] + stage["width"] / 2, stage["y"] + stage["height"] / 2


def swipe(reader, right, down, fingers=1):
    """Real touches, which the browser may take for scrolling."""
    x, y = middle_of_stage(reader)
    session = reader.context.new_cdp_session(reader)
    for step in range(6):
        points = [{"x": x + 50 * id_ + right * step / 5, "y": y + down * step / 5} for id_ in range(fingers)]
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("device", [PHONE, DESK], ids=["phone", "desk"])
def test_long_labels_are_whole_and_keep_apart(open_diagram, device):
    reader = open_diagram(device)
    nodes = boxes(reader, ".tt-node")
    assert len(nodes) == len(CLUB)
    assert not any(overlap(one, other) for one, other in combinations(nodes, 2))
    assert max(node["width"] for node in nodes) < boxes(reader, ".tt-stage")[0]["width"] * 0.6
    texts = reader.locator(".tt-label").evaluate_all(
        """all => all.map(label => {
            const range = new Range();
            range.selectNodeContents(label);
            return range.getBoundingClientRect().toJSON();
        })"""
    )
    assert all(map(holds, nodes, texts))


def test_one_finger_scrolls_the_page_and_two_move_the_tree(open_diagram):
    reader = open_diagram(PHONE)
    before = boxes(reader, ".tt-node")[0]
    swipe(reader, 0, -100, fingers=2)
    assert reader.evaluate("scrollY") == 0
    assert boxes(reader, ".tt-node")[0]["y"] < before["y"] - 50
    swipe(reader, 0, -150)
    reader.wait_for_function("scrollY > 50")


def test_the_wheel_scrolls_the_page(open_diagram):
    reader = open_diagram(DESK)
    before = reader.locator(".tt-scene").get_attribute("style")
    reader.mouse.move(*middle_of_stage(reader))
    reader.mouse.wheel(0, 200)
    reader.wait_for_function("scrollY > 50")
    assert reader.locator(".tt-scene").get_attribute("style") == before


def test_the_tree_cannot_be_dragged_out_of_sight(open_diagram):
    reader = open_diagram({"viewport": PHONE["viewport"]})
    x, y = middle_of_stage(reader)
    for right, down in [(1, 1), (-1, 1), (-1, -1), (1, -1)]:
        reader.mouse.move(x, y)
        reader.mouse.down()
        reader.mouse.move(x + 20 * right, y + 20 * down)
        reader.mouse.move(x + 3000 * right, y + 3000 * down)
        reader.mouse.up()
        (stage,) = boxes(reader, ".tt-stage")
        assert any(holds(stage, node) for node in boxes(reader, ".tt-node"))


def test_the_focus_stays_in_view_and_enter_opens_the_page(open_diagram):
    reader = open_diagram(DESK)
    focused = reader.locator(":focus")
    for key in (
        "Tab",
        "Tab",
        "ArrowRight",
        "ArrowRight",
        "End",
        "ArrowUp",
        "+",
        "+",
        "+",
        "Home",
        "ArrowDown",
    ):
        reader.keyboard.press(key)
        assert holds(boxes(reader, "#topictree-map")[0], boxes(reader, ":focus")[0])
        expect(focused).to_be_in_viewport(ratio=0.95)
    title = focused.text_content()
    expect(reader.locator(".tt-name")).to_have_text(title)
    reader.keyboard.press("Tab")
    expect(focused).to_have_accessible_name("Zoom in")
    reader.keyboard.press("Shift+Tab")
    reader.keyboard.press("Enter")
    expect(reader).to_have_url(re.compile(r"/minutes/\d+/$"))
    expect(reader.locator("h1")).to_have_text(title)


WHOLE_IN_STAGE = """nodes => nodes.every((node) => {
  const [box, stage] = [node, node.closest(".tt-stage")].map((one) => one.getBoundingClientRect());
  return box.left >= stage.left && box.right <= stage.right && box.top >= stage.top && box.bottom <= stage.bottom;
})"""


@pytest.mark.parametrize("device", [PHONE, DESK], ids=["phone", "desk"])
def test_the_first_view_has_whole_labels_and_a_filter_shows_its_best_match(
    make_site, new_browser_page, device
):
    titles = {"": LONG} | {f"{year}/": f"{LONG} {year}" for year in range(2001, 2013)}
    titles |= {"2012/a/": f"{LONG}, part one", "2012/a/b/": f"{LONG}, part two", "2012/a/b/c/": "Apologies"}
    root = make_site(
        folder_site(
            titles, heads=dict.fromkeys(titles, '<meta name="viewport" content="width=device-width">')
        )
    )
    topictree("render", root)
    reader = new_browser_page(**device)
    reader.goto((root / "sitemap/index.html").as_uri())
    reader.get_by_role("button", name="Diagram").click()
    assert reader.locator(".tt-node").count() > 3
    assert reader.locator(".tt-node").evaluate_all(WHOLE_IN_STAGE)
    reader.get_by_role("searchbox").fill("apologies")
    expect(reader.locator(".tt-node:has(mark)")).to_have_count(1)
    assert reader.locator(".tt-node:has(mark)").evaluate_all(WHOLE_IN_STAGE)

"""Editing the tree on the review page, and publishing the result."""

from export_sites import AWKWARD_TITLES, awkward_site
from playwright.sync_api import expect
from reviewer import SITE
from sites import links, page, soup, topictree


def test_corrections_are_saved_and_render_publishes_them(start_review):
    reviewer = start_review(outline="")
    reviewer.answer("/", "mills")
    reviewer.answer("m", "beans")
    reviewer.answer("/", "black")
    reviewer.press("Shift+ArrowDown")
    reviewer.answer("g", "Everyday")
    reviewer.press("ArrowUp")
    reviewer.answer("r", "Builder's #1")
    reviewer.press("Alt+ArrowDown")
    reviewer.save()
    topictree("render", reviewer.site, "--lock", reviewer.lock)

    def crumbs(file):
        items = soup(reviewer.site / file).select('[data-topictree="breadcrumbs"] li')
        return [item.get_text(strip=True) for item in items]

    assert crumbs("coffee/mills.html") == ["Home", "Coffee", "Beans", "Mills"]
    assert crumbs("tea/black.html") == ["Home", "Tea", "Everyday", "Builder's #1"]
    assert reviewer.shown()[2:5] == [(3, "Everyday"), (4, "Green"), (4, "Builder's #1")]


def test_no_edit_makes_a_tree_that_render_would_not_publish(start_review):
    held = page("Mills", head='<meta name="topictree:parent" content="beans.html">')
    reviewer = start_review(SITE | {"coffee/mills.html": held})
    reviewer.answer("/", "mills")
    reviewer.press("m")
    expect(reviewer.tab.locator("#status")).to_contain_text("An override holds it")
    reviewer.answer("/", "coffee")
    reviewer.answer("m", "mills")
    expect(reviewer.tab.locator("#picker")).to_contain_text("Nothing matches")
    reviewer.press("Escape")
    reviewer.answer("/", "beans")
    reviewer.press("u")
    expect(reviewer.status).to_contain_text("An override holds it")
    reviewer.answer("/", "contact")
    reviewer.answer("g", "Odds")
    assert reviewer.save().count("[Odds]") == 1


def test_titles_stay_text(start_review):
    reviewer = start_review(awkward_site() | {"a #1.html": page("&lt;/script>&lt;!--")}, "")
    assert {title for _, title in reviewer.shown()} == {"Home", "</script><!--", *AWKWARD_TITLES}
    reviewer.row("Home").click()
    reviewer.press("End")
    reviewer.answer("g", 'a] # "b" \\')
    reviewer.answer("r", "= # [c]")
    reviewer.save()


def test_a_wide_tree_draws_only_the_rows_in_view(start_review):
    reviewer = start_review(
        {"index.html": page("Home")} | {f"p{n}.html": page(f"P{n}") for n in range(320)}, ""
    )
    reviewer.row("P0").click()
    reviewer.press("End")
    expect(reviewer.row("P319")).to_be_in_viewport()
    assert len(reviewer.shown()) < 60


def test_it_breaks_no_rule_of_accessibility(start_review, axe_violations):
    reviewer = start_review()
    assert axe_violations(reviewer.tab, "html") == {}
    reviewer.answer("/", "green")
    assert axe_violations(reviewer.tab, "html") == {}
    reviewer.press("1")
    reviewer.tab.emulate_media(color_scheme="dark")
    assert axe_violations(reviewer.tab, "html") == {}
    reviewer.press("m")
    assert axe_violations(reviewer.tab, "#picker") == {}


def test_a_page_can_go_under_one_of_its_own(start_review):
    reviewer = start_review()
    reviewer.answer("/", "black")
    reviewer.answer("m", "coffee/index")
    reviewer.save()
    assert reviewer.shown()[2:7] == [(2, "Tea"), (3, "Coffee"), (4, "Beans"), (4, "Mills"), (4, "Black")]


def test_all_matches_can_be_marked_and_grouped(start_review):
    tags = {f"tag-{n}.html": page(f"Tag {n}") for n in range(37)}
    reviewer = start_review(
        {"index.html": page("Home", links("a.html", *tags)), "a.html": page("A")} | tags, ""
    )
    reviewer.press("/")
    reviewer.tab.keyboard.insert_text("tag-")
    reviewer.press("Shift+Enter")
    expect(reviewer.tab.locator("#ticked")).to_have_text("37 of 37 ticked")
    reviewer.read_on("Enter")
    reviewer.answer("g", "Tags")
    assert reviewer.download(reviewer.lock).count("\n    tag-") == 37


def test_a_page_goes_to_any_place_in_a_wide_level_and_has_it_on_the_map(start_review):
    date = '<meta property="article:published_time" content="{}-03-{:02}">'
    posts = {
        f"p{n}.html": page(f"Post {n}", head=date.format(2025 - n // 30, 30 - n % 30)) for n in range(180)
    }
    reviewer = start_review({"index.html": page("Home", links(*posts))} | posts, "")
    reviewer.answer("/", "p167.html")
    reviewer.press("Shift+Home")
    reviewer.answer("/", "p90.html")
    reviewer.answer("o", "p1.html")
    reviewer.answer("/", "p2.html")
    reviewer.answer("o", "last")
    reviewer.download(reviewer.lock)
    topictree("render", reviewer.site, *reviewer.flags)
    on_map = soup(reviewer.site / "sitemap.html").select('[data-topictree="map"] a')
    titles = [text for link in on_map if (text := link.get_text(strip=True)).startswith("Post ")]
    assert [*titles[:4], titles[-1]] == ["Post 167", "Post 0", "Post 90", "Post 1", "Post 2"]

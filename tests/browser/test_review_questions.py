"""What the review page asks, in which order, and that it decides nothing unseen."""

import re

import pytest
from playwright.sync_api import expect
from reviewer import OUTLINE, SITE
from sites import links, page, parents, topictree
from topic_sites import notes, pile, subjects_by_branch

EVENTS = [f"event/e{number}.html" for number in range(42)]
# Nothing links to the events, and the sections are in no doubt.
VENUE = {
    "index.html": page("Home", links("about/", "contact/", "stage/")),
    "about/index.html": page("About", links("staff.html")),
    "about/staff.html": page("Staff"),
    "contact/index.html": page("Contact"),
    "stage/index.html": page("Stage"),
    **{path: page(f"Event {number}") for number, path in enumerate(EVENTS)},
}


def test_the_top_level_comes_first_and_then_the_weightiest_doubt(start_review):
    reviewer = start_review()
    assert reviewer.listed() == ["Contact", "Tea", "Odds"]
    expect(reviewer.item("Odds")).to_contain_text("2 pages belowGreen · White")
    reviewer.press("Enter")
    expect(reviewer.heading).to_contain_text("Coffee")
    assert reviewer.unsure() == {"coffee/index.html", "tea/green.html", "tea/white.html"}


def test_topics_are_renamed_merged_and_dissolved_at_the_top_level(start_review):
    reviewer = start_review()
    reviewer.press("End")
    reviewer.answer("r", "Ends")
    assert reviewer.listed() == ["Contact", "Tea", "Ends"]
    reviewer.answer("j", "tea/index")
    assert reviewer.listed() == ["Contact", "Tea"]
    reviewer.press("u")
    assert reviewer.listed() == ["Contact", "Tea", "Black", "Green", "White"]
    assert reviewer.save().count("(unsure)") == 4


def test_a_level_is_split_into_the_topics_on_show_but_for_a_page_that_is_left_out(
    start_review, axe_violations
):
    reviewer = start_review(pile(notes(8)), "")
    reviewer.button("Split this whole level").click()
    assert axe_violations(reviewer.tab, "html") == {}
    reviewer.tab.locator('.chip[data-id="chess0.html"]').click()
    reviewer.press("t")
    reviewer.download(reviewer.lock)
    assert parents(reviewer.site, *reviewer.flags)["chess0.html"] == "index.html"
    branches = subjects_by_branch(reviewer.site, *reviewer.flags).values()
    assert sorted(map(sorted, branches)) == [["bread"], ["chess"], ["chess"], ["garden"], ["sailing"]]


def test_a_split_that_fills_several_screens_is_shown_whole_first(start_review):
    reviewer = start_review(pile(notes(30)), "", size=(360, 640))
    reviewer.button("Split this whole level").click()
    reviewer.press("t")
    expect(reviewer.tab.locator("#count")).not_to_contain_text("unsaved")
    reviewer.read_on("t")
    expect(reviewer.tab.locator(".chip").last).to_be_in_viewport()
    reviewer.press("t")
    expect(reviewer.status).to_contain_text("Moved")


def test_a_page_that_is_never_a_parent_gives_up_its_pages_and_gets_no_new_ones(start_review):
    def diary(*names):
        return page("Diary", links(*((f"{name}.html", name.title()) for name in names)))

    site = {"index.html": page("Home", links("diary.html")), "diary.html": diary("ash", "elm", "oak")}
    reviewer = start_review(site | {f"{name}.html": page(name.title()) for name in ("ash", "elm", "oak")}, "")
    assert (3, "Ash") in reviewer.shown()
    reviewer.press("x")
    assert reviewer.listed() == ["Ash", "Elm", "Oak"]
    reviewer.press("t")
    assert "format: 2\n" in reviewer.save() and (2, "Ash") in reviewer.shown()
    (reviewer.site / "diary.html").write_text(diary("ash", "elm", "oak", "yew"))
    (reviewer.site / "yew.html").write_text(page("Yew"))
    topictree("lock", reviewer.site, *reviewer.flags)
    assert parents(reviewer.site, *reviewer.flags)["yew.html"] == "index.html"
    expect(reviewer.open().row("Diary")).to_contain_text("never a parent")


def test_doubts_with_one_cause_come_together_and_those_held_back_come_next(start_review):
    reviewer = start_review(VENUE, "")
    reviewer.press("Enter")
    expect(reviewer.heading).to_contain_text("these 42 pages")
    expect(reviewer.tab.locator("#panel")).to_contain_text("No page links to them")
    reviewer.press("ArrowDown", "Space", "Enter")
    assert reviewer.unsure() == set(EVENTS)
    reviewer.read_on("Enter")
    reviewer.press("Enter")
    expect(reviewer.heading).to_contain_text("Event 1")
    assert reviewer.unsure() == {"event/e1.html"}


def test_a_list_keeps_its_ticks_while_one_of_its_pages_is_decided(start_review):
    reviewer = start_review(VENUE, "")
    reviewer.press("n", "Space", "ArrowDown", "Space", "ArrowRight")
    reviewer.answer("m", "stage")
    reviewer.press("Escape")
    expect(reviewer.tab.locator("#ticked")).to_have_text("40 of 41 ticked")


def test_the_other_levels_come_last_and_a_page_held_back_there_becomes_a_doubt(start_review):
    reviewer = start_review(outline="")
    reviewer.button("Other levels").click()
    expect(reviewer.heading).to_have_text("Do these belong under “Tea”?")
    reviewer.press("Enter")
    assert reviewer.listed() == ["Beans", "Mills"]
    reviewer.press("Space", "Enter")
    expect(reviewer.heading).to_have_text("Beans unsure")
    assert set(chances(reviewer)) == {None}
    assert reviewer.unsure() == {"coffee/beans.html"}


def test_jumping_to_the_end_of_a_list_is_not_seeing_it(start_review):
    reviewer = start_review(VENUE, "")
    reviewer.press("n", "End", "m")
    expect(reviewer.tab.locator("#picker")).to_be_hidden()
    expect(reviewer.item("Event 20")).to_be_in_viewport()


def test_a_move_offers_the_pages_that_were_placed_alike_and_no_others(start_review):
    reviewer = start_review(VENUE, "")
    reviewer.answer("/", "e0.html")
    reviewer.answer("m", "stage")
    ticked = reviewer.tab.locator("#ticked")
    expect(ticked).to_have_text("41 of 41 ticked")
    reviewer.press("t", "Enter")
    assert reviewer.unsure() == set(EVENTS[1:])
    reviewer.read_on("t")
    reviewer.press("t")
    reviewer.download(reviewer.lock)
    found = parents(reviewer.site, *reviewer.flags)
    assert [path for path, parent in found.items() if parent == "stage/index.html"] == EVENTS


def test_an_offer_that_was_declined_is_not_made_again(start_review):
    reviewer = start_review(VENUE, "")
    for name in ("e0.html", "e1.html"):
        reviewer.press("Escape")
        reviewer.answer("/", name)
        reviewer.answer("m", "stage")
    expect(reviewer.heading).to_contain_text("top level")


def test_pages_that_keep_going_to_one_place_bring_up_the_rest_of_their_sort(start_review):
    posts = [f"post{number}.html" for number in range(7)]
    hosts = {f"host{n}/index.html": page(f"Host {n}", links(f"/{post}")) for n, post in enumerate(posts)}
    site = {"index.html": page("Home", links("news/", *hosts)), "news/index.html": page("News")} | hosts
    lines = "".join(f"  {host}\n    {post}  # (unsure)\n" for host, post in zip(hosts, posts, strict=True))
    outline = f"format: 1\nindex.html\n  news/index.html\n{lines}"
    reviewer = start_review(site | {post: page(post[:5]) for post in posts}, outline)
    for post in posts[:5]:
        expect(reviewer.tab.locator("#stage")).not_to_contain_text("What follows")
        reviewer.answer("/", post)
        reviewer.answer("m", "news")
    assert reviewer.listed() == ["post5", "post6"]


def test_an_offer_shows_its_pages_and_returns_after_undo(start_review):
    reviewer = start_review()
    reviewer.answer("/", "beans")
    reviewer.answer("m", "white")
    reviewer.answer("/", "green")
    reviewer.press("1")
    expect(reviewer.item("White")).to_contain_text("tea/white.htmlunsure1 page belowunder Odds → Tea")
    reviewer.press("ArrowDown", "ArrowUp", "ArrowUp")
    expect(reviewer.tab.locator("#list")).to_be_focused()
    reviewer.button("None").click()
    reviewer.press("t")
    expect(reviewer.status).to_contain_text("Tick a page first")
    reviewer.button("All").click()
    reviewer.press("t")
    assert (3, "White") in reviewer.shown() and (2, "Odds") not in reviewer.shown()
    reviewer.press("z")
    expect(reviewer.item("White")).to_contain_text("under Odds → Tea")


def test_accept_takes_the_page_on_show_and_not_a_marked_row(start_review):
    reviewer = start_review()
    reviewer.row("Green").locator(".mark").click()
    reviewer.press("ArrowDown")
    reviewer.button("Accept").click()
    assert reviewer.unsure() == {"contact.html", "coffee/index.html", "tea/green.html"}


def test_a_double_click_or_a_held_key_is_one_decision(start_review):
    reviewer = start_review()
    reviewer.press("n", "n")
    reviewer.button("Accept").dblclick()
    assert len(reviewer.unsure()) == 3
    for _ in range(3):
        reviewer.tab.keyboard.down("Enter")
    reviewer.tab.keyboard.up("Enter")
    assert len(reviewer.unsure()) == 2


def test_enter_twice_on_skip_decides_nothing(start_review):
    reviewer = start_review()
    reviewer.button("Skip").focus()
    reviewer.press("Enter", "Enter")
    expect(reviewer.heading).to_contain_text("unsure")
    assert reviewer.save() == OUTLINE


def test_a_new_page_that_nobody_has_seen_is_saved_as_unsure(start_review):
    reviewer = start_review(outline=OUTLINE.replace("        coffee/mills.html\n", ""))
    assert "coffee/mills.html" in reviewer.unsure()


def chances(reviewer):
    """Each card's figure in per cent, or None."""
    texts = reviewer.tab.locator(".card h4").all_text_contents()
    return [int(found[1]) if (found := re.search(r"(\d+)%", text)) else None for text in texts]


def test_figures_agree_with_the_badge_and_with_the_choice(start_review):
    menu = f"<nav>{links('/', '/terms.html')}</nav>"
    site = {path: text.replace("<body>", f"<body>{menu}") for path, text in SITE.items()}
    reviewer = start_review(
        site | VENUE | {"index.html": site["index.html"], "terms.html": page("Terms")}, ""
    )
    reviewer.answer("/", "e0.html")
    expect(reviewer.heading).to_contain_text("unsure")
    assert chances(reviewer) == [None]
    reviewer.answer("/", "terms")
    expect(reviewer.tab.locator(".card.current")).not_to_contain_text("links to")
    reviewer.answer("/", "beans")
    own, *others = chances(reviewer)
    assert own >= 70 and own + sum(others) <= 101
    reviewer.press("1")
    reviewer.answer("/", "beans")
    assert set(chances(reviewer)) == {None}


def test_a_locked_parent_has_no_figure_below_a_rivals(start_review):
    reviewer = start_review()
    reviewer.answer("/", "green")
    own, rival = chances(reviewer)
    assert own is None and rival > 50


def test_a_candidate_has_its_path_its_opening_a_link_and_reasons_with_names(start_review):
    tea = SITE["tea/index.html"].replace("</head>", '<meta name="description" content="Hot water."></head>')
    reviewer = start_review(SITE | {"tea/index.html": tea})
    reviewer.answer("/", "green")
    card = reviewer.tab.locator(".card").nth(1)
    text = re.sub("[\u2068\u2069]", "", card.text_content())
    assert all(part in text for part in ("under Home", "Hot water.", "“Tea” lists this page"))
    with reviewer.tab.context.expect_page() as opened:
        card.get_by_role("link", name="tea/index.html").click()
    expect(opened.value).to_have_title(re.compile("Tea"))


def test_a_reason_about_other_lists_names_them(start_review):
    reviewer = start_review()
    reviewer.answer("/", "green")
    reason = "a narrower category lists the page"
    said = reviewer.tab.evaluate("reason => withNames(reason, desk.current, edits.outline.home)", reason)
    assert re.sub("[\u2068\u2069]", "", said) == "a narrower category lists this page: see “Tea”"


def wordy_site():
    words = "a long title that goes on about the subject of this page, and on"
    hubs = [f"some/deep/folder/hub-with-a-long-name-{number}.html" for number in range(5)]
    note = page(f"Note, {words}", f"<p>{words * 5}</p>")
    site = {"index.html": page("Home", links(*hubs)), "note.html": note}
    for number, path in enumerate(hubs):
        site[f"own{number}.html"] = page(f"Own {number}")
        listed = links(("/note.html", f"Note, {words}"), f"/own{number}.html")
        site[path] = page(f"Hub {number}, {words}", f"<p>{number} {words * 5}</p>{listed}")
    return site


def test_the_runners_up_are_in_view_in_a_small_window(start_review):
    reviewer = start_review(wordy_site(), "", size=(1024, 768))
    reviewer.answer("/", "note.html")
    expect(reviewer.tab.locator(".card")).to_have_count(4)
    expect(reviewer.tab.locator(".card").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("keys", [(), ("n",), ("n", "ArrowRight")])
def test_on_a_phone_each_question_fits_and_the_tree_is_one_tap_away(start_review, keys):
    reviewer = start_review(VENUE, "", size=(360, 640))
    reviewer.press(*keys)
    expect(reviewer.tab.locator("#actions button").last).to_be_in_viewport(ratio=1)
    assert reviewer.tab.evaluate("document.documentElement.scrollWidth") == 360
    reviewer.tab.get_by_role("button", name="Tree").click()
    expect(reviewer.tab.locator(".row.current")).to_be_in_viewport()

"""The review page never loses work in silence."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect
from reviewer import OUTLINE, Reviewer
from sites import page

SAVED = Path(__file__).parents[1] / "saved"


def test_work_survives_a_reload_and_can_be_undone_to_the_very_same_file(start_review):
    reviewer = start_review()
    reviewer.row("Coffee").drag_to(reviewer.row("Tea"))
    reviewer.row("Odds").click()
    reviewer.tab.get_by_role("button", name="Dissolve").click()
    changed = reviewer.shown()
    assert (4, "Mills") in changed and (2, "Green") in changed
    reviewer.tab.reload()
    assert reviewer.shown() == changed
    reviewer.press("z", "y")
    assert reviewer.shown() == changed
    reviewer.press("z", "Control+z")
    assert reviewer.save() == OUTLINE


def test_unsaved_work_outlives_a_new_build_and_saved_work_does_not_return(start_review):
    reviewer = start_review()
    reviewer.answer("/", "contact")
    reviewer.answer("r", "Write")
    reviewer.lock.write_text(reviewer.save().replace("Write", "Call"))
    reviewer.answer("m", "coffee")
    (reviewer.site / "new.html").write_text(page("Fresh"))
    assert (5, "Call") in reviewer.open().shown()
    expect(reviewer.tab.locator("#notice")).to_contain_text("Renamed “Contact” to “Write”")
    expect(reviewer.row("Fresh")).to_contain_text("new")


def second_tab(reviewer):
    return Reviewer(reviewer.tab.context.new_page(), reviewer.site)


def rename(reviewer, name, title):
    reviewer.answer("/", name)
    reviewer.answer("r", title)


def test_two_tabs_share_their_work(start_review):
    first = start_review()
    second = second_tab(first).open()
    rename(first, "contact", "Write")
    expect(second.row("Write")).to_be_visible()
    rename(second, "beans", "Pulses")
    expect(first.row("Pulses")).to_be_visible()
    assert "contact.html = Write" in first.save()


def test_a_key_in_a_tab_that_missed_the_news_only_brings_it_up_to_date(start_review):
    first = start_review()
    second = second_tab(first)
    second.tab.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    second.open()
    rename(first, "contact", "Write")
    second.tab.wait_for_function("() => Object.values(localStorage)[0].includes('Write')")
    second.press("Enter")
    expect(second.status).to_contain_text("another tab")
    expect(second.heading).to_contain_text("top level")
    assert "contact.html = Write" in second.save()


def test_a_tab_with_an_earlier_build_stops(start_review):
    first = start_review()
    rename(first, "contact", "Write")
    (first.site / "new.html").write_text(page("Fresh"))
    rename(second_tab(first).open(), "beans", "Pulses")
    expect(first.tab.locator("#notice")).to_contain_text("out of date")
    first.press("Enter")
    for title in ("Write", "Pulses", "Fresh"):
        expect(first.row(title)).to_be_visible()


def test_edits_of_a_group_that_was_saved_outlive_a_new_build(start_review):
    reviewer = start_review()
    reviewer.answer("/", "beans")
    reviewer.answer("g", "Goods")
    reviewer.save()
    reviewer.answer("/", "mills")
    reviewer.answer("m", "goods")
    rename(reviewer, "goods", "Wares")
    edited = reviewer.shown()
    assert (5, "Wares") in edited and (6, "Mills") in edited
    assert reviewer.open().shown() == edited
    expect(reviewer.tab.locator("#notice")).to_be_hidden()
    expect(reviewer.status).to_contain_text("2 changes")


def test_work_that_was_saved_but_never_put_in_place_is_kept(start_review):
    reviewer = start_review()
    rename(reviewer, "contact", "Write")
    reviewer.download(reviewer.lock.with_name("in-downloads.lock"))
    (reviewer.site / "new.html").write_text(page("Fresh"))
    assert (2, "Write") in reviewer.open().shown()
    expect(reviewer.tab.locator("#count")).to_contain_text("unsaved")


def test_a_lock_file_that_only_gained_a_comment_raises_no_alarm(start_review):
    reviewer = start_review()
    rename(reviewer, "contact", "Write")
    reviewer.answer("g", "Ways")
    reviewer.lock.write_text(reviewer.save() + "# Checked in May.\n")
    expect(reviewer.open().row("Write")).to_be_visible()
    expect(reviewer.tab.locator("#notice")).to_be_hidden()


def test_edits_that_no_longer_apply_are_named_until_that_is_read(start_review):
    reviewer = start_review()
    rename(reviewer, "contact", "Write")
    reviewer.save()
    reviewer.press("z")
    rename(reviewer, "beans", "Pulses")
    (reviewer.site / "coffee/beans.html").unlink()
    notice = reviewer.open().tab.locator("#notice")
    reviewer.tab.reload()
    expect(notice).to_contain_text("has changed:Renamed “Beans” to “Pulses”")
    expect(notice).to_contain_text("the lock file holds them:Renamed “Contact” to “Write”")
    reviewer.press("Enter")
    reviewer.tab.wait_for_function("() => Object.values(localStorage)[0].includes('\"leftOut\":[]')")
    reviewer.tab.reload()
    expect(notice).to_be_hidden()


def store(reviewer, text):
    reviewer.tab.evaluate("text => localStorage.setItem(localStorage.key(0), text)", text)
    reviewer.tab.reload()


@pytest.mark.parametrize("number", [1, 2])
def test_work_that_an_earlier_release_stored_is_picked_up(start_review, number):
    reviewer = start_review()
    store(reviewer, (SAVED / f"review-{number}/work.json").read_text())
    assert reviewer.save() == (SAVED / f"review-{number}/topictree.lock").read_text()


def test_work_of_a_later_release_is_left_alone(start_review):
    reviewer = start_review()
    store(reviewer, later := json.dumps({"format": 99}))
    rename(reviewer, "contact", "Write")
    expect(reviewer.status).to_contain_text("will not keep your work")
    assert reviewer.tab.evaluate("Object.values(localStorage)") == [later]


@pytest.mark.parametrize("seed", [4, 34])
def test_whatever_is_pressed_a_reload_and_the_lock_file_give_the_tree_on_show(start_review, seed):
    chance, reviewer = random.Random(seed), start_review()
    keys = [*"123tnpuxzyd", "Enter", "Escape", "Space", "Shift+Home", "Alt+ArrowDown", *["ArrowDown"] * 3]
    for _ in range(60):
        if chance.random() < 0.6:
            reviewer.press(chance.choice(keys))
        else:
            reviewer.answer(chance.choice("/mgrjo"), chance.choice(["tea", "coffee", "Odds", "e", "l"]))
            reviewer.tab.evaluate("document.querySelector('dialog[open]')?.close()")
    edited = reviewer.shown()
    reviewer.tab.reload()
    assert reviewer.shown() == edited
    assert reviewer.save() != OUTLINE

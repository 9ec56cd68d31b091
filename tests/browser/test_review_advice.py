"""The advice on the review page, and the key that applies it."""

from mkdocs_projects import build, source, write_project
from playwright.sync_api import expect
from reviewer import Reviewer
from sites import parents
from topic_sites import SUBJECTS, notes, pile, subjects_by_branch


def test_a_manual_with_a_nav_gets_its_advice_and_one_key_applies_a_move(browser_page, tmp_path):
    docs = {name.replace(".html", ".md"): source(name[:-5], text) for name, (_, text) in notes(8).items()}
    sections = {subject: [name for name in docs if name.startswith(subject)] for subject in SUBJECTS}
    sections["chess"] += [sections["bread"].pop(), "garden0.md"]
    docs |= {"index.md": source("Home"), "lone.md": source("Lone")}
    nav = ["index.md", {"Misc": ["lone.md"]}, *({title: names} for title, names in sections.items())]
    reviewer = Reviewer(browser_page, build(write_project(tmp_path, docs, nav=nav)).site)
    reviewer.open().press("Enter")
    expect(reviewer.heading).to_have_text("Move “bread7” to “bread”?")
    expect(reviewer.tab.locator("#panel")).to_contain_text('reads like "bread"')
    reviewer.press("t")
    expect(reviewer.heading).to_contain_text("section of one")
    expect(reviewer.item("Lone")).to_contain_text("under Misc → Home")
    reviewer.press("t")
    expect(reviewer.heading).to_contain_text("The nav lists this page 2 times")
    reviewer.press("Enter")
    expect(reviewer.heading).to_contain_text("Only menus lead to")
    expect(reviewer.tab.locator(".item").first).to_contain_text("Link to it from")
    reviewer.download(reviewer.lock)
    found = parents(reviewer.site, *reviewer.flags)
    assert found["bread7/index.html"] == "[bread]"
    assert next(id_ for id_, parent in found.items() if parent == "index.html") == "lone/index.html"


def test_one_key_divides_a_wide_section_and_escape_leaves_it(start_review):
    reviewer = start_review(pile(notes(8)), "")
    reviewer.button("Advice").click()
    expect(reviewer.heading).to_have_text("Split “Notes” into 4 topics?")
    reviewer.press("Escape")
    expect(reviewer.tab.locator("#count")).not_to_contain_text("unsaved")
    reviewer.button("Advice").click()
    reviewer.press("t")
    reviewer.download(reviewer.lock)
    branches = subjects_by_branch(reviewer.site, *reviewer.flags).values()
    assert sorted(map(sorted, branches)) == [[subject] for subject in sorted(SUBJECTS)]

import csv
import io
import json

import pytest
from mkdocs_projects import build, source, write_project
from sites import links, page, topictree
from topic_sites import SUBJECTS, notes, pile, subject_of

ADVICE = {"misfiled", "wide-section", "lone-section", "listed-twice", "no-text-links"}


def advice(site, rule, *flags):
    found = json.loads(topictree("check", site, "--advice", "--format", "json", *flags).out)["findings"]
    return [finding for finding in found if finding["rule"] == rule]


def in_folders(moved=None):
    """A folder with an index for each subject. `moved` gives some notes another."""
    files = {"index.html": page("Home", links(*(f"{subject}/" for subject in SUBJECTS)))}
    for subject in SUBJECTS:
        own = {
            name: note
            for name, note in notes(10).items()
            if (moved or {}).get(name, subject_of(name)) == subject
        }
        files |= {f"{subject}/{name}": text for name, text in pile(own).items()}
        files[f"{subject}/index.html"] = files[f"{subject}/index.html"].replace("Notes", subject.title())
    return files


@pytest.fixture
def manual(tmp_path):
    """A built manual whose nav has a section of one page, a page in two places and a page in the wrong section."""
    found = notes(8)
    docs = {
        name.replace(".html", ".md"): source(f"{title} {name}", text) for name, (title, text) in found.items()
    }
    sections = {subject: [name for name in docs if name.startswith(subject)] for subject in SUBJECTS}
    sections["chess"] += [sections["bread"].pop(), "garden0.md"]
    docs |= {"index.md": source("Home", "Start with [this](bread0.md)."), "lone.md": source("Lone")}
    nav = ["index.md", *({title: names} for title, names in sections.items()), {"Misc": ["lone.md"]}]
    return build(write_project(tmp_path, docs, nav=nav)).site


def test_advice_is_off_unless_asked_for(manual):
    def rules(*flags):
        found = json.loads(topictree("check", manual, "--format", "json", *flags, status=None).out)[
            "findings"
        ]
        return {finding["rule"]: finding["severity"] for finding in found if finding["rule"] in ADVICE}

    assert rules() == {}
    assert rules("--advice") == dict.fromkeys(ADVICE - {"wide-section"}, "warning")
    assert rules("--severity", "listed-twice=error") == {"listed-twice": "error"}
    assert "misfiled" not in rules("--advice", "--severity", "misfiled=off")


def test_a_nav_gets_its_faults_named_the_most_useful_first(manual):
    lines = topictree("check", manual, "--advice").out.splitlines()
    rules = [line.rpartition("[")[2][:-1] for line in lines if line.startswith("warning")]
    assert rules[-4:] == ["misfiled", "lone-section", "listed-twice", "no-text-links"]
    assert [(own["page"], own["target"]) for own in advice(manual, "misfiled")] == [
        ("bread7/index.html", "group:bread")
    ]
    assert [own["page"] for own in advice(manual, "lone-section")] == ["lone/index.html"]
    (twice,) = advice(manual, "listed-twice")
    assert (twice["page"], '"garden", "chess"' in twice["message"]) == ("garden0/index.html", True)


def test_a_baseline_holds_advice_back(manual, tmp_path):
    topictree("check", manual, "--advice", "--write-baseline", baseline := tmp_path / "known.json")
    assert "0 warnings" in topictree("check", manual, "--advice", "--baseline", baseline).out


def test_a_misfiled_page_comes_with_its_evidence(make_site):
    (found,) = advice(make_site(in_folders({"bread3.html": "sailing"})), "misfiled")
    assert (found["page"], found["target"]) == ("sailing/bread3.html", "bread/index.html")
    assert 'is in "Sailing", but reads like "Bread": it shares' in found["message"]
    assert advice(make_site(in_folders(), "sound"), "misfiled") == []


def test_a_wide_section_is_offered_its_topics(make_site):
    (found,) = advice(make_site(pile(notes(10))), "wide-section")
    assert found["page"] == "index.html"
    assert all(f'"{subject.title()}" (10)' in found["message"] for subject in SUBJECTS)


@pytest.mark.parametrize(
    ("title", "head"),
    [
        ("Release 1.{n}.0", ""),
        ("Post {letter}", '<meta property="article:published_time" content="2024-01-{n:02}">'),
    ],
)
def test_a_list_by_version_or_date_is_not_too_wide(make_site, title, head):
    values = [{"n": n, "letter": chr(65 + n * 7 % 26)} for n in range(25, 0, -1)]
    files = {f"{own['letter']}.html": page(title.format(**own), head=head.format(**own)) for own in values}
    assert advice(make_site(files | {"index.html": page("Home", links(*files))}), "wide-section") == []


def test_a_page_with_one_child_is_a_lone_section_only_if_it_says_nothing_itself(make_site):
    files = {"index.html": page("Home", links("a/", "b/")), "a/x.html": page("X"), "b/x.html": page("Y")}
    files |= {
        "a/index.html": page("A", links("x.html")),
        "b/index.html": page("B", "word " * 40 + links("x.html")),
    }
    assert [own["page"] for own in advice(make_site(files), "lone-section")] == ["a/index.html"]


def with_menu():
    texts = {
        "index.html": ("Home", 'See <a href="oven.html">the oven</a> first.'),
        "oven.html": ("Oven", 'Bake when the starter is ready, and <a href="knots.html">tie</a> it up.'),
        "starter.html": ("Starter", "Bake with it when ready."),
        "knots.html": ("Knots", "Rope."),
    }
    menu = f"<nav>{links(*texts)}</nav>"
    return {name: page(title, f" <p>{text}</p>", nav=menu) for name, (title, text) in texts.items()}


def test_a_page_that_only_menus_lead_to_is_offered_pages_that_could_link_to_it(make_site):
    (found,) = advice(make_site(with_menu()), "no-text-links")
    assert found["page"] == "starter.html"
    assert 'Link to it from "Oven" (oven.html)' in found["message"]


def test_the_inventory_counts_links_in_text_apart_from_menus(make_site):
    rows = csv.DictReader(io.StringIO(topictree("tree", make_site(with_menu()), "--format", "inventory").out))
    counts = {
        row["id"]: [row[name] for name in ("inlinks", "text_inlinks", "text_outlinks", "text_clicks")]
        for row in rows
    }
    assert counts["knots.html"] == ["3", "1", "0", "2"]
    assert counts["starter.html"] == ["3", "0", "0", ""]

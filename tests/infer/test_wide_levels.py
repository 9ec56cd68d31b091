import random
import string
from html import escape

import pytest
from export_sites import stated
from sites import BASE_URL, links, nodes, page, soup, topictree

from mkdocs_topictree.infer.wide_levels import split_wide_levels
from mkdocs_topictree.options import Options
from mkdocs_topictree.pipeline.analysis import analyse
from mkdocs_topictree.site.tree import Tree

TOPICS = {
    "bread": ["flour", "yeast", "dough", "oven", "crust", "knead"],
    "garden": ["soil", "seed", "compost", "prune", "weed", "mulch"],
    "sailing": ["mast", "keel", "tide", "anchor", "knot", "harbour"],
}


def wide_site(pages, *, listed=False):
    """Home and a child for each title, text and date. Only a listing on home gives them an order."""
    files = {
        f"p{number}.html": page(
            escape(title),
            f"<p>{text}</p>",
            head=f'<meta property="article:published_time" content="{date}">' if date else "",
        )
        for number, (title, text, date) in enumerate(pages)
    }
    listing = links(*((name, title) for name, (title, _, _) in zip(files, pages, strict=True)))
    return files | {"index.html": page("Home", listing if listed else "")}


def topical_pages(count):
    chance = random.Random(1)
    topics = chance.choices(list(TOPICS), k=count)
    return [
        (f"Note {n}", f"Welcome to the notes on {topic}: {' '.join(chance.sample(TOPICS[topic], 3))}", "")
        for n, topic in enumerate(topics)
    ]


def made_up_words(count):
    chance = random.Random(1)
    return ["".join(chance.choices(string.ascii_lowercase, k=8)) for _ in range(count)]


def dated_pages(count):
    """Newest first, thirty in a year."""
    return [
        (word, "", f"{2025 - n // 30}-01-{30 - n % 30:02}") for n, word in enumerate(made_up_words(count))
    ]


@pytest.fixture
def buckets_of(make_site):
    """The buckets under home, as the numbers of their pages by title."""

    def buckets(files):
        analysis = analyse(make_site(files), Options(base_url=BASE_URL))
        found = split_wide_levels(analysis.site, analysis.tree).get("index.html", ())
        members = [member for bucket in found for member in bucket.members]
        assert len(members) == len(set(members))
        return {bucket.title: [int(member[1:-5]) for member in bucket.members] for bucket in found}

    return buckets


def test_topics_are_found_and_named_by_their_telling_terms(buckets_of):
    pages = topical_pages(210)
    buckets = buckets_of(wide_site(pages))
    assert {title.lower(): members for title, members in buckets.items()} == {
        topic: [n for n, (_, text, _) in enumerate(pages) if topic in text] for topic in TOPICS
    }


def test_an_alphabetical_list_gets_topics_and_what_fits_none_goes_under_other(buckets_of):
    pages = [
        (f"{text.split()[-1]} {'abcdefghij'[n % 10]}", text, "")
        for n, (_, text, _) in enumerate(topical_pages(90))
    ]
    buckets = buckets_of(wide_site(sorted([*pages, ("odd", "quantum", "")]), listed=True))
    assert set(buckets) == {"Bread", "Garden", "Sailing", "Other"}


def test_a_locked_level_stays_as_its_owner_saw_it(make_site, tmp_path):
    site, lock = make_site(wide_site(dated_pages(90))), tmp_path / "topictree.lock"
    topictree("lock", site, "--lock", lock)
    analysis = analyse(site, Options(lock=str(lock)))
    assert split_wide_levels(analysis.site, analysis.tree) == {}


def test_made_up_levels_are_on_the_map_and_nowhere_else(make_site):
    site = make_site(wide_site(topical_pages(210)))
    topictree("render", site, "--base-url", BASE_URL)
    assert "Sailing" in soup(site / "sitemap.html").select_one('[data-topictree="map"]').get_text()
    assert len(soup(site / "p0.html").select('[data-topictree="breadcrumbs"] ol > li')) == 2
    assert len(nodes(site)) == 211


@pytest.mark.parametrize("common_words", [0, 400])
def test_weak_topics_give_way_to_letters(buckets_of, common_words):
    chance, words = random.Random(1), made_up_words(600)
    texts = (" ".join(chance.sample(words[200:][:common_words], common_words // 10)) for _ in range(200))
    titles = ["Émile", "42", *words[:198]]
    buckets = buckets_of(wide_site([(title, text, "") for title, text in zip(titles, texts, strict=True)]))
    assert sum(map(len, buckets.values())) == 200
    assert len(buckets) > 4
    for name, members in buckets.items():
        assert all(name[0] <= ["E", "#", *words[:198]][member][0].upper() <= name[-1] for member in members)


def test_titles_with_one_initial_are_cut_into_runs(buckets_of):
    buckets = buckets_of(wide_site([(f"Page {n}", "", "") for n in range(160)]))
    assert buckets == {f"Page {n} – Page {n + 39}": list(range(n, n + 40)) for n in range(0, 160, 40)}


@pytest.mark.parametrize("listed", [False, True])
def test_posts_are_split_by_year(buckets_of, listed):
    buckets = buckets_of(wide_site(dated_pages(90), listed=listed))
    assert list(buckets.items()) == [(f"{2025 - n}", list(range(30 * n, 30 * n + 30))) for n in range(3)]


def test_a_date_in_the_title_counts(buckets_of):
    assert list(
        buckets_of(wide_site([(f"Minutes of {date}", "", "") for _, _, date in dated_pages(60)]))
    ) == ["2025", "2024"]


@pytest.mark.parametrize(
    "files",
    [
        wide_site(topical_pages(50)),
        wide_site(topical_pages(210), listed=True),
        wide_site(dated_pages(40)),
    ],
    ids=["not wide", "in the author's order", "few posts"],
)
def test_other_levels_are_left_alone(buckets_of, files):
    assert buckets_of(files) == {}


def test_dated_pages_in_an_order_of_their_own_are_no_posts(make_site):
    analysis = analyse(make_site(wide_site(dated_pages(90))), Options())
    home, *children = analysis.tree.nodes
    assert (
        split_wide_levels(analysis.site, Tree((home, *sorted(children, key=lambda node: node.title)))) == {}
    )


def test_a_branch_stays_in_sight(buckets_of):
    buckets = buckets_of(wide_site(topical_pages(210)) | {"child.html": stated("Child", "p7.html")})
    assert {member for members in buckets.values() for member in members} == set(range(210)) - {7}


def test_a_level_that_a_theme_declares_flat_is_split_by_its_sections(make_site):
    up = '<link rel="up" href="/topics/">'
    files = {"index.html": page("Home", links("topics/")), "topics/index.html": page("Topics")}
    for section in ("Forms", "Models", "Views"):
        files[f"topics/{section.lower()}/index.html"] = page(section, head=up)
        files |= {f"topics/{section.lower()}/p{n}.html": page(f"{section} {n}", head=up) for n in range(7)}
    analysis = analyse(make_site(files), Options())
    buckets = split_wide_levels(analysis.site, analysis.tree)["topics/index.html"]
    assert [(bucket.title, len(bucket.members)) for bucket in buckets] == [
        ("Forms", 8),
        ("Models", 8),
        ("Views", 8),
    ]

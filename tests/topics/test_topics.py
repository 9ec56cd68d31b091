import random
import string
import subprocess
import sys

import pytest
from mkdocs_projects import build, material, run_tool, source, write_project
from sites import BASE_URL, links, nodes, page, parents, snapshot, topictree
from topic_sites import FILLER, SUBJECTS, branches, config, notes, pile, subject_of, subjects_by_branch

BY_NAME = {subject.capitalize(): {subject} for subject in SUBJECTS}


def nonsense(count, seed=1):
    chance = random.Random(seed)
    words = ["".join(chance.choices(string.ascii_lowercase, k=8)) for _ in range(400)]
    return {f"odd{n}.html": (words[n], " ".join(chance.sample(words, 30))) for n in range(count)}


def piles_in_folders(**piles):
    files = {"index.html": page("Home", links(*(f"{folder}/" for folder in piles)))}
    for folder, found in piles.items():
        files |= {f"{folder}/{name}": text for name, text in pile(found).items()}
    return files


def test_a_pile_is_divided_into_topics_with_the_names_of_its_subjects(make_site):
    site = make_site(pile(notes(30)))
    assert subjects_by_branch(site, "--topics") == BY_NAME
    assert {node["source"] for node in nodes(site, "--topics").values()} == {"home", "topic"}
    assert set(parents(site).values()) <= {"index.html", None}


def test_topics_found_in_a_sample_take_in_every_page(make_site):
    assert subjects_by_branch(make_site(pile(notes(320))), "--topics") == BY_NAME


def test_an_unspaced_language_gets_whole_words_and_its_own_word_for_other(make_site):
    subjects = {
        "面包烘焙": "面粉 酵母 面团 烤箱 外皮 揉捏 发酵 黑麦 黄油 吐司",
        "花园": "土壤 种子 堆肥 修剪 杂草 铁锹 开放 根系 篱笆 霜冻",
        "帆船": "桅杆 龙骨 潮汐 锚链 绳结 港口 方向 浮标 甲板 大风",
    }
    found = notes(20, subjects, "的 和 是 我们 可以 ， 。", gap="") | {"odd.html": ("杂记", "量子纠缠")}
    assert subjects_by_branch(make_site(pile(found, lang="zh")), "--topics") == {
        **{subject: {subject} for subject in subjects},
        "其他": {"odd"},
    }


def test_a_phrase_is_spelt_as_the_author_spells_it(make_site):
    subjects = {
        "PostgreSQL": SUBJECTS["bread"],
        "game theory": SUBJECTS["chess"],
        "sailing": SUBJECTS["sailing"],
    }
    found = {
        name.replace(" ", ""): (title.replace("postgresql", "PostgreSQL"), text)
        for name, (title, text) in notes(20, subjects).items()
    }
    assert set(branches(make_site(pile(found)), "--topics")) == {"PostgreSQL", "Game theory", "Sailing"}


def test_pages_without_topics_get_no_poor_ones(make_site):
    site = make_site(pile(nonsense(120)))
    assert set(branches(site, "--topics")) == {"Other"}
    assert "120 pages went under Other" in topictree("render", site, "--topics").err
    sorted_site = make_site(pile(notes(20) | nonsense(10)), "sorted")
    assert "went under" not in topictree("render", sorted_site, "--topics").err


def test_a_few_clear_topics_are_found_among_many_pages_that_have_none(make_site):
    found = subjects_by_branch(make_site(pile(notes(6) | nonsense(120))), "--topics")
    assert all({subject} in found.values() for subject in SUBJECTS)


def test_a_note_that_the_others_link_to_is_the_topics_page(make_site):
    found = notes(20) | {"hub.html": ("Sailing", SUBJECTS["sailing"])}
    for name in (name for name in found if name.startswith("sailing")):
        found[name] = found[name][0], f'{found[name][1]} <a href="hub.html">more</a> of it'
    placed = parents(make_site(pile(found)), "--topics")
    assert {placed[f"sailing{n}.html"] for n in range(20)} == {"hub.html"}
    assert placed["hub.html"] == "index.html"


def test_a_shared_tag_names_its_topic(make_site):
    heads = {f"bread{n}.html": '<meta property="article:tag" content="Baking">' for n in range(8)}
    heads |= {f"chess{n}.html": '<meta property="article:tag" content="todo">' for n in range(20)}
    found = subjects_by_branch(make_site(pile(notes(20), heads=heads)), "--topics")
    assert (found["Baking"], found["Chess"]) == ({"bread"}, {"chess"})


def test_a_sure_hub_and_the_menu_keep_their_places(make_site):
    files = pile(notes(20))
    menu = '<nav><a href="/">Home</a> <a href="/about.html">About</a> <a href="/guide/">Guide</a></nav>'
    files["index.html"] = files["index.html"].replace("<main", f"{menu}<main")
    files |= {
        "about.html": page("About"),
        "guide/index.html": page("Guide", links(*(f"{n}.html" for n in range(5)))),
    }
    files |= {f"guide/{n}.html": page(f"Step {n}", SUBJECTS["bread"]) for n in range(5)}
    found = subjects_by_branch(make_site(files), "--topics")
    assert found == BY_NAME | {"About": {"about"}, "Guide": {"guide/", "guide/index"}}


@pytest.mark.parametrize("most", [2, 3, 4, 8])
def test_home_keeps_no_more_than_max_children(make_site, most):
    site = make_site(pile(notes(20) | nonsense(5)))
    found = branches(site, *config(site, topics=True, max_children=most))
    assert len(found) <= most
    assert sum(map(len, found.values())) == 85


def test_a_lower_level_is_divided_only_where_its_topics_are_clear(make_site):
    placed = parents(make_site(piles_in_folders(a=notes(10), b=nonsense(40))), "--topics")
    assert {placed[f"a/{subject}3.html"] for subject in SUBJECTS} == {f"[{name}]" for name in BY_NAME}
    assert {placed[f"b/odd{n}.html"] for n in range(40)} == {"b/index.html"}


def test_a_word_that_the_rest_of_the_site_uses_names_no_topic(make_site):
    stubs = notes(10, {name: SUBJECTS[name] for name in ("garden", "chess")}, filler="")
    prose = notes(10, {"bread": SUBJECTS["bread"]}, filler="the")
    prose = {name: (title, text.replace("bread", "the")) for name, (title, text) in prose.items()}
    elsewhere = {name: (title, f"the {text}") for name, (title, text) in nonsense(60).items()}
    files = piles_in_folders(a=stubs | prose, b=elsewhere)
    name = parents(make_site(files), "--topics")["a/bread3.html"]
    assert name.startswith("[")
    assert "the" not in name.lower()


def test_a_short_and_common_word_that_few_titles_have_names_no_topic(make_site):
    found = notes(20, {name: SUBJECTS[name] for name in ("garden", "chess")}, filler="")
    for name, (_, text) in notes(30, {"bread": SUBJECTS["bread"]}, filler="").items():
        words = text.replace("bread", "").split()
        found[name] = (
            f"{words[0]} with {words[1]}" if "1." in name or "2." in name else words[0],
            " with ".join(words),
        )
    names = " ".join(branches(make_site(pile(found)), "--topics")).lower()
    assert "garden" in names
    assert "with" not in names


def test_a_page_that_a_section_refused_is_not_offered_to_it_again(make_site):
    # Within the topic, the filler is all that sets two of the notes apart, and the sagas have it too.
    found = notes(15) | notes(15, {"sailing": SUBJECTS["sailing"]}, filler="") | nonsense(10)
    found |= {
        name: (found[name][0], f"{found[name][1]} {FILLER}") for name in ("sailing0.html", "sailing1.html")
    }
    words, tags = SUBJECTS["sailing"].split(), {}
    for n in range(3):
        found[f"saga{n}.html"] = f"Saga {n}", f"hero plot quest sailing {' '.join(words[n::4])} {FILLER}"
        tags[f"saga{n}.html"] = "Stories"
    tags |= {f"{subject}{n}.html": subject for subject in ("bread", "chess", "garden") for n in range(5)}
    heads = {name: f'<meta property="article:tag" content="{tag}">' for name, tag in tags.items()}
    site = make_site(pile(found, heads=heads))
    placed = parents(site, *config(site, topics=True, group_by=["tags"], max_children=5))
    assert {subject_of(name) for name in found if placed[name] == "[Stories]"} == {"saga"}


def test_neither_a_heap_of_essays_nor_all_notes_in_one_language_are_one_topic(make_site):
    found, chance = notes(40), random.Random(1)
    words = [title for title, _ in nonsense(345, seed=3).values()]
    diction, subjects = words[:300], words[302::3]
    for n in range(120):
        found[f"essay{n}.html"] = (
            chance.choice(diction),
            " ".join([subjects[n % 15], *chance.sample(diction, 30)]),
        )
    topics = branches(make_site(pile(found)), "--topics")
    assert {
        title: len(pages) for title, pages in topics.items() if len(pages) >= 40 and title != "Other"
    } == dict.fromkeys(BY_NAME, 40)


def test_a_level_that_is_stated_is_not_divided(make_site, tmp_path):
    site, lock = make_site(pile(notes(20))), tmp_path / "flat.lock"
    topictree("lock", site, "--lock", lock)
    assert set(parents(site, "--topics", "--lock", lock).values()) <= {"index.html", None}
    (tmp_path / "all.toml").write_text('[groups]\nAll = ["*.html"]')
    assert len(nodes(site, "--topics", "--config", tmp_path / "all.toml")) == 82


def test_locked_topics_keep_their_new_names_and_take_in_new_pages(make_site, tmp_path):
    every, lock = notes(25), tmp_path / "topictree.lock"
    old = {name: note for name, note in every.items() if not name.endswith(("3.html", "7.html"))}
    topictree("lock", make_site(pile(old), "old"), "--topics", "--lock", lock)
    lock.write_text(lock.read_text().replace("[Bread]", "[Kitchen]"))
    site = make_site(pile(every))
    found = subjects_by_branch(site, "--topics", "--lock", lock)
    assert found == {name.replace("Bread", "Kitchen"): own for name, own in BY_NAME.items()}
    assert nodes(site, "--topics", "--lock", lock)["bread3.html"]["source"] == "topic"
    assert parents(site, "--lock", lock)["bread3.html"] == "index.html"
    topictree("lock", site, "--topics", "--lock", lock)
    assert parents(site, "--lock", lock)["bread3.html"] == "[Kitchen]"


def test_a_few_pages_teach_a_group_and_other_subjects_get_topics_of_their_own(make_site, tmp_path):
    file = tmp_path / "groups.toml"
    file.write_text('[groups]\nFood = ["bread[012].html"]\nBoats = ["sailing[012].html"]')
    assert subjects_by_branch(make_site(pile(notes(25))), "--topics", "--config", file) == {
        "Food": {"bread"},
        "Boats": {"sailing"},
        "Chess": {"chess"},
        "Garden": {"garden"},
    }


def test_explain_says_what_a_page_shares_with_its_topic(make_site):
    site = make_site(pile(notes(20) | {"odd.html": ("Odd", "quantum")}))
    said = topictree("explain", site, "bread1.html", "--topics").out
    words = next(line for line in said.splitlines() if "shares these words" in line).partition(": ")[2]
    assert "Why the topic Bread:" in said
    assert set(words.lower().replace(",", "").split()) <= {"bread", *SUBJECTS["bread"].split()}
    assert "fits none of the topics" in topictree("explain", site, "odd.html", "--topics").out


def test_a_second_render_changes_nothing(make_site):
    site = make_site(pile(notes(20)))
    topictree("render", site, "--topics", "--base-url", BASE_URL)
    first = snapshot(site)
    topictree("render", site, "--topics", "--base-url", BASE_URL)
    assert snapshot(site) == first


def test_render_says_when_there_is_no_hierarchy_and_what_would_give_one(make_site):
    found = notes(20)
    plain = topictree("render", make_site(pile(found))).err
    assert "80 pages stand side by side under Notes" in plain
    assert ("--topics" in plain, "--group-by" in plain) == (True, False)
    heads = {name: f'<meta property="article:tag" content="{subject_of(name)}">' for name in found}
    tagged = make_site(pile(found, heads=heads), "tagged")
    assert "--group-by tags puts 80 pages" in topictree("render", tagged).err
    for flags in (["--topics"], ["--group-by", "tags"]):
        assert "side by side" not in topictree("render", tagged, *flags).err


def test_scikit_learn_is_imported_only_for_a_level_to_divide(make_site):
    code = "import sys, mkdocs_topictree as t; t.render_site(sys.argv[1], t.Options(topics=True)); print(*sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", code, make_site(pile(notes(4)))], capture_output=True, check=True
    )
    assert {b"mkdocs_topictree", b"sklearn"} & set(run.stdout.split()) == {b"mkdocs_topictree"}


def test_a_vault_gets_a_sidebar_of_its_terms_and_topics(tmp_path):
    docs = {"index.md": source("Notes")}
    for name, (title, text) in notes(15).items():
        is_tagged = name.startswith("bread") and len(name) == len("bread0.html")
        docs[name.replace(".html", ".md")] = source(
            title, text, **({"tags": ["Baking"]} if is_tagged else {})
        )
    settings = {"nav": True, "topics": True, "group_by": "tags"}
    built = build(
        write_project(tmp_path, docs, theme=material(), plugins=["search", {"topictree": settings}])
    )
    top = built.page("index.html").select(".md-nav--primary > ul > li > label.md-nav__link .md-ellipsis")
    assert [item.get_text(strip=True) for item in top][-4:] == ["Baking", "Chess", "Garden", "Sailing"]
    assert built.crumbs("bread12/index.html")[1] == "Baking"
    assert nodes(built.site)["chess1/index.html"]["source"] == "topic"


def test_a_build_offers_the_key_that_would_work(tmp_path):
    docs = {
        name.replace(".html", ".md"): source(title, text, area=subject_of(name), author=f"A{len(title) % 3}")
        for name, (title, text) in notes(8).items()
    }
    plugins = ["search", {"topictree": {"nav": True}}]
    said = build(write_project(tmp_path, docs | {"index.md": source("Notes")}, plugins=plugins)).logged()
    assert said.count("`group_by: [area]` puts 32 pages") == 1
    assert "`topics: true`" in said


def test_a_level_that_filing_makes_narrow_still_gets_its_topics(make_site):
    found = notes(6)
    heads = {f"bread{n}.html": '<meta property="article:tag" content="Baking">' for n in range(2)}
    heads |= {f"chess{n}.html": '<meta property="article:tag" content="Games">' for n in range(2)}
    placed = subjects_by_branch(make_site(pile(found, heads=heads)), "--topics", "--group-by", "tags")
    assert placed == {"Baking": {"bread"}, "Games": {"chess"}, "Garden": {"garden"}, "Sailing": {"sailing"}}


def test_each_language_has_topics_of_its_own(make_site):
    german = {
        "brot": "mehl hefe teig ofen kruste kneten laib krume",
        "schach": "bauer turm läufer matt zug feld dame könig",
    }
    files = pile(notes(12)) | {
        f"de/{name}": text for name, text in pile(notes(14, german, "der die und"), lang="de").items()
    }
    files["de/odd.html"] = page("Quanten", lang="de")
    files["index.html"] = files["index.html"].replace(
        "</main>", '<a href="de/" hreflang="de">Deutsch</a></main>'
    )
    placed = parents(make_site(files), "--topics")
    assert [placed[name] for name in ("de/index.html", "de/brot1.html", "de/odd.html", "chess1.html")] == [
        "index.html",
        "[Brot]",
        "[Sonstiges]",
        "[Chess]",
    ]


def test_sphinx_gives_terms_in_its_field_lists(tmp_path):
    (tmp_path / "conf.py").write_text(
        'extensions = ["mkdocs_topictree.sphinx"]\ntopictree = {"group_by": ["tags"]}'
    )
    (tmp_path / "index.rst").write_text("Home\n====\n")
    for n, tags in enumerate(["bread, todo", "Bread", "chess", "chess"]):
        (tmp_path / f"n{n}.rst").write_text(f":orphan:\n:tags: {tags}\n\nNote {n}\n======\n")
    run_tool(tmp_path, "sphinx-build", "-q", ".", "out")
    placed = parents(tmp_path / "out")
    assert [placed[f"n{n}.html"].lower() for n in range(4)] == ["[bread]", "[bread]", "[chess]", "[chess]"]

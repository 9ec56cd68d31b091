import random

import pytest
from sites import links, nodes, page
from topic_sites import SUBJECTS, config

WORDS = " ".join(SUBJECTS.values()).split()
TERMS = ["bread", "Bread", "a/b", "a/b/c", "a", "b/a", "/", "Other", "todo", "pawn", "Home"]


def random_site(chance):
    """Pages in a few folders, with words, links, terms and stated parents by chance. Some have no text."""
    folders = ["", "", "", "a/", "a/b/", "tags/"]
    names = [f"{chance.choice(folders)}p{n}.html" for n in range(chance.choice([8, 30, 90]))]
    names += ["index.html", *chance.sample(["a/index.html", "tags/bread.html", "a.html"], 2)]
    files = {}
    for name in names:
        start = chance.randrange(0, len(WORDS), 12)
        words = chance.choices(WORDS[start : start + 12], k=chance.choice([0, 1, 12, 12]))
        head = "".join(
            f'<meta property="article:tag" content="{term}">'
            for term in chance.sample(TERMS, chance.randrange(3))
        )
        head += f'<meta name="topictree:parent" content="/{chance.choice(names)}">' * (chance.random() < 0.05)
        linked = links(*(f"/{other}" for other in chance.sample(names, chance.choice([0, 0, 1, 5]))))
        files[name] = page(chance.choice([*words, *TERMS]), f" <p>{' '.join(words)}</p> {linked}", head=head)
    return files


@pytest.mark.parametrize("seed", range(25))
def test_terms_and_topics_leave_a_whole_tree(make_site, seed):
    chance = random.Random(seed)
    site, most = make_site(random_site(chance)), chance.choice([4, 8, 20])
    plain = nodes(site)
    tree = nodes(site, *config(site, topics=True, group_by=["tags"] * (seed % 2), max_children=most))
    pages = {id_ for id_, node in tree.items() if node["kind"] == "page"}
    assert pages == {id_ for id_, node in plain.items() if node["kind"] == "page"}
    places = {id_: at for at, id_ in enumerate(tree)}
    assert all(places[node["parent"]] < places[id_] for id_, node in list(tree.items())[1:])
    assert tree.keys() - pages <= {node["parent"] for node in tree.values()}
    assert all(
        tree[id_]["parent"] == node["parent"] for id_, node in plain.items() if node["source"] == "override"
    )
    assert sum(node["parent"] == "index.html" for node in tree.values()) <= most

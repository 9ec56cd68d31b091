import json

import pytest
from mkdocs_projects import build, material, source, write_project
from sites import BASE_URL, links, nodes, page, parents, snapshot, soup, topictree
from topic_sites import config, notes, pile, subject_of

BY_TAGS = ("--group-by", "tags")


def tagged(*terms):
    return "".join(f'<meta property="article:tag" content="{term}">' for term in terms)


def json_ld(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def site_of(*terms_of_pages):
    """Home, and a page `N.html` with each list of tags."""
    files = {f"{n}.html": page(f"Note {n}", head=tagged(*own)) for n, own in enumerate(terms_of_pages)}
    return files | {"index.html": page("Home", links(*files))}


def trails(site, *flags):
    """The titles between home and each page."""
    tree, found = nodes(site, *flags), {None: []}
    for id_, node in tree.items():
        found[id_] = [*found[node["parent"]], node["title"]]
    return {id_.removesuffix(".html"): " > ".join(found[id_][1:-1]) for id_ in tree}


def test_spellings_of_one_term_make_one_group(make_site):
    spellings = ["Machine Learning", "machine-learning", "#MachineLearning", "C++", "C++", "C#", "C#"]
    site = make_site(site_of(*([term] for term in spellings)))
    assert [trails(site, *BY_TAGS)[str(n)] for n in range(7)] == [*["Machine Learning"] * 3, *spellings[3:]]
    assert nodes(site, *BY_TAGS)["0.html"]["source"] == "term"


def test_statuses_and_terms_of_nearly_every_page_or_of_one_are_passed_over(make_site):
    own = [
        ["todo", "bread"],
        ["todo", "bread"],
        ["todo", "lonely"],
        ["status/done"],
        ["status/done"],
        ["🌱"],
        ["🌱"],
    ]
    found = trails(make_site(site_of(*(["note", *terms] for terms in own))), *BY_TAGS)
    assert [found[str(n)] for n in range(7)] == ["bread", "bread", "", "", "", "", ""]


def test_terms_nest_by_their_spelling_and_by_their_pages(make_site):
    own = [["food/bread"], ["food/bread"], ["food/rare"], ["code", "python"], ["code", "python"], ["code"]]
    found = trails(make_site(site_of(*own, ["CI/CD"], ["CI/CD"])), *BY_TAGS)
    expected = ["food > bread", "food > bread", "food", "code > python", "code > python", "code", "CI/CD"]
    assert [found[str(n)] for n in range(7)] == expected


def test_a_page_goes_under_the_term_whose_pages_read_like_it(make_site):
    found = notes(10)
    heads = {name: tagged(*["weekend"] * (n % 4 == 0), subject_of(name)) for n, name in enumerate(found)}
    placed = parents(make_site(pile(found, heads=heads)), *BY_TAGS)
    assert all(placed[name] == f"[{subject_of(name)}]" for name in found)


def test_a_note_of_the_terms_name_is_the_parent_unless_it_may_never_be(make_site):
    files = site_of(["sour-dough"], ["sour-dough"], [], []) | {
        "s.html": page("Sourdough", head=tagged("sour-dough"))
    }
    site = make_site(files)
    placed = parents(site, *BY_TAGS)
    assert (placed["0.html"], placed["s.html"]) == ("s.html", "index.html")
    assert parents(site, *BY_TAGS, *config(site, never_parent=["s.md"]))["0.html"] == "[sour-dough]"


@pytest.mark.parametrize(
    ("key", "head", "body"),
    [
        ("categories", '<meta property="article:section" content="{}">', ""),
        ("Category", json_ld({"@type": "BlogPosting", "articleSection": ["{}"]}), ""),
        ("tags", json_ld({"@graph": [{"@type": "Article", "keywords": "{}, all"}]}), ""),
        ("tags", "", '<a rel="tag" href="https://other.example/x">#{}</a>'),
        ("categories", "", '<a rel="category tag" href="gone/">{}</a>'),
    ],
)
def test_built_pages_show_their_terms(make_site, key, head, body):
    cloud = '<aside><a rel="tag" href="a/">red</a> <a rel="category" href="b/">blue</a></aside>'
    terms = ["red", "red", "blue", "blue"]
    files = {
        f"{n}.html": page(f"Note {n}", body.replace("{}", term), head=head.replace("{}", term), nav=cloud)
        for n, term in enumerate(terms)
    }
    placed = parents(make_site(files | {"index.html": page("Home", links(*files))}), "--group-by", key)
    assert [placed[name] for name in files] == [f"[{term}]" for term in terms]


def blog():
    """Posts that declare `Posts` as their parent, and lists of categories, one of which runs over two pages."""
    posts = [f"/p{n}/" for n in range(8)]
    files = {
        "index.html": page("Blog", links("/posts/", "/categories/")),
        "posts/index.html": page("Posts", links(*posts)),
    }
    for n, post in enumerate(posts):
        crumbs = [("Posts", f"{BASE_URL}posts/"), (f"Post {n}", BASE_URL + post[1:])]
        items = [{"position": at, "name": name, "item": url} for at, (name, url) in enumerate(crumbs, 1)]
        head = json_ld({"@type": "BreadcrumbList", "itemListElement": items}) + tagged("misc") * (n > 3)
        files[f"p{n}/index.html"] = page(f"Post {n}", head=head)
    first = f'<link rel="canonical" href="{BASE_URL}categories/food/">'
    return files | {
        "categories/index.html": page("Categories", links("food/", "travel/")),
        "categories/food/index.html": page("Category: Food", links(*posts[:2], ("page/2/", "Next"))),
        "categories/food/page/2/index.html": page("Category: Food", links(posts[2]), head=first),
        "categories/travel/index.html": page("Travel", links(*posts[3:5])),
    }


def test_the_first_key_with_a_usable_term_decides_and_the_sites_list_is_the_parent(make_site):
    placed = parents(make_site(blog()), "--base-url", BASE_URL, "--group-by", "categories", *BY_TAGS)
    expected = ["categories/food/index.html"] * 3 + ["categories/travel/index.html"] * 2 + ["[misc]"] * 3
    assert [placed[f"p{n}/index.html"] for n in range(8)] == expected


def test_our_list_replaces_the_pages_own_where_an_option_differs_and_clean_restores_it(make_site):
    site = make_site(blog())
    before = snapshot(site)

    def listed(post):
        scripts = soup(site / post / "index.html").select('script[type="application/ld+json"]')
        return [[item["name"] for item in json.loads(script.string)["itemListElement"]] for script in scripts]

    topictree("render", site, "--base-url", BASE_URL, "--group-by", "categories", "--no-sitemap")
    assert listed("p3") == [["Blog", "Categories", "Travel", "Post 3"]]
    assert listed("p7") == [["Posts", "Post 7"]]
    topictree("clean", site)
    assert snapshot(site) == before


def test_breadcrumbs_that_are_not_trusted_place_nothing(make_site):
    site = make_site(blog())
    sources = (
        nodes(site, *config(site, base_url=BASE_URL, trust_breadcrumbs=is_trusted))["p0/index.html"]["source"]
        for is_trusted in (True, False)
    )
    assert list(sources) == ["declared", "inferred"]


@pytest.mark.parametrize("method", ["auto", "bfs"])
def test_nothing_is_inferred_under_a_page_of_never_parent(make_site, method):
    files = {
        "index.html": page("Home", links("diary/")),
        "diary/index.html": page("Diary", links("a.html", "b.html")),
    }
    files |= {
        "diary/a.html": page("A"),
        "diary/b.html": page("B", head='<meta name="topictree:parent" content="./">'),
    }
    site = make_site(files)
    assert parents(site, "--method", method)["diary/a.html"] == "diary/index.html"
    placed = parents(site, *config(site, never_parent="diary/index.html", method=method))
    assert (placed["diary/a.html"], placed["diary/b.html"]) == ("index.html", "diary/index.html")


def test_a_key_that_gives_nothing_is_named_with_one_that_would(make_site):
    site = make_site(site_of(["a"], ["a"], ["b"], ["b"]))
    said = topictree("tree", site, "--group-by", "tgas").err
    assert "no usable term under 'tgas'" in said
    assert "Try tags." in said


def test_explain_lists_a_pages_terms(make_site):
    site = make_site(site_of(["a", "todo"], ["a"], ["b"], ["b"]))
    assert "Its terms: a, todo." in topictree("explain", site, "0.html", *BY_TAGS).out


def test_front_matter_gives_terms_however_it_is_typed(tmp_path):
    typed = [
        "Topic: Bread",
        "topics: [bread]",
        "topic: '[[Bread|loaves]]'",
        "topic: [[Bread]]",
        "topic: '#bread #x'",
    ]
    docs = {f"n{n}.md": f"---\n{line}\n---\n# Note {n}" for n, line in enumerate(typed)}
    docs |= {
        "index.md": source("Home"),
        "a.md": source("A", secret="hush"),
        "b.md": source("B", secret="hush"),
    }
    built = build(write_project(tmp_path, docs, plugins=["search", {"topictree": {"group_by": ["topic"]}}]))
    assert {built.crumbs(f"n{n}/index.html")[1] for n in range(5)} == {"Bread"}
    assert not any(b"hush" in content for content in snapshot(built.site).values())
    assert parents(built.site, "--group-by", "secret")["a/index.html"] == "[hush]"


def test_a_written_nav_outranks_terms_but_a_blogs_posts_follow_them(tmp_path):
    docs = {
        "index.md": source("Home"),
        "blog/index.md": source("Blog"),
        "a.md": source("A", categories=["Food"]),
    }
    for n, category in enumerate(["Food", "Food", "Travel", "Travel"]):
        docs[f"blog/posts/p{n}.md"] = (
            f"---\ndate: 2024-01-0{n + 1}\ncategories: [{category}]\n---\n# Post {n}"
        )
    plugins = ["search", {"blog": {"post_url_format": "{slug}"}}, {"topictree": {"group_by": "categories"}}]
    nav = ["index.md", "a.md", "blog/index.md"]
    placed = parents(build(write_project(tmp_path, docs, theme=material(), plugins=plugins, nav=nav)).site)
    assert placed["blog/post-0/index.html"] == "blog/category/food/index.html"
    assert placed["a/index.html"] == "index.html"


def test_a_list_is_known_by_its_pages_terms_whatever_its_title_and_its_sidebar(make_site):
    files = {"about.html": page("About")}
    for word in ("Cakes", "Soups", "Pies", "Drinks", "Salads"):
        posts = {
            f"{word}{n}.html": page(
                f"Post {word} {n}", head=f'<meta property="article:section" content="{word}">'
            )
            for n in range(2)
        }
        listing = links(*(f"/{name}" for name in posts)) + '<p><a href="/about.html">Who we are</a></p>'
        files |= posts | {
            f"category/{word[0]}{len(word)}/index.html": page(f"The best {word.lower()} of all", listing)
        }
    placed = parents(
        make_site(files | {"index.html": page("Home", links(*files))}), "--group-by", "categories"
    )
    assert (placed["Cakes0.html"], placed["about.html"]) == ("category/C5/index.html", "index.html")

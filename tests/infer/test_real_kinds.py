"""Kinds of site on which the tree went wrong: blogs, shops, vaults, and themes with odd breadcrumbs."""

from itertools import chain

import pytest
from sites import links, nodes, page, parents

from mkdocs_topictree import build_tree

KINDS = ["Soups", "Cakes", "Salads", "Drinks"]
RECIPES = {kind: [f"{kind[:-1]} {letter}" for letter in "abcdef"] for kind in KINDS}


def slug(title):
    return title.lower().replace(" ", "-")


def link(title, folder=""):
    return f'<a href="/{folder}{slug(title)}/">{title}</a>'


def listed(titles, folder=""):
    return links(*((f"/{folder}{slug(title)}/", title) for title in titles))


def file(title, folder=""):
    return f"{folder}{slug(title)}/index.html"


def recipes(**furniture):
    return {file(t): page(t, f"<p>Cook {t}.</p>", **furniture) for own in RECIPES.values() for t in own}


def test_later_pages_that_name_the_first_as_canonical_still_fill_its_list(make_site):
    files = recipes() | {"index.html": page("Home", listed(KINDS, "categories/"))}
    for kind, own in RECIPES.items():
        first = f"categories/{slug(kind)}/"
        files[f"{first}index.html"] = page(kind, listed(own[:3]) + links((f"/{first}page/2/", "Next")))
        head = f'<link rel="canonical" href="/{first}">'
        files[f"{first}page/2/index.html"] = page(kind, listed(own[3:]), head=head)
    found = parents(make_site(files))
    assert {found[file(title)] for title in RECIPES["Soups"]} == {"categories/soups/index.html"}


def test_a_menu_that_home_words_otherwise_does_not_hang_from_a_link_in_the_footer(make_site):
    def nav(first):
        return f"<nav>{links(('https://example.net/', first))[:-5]}{listed(KINDS, 'category/')[4:]}</nav>"

    files = recipes(nav=nav("Offer")) | {file("Advertise"): page("Advertise", nav=nav("Offer"))}
    files |= {file(k, "category/"): page(k, listed(own), nav=nav("Offer")) for k, own in RECIPES.items()}
    files |= {"index.html": page("Home", nav=nav("Sale")), file("Contact"): page("Contact", nav=nav("Sale"))}
    footer = f"<footer>{listed(['Advertise', 'Contact'])}</footer></body>"
    found = parents(make_site({path: text.replace("</body>", footer) for path, text in files.items()}))
    assert {found[file(kind, "category/")] for kind in KINDS} == {"index.html"}


def test_categories_that_name_each_other_under_their_posts_are_siblings(make_site):
    nav = f"<aside><h3>Categories</h3>{listed(KINDS, 'category/')}</aside>"

    def teasers(titles, other):
        label = f'<span class="post-category">{link(other, "category/")}</span>'
        return "".join(f"<div><div>{label}</div><h2>{link(title)}</h2></div>" for title in titles)

    files = recipes(nav=nav) | {"index.html": page("Home", teasers(RECIPES["Soups"][:2], "Soups"), nav=nav)}
    for kind, other in zip(KINDS, KINDS[1:] + KINDS[:1], strict=True):
        body = teasers(RECIPES[kind][:5], kind) + teasers(RECIPES[kind][5:], other)
        files[file(kind, "category/")] = page(kind, body, nav=nav)
    found = parents(make_site(files))
    assert {found[file(kind, "category/")] for kind in KINDS} == {"index.html"}


def test_a_product_lies_under_the_innermost_category_that_it_names(make_site):
    outer = "product-category/"
    inner = f"{outer}food/"
    every = [title for own in RECIPES.values() for title in own]
    files = {"index.html": page("Shop", listed(["Food"], outer))}
    files[file("Food", outer)] = page("Food", listed(KINDS, inner) + listed(every, "product/"))
    for kind, own in RECIPES.items():
        files[file(kind, inner)] = page(kind, listed(own[:5], "product/"))
        line = f'<p class="posted_in">Categories: {link("Food", outer)}, {link(kind, inner)}</p>'
        files |= {file(title, "product/"): page(title, line) for title in own}
    tree = nodes(make_site(files))
    assert {tree[file(title, "product/")]["parent"] for title in RECIPES["Soups"][:5]} == {
        file("Soups", inner)
    }
    unlisted = tree[file("Soup f", "product/")]
    assert unlisted["parent"] == file("Soups", inner) or unlisted["confidence"] < 0.9


def test_nothing_lies_under_a_list_of_all_the_pages_in_one_language(make_site):
    files = {"index.html": page("Welcome", links("/en/", "/fr/"))}
    for lang in ("en", "fr"):
        here = f"{lang}/"
        nav = f"<aside><p>See the {link('Page list', here)}.</p></aside>"
        bodies = {"Page list": listed(sorted([*KINDS, *chain(*RECIPES.values())]), here)}
        for kind, own in RECIPES.items():
            bodies[kind] = listed(own, here)
            bodies |= {title: listed([kind, *(t for t in own if t != title)], here) for title in own}
        files |= {file(t, here): page(t, body, nav=nav, lang=lang) for t, body in bodies.items()}
        files[f"{here}index.html"] = page("Home", listed(KINDS, here), nav=nav, lang=lang)
    found = parents(make_site(files))
    assert {found[file(title, "fr/")] for title in RECIPES["Cakes"]} == {"fr/cakes/index.html"}
    assert not [above for above in found.values() if "page-list" in str(above)]


def test_tags_lie_under_the_index_of_tags_and_not_under_articles(make_site):
    tags = [f"Tag {title}" for title in RECIPES["Soups"]]
    files = {"index.html": page("Home", listed(RECIPES["Soups"]))}
    for title, tag in zip(RECIPES["Soups"], tags, strict=True):
        files[file(title)] = page(title, listed([tag], "tags/").replace("<ul>", '<ul class="tags">'))
        files[file(tag, "tags/")] = page(tag, listed([title]))
    sections = (f"<div><h2>{link(tag, 'tags/')}</h2><p>One item.</p></div>" for tag in tags)
    files["tags/index.html"] = page("Tags", "".join(sections))
    found = parents(make_site(files))
    assert {found[file(tag, "tags/")] for tag in tags} == {"tags/index.html"}


def test_entries_of_one_list_stay_side_by_side_though_one_mentions_another(make_site):
    commands = ["Insert", "Update", "Delete", "Select", "Replace", "Vacuum"]
    files = {"index.html": page("Home", listed(["Syntax", "About"])), file("About"): page("About")}
    files[file("Syntax")] = page("Syntax", listed(commands))
    for command in commands:
        others = "".join(f"<p>It is not like {link(other)} at all.</p>" for other in commands[:3])
        files[file(command)] = page(command, others)
    found = parents(make_site(files))
    assert {found[file(command)] for command in commands} == {"syntax/index.html"}


def test_a_long_diary_holds_nothing(make_site):
    loose = [f"Thought {a}{b}" for a in "abcdefgh" for b in "klmnop"]
    files = recipes() | {file(kind): page(kind, listed(own)) for kind, own in RECIPES.items()}
    files |= {file(title): page(title, f"<p>On {title}.</p>") for title in loose}
    days = (
        f"<p>{'Today was a long day of reading. ' * 12}I thought of {link(t)}.</p>"
        for t in loose + RECIPES["Cakes"]
    )
    files[file("Log")] = page("Log", "".join(days))
    files["index.html"] = page("Home", f"{listed(KINDS)}<p>I also keep a {link('Log')} here.</p>")
    assert not build_tree(make_site(files)).children[file("Log")]


def test_a_list_under_a_heading_that_is_a_link_belongs_to_that_note(make_site):
    outline = "".join(
        f"<h2>{link(kind)}</h2><p>Some words.</p>{listed(own)}" for kind, own in RECIPES.items()
    )
    files = recipes() | {file(kind): page(kind, "<p>A topic.</p>") for kind in KINDS}
    files |= {"index.html": page("Home", listed(["Cooking"])), file("Cooking"): page("Cooking", outline)}
    found = parents(make_site(files))
    assert {found[file(title)] for title in RECIPES["Salads"]} == {"salads/index.html"}


def test_a_note_that_is_only_mentioned_is_less_sure_than_one_that_is_listed(make_site):
    files = recipes() | {file(kind): page(kind, listed(own)) for kind, own in RECIPES.items()}
    files |= {"index.html": page("Home", listed(KINDS)), file("Salt"): page("Salt")}
    files[file("Soup a")] = page("Soup a", f"<p>Add some {link('Salt')} now.</p>")
    tree = nodes(make_site(files))
    assert tree[file("Salt")]["confidence"] < 0.9 <= tree[file("Soup b")]["confidence"]


def trail(*crumbs):
    return (
        '<nav class="breadcrumb">'
        + " / ".join(f'<a href="{to}">{text}</a>' for to, text in crumbs)
        + "</nav>"
    )


@pytest.mark.parametrize("borrowed", ["/food/soups/cold/", "/food/cakes/"])
def test_a_category_that_shows_the_trail_of_some_post_keeps_its_own_parent(make_site, borrowed):
    files = {
        "index.html": page("Home", links("/food/")),
        "food/index.html": page("Food", listed(["Soups", "Cakes"], "food/")),
        "food/cakes/index.html": page("Cakes"),
        "food/soups/cold/index.html": page("Cold"),
        "food/soups/index.html": page(
            "Soups", links("cold/"), nav=trail(("/", "Home"), ("/food/", "Food"), (borrowed, "Other"))
        ),
    }
    assert parents(make_site(files))["food/soups/index.html"] == "food/index.html"


def test_a_crumb_leads_where_it_says_though_the_menu_has_a_section_of_that_name(make_site):
    section = f"<li>{link('Resources')}{listed(KINDS, 'papers/')}</li>"
    nav = f"<nav><ul>{section}<li>{link('About')}</li></ul></nav>"
    files = {
        f"{path}index.html": page("Resources", f"<p>{path}</p>", nav=nav)
        for path in ("resources/", "papers/")
    }
    files |= {"index.html": page("Home", nav=nav), file("About"): page("About", nav=nav)}
    crumbs = trail(("/", "Home"), ("/papers/", "Resources"))
    files |= {file(kind, "papers/"): page(kind, nav=nav + crumbs) for kind in KINDS}
    assert parents(make_site(files))["papers/soups/index.html"] == "papers/index.html"


def test_an_uplink_tree_names_the_parent(make_site):
    above = '<li><div class="forest-link"><a href="/cakes/">Cakes</a></div></li>'
    tree = f'<nav id="uptree"><ul class="root"><li><ul>{above}</ul></li></ul></nav>'
    files = {"index.html": page("Home", listed(["Cakes", "Torte"])), file("Cakes"): page("Cakes")}
    node = nodes(make_site(files | {file("Torte"): page("Torte", nav=tree)}))[file("Torte")]
    assert (node["parent"], node["source"]) == ("cakes/index.html", "declared")


def test_a_sidebar_of_boxes_within_like_boxes_is_a_tree(make_site):
    def box(title):
        return (
            f'<div class="indent"><div>{link(title)}</div>{"".join(map(box, RECIPES.get(title, ())))}</div>'
        )

    nav = f"<nav>{''.join(map(box, KINDS))}</nav>"
    files = recipes(nav=nav) | {file(kind): page(kind, nav=nav) for kind in KINDS}
    found = parents(make_site(files | {"index.html": page("Home", nav=nav)}))
    assert (found[file("Cake b")], found[file("Cakes")]) == ("cakes/index.html", "index.html")


def test_a_pane_of_backlinks_that_quotes_the_link_is_no_menu(make_site):
    files = {"index.html": page("Home", listed(KINDS))}
    for kind, own in RECIPES.items():
        files[file(kind)] = page(kind, listed(own))
        for title in own:
            pane = f"<nav><h3>Backlinks</h3>{listed([kind, title])}</nav></body>"
            files[file(title)] = page(title).replace("</body>", pane)
    node = nodes(make_site(files))[file("Cake b")]
    assert (node["parent"], node["confidence"] > 0.7) == ("cakes/index.html", True)

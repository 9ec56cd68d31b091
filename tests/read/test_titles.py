"""A title is the page's own name, without the site's."""

import pytest
from sites import links, nodes, page

NAMES = ["Install", "Tutorial: first steps", "Input / output", "A - Z", "C++ (old)"]


def titled(title, heading="", lang="en"):
    return f"<html lang={lang}><title>{title}</title><main>{heading and f'<h1>{heading}</h1>'}<p>Text</main>"


def titles(make_site, home, pages):
    files = {f"p{number}.html": content for number, content in enumerate(pages)}
    tree = nodes(make_site({"index.html": home, **files}))
    return [tree[path]["title"] for path in ("index.html", *files)]


@pytest.mark.parametrize("has_heading", [True, False])
@pytest.mark.parametrize(
    "form",
    [
        "{} - Acme",
        "{} | Acme",
        "{}|Acme",
        "{} &#8212; Acme 2.1 documentation",
        "{} · Acme - tools for all",
        "{} :: Acme",
        "{} (Acme Manual)",
        "{}｜Acme",
        "Acme: {}",
        "Acme » {}",
        "Acme - Docs - {}",
        "\n  {}\n  &ndash;\n  Acme\n",
    ],
)
def test_the_sites_name_is_taken_off(make_site, form, has_heading):
    pages = [titled(form.format(name), name * has_heading) for name in NAMES]
    assert titles(make_site, titled("Acme"), pages) == ["Acme", *NAMES]


def test_two_pages_are_enough(make_site):
    assert titles(make_site, titled("Home - Acme"), [titled("About - Acme")]) == ["Home", "About"]


@pytest.mark.parametrize(
    "names",
    [
        NAMES,
        ["Linux: install", "macOS: install", "Usage", "Options"],
        ["Part 1 - Basics", "Part 1 - Loops", "Part 2 - Basics", "Part 2 - Loops"],
    ],
)
def test_titles_without_the_sites_name_stay_whole(make_site, names):
    assert titles(make_site, page("Home"), map(page, names)) == ["Home", *names]


def test_where_every_title_is_the_sites_name_the_heading_serves(make_site):
    pages = [titled("Acme", name) for name in NAMES]
    assert titles(make_site, titled("Acme", "Welcome"), pages) == ["Acme", *NAMES]


def test_the_home_page_loses_its_tagline(make_site):
    pages = [titled(f"{name} | Acme") for name in NAMES]
    assert titles(make_site, titled("Acme | Tools for all", "Posts"), pages) == ["Acme", *NAMES]


def test_the_sites_name_may_lead_only_some_titles_or_those_with_a_logo(make_site):
    listings = [titled("Acme - Tag: soil", "Acme")] * 2 + [titled("Acme - Authors", "Latest")]
    found = titles(make_site, titled("Acme"), [*listings, *(titled(name, name) for name in NAMES)])
    assert found == ["Acme", "Tag: soil", "Tag: soil", "Authors", *NAMES]


def test_words_that_follow_every_heading_are_the_templates(make_site):
    pages = [titled(f"{name} API documentation", name) for name in ("a.b", "a.c")]
    assert titles(make_site, titled("a API documentation", "a"), pages) == ["a", "a.b", "a.c"]


def test_a_logo_in_the_heading_is_no_title(make_site):
    pages = [titled(f"{name} - Acme", "Acme") for name in NAMES]
    assert titles(make_site, titled("Acme", "Acme"), pages) == ["Acme", *NAMES]


def test_each_language_has_its_own_name_for_the_site(make_site):
    english = [titled(f"{name} - Handbook") for name in NAMES]
    german = [titled(f"{name} - Handbuch", lang="de") for name in ("Start", "Hilfe")]
    assert titles(make_site, titled("Handbook"), english + german) == ["Handbook", *NAMES, "Start", "Hilfe"]


@pytest.mark.parametrize(
    ("path", "content", "title"),
    [
        ("a.html", "<h1>Heading<a class=headerlink href=#h>¶</a></h1>", "Heading"),
        ("a.html", "<title> </title><h2>Second rank</h2>", "Second rank"),
        ("a.html", "<svg><title>Icon</title></svg><h1>Heading</h1>", "Heading"),
        ("a.html", "<title>First</title><title>Second</title>", "First"),
        ("a.html", "<title>Q &amp; A &lt;b&gt;</title>", "Q & A <b>"),
        ("a.html", "<title> - Acme</title><h1>Heading</h1>", "Heading"),
        ("a.html", f"<title>{'x' * 9000}</title>", "x" * 500),
        ("getting-started.html", "<title></title>Text", "Getting started"),
        ("read_me/index.html", "<p>Text</p>", "Read me"),
    ],
    ids=lambda value: value[:20],
)
def test_a_page_always_has_a_name(make_site, path, content, title):
    site = make_site({"index.html": titled("Acme"), "b.html": titled("B - Acme"), path: content})
    assert nodes(site)[path]["title"] == title


KATEX = (
    '<span class="katex"><span class="katex-mathml"><math><semantics><mi>π</mi>'
    '<annotation encoding="application/x-tex">\\pi</annotation></semantics></math></span>'
    '<span class="katex-html" aria-hidden="true">π</span></span>'
)


@pytest.mark.parametrize(
    ("title", "heading", "label"),
    [
        ("", f"About {KATEX}", "About π"),
        ("About π\\piπ - Acme", f"About {KATEX}", "About π"),
        ("About $\\pi$ - Acme", f"About {KATEX}", "About π"),
        ("About \\(\\pi\\) - Acme", "", "About π"),
        ("From $5 to $9 - Acme", "", "From $5 to $9"),
        ("", '<i class="material-icons">home</i>Rooms<a href="#rooms">#</a>', "Rooms"),
        ("", '<a class="header-anchor" href="#rooms">Rooms<br>to let</a>', "Rooms to let"),
        ("Linux - Install - Acme", "", "Linux"),
        ("Install - Linux - Acme", "Linux", "Linux"),
        ("Buy Green Tea Online | Best Prices", "Green Tea", "Green Tea"),
        ("Install - Acme", "Install", "Install"),
    ],
)
def test_a_label_is_only_the_pages_name(make_site, title, heading, label):
    others = [titled(f"{name} - Acme") for name in NAMES]
    assert titles(make_site, titled("Acme"), [titled(title, heading), *others])[1] == label


def test_a_long_name_of_the_site_loses_its_tagline(make_site):
    name = "Acme - fine tools for every workshop since 1950"
    assert titles(make_site, titled(name), [titled(f"{own} | {name}") for own in NAMES]) == ["Acme", *NAMES]


@pytest.mark.parametrize(
    ("label", "codec"), [("Shift_JIS", "sjis"), ("nonsense", "utf-8"), ("UTF-16", "utf-8")]
)
def test_an_xml_declaration_names_the_encoding(make_site, label, codec):
    content = f'<?xml version="1.0" encoding="{label}"?>\n<html><title>日本語</title></html>'.encode(codec)
    assert titles(make_site, titled("Acme"), [content])[1] == "日本語"


def test_a_name_of_the_site_that_is_glued_on_is_taken_off(make_site):
    pages = [titled(f"{name}Tales of the road", name) for name in NAMES]
    assert titles(make_site, titled("StartTales of the road", "Start"), pages) == ["Start", *NAMES]


def test_a_kind_of_page_before_its_name_is_taken_off(make_site):
    folders = ("Places", "NPC", "Rules")
    files = {f"{name}/index.html": titled(f"Folder: {name}") for name in folders}
    steps = {f"{name}.html": f"Tutorial: {name}" for name in ("start", "build", "ship")}
    files |= {file: titled(title) for file, title in steps.items()}
    tree = nodes(make_site({"index.html": page("Home", links(*steps.items())), **files}))
    assert [tree[file]["title"] for file in files] == [*folders, *steps.values()]


def test_a_post_is_called_what_its_links_call_it_without_its_categories(make_site):
    posts = {"a.html": "Hooks", "b.html": "Props - a primer"}
    files = {file: titled(f"{name} - React - Web | Acme", "Another heading") for file, name in posts.items()}
    files |= {f"{number}.html": titled(f"{name} | Acme") for number, name in enumerate(NAMES)}
    files["2021-9-16-State.html"] = titled(" | Acme")
    tree = nodes(make_site({"index.html": page("Acme", links(*posts.items())), **files}))
    assert [tree[file]["title"] for file in (*posts, "2021-9-16-State.html")] == [*posts.values(), "State"]


def test_neither_a_files_number_nor_a_machines_folder_is_a_label(make_site):
    photos = [f"node/{number}.html" for number in (17, 392423)]
    files = {"shop.html": page("Shop front", links(*(f"/{photo}" for photo in photos)))}
    files |= {photo: page("Shop front", f"Picture {photo}") for photo in photos}
    files |= {f"tid/{number}.html": page(f"Gallery {number}") for number in range(3)}
    tree = nodes(make_site({"index.html": page("Home", links("shop.html")), **files}))
    assert [tree[photo]["title"] for photo in photos] == ["Shop front", "Shop front"]
    assert [node["title"] for node in tree.values() if node["kind"] == "group"] == []


def test_a_folder_has_the_menus_word_for_it(make_site):
    menu = f"<nav>{links(('visa.html', 'Utställningar'))}</nav>"
    files = {f"utstallning/{name}.html": page(name) for name in ("Mode", "Foto")}
    tree = nodes(make_site({"index.html": page("Hem", nav=menu), "visa.html": page("Just nu"), **files}))
    assert [node["title"] for node in tree.values() if node["kind"] == "group"] == ["Utställningar"]


def test_pages_that_only_name_the_site_are_called_by_their_paths(make_site):
    assert titles(make_site, titled("Acme"), [titled("Acme")] * 4) == ["Acme", "P0", "P1", "P2", "P3"]

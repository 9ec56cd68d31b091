"""Each language, version and host is a branch that only its root may leave."""

from sites import links, nodes, page, parents, soup, topictree


def edition(prefix, lang, extra=""):
    return {
        f"{prefix}index.html": page(f"Home {lang}", links("guide.html") + extra, lang=lang),
        f"{prefix}guide.html": page(f"Guide {lang}", links("setup.html"), lang=lang),
        f"{prefix}setup.html": page(f"Setup {lang}", lang=lang),
    }


def test_a_translation_keeps_to_its_language_and_its_trails_start_there(make_site):
    files = edition("", "en", links("de/", "de/setup.html")) | edition("de/", "de")
    files["de/guide.html"] = page(
        "Guide de", '<p>Siehe <a href="setup.html">dies</a>.</p>' + links("../setup.html"), lang="de"
    )
    site = make_site(files)
    found = parents(site)
    assert (found["de/index.html"], found["de/setup.html"], found["setup.html"]) == (
        "index.html",
        "de/guide.html",
        "guide.html",
    )
    topictree("render", site)
    crumbs = soup(site / "de/setup.html").select('[data-topictree="breadcrumbs"] li')
    assert [crumb.text for crumb in crumbs] == ["Home de", "Guide de", "Setup de"]


def test_a_folder_named_like_a_language_may_be_a_topic(make_site):
    files = {
        "index.html": page("Home", links("teams.html")),
        "teams.html": page("Teams", links(("it/", "IT"))),
        "it/index.html": page("IT"),
    }
    assert parents(make_site(files))["it/index.html"] == "teams.html"


def test_translations_beside_their_originals(make_site):
    files = edition("", "en", links("index.fr.html", "guide.fr.html")) | {
        "index.fr.html": page("Accueil", lang="fr"),
        "guide.fr.html": page("Guide fr", lang="fr"),
    }
    assert parents(make_site(files))["guide.fr.html"] == "index.fr.html"


def test_a_version_without_a_home_page_is_a_group_and_its_switcher_no_outline(make_site):
    def versioned(name):
        switcher = (
            f"<nav><ul><li><button>Version</button>{links(f'/v1/{name}.html', f'/v2/{name}.html')}</ul></nav>"
        )
        return page(name, links("b.html") * (name == "a"), nav=switcher)

    files = {f"{version}/{name}.html": versioned(name) for version in ("v1", "v2") for name in "ab"}
    found = parents(make_site(files | {"index.html": page("Home", links("v1/a.html", "v2/a.html"))}))
    assert (found["v1/a.html"], found["v1/b.html"], found["v2/a.html"]) == ("[v1]", "v1/a.html", "[v2]")


def test_a_mirror_of_several_hosts_is_one_site(make_site):
    files = {
        "example.org/index.html": page(
            "Home", links("https://docs.example.org/", "https://docs.example.org/a.html")
        ),
        "docs.example.org/index.html": page("Docs", links("/a.html")),
        "docs.example.org/a.html": page("A"),
        "api.docs.example.org/index.html": page("API"),
    }
    tree = nodes(make_site(files))
    assert {node["url"]: node["parent"] for node in tree.values()} == {
        "https://example.org/": None,
        "https://docs.example.org/": "example.org/index.html",
        "https://docs.example.org/a.html": "docs.example.org/index.html",
        "https://api.docs.example.org/": "docs.example.org/index.html",
    }

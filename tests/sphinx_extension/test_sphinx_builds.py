"""Real Sphinx builds with the extension."""

import io
import shutil

import pytest
from mkdocs_projects import SITE_URL, TRAIL, Built, run_tool
from sitemaps import commit, lastmods, noon, paths
from sites import page, parents, snapshot, topictree, write_site
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace


def document(title, *entries, fields="", caption=""):
    toctree = f".. toctree::\n   {f':caption: {caption}' if caption else ''}\n\n" if entries else ""
    return f"{fields}\n\n{title}\n{'=' * 40}\n\nText.\n\n{toctree}" + "".join(f"   {e}\n" for e in entries)


DOCS = {
    "index.rst": document("Home", "guide/index", caption="Learn")
    + "\n.. toctree::\n   :hidden:\n\n   Questions <faq>\n",
    "guide/index.rst": document("Guide", "zebra", "apple", caption="Contents:"),
    "guide/zebra.rst": document("Zebra & ``co``") + "\n.. py:module:: zoo\n",
    "guide/apple.rst": document("Apple", fields=":breadcrumbs: false\n:lastmod: 2021-03-04"),
    "faq.rst": document("Frequently asked"),
    "note.rst": document("A note", fields=":orphan:\n:parent: guide/zebra\n:breadcrumb_title: Note"),
}
ON_MAP = ["Home", "Guide", "Zebra & co", "Note", "Apple", "Questions"]


def project(root, docs=DOCS, **settings):
    settings = {"extensions": ["mkdocs_topictree.sphinx"], "html_baseurl": SITE_URL, **settings}
    conf = "".join(f"{name} = {value!r}\n" for name, value in settings.items())
    return write_site(root / "source", {"conf.py": conf, **docs})


def build(source, builder="html", status=0):
    """Returns the site, and all that Sphinx printed."""
    out, printed = source.parent / "build" / builder, io.StringIO()
    with docutils_namespace():
        app = Sphinx(source, source, out, out.parent / "doctrees", builder, status=printed, warning=printed)
        app.build()
    assert app.statuscode == status, printed.getvalue()
    return Built(out, []), printed.getvalue()


def test_the_toctrees_are_the_nav_and_the_sources_give_the_dates(tmp_path, monkeypatch):
    source = project(tmp_path, html_theme="furo")
    commit(tmp_path, "2020-01-01", ".")
    run_tool(tmp_path, "sphinx-build", "-W", "-j", "2", "source", "build/html")
    built = Built(tmp_path / "build/html", [])
    assert built.crumbs("note.html") == ["Home", "Learn", "Guide", "Zebra & co", "Note"]
    assert not built.page("guide/apple.html").select(TRAIL)
    assert built.on_map("sitemap.html") == ON_MAP
    dates = lastmods(built.site, SITE_URL)
    assert (dates["faq.html"], dates["guide/apple.html"]) == (noon("2020-01-01"), "2021-03-04")
    assert len(paths(built.site, SITE_URL)) == len(DOCS) + 1

    monkeypatch.chdir(tmp_path.parent)
    copy = shutil.copytree(built.site, tmp_path / "elsewhere")
    shutil.rmtree(source)
    assert parents(copy)["note.html"] == "guide/zebra.html"
    topictree("render", copy)
    assert snapshot(copy) == snapshot(built.site)


@pytest.mark.parametrize(
    ("theme", "builder", "has_own_trail"),
    [
        ("alabaster", "dirhtml", False),
        ("sphinx_rtd_theme", "html", True),
        ("pydata_sphinx_theme", "dirhtml", True),
    ],
)
def test_each_theme_ends_with_one_trail_and_a_map(tmp_path, theme, builder, has_own_trail):
    built, _ = build(project(tmp_path, html_theme=theme), builder)
    suffix = "/index.html" if builder == "dirhtml" else ".html"
    assert built.names(f"guide/zebra{suffix}") == ["Home", "Guide", "Zebra & co"]
    assert len(built.page(f"guide/zebra{suffix}").select(TRAIL)) == (0 if has_own_trail else 1)
    assert built.on_map(f"sitemap{suffix}") == ON_MAP


def test_incremental_builds_follow_edits_and_drop_deleted_documents(tmp_path):
    source = project(tmp_path, DOCS | {"extra/shop.html": page("Shop")}, html_extra_path=["extra"])
    first = snapshot(build(source)[0].site)
    second = snapshot(build(source)[0].site)
    # Sphinx writes its search index in another order when it has loaded it.
    assert {path for path in first | second if first.get(path) != second.get(path)} <= {"searchindex.js"}

    (source / "note.rst").unlink()
    (source / "guide/index.rst").write_text(document("Manual", "zebra", "apple"))
    for _ in range(2):
        built, _ = build(source)
        assert built.crumbs("guide/zebra.html") == ["Home", "Learn", "Manual", "Zebra & co"]
        assert sorted(built.on_map("sitemap.html")) == [
            "Apple",
            "Home",
            "Manual",
            "Questions",
            "Shop",
            "Zebra & co",
        ]
        assert "note.html" not in paths(built.site, SITE_URL)


def test_options_name_documents_and_home_may_have_any_name(tmp_path):
    docs = {"start.rst": document("Start", "a", "b", "c", caption="Contents:")} | {
        f"{name}.rst": document(name) for name in "abc"
    }
    options = {"parents": {"b": "a.rst"}, "exclude": ["c.rst"]}
    # As MyST hands on a bare `parent: [[b]]`.
    docs["d.rst"] = document("d", fields=':orphan:\n:parent: [["b"]]')
    built, _ = build(project(tmp_path, docs, root_doc="start", smartquotes=False, topictree=options))
    assert parents(built.site) == {
        "start.html": None,
        "a.html": "start.html",
        "b.html": "a.html",
        "d.html": "b.html",
    }


@pytest.mark.parametrize(("options", "words"), [({"mpa": False}, "Did you mean 'map'"), ([], "not a dict")])
def test_a_faulty_option_fails_the_build_with_a_message(tmp_path, options, words):
    _, printed = build(project(tmp_path, topictree=options), status=2)
    assert words in printed


@pytest.mark.parametrize("builder", ["text", "singlehtml"])
def test_other_builders_are_left_alone(tmp_path, builder):
    built, _ = build(project(tmp_path), builder)
    assert [path for path, content in snapshot(built.site).items() if b"topictree" in content] == []


def test_an_orphans_toctree_counts_and_a_caption_for_latex_does_not(tmp_path):
    for_latex = "\n.. only:: latex\n\n   .. toctree::\n      :caption: Appendix\n\n      b\n      c\n"
    docs = {name + ".rst": document(name) for name in "bcyz"} | {
        "index.rst": document("Home", caption="Contents:") + for_latex + "\n.. toctree::\n\n   a\n",
        "a.rst": document("a", "b"),
        "x--y.rst": document("Orphan", fields=":orphan:\n:parent: a")
        + ".. toctree::\n   :hidden:\n\n   z\n   y\n",
        "note.rst": document("Note", fields=":orphan:\n:parent: x--y"),
    }
    site = build(project(tmp_path, docs))[0].site
    for flags in ((), ("--exclude", "/nothing/")):
        assert list(parents(site, *flags).items()) == [
            ("index.html", None),
            ("c.html", "index.html"),
            ("a.html", "index.html"),
            ("b.html", "a.html"),
            ("x--y.html", "a.html"),
            ("z.html", "x--y.html"),
            ("y.html", "x--y.html"),
            ("note.html", "x--y.html"),
        ]


def test_a_missing_url_is_asked_for_as_html_baseurl(tmp_path):
    _, printed = build(project(tmp_path, html_baseurl=""))
    assert "html_baseurl" in printed
    assert "site_url" not in printed


# Acts as sphinx-sitemap does: it lists the pages that this build wrote, less those that are excluded.
SPHINX_SITEMAP = """
from fnmatch import fnmatch

def setup(app):
    app.links = []
    app.add_config_value("sitemap_excludes", [], "")
    app.connect("html-page-context", add_html_link)
    app.connect("build-finished", write)

def add_html_link(app, name, *_):
    if not any(fnmatch(name + ".html", line) for line in app.config.sitemap_excludes):
        app.links.append(f"<url><loc>{app.config.html_baseurl}{name}.html</loc><priority>1</priority></url>")

def write(app, _):
    (app.outdir / "sitemap.xml").write_text(f"<urlset>{''.join(app.links)}</urlset>")
"""


@pytest.mark.parametrize(("excludes", "listed"), [(["faq.html"], 6), (["guide/*", "faq.html"], 3), ([], 7)])
def test_an_incremental_build_with_sphinx_sitemap_gives_the_same_sitemap(
    tmp_path, monkeypatch, excludes, listed
):
    monkeypatch.syspath_prepend(write_site(tmp_path / "modules", {"sphinx_sitemap.py": SPHINX_SITEMAP}))
    source = project(
        tmp_path, extensions=["sphinx_sitemap", "mkdocs_topictree.sphinx"], sitemap_excludes=excludes
    )
    site = build(source)[0].site
    full = (site / "sitemap.xml").read_text()
    assert len(paths(site, SITE_URL)) == listed
    for edited in (["note.rst"], ["note.rst", "faq.rst", "guide/apple.rst", "guide/zebra.rst"], []):
        write_site(source, {name: DOCS[name] + "\n" for name in edited})
        build(source)
        assert (site / "sitemap.xml").read_text() == full

"""The cache saves work, and never changes the output."""

import os
import shutil
import sys

import pytest
from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from mkdocs_projects import build, source, write_project
from sites import BASE_URL, links, page, snapshot, topictree

from mkdocs_topictree.markup import parser
from mkdocs_topictree.read import page_files, sampling
from mkdocs_topictree.site import cache

FILES = {
    "index.html": page("Home", links("crops/", "tools.html")),
    "crops/index.html": page("Crops", links("kale.html", "leeks.html")),
    "crops/kale.html": page("Kale", '<p id="top">Sow it with <a href="leeks.html#no">leeks</a>.</p>'),
    "crops/leeks.html": page("Leeks", "<p>Poireaux à l'étuvée.</p>"),
    "tools.html": page("Tools", "<p>A spade.</p>"),
}
DOCS = {"index.md": source("Home"), "kale.md": source("Kale"), "leeks.md": source("Leeks")}


@pytest.fixture
def read(monkeypatch):
    """The ids of the pages that are read, as opposed to recalled."""
    ids, parse_page = [], page_files.parse_page
    monkeypatch.setattr(
        page_files, "parse_page", lambda id_, *rest: ids.append(id_) or parse_page(id_, *rest)
    )
    return ids


@pytest.fixture
def render(make_site, tmp_path):
    """Renders a fresh build in a new folder, with the cache unless told otherwise, and returns its files."""

    def rendered(files, *flags, cached=True):
        site = make_site(files, f"site{len(list(tmp_path.iterdir()))}")
        topictree("render", site, "--base-url", BASE_URL, *flags, *["--cache", tmp_path / "cache"] * cached)
        return snapshot(site)

    return rendered


@pytest.mark.parametrize(
    "change",
    [
        {"tools.html": page("Spades", links("crops/kale.html"))},
        {"crops/beans.html": FILES["crops/kale.html"]},
        {"beans.html": FILES["crops/kale.html"]},
    ],
)
def test_a_fresh_build_elsewhere_has_only_its_changed_page_read(render, read, change):
    expected = render(FILES | change, cached=False)
    render(FILES)
    read.clear()
    assert render(FILES | change) == expected
    assert read == list(change)


def test_a_page_that_is_kept_is_parsed_only_to_learn_the_layout(render, monkeypatch):
    monkeypatch.setattr(sampling, "_PAGES", 2)
    render(FILES, "--no-map")
    parsed, parse = [], parser._parse
    monkeypatch.setattr(parser, "_parse", lambda text, **how: parsed.append(text) or parse(text, **how))
    render(FILES, "--no-map")
    assert len(parsed) == 2


def test_it_serves_a_site_that_is_rendered_already(render, read):
    rendered = render(FILES)
    expected = render(rendered, "--no-map-link", cached=False)
    read.clear()
    assert render(rendered, "--no-map-link") == expected
    assert read == ["sitemap.html"]


@pytest.mark.parametrize(
    "flags",
    [["--block", "related", "--block", "backlinks"], ["--method", "liu-yang"], ["--exclude", "tools.html"]],
)
def test_other_options_get_what_they_need(render, flags):
    render(FILES)
    assert render(FILES, *flags) == render(FILES, *flags) == render(FILES, *flags, cached=False)


def test_pages_are_read_again_when_other_pages_change_what_a_heading_means(render):
    def headed(logo):
        return page("Kale", "<p>Sow it.</p>").replace("<main>", f"<main><h1>{logo}</h1><div>") + "</div>"

    alone = FILES | {"a.html": headed("The garden")}
    shared = alone | {f"b{number}.html": headed("The garden") + str(number) for number in range(9)}
    render(alone)
    assert render(shared) == render(shared, cached=False)


def test_check_and_render_each_keep_their_own(make_site, tmp_path, read):
    site, flags = make_site(FILES), ["--cache", tmp_path / "cache"]
    expected = topictree("check", site, status=None)
    assert "#no" in expected.out
    for _ in range(2):
        read.clear()
        assert topictree("check", site, *flags, status=None) == expected
        topictree("render", site, "--out", tmp_path / "out", *flags)
    assert read == []


DAMAGES = {
    "empty": lambda saved: b"",
    "cut short": lambda saved: saved[:-9],
    "a changed word": lambda saved: saved.replace(b"Leeks", b"Leaks")[:-1] + b"\xc3",
    "another format": lambda saved: saved.replace(b"format 1", b"format 2"),
    "foreign": lambda saved: b"cos\nsystem\n(S'false'\ntR.",
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_cache_is_ignored_and_mended(render, tmp_path, damage):
    expected, whole = render(FILES), snapshot(tmp_path / "cache")
    for name, saved in whole.items():
        (tmp_path / "cache" / name).write_bytes(DAMAGES[damage](saved))
    assert render(FILES) == expected
    assert snapshot(tmp_path / "cache") == whole


def test_what_another_version_kept_is_not_used(render, read, monkeypatch):
    render(FILES)
    read.clear()
    monkeypatch.setattr(cache, "_program", lambda: b"another version")
    render(FILES)
    assert read == sorted(FILES)


def test_it_does_not_grow_and_leaves_other_files_alone(render, tmp_path):
    folder = tmp_path / "cache"
    folder.mkdir()
    for name in ("notes.txt", ".topictree-0123456789ab.tmp"):
        (folder / name).write_text("old")
        os.utime(folder / name, (0, 0))
    sizes = set()
    for edition in range(4):
        render(
            {
                f"{edition}.html": page("New"),
                **{id_: f"{text}<!--{edition}-->" for id_, text in FILES.items()},
            }
        )
        sizes.add(len(b"".join(snapshot(folder).values())) // 100)
    assert max(sizes) - min(sizes) <= 1
    assert sorted(snapshot(folder)) == ["notes.txt", "topictree-pages-0.cache"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf_8_is_just_read_each_time(render, read):
    files = FILES | {os.fsdecode(b"caf\xe9.html"): page("Coffee")}
    expected = render(files)
    read.clear()
    assert render(files) == expected
    assert read == [os.fsdecode(b"caf\xe9.html")]


@pytest.mark.parametrize("command", ["render", "check", "tree"])
def test_it_is_refused_inside_the_site(make_site, tmp_path, command):
    site = make_site(FILES)
    before = snapshot(site)
    (tmp_path / "link").symlink_to(site)
    for folder in (site, site / ".cache/new", tmp_path / "link/cache"):
        assert "would be published" in topictree(command, site, "--cache", folder, status=2).err
    assert snapshot(site) == before


def test_it_is_refused_inside_the_copy_and_as_a_file(make_site, tmp_path):
    site, out = make_site(FILES), tmp_path / "out"
    assert "would be published" in topictree("render", site, "--out", out, "--cache", out / "c", status=2).err
    out.write_text("mine")
    assert "is a file" in topictree("render", site, "--cache", out, status=2).err


def test_a_cache_that_cannot_be_saved_is_no_failure(make_site, tmp_path):
    (tmp_path / "file").write_text("mine")
    run = topictree("render", make_site(FILES), "--cache", tmp_path / "file/cache")
    assert "The cache was not saved" in run.err


def test_a_dry_run_writes_no_cache(make_site, tmp_path):
    topictree("render", make_site(FILES), "--dry-run", "--cache", tmp_path / "cache")
    assert not (tmp_path / "cache").exists()


def test_mkdocs_keeps_it_beside_the_project_and_out_of_the_site(tmp_path, read):
    write_project(tmp_path, DOCS, plugins=[{"topictree": {"cache": "kept-here"}}])
    build(tmp_path)
    first = snapshot(tmp_path / "site")
    shutil.rmtree(tmp_path / "site")
    read.clear()
    build(tmp_path)
    assert read in ([], ["index.html"])  # which holds the time of the build
    assert (tmp_path / "kept-here").is_dir()
    assert snapshot(tmp_path / "site")["topictree-assets/build.json"] == first["topictree-assets/build.json"]
    assert not any(b"kept-here" in content for content in first.values())


@pytest.mark.parametrize("folder", ["docs/cache", "site/cache"])
def test_mkdocs_refuses_it_where_it_would_be_published(tmp_path, folder):
    write_project(tmp_path, DOCS, plugins=[{"topictree": {"cache": folder}}])
    with pytest.raises(Abort):
        build(tmp_path)
    assert not (tmp_path / folder).exists()


def test_a_preview_needs_no_option(tmp_path, read):
    write_project(tmp_path, DOCS)
    config = load_config(str(tmp_path / "mkdocs.yml"))
    config.plugins.on_startup(command="serve", dirty=False)
    mkdocs_build(config)
    read.clear()
    (tmp_path / "docs/kale.md").write_text(source("Kale", "Sow it in May."))
    mkdocs_build(load_config(str(tmp_path / "mkdocs.yml")))
    config.plugins.on_shutdown()
    assert "kale/index.html" in read
    assert "leeks/index.html" not in read


def test_the_plugin_s_check_reads_no_page_again_and_changes_none(tmp_path, read):
    write_project(tmp_path, DOCS)
    expected = build(tmp_path).page("kale/index.html")
    write_project(tmp_path, DOCS, plugins=["search", {"topictree": {"check": True}}])
    read.clear()
    assert build(tmp_path).page("kale/index.html") == expected
    assert read.count("kale/index.html") == 1


def test_the_plugin_s_check_quotes_a_dead_link_of_the_menu(tmp_path):
    nav = ["index.md", "kale.md", "leeks.md", {"Old shed": "shed/"}]
    write_project(tmp_path, DOCS, nav=nav, plugins=[{"topictree": {"check": True}}])
    assert any('"Old shed"' in record.getMessage() for record in build(tmp_path, strict=False).records)

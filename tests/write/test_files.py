"""No file is lost, half written, or written where it should not be."""

import errno
import gzip
import os
import stat
import subprocess
import sys
from pathlib import Path

import brotli
import pytest
from sites import BASE_URL, links, page, snapshot, topictree
from trail_sites import LEAF, crumbs, render, small_site, without_sitemap

from mkdocs_topictree.pipeline import render as pipeline
from mkdocs_topictree.pipeline.render import clean_site, render_site

# Ends the process as a kill would, just before the fifth file is put in place.
KILLED_RUN = """
import itertools, os, sys
from mkdocs_topictree.cli import main
replace, calls = os.replace, itertools.count(1)
os.replace = lambda *paths: os._exit(9) if next(calls) == 5 else replace(*paths)
main(sys.argv[1:])
"""


def identities(root):
    return {file: (file.stat().st_ino, file.stat().st_mtime_ns) for file in root.rglob("*") if file.is_file()}


@pytest.fixture
def finished(make_site):
    """The files of the small site after a run that nothing stopped."""
    root = make_site(small_site(), "finished")
    render(root)
    return snapshot(root)


def test_a_run_sums_itself_up(make_site):
    read, output, changes = render(make_site(small_site())).out.splitlines()[:3]
    assert read.startswith("Read 3 pages. Parents: 2 ")
    assert output.endswith("2 trails, 2 BreadcrumbLists, sitemap.xml.")
    assert changes.startswith("Edited 3 pages, wrote ")


def test_one_line_counts_the_unsure_pages_and_names_the_next_step(make_site):
    files = {"index.html": page("Home"), "a.html": page("A"), "b.html": page("B")}
    root = make_site(files | {"../topictree.toml": '[parents]\n"*.html" = "index.html"'}, "my site")
    last = render(root).out.splitlines()[-1]
    assert last.startswith("Unsure where 2 pages should go.")
    assert last.endswith(f"topictree review '{root}' --out review.html")
    assert "Unsure" not in render(root, "--config", root.with_name("topictree.toml")).out


def test_a_second_run_rewrites_no_file(make_site):
    root = make_site(small_site())
    render(root)
    before = identities(root)
    assert "Nothing needed changing" in render(root).out
    assert identities(root) == before


def test_dry_runs_write_nothing_and_foretell_the_changes(make_site, tmp_path):
    root = make_site(small_site())
    before = snapshot(root)
    assert "would edit 3 pages" in render(root, "--dry-run", "--out", tmp_path / "out").out
    foretold = render_site(root, dry_run=True)
    assert snapshot(root) == before
    assert not (tmp_path / "out").exists()
    assert render_site(root).changed == foretold.changed
    rendered = snapshot(root)
    assert f"changed: {LEAF}" in topictree("clean", root, "--dry-run", "-v").out
    assert snapshot(root) == rendered


def test_clean_needs_no_home_and_removes_only_what_is_ours(make_site):
    root = make_site(small_site() | {"topictree-assets/mine.css": "a {}"})
    before = snapshot(root)
    render(root)
    (root / "index.html").unlink()
    del before["index.html"]
    assert "topictree-assets/trail.css" in clean_site(str(root)).removed
    assert without_sitemap(snapshot(root)) == before
    assert (root / "sitemap.xml").exists()


def test_clean_of_a_missing_folder_is_an_error(tmp_path):
    assert "does not exist" in topictree("clean", tmp_path / "absent", status=2).err


def test_a_users_file_at_an_assets_path_is_kept(make_site):
    root = make_site(small_site() | {"topictree-assets/trail.css": "nav {}"})
    render(root)
    assert (root / "topictree-assets/trail.css").read_text() == "nav {}"


def test_a_newly_excluded_page_loses_its_trail(make_site):
    root = make_site(small_site())
    render(root)
    render(root, "--exclude", LEAF)
    assert (root / LEAF).read_text() == page("Leaf")


def test_a_map_that_moves_or_is_turned_off_leaves_nothing_behind(make_site):
    root = make_site(small_site())
    before = snapshot(root)
    render(root, "--map-path", "contents/")
    render(root, "--map-path", "overview/")
    assert not (root / "contents").exists()
    render(root, "--no-map", "--breadcrumbs", "never")
    assert without_sitemap(snapshot(root)) == before


def test_modes_stay_and_new_files_are_readable(make_site):
    root = make_site(small_site())
    (root / LEAF).chmod(0o440)
    render(root)
    assert stat.S_IMODE((root / LEAF).stat().st_mode) == 0o440
    assert (root / "sitemap.xml").stat().st_mode == (root / "index.html").stat().st_mode


def test_a_killed_run_leaves_whole_pages_and_the_next_finishes(make_site, finished):
    root = make_site(small_site())
    before = snapshot(root)
    command = [sys.executable, "-c", KILLED_RUN, "render", root, "--base-url", BASE_URL]
    assert subprocess.run(command, check=False).returncode == 9
    assert list(root.rglob("*.tmp"))
    assert all((root / path).read_bytes() in (before[path], finished[path]) for path in before)
    render(root)
    assert snapshot(root) == finished


@pytest.mark.parametrize(
    ("failure", "status", "message"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), 2, f"{LEAF}: No space left"),
        (PermissionError(errno.EACCES, "Permission denied"), 2, f"{LEAF}: Permission denied"),
        (KeyboardInterrupt(), 130, "Interrupted"),
    ],
)
def test_a_failed_write_is_named_and_loses_nothing(
    make_site, finished, monkeypatch, failure, status, message
):
    root = make_site(small_site())
    replace = os.replace

    def fail_on_leaf(temporary, file):
        if Path(file) == root / LEAF:
            raise failure
        return replace(temporary, file)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", fail_on_leaf)
        assert message in render(root, status=status).err
    assert (root / LEAF).read_text() == page("Leaf")
    assert not list(root.rglob("*.tmp"))
    render(root)
    assert snapshot(root) == finished


def test_a_page_that_changes_during_the_run_is_edited_as_it_then_is(make_site, monkeypatch):
    files = small_site() | {f"p{number}.html": page(f"P{number}") for number in range(120)}
    longer = page("Leaf").replace("<head>", "<head><!-- added by another build step -->")
    changing, expected = make_site(files, "changing"), make_site(files | {LEAF: longer}, "expected")
    write_site = pipeline.write_site

    def change_leaf_first(site, plan, *arguments, **keywords):
        assert site.readings[LEAF].spots
        (changing / LEAF).write_text(longer)
        return write_site(site, plan, *arguments, **keywords)

    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "write_site", change_leaf_first)
        render(changing, "--jobs", 2)
    render(expected)
    assert snapshot(changing) == snapshot(expected)


def test_workers_write_what_one_process_does(make_site):
    names = [f"p{number}.html" for number in range(120)]
    files = {"index.html": page("Home", links(*names))} | {name: page(name) for name in names}
    alone, together = make_site(files, "alone"), make_site(files, "together")
    render(alone, "--jobs", 1)
    render(together, "--jobs", 2)
    assert snapshot(alone) == snapshot(together)


def test_nothing_is_written_through_a_link_to_outside(make_site):
    outside = make_site(
        {"a.html": page("A"), "b/index.html": page("B"), "map.xml": "", "c.gz": ""}, "outside"
    )
    root = make_site(small_site())
    for name, target in {
        "a.html": "a.html",
        "b": "b",
        "sitemap.xml": "map.xml",
        f"{LEAF}.gz": "c.gz",
    }.items():
        (root / name).symlink_to(outside / target)
    os.link(root / LEAF, outside / "hard.html")
    before = snapshot(outside)
    run = render(root, "-v")
    assert all(name in run.err for name in ("a.html", "b/index.html", "sitemap.xml", f"{LEAF}.gz"))
    assert crumbs(root / LEAF)
    topictree("clean", root)
    assert snapshot(outside) == before
    assert (root / "a.html").is_symlink()


def test_output_folders_that_lead_outside_are_avoided_or_refused(make_site, tmp_path):
    root, outside = make_site(small_site()), tmp_path / "outside"
    outside.mkdir()
    (root / "topictree-assets").symlink_to(outside)
    before = snapshot(tmp_path)
    assert "topictree-assets" in render(root, status=2).err
    assert snapshot(tmp_path) == before
    (root / "topictree-assets").rename(root / "contents")
    render(root, "--map-path", "contents/")
    assert not list(outside.iterdir())


def test_links_within_the_site_stay_links_and_their_pages_get_one_trail(make_site):
    root = make_site(small_site())
    linked = {"latest": "guide", "guide/again": "..", "guide/alias.html": "leaf.html"}
    for name, target in linked.items():
        (root / name).symlink_to(target)
    render(root)
    assert len(crumbs(root / "latest/leaf.html")) == 3
    assert {name: str((root / name).readlink()) for name in linked} == linked


@pytest.mark.parametrize(("suffix", "codec"), [(".gz", gzip), (".br", brotli)])
def test_a_compressed_twin_follows_its_page(make_site, suffix, codec):
    root = make_site(small_site() | {LEAF + suffix: codec.compress(page("Leaf").encode())})
    twin = root / (LEAF + suffix)
    render(root)
    rendered = twin.read_bytes()
    assert codec.decompress(rendered) == (root / LEAF).read_bytes() != page("Leaf").encode()
    topictree("clean", root)
    assert codec.decompress(twin.read_bytes()) == page("Leaf").encode()

    # A run that was killed between the twin and its page left them so.
    twin.write_bytes(rendered)
    topictree("clean", root)
    assert codec.decompress(twin.read_bytes()) == page("Leaf").encode()


def test_a_generated_page_takes_its_twin_with_it(make_site):
    root = make_site(small_site())
    render(root, "--map-path", "contents/")
    (root / "contents/index.html.gz").write_bytes(gzip.compress((root / "contents/index.html").read_bytes()))
    topictree("clean", root)
    assert not (root / "contents").exists()


def test_a_twin_that_cannot_be_updated_is_named(make_site):
    twins = [f"{LEAF}.zst", "alias.html.gz"]
    root = make_site(small_site() | dict.fromkeys(twins, b"packed"))
    (root / "alias.html").symlink_to(LEAF)
    for run in (render(root), topictree("clean", root)):
        assert all(twin in run.err for twin in twins)

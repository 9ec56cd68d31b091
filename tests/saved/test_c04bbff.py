"""`c04bbff/` was saved by that release, and is never made again. Every later release must open it.

It holds a project with its lock file, sites that were built with their records, the tree that the release printed
for each, and a site before and after it was rendered with blocks.
"""

import json
import shutil
from pathlib import Path

import pytest
from sites import nodes, parents, snapshot, soup, topictree

SAVED = Path(__file__).with_name("c04bbff")
each_build = pytest.mark.parametrize("name", ["written-nav", "our-nav", "our-nav-and-lock", "lock", "sphinx"])


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """A copy of the fixtures as the working folder, from which the project is out of reach."""
    monkeypatch.chdir(shutil.copytree(SAVED, tmp_path / "saved"))
    return tmp_path / "saved"


@pytest.fixture(params=["far from the project", "in the project"])
def either_place(request, saved, monkeypatch):
    if request.param == "in the project":
        monkeypatch.chdir(saved / "project")
    return saved


def published(name):
    return {node["id"]: node for node in json.loads((SAVED / f"{name}.json").read_bytes())["nodes"]}


def trails(site):
    return {
        file.relative_to(site): [
            crumb.text.strip() for crumb in soup(file).select("[data-topictree] ol > li")
        ]
        for file in site.rglob("*.html")
    }


@each_build
def test_a_record_gives_the_tree_that_was_published(either_place, name):
    assert list(nodes(either_place / name).items()) == list(published(name).items())


@each_build
def test_a_record_holds_enough_to_work_the_tree_out_again(either_place, name):
    again = nodes(either_place / name, "--exclude", "/nothing/")
    assert {id_: (node["parent"], node["title"]) for id_, node in again.items()} == {
        id_: (node["parent"], node["title"]) for id_, node in published(name).items()
    }


@each_build
def test_a_recorded_site_renders_as_it_was(either_place, name):
    site = either_place / name
    assert "out of date" not in topictree("render", site).err
    assert any(trails(site).values())
    assert trails(site) == trails(SAVED / name)
    for file in ("sitemap.xml", "topictree-assets/build.json"):
        assert (site / file).read_bytes() == (SAVED / name / file).read_bytes()


@each_build
def test_a_recorded_site_is_cleaned(saved, name):
    topictree("clean", name)
    assert [path for path, raw in snapshot(saved / name).items() if b"topictree" in raw] == ["sitemap.xml"]


def test_the_recorded_settings_of_the_checks_and_the_front_matter_hold(saved):
    findings = json.loads(topictree("check", "written-nav", "--format", "json", status=1).out)["findings"]
    assert {(finding["rule"], finding["severity"]) for finding in findings} >= {("orphan", "error")}
    topictree("render", "lock", "--block", "backlinks")
    assert soup(saved / "lock/beans/index.html").select('[data-topictree="backlinks"]')
    assert not soup(saved / "lock/kale/index.html").select('[data-topictree="backlinks"]')


def test_the_lock_gives_its_places_and_only_gains_the_page_that_it_lacks(saved):
    lock = saved / "project/topictree.lock"
    before = lock.read_text().splitlines()
    assert parents("blocks/built", "--lock", lock).items() >= parents("lock").items()
    topictree("lock", "lock", "--lock", lock)
    assert [line for line in lock.read_text().splitlines() if "hoe/" not in line] == before


def test_the_site_with_blocks_renders_as_a_fresh_build_does(saved):
    for folder in ("built", "rendered"):
        topictree("render", f"blocks/{folder}", "--config", "blocks/topictree.toml")
    assert snapshot(saved / "blocks/rendered") == snapshot(saved / "blocks/built")


def test_the_site_with_blocks_is_cleaned(saved):
    topictree("clean", "blocks/rendered")
    (saved / "blocks/rendered/sitemap.xml").unlink()
    assert snapshot(saved / "blocks/rendered") == snapshot(saved / "blocks/built")

"""No name is saved that a disk which ignores case would take for another's."""

import pytest
from sites import links, page, snapshot, topictree
from trail_sites import crumbs, render, small_site

from mkdocs_topictree.errors import WriteError
from mkdocs_topictree.write.files.folder import Folder


@pytest.fixture(autouse=True)
def _disk_that_tells_case(tmp_path):
    (tmp_path / "probe").touch()
    if (tmp_path / "PROBE").exists():
        pytest.skip("These sites cannot be laid out on a disk that ignores case.")


@pytest.mark.parametrize("theirs", ["Sitemap.xml", "TopicTree-Assets/logo.png"])
def test_a_render_stops_before_it_writes(make_site, theirs):
    root = make_site(small_site() | {theirs: "Theirs"})
    before = snapshot(root)
    assert f"only in case from {theirs.partition('/')[0]}" in render(root, status=2).err
    assert snapshot(root) == before


def test_the_map_makes_way_for_a_folder_in_another_case(make_site):
    root = make_site(small_site() | {"Sitemap/plan.png": ""})
    assert "sitemap-2" in render(root).err
    assert not (root / "sitemap").exists()


def test_pages_that_already_differ_only_in_case_are_both_edited(make_site):
    home = page("Home", links("nan.html", "NAN.html"))
    root = make_site({"index.html": home, "nan.html": page("Function"), "NAN.html": page("Macro")})
    render(root)
    assert [crumbs(root / name)[-1][0] for name in ("nan.html", "NAN.html")] == ["Function", "Macro"]


def test_a_file_that_the_user_names_is_refused_too(make_site, tmp_path):
    (tmp_path / "Review.html").write_text("Theirs")
    run = topictree("review", make_site(small_site()), "--out", tmp_path / "review.html", status=2)
    assert "only in case from Review.html" in run.err
    assert not (tmp_path / "review.html").exists()


def test_a_folder_refuses_a_redirect_over_a_renamed_page(make_site):
    root = make_site({"setup/index.html": page("Setup")})
    with pytest.raises(WriteError, match="Setup differs only in case from setup"):
        Folder(root).save("Setup/index.html", b"Moved")
    assert list(snapshot(root)) == ["setup/index.html"]

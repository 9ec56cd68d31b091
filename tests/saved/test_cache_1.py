"""`cache-1/` holds a cache of format 1, which is never made again. No later release may stumble over it."""

import shutil
from pathlib import Path

from sites import BASE_URL, snapshot, topictree

SAVED = Path(__file__).parent


def test_it_leaves_the_output_as_it_is_and_is_brought_up_to_date(tmp_path):
    cache = shutil.copytree(SAVED / "cache-1", tmp_path / "cache")
    for name, flags in (("plain", []), ("cached", ["--cache", cache])):
        run = topictree(
            "render", SAVED / "format-1/built", "--base-url", BASE_URL, "--out", tmp_path / name, *flags
        )
        assert "cache was not" not in run.err
    assert snapshot(tmp_path / "cached") == snapshot(tmp_path / "plain")
    old, new = snapshot(SAVED / "cache-1"), snapshot(cache)
    assert all(content.startswith(b"topictree cache, format 1\n") for content in old.values())
    assert new["topictree-pages-0.cache"] != old["topictree-pages-0.cache"]

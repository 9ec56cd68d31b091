"""`lock-2/` holds a lock file of format 2, which is never made again. Every later release must read it."""

import shutil
from pathlib import Path

from sites import nodes, topictree

SAVED = Path(__file__).parent


def test_its_marks_are_kept_and_take_no_new_pages(tmp_path):
    original, site = SAVED / "lock-2/topictree.lock", SAVED / "format-1/built"
    lock = Path(shutil.copy(original, tmp_path))
    tree = nodes(site, "--lock", lock)
    assert [tree[id_]["title"] for id_ in ("rules.html", "crops/index.html")] == [
        "Rules (never a parent)",
        "What we grow",
    ]
    assert {id_ for id_, node in tree.items() if node["parent"] == "crops/index.html"} == {"crops/leeks.html"}
    topictree("lock", site, "--lock", lock)
    assert set(original.read_text().splitlines()) < set(lock.read_text().splitlines())

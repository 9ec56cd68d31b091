"""`mkdocs serve` and `--dirty`, where one site is built again and again."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from threading import Timer

import pytest
from mkdocs_projects import SITE_URL, TRAIL, Built, build, material, source, write_project
from sitemaps import commit, lastmods, noon, paths
from sites import snapshot, write_site

from mkdocs_topictree.site import commit_dates

DOCS = {
    "index.md": source("Home"),
    "a.md": source("A"),
    "b.md": source("B & *Co*", parent="a.md", updated="2022-01-02"),
    "quiet.md": source("Quiet", breadcrumbs=False),
}
NAV = ["index.md", {"All": ["a.md", "b.md", "quiet.md"]}]


def test_a_dirty_build_gives_what_a_clean_one_does(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    root = write_project(tmp_path, DOCS, nav=NAV, theme=material())
    clean = snapshot(build(root).site)
    dirty = snapshot(build(root, dirty=True, strict=False).site)
    assert [path for path in clean if clean[path] != dirty[path] and "search" not in path] == [
        "404.html",
        "sitemap/index.html",
    ], "Only in MkDocs' own menus may the titles of skipped pages be missing"

    (root / "docs/a.md").write_text("# Renamed")
    os.utime(root / "site/a/index.html", (0, 0))
    built = build(root, dirty=True, strict=False)
    assert built.crumbs("b/index.html") == ["Home", "All", "Renamed", "B & Co"]
    assert built.on_map() == ["Home", "Renamed", "B & Co", "Quiet"]
    assert not built.page("quiet/index.html").select(TRAIL)


def test_the_git_log_is_read_again_only_after_a_commit(tmp_path, monkeypatch):
    passes = []
    read_log = commit_dates._changes
    monkeypatch.setattr(commit_dates, "_changes", lambda log: passes.append(log) or read_log(log))
    root = write_project(tmp_path, DOCS)
    commit(root, "2020-01-01", ".")
    assert lastmods(build(root).site, SITE_URL)["a/"] == noon("2020-01-01")
    (root / "docs/a.md").write_text("# Edited")
    assert "a/" not in lastmods(build(root).site, SITE_URL)
    assert len(passes) == 1
    commit(root, "2021-01-01", "docs")
    assert lastmods(build(root).site, SITE_URL)["a/"] == noon("2021-01-01")


class Preview:
    """A running `mkdocs serve`."""

    def __init__(self, server, port, folder):
        self.server, self.port, self.folder = server, port, folder

    def wait_for(self, words):
        printed = []
        for line in self.server.stdout:
            printed.append(line)
            if words in line or "Traceback" in line or line.startswith("ERROR"):
                break
        assert words in printed[-1], "".join(printed)

    def fetch(self, *files):
        for file in files:
            connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
            connection.request("GET", f"/docs/{file}")
            write_site(self.folder, {file: connection.getresponse().read()})
            connection.close()
        return Built(self.folder, [])


@contextmanager
def serving(root, *flags):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", f"127.0.0.1:{port}", *flags]
    # The server is ended before it can clear its temporary folders away.
    environment = {**os.environ, "TMPDIR": str(root)}
    with subprocess.Popen(
        command, cwd=root, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        # A rebuild that never comes ends the server, and with it the wait.
        watchdog = Timer(120, server.kill)
        watchdog.start()
        try:
            preview = Preview(server, port, root / "fetched")
            preview.wait_for("Serving on")
            yield preview
        finally:
            watchdog.cancel()
            server.terminate()


@pytest.mark.parametrize(("flags", "tree_nav"), [((), True), (("--dirty",), False)])
def test_serve_follows_several_edits(tmp_path, flags, tree_nav):
    root = write_project(tmp_path, DOCS, nav=NAV, plugins=["search", {"topictree": {"nav": tree_nav}}])
    with serving(root, *flags) as preview:
        for title in ("Second", "Third"):
            (root / "docs/a.md").write_text(f"# {title}")
            # MkDocs drops a repeated "Documentation built in…", as when two builds take equally long.
            preview.wait_for("Reloading browsers")
            built = preview.fetch("b/index.html", "sitemap/index.html", "sitemap.xml")
            assert built.crumbs("b/index.html") == ["Home", "All", title, "B & Co"]
            assert built.on_map() == ["Home", title, "B & Co", "Quiet"]
            sections = built.page("b/index.html").select(".dropdown-submenu > a")
            assert [section.text for section in sections] == ([title] if tree_nav else [])
        assert paths(built.site, f"http://127.0.0.1:{preview.port}/docs/") == [
            "",
            "a/",
            "b/",
            "quiet/",
            "sitemap/",
        ]


def test_serve_rebuilds_when_the_lock_is_saved(tmp_path):
    lock = tmp_path / "topictree.lock"
    lock.write_text("format: 1\nindex.html\n  a.md\n    b.md\n")
    root = write_project(tmp_path, DOCS, plugins=[{"topictree": {"lock": lock.name}}])
    with serving(root) as preview:
        lock.write_text("format: 1\nindex.html\n  [Moved]\n    a.md\n")
        preview.wait_for("Reloading browsers")
        assert preview.fetch("a/index.html").crumbs("a/index.html")[1] == "Moved"

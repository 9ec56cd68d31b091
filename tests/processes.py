"""Running the command as a process of its own, for what a test runner's process cannot show."""

import os
import subprocess
import sys

from sites import links, page

COMMAND = [sys.executable, "-m", "mkdocs_topictree"]


def run(*arguments, environment=(), **settings):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env={**os.environ, **dict(environment)},
        capture_output="stdout" not in settings,
        timeout=120,
        check=False,
        **settings,
    )


def manual(chapters, sections):
    """Chapters of sections, with cross-links, a dead link and an orphan in each."""
    files = {"index.html": page("Manual", links(*((f"c{c}.html", f"Chapter {c}") for c in range(chapters))))}
    for c in range(chapters):
        listed = [(f"s{c}-{s}.html", f"Topic {s}") for s in range(sections)]
        files[f"c{c}.html"] = page(f"Chapter {c}", links(*listed[:-1], "gone.html"))
        for s, (path, title) in enumerate(listed):
            others = (f"s{(c + step) % chapters}-{s * step % (sections - 1)}.html" for step in (1, 2))
            files[path] = page(title, "".join(f'<p>See <a href="{href}">this</a>.</p>' for href in others))
    return files

"""What the worst pages cost, and whether any regular expression is slower than linear.

python benchmarks/limits.py pages      renders a site with one monstrous page, just within the limits and past them
python benchmarks/limits.py patterns   runs each module-level pattern on long, repetitive texts
"""

import gc
import importlib
import inspect
import itertools
import os
import pkgutil
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mkdocs_topictree

# What to repeat, and how many repeats are just within the limits.
MONSTERS = {
    "Nested `div`": ("<div>", 499_000),
    "Nested lists of links": ("<ul><li><a href=a.html>A</a>", 166_000),
    "Different links": ("<a href=p{0}.html>P{0}</a>", 499_000),
    "Unclosed formatting tags": ("<p><b id={0}>x</p>", 58_000),
    "Plain text": ("word " * 200, 33_000),
}
PAST_BYTES = 60_000_000
UNITS = [
    *"aA1 .-\"/\n=:(_'",
    "1.",
    "a ",
    "a/",
    "a-",
    "../",
    "&a",
    "<b ",
    ", ",
    "include",
    "url(",
    "main ",
    "//",
]
STARTS = ["", " ", ">", "1", "location"]
SHORT, LONG = 2_000, 16_000


def render_cost(unit, repeats):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "index.html").write_text("<title>Home</title><a href=a.html>A</a>")
        with Path(folder, "a.html").open("w") as page:
            page.write("<title>A</title>")
            page.writelines(unit.format(number) for number in range(repeats))
        command = [sys.executable, "-m", "mkdocs_topictree", "render", folder, "-q"]
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    return "failed" if status else f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss >> 10} MB"


def pages():
    print("| Page | Just within the limits | 60 MB |\n| --- | --- | --- |")
    for name, (unit, repeats) in MONSTERS.items():
        past = PAST_BYTES // len(unit.format(999_999))
        print(f"| {name} | {render_cost(unit, repeats)} | {render_cost(unit, past)} |", flush=True)


def pattern_uses():
    """Each pattern with each way in which its module calls it."""
    for found in pkgutil.walk_packages(mkdocs_topictree.__path__, "mkdocs_topictree."):
        if found.name.endswith("__main__"):
            continue
        module = importlib.import_module(found.name)
        for name, pattern in vars(module).items():
            if isinstance(pattern, re.Pattern):
                for use in sorted(set(re.findall(rf"\b{name}\.(\w+)", inspect.getsource(module)))):
                    yield (
                        f"{found.name}.{name}",
                        pattern,
                        use if use.endswith(("match", "search")) else "findall",
                    )


def seconds(pattern, use, text):
    subject = text.encode() if isinstance(pattern.pattern, bytes) else text
    start = time.process_time()
    getattr(pattern, use)(subject)
    return time.process_time() - start


def patterns():
    """Eight times the text takes a linear pattern 8 times as long, and a quadratic one 64 times."""
    uses, slow = list(pattern_uses()), 0
    gc.disable()  # a collection would be charged to whichever pattern it interrupts
    for name, pattern, use in uses:
        for start, unit in itertools.product(STARTS, UNITS):
            short, long = (start + unit * (size // len(unit)) + "x\0" for size in (SHORT, LONG))
            if seconds(pattern, use, long) > max(0.03, 25 * seconds(pattern, use, short)):
                print(f"{name}.{use} is slow on {start!r} and many {unit!r}")
                slow += 1
                break
    print(f"{slow} of {len(uses)} uses of patterns are slower than linear.")
    return bool(slow)


if __name__ == "__main__":
    job = {"pages": pages, "patterns": patterns}.get("".join(sys.argv[1:]))
    sys.exit(job() if job else __doc__)

"""Time the floor, Pagefind and `topictree render` on fresh copies of sites, interleaved in one run.

    python benchmarks/speed.py SITE [SITE ...] [--rounds N] [--no-pagefind]

The floor is one thread that parses each page with selectolax and lists its links.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import TOPICTREE, Cost, measure

FLOOR = """
import sys
from pathlib import Path
from selectolax.lexbor import LexborHTMLParser
for file in Path(sys.argv[1]).rglob("*.html"):
    [link.attributes.get("href") for link in LexborHTMLParser(file.read_bytes(), encoding=True).css("a[href]")]
"""
COMMANDS = {
    "floor": [sys.executable, "-c", FLOOR],
    "Pagefind": [sys.executable, "-m", "pagefind", "--site"],
    # The URL is given so that the sitemap and the JSON-LD are written too.
    "render": [TOPICTREE, "render", "--base-url", "https://example.org/"],
}


def on_fresh_copy(command: list[str], site: Path) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        # Earlier rounds are flushed first. The copy itself is as fresh as a builder's output would be.
        os.sync()
        copy = shutil.copytree(site, Path(scratch, "site"))
        return measure([*command, copy])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sites", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-pagefind", action="store_true")
    arguments = parser.parse_args()
    names = [name for name in COMMANDS if name != "Pagefind" or not arguments.no_pagefind]

    print("| Site | Program | Median | Range | render's time, as a multiple | Peak memory |")
    print("| --- | --- | ---: | ---: | ---: | ---: |")
    for site in arguments.sites:
        rounds = [
            {name: on_fresh_copy(COMMANDS[name], site) for name in names} for _ in range(arguments.rounds)
        ]
        for name in names:
            seconds = [costs[name].seconds for costs in rounds]
            ratio = median(costs["render"].seconds / costs[name].seconds for costs in rounds)
            print(
                f"| {site.parent.name} | {name} | {median(seconds):.2f} s | {min(seconds):.2f}–{max(seconds):.2f} s "
                f"| {ratio:.2f} | {max(costs[name].megabytes for costs in rounds):.0f} MB |",
                flush=True,
            )


if __name__ == "__main__":
    main()

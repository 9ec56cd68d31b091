"""Measures each of topictree's speed targets, and prints them side by side in one table.

    python benchmarks/speed.py CORPUS [--rounds N] [--slow-rounds N] [--part PART ...] [--site FOLDER ...]
                                      [--earlier COMMAND]

CORPUS holds NAME/blind, NAME/published and NAME/src. docs/speed.md describes the method.
"""

import argparse
import filecmp
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from measure import TOPICTREE, Cost, measure

PAGEFIND = [sys.executable, "-m", "pagefind", "--site"]
# The URL is given so that the sitemap and the JSON-LD are written too.
RENDER = [TOPICTREE, "render", "--base-url", "https://example.org/"]

# The first also serves to measure the cache.
SITES = ("linux/blind", "cppreference/blind", "jdk/published")
MOST_TIMES_EARLIER = 0.65
MOST_TIMES_PAGEFIND = 1
MOST_MEGABYTES = 450
# The share and the seconds, of which the plugin may add whichever is more.
MOST_ADDED = {"build": (0.15, 0.5), "rebuild": (0.05, 0.2)}
FEWER_PAGES, MOST_GROWTH = 1000, 12


class Row(NamedTuple):
    measure: str
    figures: str
    result: str
    target: str
    is_met: bool


@contextmanager
def fresh_copy(site: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        # Earlier rounds are flushed first. The copy itself is as fresh as a builder's output would be.
        os.sync()
        yield shutil.copytree(site, Path(scratch, "site"))


def seconds(costs: Iterable[Cost]) -> float:
    return median(cost.seconds for cost in costs)


def ratio_row(name: str, ours: float, theirs: float, most: float) -> Row:
    figures = f"{ours:.2f} s against {theirs:.2f} s"
    return Row(name, figures, f"{ours / theirs:.2f}", f"at most {most}", ours <= most * theirs)


def chosen_sites(arguments: argparse.Namespace) -> list[Path]:
    return arguments.sites or [arguments.corpus / name for name in SITES]


def real_sites(arguments: argparse.Namespace) -> Iterator[Row]:
    def cost(command: list[str], site: Path) -> Cost:
        with fresh_copy(site) as copy:
            return measure([*command, copy])

    for site in chosen_sites(arguments):
        earlier, pagefind, render = [], [], []
        for number in range(arguments.rounds):
            render.append(cost(RENDER, site))
            if arguments.earlier:
                earlier.append(cost([arguments.earlier, *RENDER[1:]], site))
            if number < arguments.slow_rounds and not arguments.no_pagefind:
                pagefind.append(cost(PAGEFIND, site))
        name, peak = f"`{site.parent.name}`", max(cost.megabytes for cost in render)
        for rival, costs, most in (
            ("the earlier release", earlier, MOST_TIMES_EARLIER),
            ("Pagefind", pagefind, MOST_TIMES_PAGEFIND),
        ):
            if costs:
                yield ratio_row(f"{name}: times {rival}", seconds(render), seconds(costs), most)
        yield Row(
            f"{name}: peak memory", "", f"{peak:.0f} MB", f"under {MOST_MEGABYTES} MB", peak < MOST_MEGABYTES
        )


def edit_one_page(site: Path, number: int) -> Path:
    pages = sorted(site.rglob("*.html"))
    page = pages[len(pages) // 2]
    page.write_bytes(page.read_bytes().replace(b"</h1>", b"</h1><p>This is edit %d.</p>" % number, 1))
    return site


def have_same_bytes(one: Path, other: Path) -> bool:
    files, others = (
        {file.relative_to(top) for file in top.rglob("*") if file.is_file()} for top in (one, other)
    )
    return files == others and all(filecmp.cmp(one / file, other / file, shallow=False) for file in files)


def with_cache(arguments: argparse.Namespace) -> Iterator[Row]:
    site = chosen_sites(arguments)[0]
    plain, cached, is_same = [], [], True
    with tempfile.TemporaryDirectory() as cache:
        with fresh_copy(site) as copy:
            measure([*RENDER, "--cache", cache, copy])
        for number in range(arguments.rounds):
            with fresh_copy(site) as one:
                plain.append(measure([*RENDER, edit_one_page(one, number)]))
                with fresh_copy(site) as other:
                    cached.append(measure([*RENDER, "--cache", cache, edit_one_page(other, number)]))
                    is_same &= have_same_bytes(one, other)
    ours, without = seconds(cached), seconds(plain)
    yield Row(
        f"`{site.parent.name}` with one page edited, with the cache",
        f"{ours:.2f} s against {without:.2f} s without it",
        f"{ours / without:.2f} of the time, {'the same' if is_same else 'OTHER'} bytes",
        "at most half; the same bytes",
        is_same and ours <= without / 2,
    )


def plugin(arguments: argparse.Namespace) -> Iterator[Row]:
    # The builds' processes import this file, and must not get any of the plugin's libraries for free.
    from mkdocs_builds import added_and_rest, project_copy, projects, timed_builds

    for source in projects(arguments.corpus):
        with project_copy(source) as project:
            runs = timed_builds(project, arguments.slow_rounds)
        for (kind, (share, most)), builds in zip(MOST_ADDED.items(), runs, strict=True):
            added, rest = added_and_rest(builds)
            yield Row(
                f"The plugin on `{source.parent.name}`: a {kind}",
                f"{added:.2f} s added to {rest:.2f} s",
                f"{added / rest:.0%}",
                f"at most {share:.0%} or {most} s",
                added <= max(share * rest, most),
            )


def scale(arguments: argparse.Namespace) -> Iterator[Row]:
    from blocks_scale import BLOCKS, with_own_text
    from scale import write

    costs: dict[int, list[Cost]] = {10 * FEWER_PAGES: [], FEWER_PAGES: []}
    for _ in range(arguments.rounds):
        for size, own in costs.items():
            with tempfile.TemporaryDirectory() as site:
                os.sync()
                write(with_own_text(size), Path(site))
                own.append(measure([*RENDER, *BLOCKS, site]))
    more, fewer = map(seconds, costs.values())
    yield ratio_row(
        f"{10 * FEWER_PAGES:,} pages against {FEWER_PAGES:,}, with every block", more, fewer, MOST_GROWTH
    )


PARTS: dict[str, Callable[[argparse.Namespace], Iterator[Row]]] = {
    "sites": real_sites,
    "cache": with_cache,
    "plugin": plugin,
    "scale": scale,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument(
        "--rounds", type=int, default=2, help="runs of each command, of which the median counts"
    )
    parser.add_argument("--slow-rounds", type=int, default=1, help="the same for Pagefind and for MkDocs")
    parser.add_argument("--part", dest="parts", action="append", choices=PARTS, help="by default, all")
    parser.add_argument(
        "--site", dest="sites", action="append", type=Path, help="in place of the usual three"
    )
    parser.add_argument("--earlier", help="the `topictree` command of another release, to compare with")
    parser.add_argument("--no-pagefind", action="store_true")
    arguments = parser.parse_args()

    print("| Measure | Times | Result | Target | Met |\n| --- | --- | ---: | --- | --- |")
    for part in arguments.parts or PARTS:
        for *cells, is_met in PARTS[part](arguments):
            print("|", " | ".join([*cells, "yes" if is_met else "no"]), "|", flush=True)


if __name__ == "__main__":
    main()

"""Time `topictree render` on generated sites: very large ones, awkward shapes, and a small one.

python benchmarks/scale.py [NAME ...]
"""

import argparse
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from measure import TOPICTREE, measure

Pages = Iterator[tuple[str, str]]
PROSE = "<p>" + "Some words that stand for what a page has to say. " * 40 + "</p>"
QUICK_ROUNDS = 9


def link_list(paths: Iterable[str]) -> str:
    return "<ul>" + "".join(f'<li><a href="/{path}">{path}</a></li>' for path in paths) + "</ul>"


def page(path: str, body: str, sidebar: str = "") -> tuple[str, str]:
    return path + "index.html" * (not path.endswith(".html")), (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{path} | Site</title></head>'
        f"<body><nav>{sidebar}</nav><main><h1>{path}</h1>{PROSE}{body}</main></body></html>"
    )


def manual(size: int, width: int = 20) -> Pages:
    """Each page lists its children and mentions one other page, beside a sidebar of the top two levels."""
    paths = [""]
    for number in range(1, size):
        paths.append(f"{paths[(number - 1) // width]}p{number}/")

    def children(number: int) -> list[str]:
        return paths[number * width + 1 : (number + 1) * width + 1]

    items = (
        f'<li><a href="/{paths[top]}">{paths[top]}</a>{link_list(children(top)[:7])}</li>'
        for top in range(1, width + 1)
    )
    sidebar = f"<ul>{''.join(items)}</ul>"
    for number, path in enumerate(paths):
        mention = f'<p>See also <a href="/{paths[number * 7919 % size]}">this page</a>.</p>'
        yield page(path, link_list(children(number)) + mention, sidebar)


def chain(size: int) -> Pages:
    """Each page links to the next, and back to the one before."""
    paths = ["", *(f"p{number}.html" for number in range(1, size))]
    for number, path in enumerate(paths):
        back = f'<p>Back to <a href="/{paths[number - 1]}">the last step</a>.</p>' if number else ""
        yield page(path, link_list(paths[number + 1 : number + 2]) + back)


def children_of_one(size: int) -> Pages:
    paths = [f"p{number}.html" for number in range(size)]
    yield page("", link_list(paths))
    yield from (page(path, '<p>Go <a href="/">home</a>.</p>') for path in paths)


def all_linked(size: int) -> Pages:
    """No two pages have the same list, as each leaves itself out."""
    paths = ["", *(f"p{number}.html" for number in range(1, size))]
    yield from (page(path, link_list(other for other in paths if other != path)) for path in paths)


SITES: dict[str, Callable[[], Pages]] = {
    "50": partial(manual, 50, 7),
    "6000": partial(manual, 6_000),
    "60000": partial(manual, 60_000),
    "100000": partial(manual, 100_000),
    "chain-500": partial(chain, 500),
    "chain-5000": partial(chain, 5_000),
    "children-2000": partial(children_of_one, 2_000),
    "children-20000": partial(children_of_one, 20_000),
    "all-linked-632": partial(all_linked, 632),
    "all-linked-2000": partial(all_linked, 2_000),
}


def write(pages: Pages, folder: Path) -> tuple[int, int]:
    """Returns the number of pages and of links."""
    count = links = 0
    for path, markup in pages:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(markup)
        count, links = count + 1, links + markup.count("<a ")
    return count, links


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of {', '.join(SITES)}")
    print(
        f"`--help` takes {median(measure([TOPICTREE, '--help']).seconds for _ in range(QUICK_ROUNDS)):.2f} s.\n"
    )
    print("| Site | Pages | Links | Time | Peak memory |\n| --- | ---: | ---: | ---: | ---: |")
    for name in parser.parse_args().names or SITES:
        costs = []
        for _ in range(QUICK_ROUNDS if name == "50" else 1):
            with tempfile.TemporaryDirectory() as scratch:
                os.sync()
                count, links = write(SITES[name](), Path(scratch))
                costs.append(measure([TOPICTREE, "render", scratch, "--base-url", "https://example.org/"]))
        seconds, megabytes = map(median, zip(*costs, strict=True))
        print(f"| {name} | {count:,} | {links:,} | {seconds:.2f} s | {megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()

"""Print each labelled site's parent accuracy for each method, published and blind, as a Markdown table.

    python benchmarks/accuracy.py CORPUS [NAME ...]

CORPUS holds a folder for each site, with `truth.json`, `published/` and, for most, `blind/`. `auto` uses the
scorer as shipped, which was trained on these sites: its figures here are not those of an unseen builder.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

from mkdocs_topictree.options import Options
from mkdocs_topictree.pipeline.evaluate import METHODS, evaluate_folder

COLUMNS = ("folder", *METHODS)
COPIES = ("published", "blind")


def labelled_sites(corpus: Path, names: list[str]) -> list[Path]:
    folders = [corpus / name for name in names] or sorted(file.parent for file in corpus.glob("*/truth.json"))
    if not folders or not all((folder / "truth.json").is_file() for folder in folders):
        raise SystemExit(f"{corpus} does not hold those sites. Each is a folder with a truth.json.")
    return [folder for folder in folders if json.loads((folder / "truth.json").read_bytes())["parents"]]


def print_row(name: str, copy: str, pages: str, shares: Iterable[float]) -> None:
    print(f"| {' | '.join([name, copy, pages, *(f'{share:.1%}' for share in shares)])} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("names", nargs="*")
    arguments = parser.parse_args()
    sites = labelled_sites(arguments.corpus, arguments.names)

    print(f"| Site | Copy | Labelled pages | {' | '.join(COLUMNS)} |")
    print("| --- | --- |" + " ---: |" * (len(COLUMNS) + 1))
    rows = defaultdict(list)
    for site in sites:
        for copy in (copy for copy in COPIES if (site / copy).is_dir()):
            evaluation = evaluate_folder(site / copy, site / "truth.json", Options())
            shares = [evaluation.methods[method].parent for method in COLUMNS]
            rows[copy].append(shares)
            print_row(site.name, copy, f"{evaluation.labelled:,}", shares)
    for name, summary in (("**Mean**", mean), ("**Worst**", min)):
        for copy, table in rows.items():
            print_row(name, copy, "", map(summary, zip(*table, strict=True)))


if __name__ == "__main__":
    main()

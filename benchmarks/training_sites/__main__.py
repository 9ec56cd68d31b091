"""Lay out the public sites on which the scorer is trained and measured.

Each site gets a folder DESTINATION/NAME, which holds:

  published/  its HTML pages; for a vault, plain pages made from its notes
  blind/      the same without breadcrumbs and "up" links
  truth.json  the parents that its authors stated, and the other categories of each page

The sites belong to their authors, so choose a destination outside the project.
Sites from Debian packages need apt-get and dpkg-deb, and the others git.

examples, from the project's folder:
  python -m benchmarks.training_sites ../sites
  python -m benchmarks.training_sites ../sites --round 0 --round 1
  python -m benchmarks.training_sites ../sites csswg --again --clones '../clones/{owner}/{name}'
"""

import argparse
import sys
from pathlib import Path

from selectolax.lexbor import SelectolaxError

from .lay_out import TRUTH, lay_out
from .site_list import SITES, SiteError, read_list


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.training_sites",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("destination", type=Path, help="the folder in which to lay the sites out")
    add("names", nargs="*", default=[], help="only these sites")
    add("--round", type=int, action="append", metavar="N", help="only this round; can be repeated")
    add(
        "--clones",
        metavar="PATTERN",
        help="read local clones at this path, which has {owner} and {name} in it",
    )
    add("--again", action="store_true", help="also replace the sites that are already laid out")
    add("--list", type=Path, default=SITES, metavar="FILE", help="another list than the project's sites.toml")
    return parser


def main() -> None:
    parser = command_line()
    args = parser.parse_intermixed_args()
    try:
        recipes = read_list(args.list)
    except SiteError as error:
        parser.error(str(error))
    if unknown := [name for name in args.names if name not in recipes]:
        parser.error(f"{args.list} has no site named {', '.join(unknown)}")
    names = [name for name in args.names or recipes if not args.round or recipes[name].round in args.round]
    if not names:
        parser.error("no site is in that round")

    failed = []
    for name in names:
        if (args.destination / name / TRUTH).exists() and not args.again:
            print(f"{name}: already laid out")
            continue
        try:
            print(f"{name}: {lay_out(name, recipes[name], args.destination, args.clones)}", flush=True)
        except (SiteError, SelectolaxError, OSError) as error:
            print(f"{name}: {error}", file=sys.stderr)
            failed.append(name)
    if failed:
        sys.exit(f"Not laid out: {', '.join(failed)}. Run the command again to retry only those.")


if __name__ == "__main__":
    main()

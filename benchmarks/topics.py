"""How good, how steady and how quick topics are.

    python benchmarks/topics.py PILES [--names]
    python benchmarks/topics.py PILES --time 10000

PILES holds a folder for each pile of notes: the site in `published/`, and a `truth.json` whose `topics` gives
each page's subject.
"""

import argparse
import json
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from html import escape
from pathlib import Path
from statistics import mean

from measure import TOPICTREE, measure

from mkdocs_topictree import Options, Tree
from mkdocs_topictree.pipeline.analysis import analyse, analysis_of
from mkdocs_topictree.site import BuildFacts, Role, Site
from mkdocs_topictree.site.lock_file import group_head, page_head

FOLDS = 5
DELETIONS = 5


def piles(folder: Path) -> Iterator[tuple[str, Site, dict[str, str]]]:
    """Each pile's name, its site, and the subject of each page."""
    for truth in sorted(folder.glob("*/truth.json")):
        site = analyse(truth.parent / "published", Options()).site
        subjects = json.loads(truth.read_text(encoding="utf-8"))["topics"]
        yield truth.parent.name, site, {id_: own for id_, own in subjects.items() if id_ in site.tree_pages}


def tree_of(site: Site, lock: Path | None = None) -> Tree:
    return analysis_of(site, Options(topics=True, lock=lock and str(lock)), BuildFacts()).tree


def branches(tree: Tree) -> dict[str, str]:
    """The title of the branch of home that each page lies in."""
    return {id_: top.title for top in tree.children[tree.home.id] for id_ in tree.pages_under(top.id)}


def purity(found: Mapping[str, str], subjects: Mapping[str, str]) -> float:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for page_id, subject in subjects.items():
        counts[found[page_id]][subject] += 1
    return sum(max(own.values()) for own in counts.values()) / len(subjects)


def moved(site: Site, before: Mapping[str, str], seed: int) -> tuple[float, float]:
    """The share of pages that change their topic when 1% are deleted, and of those whose topic has another name.

    Topics before and after are paired one to one, the pairs that share the most pages first.
    """
    gone = dict.fromkeys(
        random.Random(seed).sample(sorted(before), max(1, len(before) // 100)), Role.EXCLUDED
    )
    after = branches(tree_of(replace(site, roles={**site.roles, **gone})))
    pairs: dict[str, str] = {}
    for (old, new), _ in Counter((before[id_], own) for id_, own in after.items()).most_common():
        if old not in pairs and new not in pairs.values():
            pairs[old] = new
    changed = mean(pairs.get(before[id_]) != own for id_, own in after.items())
    return changed, mean(before[id_] != own for id_, own in after.items())


def lock_text(home: str, subjects: Mapping[str, str]) -> str:
    """A lock file with a group for each subject."""
    lines = ["format: 1", home]
    for subject in sorted(set(subjects.values())):
        lines += [
            f"  {group_head(subject)}",
            *(f"    {page_head(id_)}" for id_, own in subjects.items() if own == subject),
        ]
    return "\n".join(lines) + "\n"


def filed_rightly(site: Site, subjects: Mapping[str, str]) -> float:
    """The share of pages that reach their subject's group, when each fifth in turn is missing from the lock."""
    pages, right = random.Random(0).sample(sorted(subjects), len(subjects)), 0
    with tempfile.TemporaryDirectory() as scratch:
        for fold in range(FOLDS):
            new, lock = pages[fold::FOLDS], Path(scratch, "lock")
            known = {id_: own for id_, own in subjects.items() if id_ not in new}
            lock.write_text(lock_text(site.home, known), encoding="utf-8")
            found = branches(tree_of(site, lock))
            right += sum(found[id_] == subjects[id_] for id_ in new)
    return right / len(pages)


def report(folder: Path, *, with_names: bool) -> None:
    print(f"{'pile':20} pages branches  purity   filed   moved renamed")
    rows = []
    for name, site, subjects in piles(folder):
        found = branches(tree_of(site))
        steadiness = map(mean, zip(*(moved(site, found, seed) for seed in range(DELETIONS)), strict=True))
        rows.append((purity(found, subjects), filed_rightly(site, subjects), *steadiness))
        sizes = Counter(found.values())
        print(
            f"{name:20} {len(subjects):5} {len(sizes):8}",
            *(f"{share:7.1%}" for share in rows[-1]),
            flush=True,
        )
        if with_names:
            print("   ", "; ".join(f"{title} ({size})" for title, size in sizes.most_common()))
    print(f"{'mean':35}", *(f"{mean(column):7.1%}" for column in zip(*rows, strict=True)))


def report_time(folder: Path, count: int) -> None:
    """Times the command on a flat site, each page of which has half the words of one of the piles' notes."""
    notes = [page for _, site, subjects in piles(folder) for page in map(site.pages.__getitem__, subjects)]
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        site, links = Path(scratch, "site"), []
        site.mkdir()
        for number, note in enumerate(chance.choices(notes, k=count)):
            title = escape(f"{note.title} {number}")
            text = escape(" ".join(word for word in note.main_text.split() if chance.random() < 0.5))
            page = f'<meta charset="utf-8"><title>{title}</title><main><h1>{title}</h1> <p>{text}</p></main>'
            (site / f"{number}.html").write_text(page, encoding="utf-8")
            links.append(f'<li><a href="{number}.html">{title}</a></li>')
        home = (
            f'<meta charset="utf-8"><title>Notes</title><main><h1>Notes</h1><ul>{"".join(links)}</ul></main>'
        )
        (site / "index.html").write_text(home, encoding="utf-8")
        for command in (["render", site, "--out", Path(scratch, "out")], ["tree", site]):
            without, with_topics = (
                min(measure([TOPICTREE, *command, *flag]).seconds for _ in range(2))
                for flag in ([], ["--topics"])
            )
            print(
                f"{command[0]}: {without:.1f} s, and {with_topics:.1f} s with topics: {with_topics / without:.2f} times"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("piles", type=Path)
    parser.add_argument("--names", action="store_true", help="list each pile's topics")
    parser.add_argument("--time", type=int, metavar="PAGES", help="time a flat site of so many pages instead")
    args = parser.parse_args()
    if args.time:
        report_time(args.piles, args.time)
    else:
        report(args.piles, with_names=args.names)


if __name__ == "__main__":
    main()

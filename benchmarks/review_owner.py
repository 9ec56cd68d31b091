"""How many decisions on the review page bring a site to 95% of right parents.

    python benchmarks/review_owner.py CORPUS [NAME ...]

A simulated owner, who knows the labels, answers what the real page asks in Chromium, in the page's order. The owner
never searches the tree for mistakes, and leaves a page with no label as it is. A decision is one answer: to accept,
to move or group some pages, or to take or decline an offer. Ticks and the rows read are counted beside them.
The last figure of each site comes from the lock file that the page saves.
"""

import argparse
import json
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from mkdocs_topictree import Options, build_tree
from mkdocs_topictree.pipeline.review import review_folder

GOAL = 0.95
MOST_DECISIONS = 50
# Each node's parent, its title, and whether it is a group.
Nodes = dict[str, tuple[str | None, str, bool]]


class Labels:
    """A site's known parents. Another category in which the site files a page is right too, unless it lies higher."""

    def __init__(self, truth: dict[str, Any]) -> None:
        self.parents: dict[str, dict[str, str]] = truth["parents"]
        self.also: dict[str, list[str]] = truth.get("also", {})

    def fits(self, nodes: Nodes, page: str, parent: str | None) -> bool:
        wanted = self.parents[page]
        if parent is not None and "group" in wanted:
            return nodes[parent][1].casefold().split() == wanted["group"].casefold().split()
        while parent is not None and nodes[parent][2]:
            parent = nodes[parent][0]
        if parent is None or parent == wanted["page"]:
            return parent is not None
        return parent in self.also.get(page, ()) and parent not in self._above(wanted["page"])

    def share_right(self, nodes: Nodes) -> float:
        return mean(page in nodes and self.fits(nodes, page, nodes[page][0]) for page in self.parents)

    def _above(self, page: str) -> list[str]:
        found = [page]
        for below in found:
            named = (self.parents.get(below, {}).get("page"), *self.also.get(below, ()))
            found += [parent for parent in named if parent and parent not in found]
        return found[1:]


class Answer(NamedTuple):
    pages: list[str]  # those that it settles, which must be the ticked ones
    give: Callable[[], None]


@dataclass
class Result:
    first: float
    last: float = 0
    decisions: int = 0
    ticks: int = 0
    rows: int = 0
    offered: int = 0  # labelled pages, of which `offered_right` were sent to the right place
    offered_right: int = 0


class Owner:
    def __init__(self, tab: Page, labels: Labels) -> None:
        self.tab, self.labels = tab, labels
        self.nodes: Nodes = tab.evaluate("owner.tree()")
        self.result = Result(labels.share_right(self.nodes))
        self.read: set[tuple[str, str | None]] = set()

    def work(self) -> Result:
        while self.labels.share_right(self.nodes) < GOAL and self.result.decisions < MOST_DECISIONS:
            seen = self.tab.evaluate("owner.read()")
            if seen["view"] == "done":
                break
            rows = seen["rows"] or [{"id": seen["subject"]}] * (seen["view"] == "page")
            self.read |= {(row["id"], row.get("target")) for row in rows}
            answer = max(self._answers(seen, rows), key=lambda answer: len(answer.pages))
            if answer.pages and seen["rows"]:
                self._tick(rows, answer.pages)
            answer.give()
            self.result.decisions += 1
            self.nodes = self.tab.evaluate("owner.tree()")
        self.result.rows = len(self.read)
        return self.result

    def _answers(self, seen: dict[str, Any], rows: list[dict[str, Any]]) -> Iterator[Answer]:
        """The true answers to the question on show. The owner gives the one that settles most pages."""
        ids = [row["id"] for row in rows]
        wrong = [id_ for id_ in ids if self._is_wrong(id_, self.nodes[id_][0])]
        if seen["view"] == "note" or (seen["view"] == "offer" and not seen["rows"]):
            yield Answer([], partial(self._press, "Escape"))  # advice that the labels cannot judge
            return
        if seen["view"] == "offer":
            yield self._to_offer(rows)
            return
        if seen["view"] == "doubts":
            yield Answer([id_ for id_ in ids if id_ not in wrong], partial(self._press, "Enter"))
            rivals = {row["id"]: row["target"] or seen["rival"] for row in rows}
            mended = [id_ for id_ in wrong if rivals[id_] and not self._is_wrong(id_, rivals[id_])]
            yield Answer(mended, partial(self._press, "1"))
        elif not wrong:
            yield Answer([], partial(self._press, "Enter"))
        for number, card in enumerate(seen["cards"], 1):
            if wrong and not self._is_wrong(wrong[0], card):
                yield Answer(wrong, partial(self._press, str(number)))
        by_label = defaultdict(list)
        for id_ in wrong:
            by_label[self.labels.parents[id_].get("page"), self.labels.parents[id_].get("group")].append(id_)
        for (parent, group), pages in by_label.items():
            yield from self._moves(pages, parent, group)
        yield Answer([], partial(self._press, "n"))

    def _to_offer(self, rows: list[dict[str, Any]]) -> Answer:
        labelled = [row for row in rows if row["id"] in self.labels.parents]
        refused = {row["id"] for row in labelled if self._is_wrong(row["id"], row["target"])}
        self.result.offered += len(labelled)
        self.result.offered_right += len(labelled) - len(refused)
        if len(refused) == len(labelled):
            return Answer([], partial(self._press, "Escape"))
        return Answer([row["id"] for row in rows if row["id"] not in refused], partial(self._press, "t"))

    def _moves(self, pages: list[str], parent: str | None, group: str | None) -> Iterator[Answer]:
        if group is not None:
            parent = next((id_ for id_, (_, title, _) in self.nodes.items() if title == group), None)
            if parent is None:
                yield Answer(pages, partial(self._group, group))
        if parent in self.nodes:
            # A page can go under one of its own only by itself.
            outside = [page for page in pages if page not in self._trail(parent)]
            yield Answer(outside or pages[:1], partial(self._move, parent))

    def _trail(self, node: str | None) -> list[str]:
        return [] if node is None else [node, *self._trail(self.nodes[node][0])]

    def _is_wrong(self, page: str, parent: str | None) -> bool:
        return page in self.labels.parents and not self.labels.fits(self.nodes, page, parent)

    def _tick(self, rows: list[dict[str, Any]], wanted: list[str]) -> None:
        """Changes the ticks one by one, or after All or None if that takes fewer clicks."""
        ids = {row["id"] for row in rows}
        starts = {"": {row["id"] for row in rows if row["is_ticked"]}, "tickAll": ids, "tickNone": set()}
        button = min(starts, key=lambda name: len(starts[name] ^ set(wanted)) + bool(name))
        if button:
            self.tab.click(f'[data-command="{button}"]')
        self.tab.evaluate("ids => owner.toggle(ids)", list(starts[button] ^ set(wanted)))
        self.result.ticks += len(starts[button] ^ set(wanted)) + bool(button)

    def _press(self, key: str) -> None:
        self.tab.keyboard.press(key)

    def _group(self, title: str) -> None:
        self._press("g")
        self.tab.keyboard.insert_text(title)
        self._press("Enter")

    def _move(self, parent: str) -> None:
        self._press("m")
        self.tab.keyboard.insert_text(self.nodes[parent][1] if self.nodes[parent][2] else parent)
        self.tab.click(f"#matches [data-id={json.dumps(parent, ensure_ascii=False)}]")


def review_site(browser: Browser, site: Path, truth: dict[str, Any]) -> Result:
    labels = Labels(truth)
    with tempfile.TemporaryDirectory() as folder, browser.new_context(offline=True) as context:
        out, lock = Path(folder, "review.html"), Path(folder, "topictree.lock")
        review_folder(site, out, Options(home=truth["home"]))
        tab = context.new_page()
        tab.set_viewport_size({"width": 1024, "height": 768})
        tab.add_init_script(path=Path(__file__).with_suffix(".js"))
        tab.goto(out.as_uri())
        result = Owner(tab, labels).work()
        with tab.expect_download() as download:
            tab.keyboard.press("s")
        download.value.save_as(lock)
        tree = build_tree(site, Options(home=truth["home"], lock=str(lock)))
    result.last = labels.share_right({n.id: (n.parent, n.title, n.kind == "group") for n in tree.nodes})
    return result


def print_summary(name: str, results: list[Result]) -> None:
    reached = [result for result in results if result.last >= GOAL]
    strictly = sum(result.decisions + result.ticks <= MOST_DECISIONS for result in reached)
    offered = sum(result.offered for result in results)
    print(
        f"\n{name}: {len(reached)} of {len(results)} reach {GOAL:.0%} within {MOST_DECISIONS} decisions; "
        f"{sum(result.first >= GOAL for result in results)} needed none, and {strictly} do if each tick counts too. "
        f"The mean goes from {mean(r.first for r in results):.1%} to {mean(r.last for r in results):.1%}. "
        f"{sum(result.offered_right for result in results)} of the {offered} labelled pages in offers were right."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("names", nargs="*", help="by default, each site whose truth.json has a kind")
    arguments = parser.parse_args()
    print("| Site | At first | At last | Decisions | Ticks | Rows read |\n| --- |" + " ---: |" * 5)
    results = defaultdict(list)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for site in sorted(blind.parent for blind in arguments.corpus.glob("*/blind")):
            truth = json.loads((site / "truth.json").read_bytes())
            if site.name in arguments.names if arguments.names else "kind" in truth:
                own = review_site(browser, site / "blind", truth)
                results["Vaults" if truth.get("kind") == "vault" else "Other sites"].append(own)
                cells = (site.name, f"{own.first:.1%}", f"{own.last:.1%}", own.decisions, own.ticks, own.rows)
                print(f"| {' | '.join(map(str, cells))} |", flush=True)
    for name, own_results in sorted(results.items()):
        print_summary(name, own_results)


if __name__ == "__main__":
    main()

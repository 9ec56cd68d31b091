"""How soon the review page of a large wiki is usable in Chromium, and how long its keys take.

Usage: python benchmarks/review_speed.py [PAGES]
"""

import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import CDPSession, sync_playwright

from mkdocs_topictree.options import Options
from mkdocs_topictree.pipeline.review import review_folder

# Each round reads on, skips, looks closer, picks, takes the offer, undoes, redoes, and moves a page by a search.
ROUND = [
    "Enter",
    "n",
    "ArrowDown",
    "ArrowRight",
    "1",
    "t",
    "z",
    "y",
    "n",
    "ArrowRight",
    "m",
    "4",
    "2",
    "Enter",
    "n",
]
ROUNDS = 10
# Each time runs to the end of the first frame that shows the result.
STOPWATCH = """
const afterFrame = (report) => requestAnimationFrame(() => setTimeout(report));
window.times = [];
addEventListener("keydown", (event) => afterFrame(() => times.push(performance.now() - event.timeStamp)), true);
addEventListener("DOMContentLoaded", () => afterFrame(() => (window.usable = performance.now())));
"""


def write_wiki(folder: Path, pages: int) -> None:
    """Notes that mention each other at random, so that most parents are in doubt."""
    chance = random.Random(0)
    names = ["index", *(f"note-{number}" for number in range(1, pages))]
    folder.mkdir()
    for name in names:
        prose = " and ".join(f'<a href="{other}.html">{other}</a>' for other in chance.sample(names, 4))
        text = f"<!doctype html><title>{name}</title><main><h1>{name}</h1><p>See {prose}.</p></main>"
        (folder / f"{name}.html").write_text(text)


def busy_time(meter: CDPSession) -> float:
    """The milliseconds that the page's thread has worked, which other programs do not lengthen."""
    metrics = meter.send("Performance.getMetrics")["metrics"]
    return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def main(pages: str = "5000") -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site, out = Path(folder, "site"), Path(folder, "review.html")
        write_wiki(site, int(pages))
        print(*review_folder(site, out, Options()).summary, f"It has {out.stat().st_size / 1e6:.1f} MB.")
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(offline=True)
        tab.add_init_script(STOPWATCH)
        meter = tab.context.new_cdp_session(tab)
        meter.send("Performance.enable", {"timeDomain": "threadTicks"})
        tab.goto(out.as_uri())
        print(f"until usable: {tab.wait_for_function('() => window.usable').json_value():.0f} ms")
        loading = busy_time(meter)
        for count, key in enumerate(ROUND * ROUNDS, 1):
            tab.keyboard.press(key)
            tab.wait_for_function(f"() => times.length === {count}")
        times = tab.evaluate("times")
        print(
            f"processor time: {loading:.0f} ms to load, {(busy_time(meter) - loading) / len(times):.0f} ms a key"
        )
    print(f"key: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms of {len(times)}")


if __name__ == "__main__":
    main(*sys.argv[1:2])

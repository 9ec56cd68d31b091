"""How soon the map of a large site is usable in Chromium, and how long a keystroke in its filter takes.

Usage: python benchmarks/map_speed.py SITE_FOLDER [TEXT_TO_TYPE]
"""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from mkdocs_topictree.infer.wide_levels import split_wide_levels
from mkdocs_topictree.options import Options
from mkdocs_topictree.outputs.map.plan import plan_map
from mkdocs_topictree.pipeline.analysis import analyse

LOADS = 5
# Each time runs to the end of the first frame that shows the result.
STOPWATCH = """
const afterFrame = (report) => requestAnimationFrame(() => setTimeout(report));
window.keystrokes = [];
addEventListener("keydown", (event) => {
  window.pressed = event.timeStamp;
}, true);
addEventListener("input", () => afterFrame(() => keystrokes.push(performance.now() - pressed)));
addEventListener("DOMContentLoaded", () => afterFrame(() => (window.usable = performance.now())));
"""


def write_map(site_folder: Path, out: Path) -> Path:
    """Saves the map, beside the site's styles and scripts, and leaves the site as it is."""
    options = Options()
    analysis = analyse(site_folder, options)
    output = plan_map(analysis.site, analysis.tree, split_wide_levels(analysis.site, analysis.tree), options)
    if output.fills:
        sys.exit("This site has a placeholder for the map. Give one that has none.")
    shutil.copytree(site_folder, out, ignore=shutil.ignore_patterns("*.html"), dirs_exist_ok=True)
    for file, content in output.files.items():
        (out / file).parent.mkdir(parents=True, exist_ok=True)
        (out / file).write_bytes(content)
    first = out / output.pages[0]
    print(f"{len(analysis.site.tree_pages):,} pages on {len(output.pages)} map page(s)")
    print(f"first map page: {first.stat().st_size / 1e6:.2f} MB")
    return first


def measure(browser: Browser, map_page: Path, text: str) -> tuple[float, list[float]]:
    """Milliseconds until the map is usable, and for each key of typing `text` and deleting it again."""
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.add_init_script(STOPWATCH)
        page.goto(map_page.as_uri())
        usable = page.wait_for_function("window.usable").json_value()
        page.focus("#topictree-map input")
        for count, key in enumerate([*text, *["Backspace"] * len(text)], 1):
            page.keyboard.press(key)
            page.wait_for_function(f"keystrokes.length === {count}")
        return usable, page.evaluate("keystrokes")


def main(site_folder: str, text: str = "string") -> None:
    with tempfile.TemporaryDirectory() as out, sync_playwright() as playwright:
        map_page = write_map(Path(site_folder), Path(out))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        runs = [measure(browser, map_page, text) for _ in range(LOADS)]
    timings = {
        "until usable": [usable for usable, _ in runs],
        "keystroke": [t for _, keys in runs for t in keys],
    }
    for name, times in timings.items():
        print(
            f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms of {len(times)}"
        )


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])

"""Renders copies of sites, and compares their pages with the originals in Chromium, wide and on a phone.

    python benchmarks/trail_looks.py SITES [NAME ...] [--pages N] [--shots DIR] [--blocks] [--breadcrumbs replace]

SITES holds a folder for each built site, with its styles and scripts; `themed_sites.py` fills one. From each site
this opens the home page, a page of each kind and others evenly spread, and then the map by a page's link to it.
docs/measurements.md lists what is checked. `--shots` saves a contact sheet of each site. The exit status is 1 if
anything fails. The sites are served on loopback, and the browser reaches no other host.
"""

import argparse
import io
import shutil
import statistics
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from labelled import read
from PIL import Image
from playwright.sync_api import Browser, Error, Route, sync_playwright

from mkdocs_topictree import Options, render_site
from mkdocs_topictree.markup.parser import parse
from mkdocs_topictree.site import Site
from mkdocs_topictree.site.page_kinds import page_kinds
from mkdocs_topictree.themes.hydration import is_hydrated

WIDTHS = (1280, 375)
HEIGHT = 700
LEAST_SIZE = 12
LEAST_CONTRAST = 4.5
# Our text takes the colour of the site's prose, however pale that is.
LEAST_IN_SITES_COLOUR = 3
SLACK = 2  # pixels
MAP = "map-of-site.html"
BLOCKS = ("children", "backlinks", "pager")
NO_TEXT = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":is([data-topictree], #topictree-map), :is([data-topictree], #topictree-map) *"
    + "{ -webkit-text-fill-color: transparent !important; transition: none !important }");
  document.adoptedStyleSheets = [sheet];
}"""
# Themes ask other hosts for fonts and icons. No name resolves, and no other address is tried.
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# Some themes' scripts fade their content in, or show a loading screen first.
ENTRANCE_MILLISECONDS, MOST_WAITS = 1500, 3


@dataclass
class Look:
    faults: list[str]
    sizes: list[float]
    contrasts: list[float]
    shot: bytes


@contextmanager
def served(folder: Path, prefix: str = "/") -> Iterator[str]:
    """The URL of a folder, served under a path as a static host would."""

    class Host(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            self.directory = str(folder)
            file = super().translate_path("/" + path.removeprefix(prefix))
            return f"{file}.html" if not Path(file).exists() and Path(f"{file}.html").exists() else file

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as server:
        server.handle_error = lambda *_: None  # type: ignore[method-assign]  # the browser hangs up as it leaves
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{prefix}"
        finally:
            server.shutdown()


class Reader:
    """A browser's tab on one copy of a site. Files that the site names by its own URL come from that copy."""

    def __init__(self, browser: Browser, site: Site, url: str, width: int) -> None:
        self.url, self.errors = url, set[str]()
        self.page = browser.new_page(viewport={"width": width, "height": HEIGHT}, service_workers="block")
        self.page.set_default_timeout(30_000)
        self.page.add_init_script(path=Path(__file__).with_suffix(".js"))
        self.page.on("pageerror", lambda error: self.errors.add(error.message[:100]))

        def answer(route: Route) -> None:
            if file := site.locate(route.request.url).file:
                route.fulfill(path=site.root / file, headers={"Access-Control-Allow-Origin": "*"})
            else:
                route.abort()

        self.page.route(lambda address: urlsplit(address).netloc != urlsplit(url).netloc, answer)

    def open(self, path: str, wait: int = 0) -> dict[str, Any]:
        """Where the site's own things stand on a page."""
        self.page.goto(self.url + quote(path))
        self.page.wait_for_timeout(wait)
        return self.page.evaluate("looks.theirs()")

    def look(self, faults: list[str]) -> Look:
        page = self.page
        found = page.evaluate("looks.ours()")
        for wait in range(MOST_WAITS):
            is_fading = not wait and any(text["colour"][3] < 255 for text in found["texts"])
            if found["faults"] or is_fading:
                page.wait_for_timeout(ENTRANCE_MILLISECONDS)
                found = page.evaluate("looks.ours()")
        shot = page.screenshot(type="jpeg")
        page.evaluate(NO_TEXT)
        behind = Image.open(io.BytesIO(page.screenshot(type="jpeg", quality=90)))
        page.evaluate("document.adoptedStyleSheets = []")
        sizes = [text["size"] for text in found["texts"]]
        contrasts = [contrast(text["colour"], behind.crop(text["box"])) for text in found["texts"]]
        faults += found["faults"]
        faults += [f"{size:.1f} px" for size in sorted(sizes)[:1] if size < LEAST_SIZE]
        leasts = (LEAST_IN_SITES_COLOUR if text["isLikeProse"] else LEAST_CONTRAST for text in found["texts"])
        faults += sorted(
            f"contrast {own:.1f}" for own, least in zip(contrasts, leasts, strict=True) if own < least
        )[:1]
        links = [text["href"] for text in found["texts"] if text["href"]]
        if not all(href.startswith(self.url.rstrip("/")) and page.request.head(href).ok for href in links):
            faults.append("a link opens nothing")
        return Look(faults, sizes, contrasts, shot)

    def follow_map_link(self) -> list[str]:
        """Goes to the map as a reader would, past any router. Returns the fault if that cannot be done."""
        with suppress(Error):
            self.page.locator('a[data-topictree="map-link"]').first.click(timeout=5000)
            self.page.wait_for_selector("#topictree-map", state="attached", timeout=10_000)
            self.page.wait_for_load_state()
            return []
        self.open(MAP)
        return ["the link to it leads nowhere"]


def sample(site: Site, count: int) -> list[str]:
    """Home, a page of each of the commonest kinds, and then pages evenly spread. An app has no trails to open."""
    if is_hydrated(parse(site.read(site.home))):
        return []
    kinds = page_kinds(site)
    pages = [page for page in kinds if page != site.home and site.pages[page].is_document]
    one_of_each = {kinds[page]: page for page in pages}
    spread = pages[:: max(1, len(pages) // count)]
    commonest = [one_of_each[kind] for kind in sorted(one_of_each)[: count - 2]]
    return list(dict.fromkeys([site.home, *commonest[::-1], *spread]))[:count]


def luminance(colour: list[float]) -> float:
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (c / 255 for c in colour))
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(colour: list[int], behind: Image.Image) -> float:
    """WCAG's ratio, against the median of the pixels behind the text."""
    back = [float(statistics.median(band.tobytes() or b"\0")) for band in behind.convert("RGB").split()]
    alpha = colour[3] / 255
    front = [alpha * c + (1 - alpha) * b for c, b in zip(colour[:3], back, strict=True)]
    darker, lighter = sorted((luminance(front), luminance(back)))
    return (lighter + 0.05) / (darker + 0.05)


def changes(before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
    """What a render did to the site's own things. They may move down, and nothing else."""
    for kind, fault in (
        ("titles", "a title moved sideways or changed size"),
        ("paragraphs", "the text moved"),
    ):
        shapes = ((old, after[kind].get(name, old)) for name, old in before[kind].items())
        if any(_is_disturbed(old, new) for old, new in shapes):
            yield fault
    if any(is_free and after["controls"].get(name) is False for name, is_free in before["controls"].items()):
        yield "a control is covered"
    if after["width"] > before["width"]:
        yield "adds sideways scroll"


def _is_disturbed(old: list[float], new: list[float]) -> bool:
    """Each has a left edge, a width and perhaps a font size. A line that moves down past a float may widen."""
    return abs(old[0] - new[0]) > SLACK or old[1] - new[1] > SLACK or old[2:] != new[2:]


def looks_at(original: Reader, rendered: Reader, paths: list[str], home: str) -> Iterator[tuple[str, Look]]:
    for path in paths:
        faults = list(changes(original.open(path), rendered.open(path)))
        if faults or rendered.errors - original.errors:
            faults = list(changes(*(one.open(path, ENTRANCE_MILLISECONDS) for one in (original, rendered))))
        faults += [f"a script fails: {error}" for error in rendered.errors - original.errors]
        rendered.errors.clear()
        yield path, rendered.look(faults)
    if not paths:
        original.open(home, ENTRANCE_MILLISECONDS)
        rendered.open(MAP)
    look = rendered.look(rendered.follow_map_link() if paths else [])
    look.faults += [f"a script fails: {error}" for error in rendered.errors - original.errors]
    yield "the map", look


def contact_sheet(shots: list[bytes]) -> Image.Image:
    """Takes all the wide shots and then all the narrow. Each page's two stand together, in two columns."""
    count, gap = len(shots) // len(WIDTHS), 20
    cell = sum(WIDTHS) + 2 * gap, HEIGHT + gap
    sheet = Image.new("RGB", (2 * cell[0], -(-count // 2) * cell[1]), "magenta")
    for index, shot in enumerate(shots):
        is_narrow, place = divmod(index, count)
        sheet.paste(
            Image.open(io.BytesIO(shot)),
            (place % 2 * cell[0] + is_narrow * (WIDTHS[0] + gap), place // 2 * cell[1]),
        )
    return sheet.reduce(2)


def site_looks(browser: Browser, folder: Path, arguments: argparse.Namespace) -> dict[str, Look]:
    site, looks = read(folder, None), {}
    paths, prefix = sample(site, arguments.pages), quote(site.locator.prefix)
    options = Options(breadcrumbs=arguments.breadcrumbs, map_path=MAP, blocks=BLOCKS * arguments.blocks)
    with tempfile.TemporaryDirectory() as work:
        render_site(folder, options, out=(copy := Path(work, "site")))
        with served(folder, prefix) as before, served(copy, prefix) as after:
            for width in WIDTHS:
                readers = [Reader(browser, site, url, width) for url in (before, after)]
                for view, look in looks_at(*readers, paths, site.home):
                    looks[f"{view} at {width} px"] = look
                for reader in readers:
                    reader.page.close()
    if arguments.shots:
        arguments.shots.mkdir(parents=True, exist_ok=True)
        contact_sheet([look.shot for look in looks.values()]).save(arguments.shots / f"{folder.name}.png")
    return looks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sites", type=Path)
    parser.add_argument("names", nargs="*", metavar="name")
    parser.add_argument("--pages", type=int, default=5, help="how many to open on each site, beside the map")
    parser.add_argument("--shots", type=Path)
    parser.add_argument("--blocks", action="store_true", help=f"add the blocks {', '.join(BLOCKS)}")
    parser.add_argument("--breadcrumbs", choices=("auto", "replace"), default="auto")
    arguments = parser.parse_args()
    names = arguments.names or sorted(home.parent.name for home in arguments.sites.glob("*/index.html"))
    if not names:
        parser.error(f"{arguments.sites} holds no site. Fill it with themed_sites.py.")
    views = failures = sound_sites = 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=BROWSER_FLAGS)
        for name in names:
            looks = site_looks(browser, arguments.sites / name, arguments)
            failed = {view: look.faults for view, look in looks.items() if look.faults}
            size = min((size for look in looks.values() for size in look.sizes), default=0)
            ratio = min((ratio for look in looks.values() for ratio in look.contrasts), default=0)
            passed = f"{len(looks) - len(failed)} of {len(looks)} views"
            print(f"{name}: {passed}, smallest text {size:.1f} px, least contrast {ratio:.1f}", flush=True)
            for view, faults in failed.items():
                print(f"    {view}: {', '.join(faults)}")
            views, failures, sound_sites = (
                views + len(looks),
                failures + len(failed),
                sound_sites + (not failed),
            )
    print(f"{views - failures} of {views} views pass, and {sound_sites} of {len(names)} sites pass in all")
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()

"""A real Chromium, and a static host on loopback for it to visit."""

import os
import shutil
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright
from reviewer import OUTLINE, SITE, Reviewer

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Themes ask other hosts for fonts and icons. No name resolves, so the tests never leave the machine.
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests need Chromium on PATH. On Debian, .ci/browser installs it.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)


@pytest.fixture
def new_browser_page(browser):
    """Opens a page in a fresh profile, with the options of Playwright's `new_context`."""
    with ExitStack() as contexts:

        def open_page(**options):
            context = contexts.enter_context(browser.new_context(**options))
            context.set_default_timeout(15_000)
            return context.new_page()

        yield open_page


@pytest.fixture
def browser_page(new_browser_page):
    return new_browser_page()


@pytest.fixture
def axe_violations():
    """Scans what a selector matches, and returns each broken rule with the markup that breaks it."""

    def scan(page, selector):
        violations = Axe().run(page, context=selector).response["violations"]
        return {rule["id"]: [node["html"] for node in rule["nodes"]] for rule in violations}

    return scan


class StaticHost(SimpleHTTPRequestHandler):
    def __init__(self, *arguments, extra_headers, **options):
        self.extra_headers = extra_headers
        super().__init__(*arguments, **options)

    def end_headers(self):
        for name, value in self.extra_headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    """Serves a folder, which may be filled later, and returns its URL with a final slash."""
    with ExitStack() as servers:

        def start(folder, headers=None):
            handler = partial(StaticHost, directory=folder, extra_headers=headers or {})
            server = servers.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            servers.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}/"

        yield start


@pytest.fixture
def start_review(new_browser_page, make_site):
    """Writes the review of a site with a lock file, and opens it from disk."""
    errors = []

    def open_review(files=SITE, outline=OUTLINE, size=(1200, 900)):
        viewport = dict(zip(("width", "height"), size, strict=True))
        reviewer = Reviewer(new_browser_page(viewport=viewport), make_site(files))
        reviewer.tab.on("pageerror", lambda error: errors.append(error.stack))
        reviewer.tab.on(
            "request", lambda sent: sent.url.startswith(("file:", "blob:")) or errors.append(sent)
        )
        reviewer.lock.write_text(outline)
        return reviewer.open()

    yield open_review
    assert not errors

"""Choosing a page of the site whose header, footer and styles the map can wear."""

import heapq
from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from ...layout.furniture import repeated
from ...markup import marks, parser
from ...site import Page, Site, Tree
from .shell_content import Sample, hollow
from .shell_scripts import needs_stilling, still

_PAGES_TO_TRY = 5
_WITNESSES = 4
# With less text, a page may be a search form or a stub, and shows too little of where content goes.
_ENOUGH_TEXT = 200
# With more, it may be an index of everything, which is slow to compare.
_TOO_MUCH_TEXT = 50_000
# A page with less than this share of the furniture that most have is made from another template.
_FULLY_FURNISHED = 0.7
# A page that a script decrypts. A form that logs in asks for a name or sends its password away.
_LOCK = (
    "input[type=password i]:not(form:is([action], [method=post i], :has([type=text], [type=email])) input), "
    "#mkdocs-encrypted-content, .staticrypt-html"
)


class Shell(NamedTuple):
    page: Page
    html: str  # as `hollow` leaves it


def find_shell(site: Site, tree: Tree, top: str) -> Shell | None:
    """A shell from the branch of `top`; None where no page has one to lend."""
    samples = []
    for page in _candidates(site, tree, top):
        document = parser.parse(marks.restore(site.read(page.id)))
        if needs_stilling(document):
            still(document)
        if document.select_one(_LOCK) is None and (boxes := site.layouts.boxes_of(document)):
            samples.append(Sample(page, document, boxes))
    shared = repeated([sample.pieces.values() for sample in samples])
    furniture = {sample: len(shared.intersection(sample.pieces.values())) for sample in samples}
    enough = _FULLY_FURNISHED * median([0, *furniture.values()])
    scripts = {sample: len(sample.document.select("script:not([type*=json])")) for sample in samples}
    viewports = Counter(sample.viewport for sample in samples)

    def flaws(one: Sample) -> tuple[bool, ...]:
        is_bare, is_short = furniture[one] < enough, one.page.text_length < _ENOUGH_TEXT
        is_odd = viewports[one.viewport] < max(viewports.values()) or scripts[one] > median(scripts.values())
        return is_bare, one.page.id == top, is_odd, is_short, one.boxes.title is None

    for sample in sorted(samples, key=flaws):
        if furniture[sample] or sample.document.select_one("link[rel~=stylesheet i], style, main"):
            others = [other.names for other in samples if other is not sample and other.page.id != top]
            hollow(sample, shared, sample.names.intersection(*others) if others else (), site.layouts)
            return Shell(sample.page, sample.document.serialize())
    return None


def _candidates(site: Site, tree: Tree, top: str) -> list[Page]:
    """Plain pages in reach of home come first: home has a layout of its own, a deep page its section's menu."""
    home = site.pages[top]
    linked = {site.page_at(link.address) for bundle in home.bundles for link in bundle.links()}

    def rank(page: Page) -> tuple[int, ...]:
        return (
            page.id in site.kept_back.unquoted,
            page.lang != home.lang,
            page.id not in linked,
            not _ENOUGH_TEXT <= page.text_length <= _TOO_MUCH_TEXT,
            min(tree.levels[page.id] - tree.levels[top], 3),
            bool(tree.children[page.id]),
            page.id.count("/"),
        )

    below = list(_pages_below(site, tree, top))
    # The pages near the top may all be odd ones, such as an index and a licence, so others stand witness.
    spread = below[:: max(1, len(below) // _WITNESSES)][1 : _WITNESSES + 1]
    chosen = [*heapq.nsmallest(_PAGES_TO_TRY, below, key=rank), *sorted(spread, key=rank), home]
    return list({page.id: page for page in chosen}.values())


def _pages_below(site: Site, tree: Tree, top: str) -> Iterator[Page]:
    below, domain = {top}, site.mount_of(top)
    for node in tree.nodes:
        if node.parent in below and node.id not in tree.language_homes:
            below.add(node.id)
            if node.kind == "page" and site.mount_of(node.id) == domain:
                yield site.pages[node.id]

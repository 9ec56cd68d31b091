"""Parents and labels that the user set: in the options, in front matter, or in a `meta` tag."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ...messages import Notice, counted, did_you_mean
from ...options import Options
from ...site import BuildFacts, Site
from ...site.absence import why_left_out
from ...site.patterns import WILDCARD, Patterns
from ...site.source_options import for_translation
from ...site.sources import plain_source
from ...urls import folder_of
from ..evidence.gather import Evidence
from .claims import Attachment, Slot
from .page_finder import PageFinder

# Looking for a close name costs a pass over the site, so further faults only get listed.
_MOST_ADVISED = 5
_MOST_COMPARED = 5000
_MOST_CANDIDATES = 8


@dataclass
class Overrides:
    claims: dict[str, Attachment] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    order: dict[Slot, int] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)


class _Line(NamedTuple):
    """A page or a pattern in the options, with the place that it is given."""

    option: str
    key: str
    place: Attachment


def overridden(evidence: Evidence, options: Options, facts: BuildFacts) -> Overrides:
    """The options outrank front matter, which outranks the tag."""
    site, finder = evidence.site, PageFinder(evidence, facts)
    found = Overrides(labels=dict(facts.labels))
    _add_own_parents(found, site, facts, finder)
    reader = _OptionReader(site, options, finder)
    lines = reader.winning_lines()
    for home in (nav.home for nav in facts.navs[1:]):
        translated = _OptionReader(site, for_translation(options, home), finder).winning_lines()
        own = {id_ for id_, (_, line) in lines.items() if line.key.lstrip("/").startswith(folder_of(home))}
        lines |= {id_: won for id_, won in translated.items() if id_ not in own}
    for page_id, (position, line) in lines.items():
        found.claims[page_id] = line.place
        if line.option == "groups":
            found.order[line.place.slot(page_id)] = position
    found.labels |= reader.labels()
    found.notices += reader.notices()
    if found.claims.pop(site.home, None) is not None:
        found.notices.append(
            Notice(f"{site.home} is the home page, so the parent set for it is ignored. Remove it.")
        )
    return found


def _add_own_parents(found: Overrides, site: Site, facts: BuildFacts, finder: PageFinder) -> None:
    stated = [
        (page.id, page.parent_hint, [parent] if (parent := site.page_at(page.parent_hint)) else [])
        for page in site.tree_pages.values()
        if page.parent_hint is not None
    ]
    stated += [
        (page_id, name, finder.candidates(name, page_id))
        for page_id, name in facts.parents.items()
        if page_id in site.tree_pages
    ]
    missing, ambiguous, names = [], [], facts.source_names
    for page_id, name, parents in stated:
        if len(parents) == 1:
            found.claims[page_id] = Attachment(parents[0], "override")
        elif parents:
            ambiguous.append(f"{names.get(page_id, page_id)}: {name} may be {_either(parents, names)}")
        else:
            missing.append(f"{names.get(page_id, page_id)}: {why_left_out(site, name) or name}")
    for pages, fault, advice in (
        (missing, "is not a page of the site", "Correct the front matter or the topictree:parent tag."),
        (ambiguous, "is ambiguous", "Write the path of the page that you mean."),
    ):
        if pages:
            message = (
                f"On {counted(len(pages), 'page')}, the parent {fault}, so the next rule decides. {advice}"
            )
            found.notices.append(Notice(message, tuple(pages)))


def _either(pages: list[str], names: Mapping[str, str]) -> str:
    shown = [names.get(page_id, page_id) for page_id in pages[:_MOST_CANDIDATES]]
    more = len(pages) - len(shown)
    return " or ".join([*shown, counted(more, "other page")] if more else shown)


class _OptionReader:
    """Reads `parents`, `groups` and `titles`, and collects the names in them that lead nowhere."""

    def __init__(self, site: Site, options: Options, finder: PageFinder) -> None:
        self._site = site
        self._options = options
        self._finder = finder
        self._unknown: dict[tuple[str, str], None] = {}
        self._faults: dict[str, None] = {}

    def winning_lines(self) -> dict[str, tuple[int, _Line]]:
        """The line that places each page: its own before a pattern, a later pattern first, `parents` before groups."""
        site = self._site
        exact, patterned = {}, []
        for position, line in enumerate(self._lines()):
            if not WILDCARD.search(line.key) and (page_id := site.find_page(line.key)):
                exact[page_id] = position, line
            elif line.key.startswith("!"):
                self._unknown[line.option, line.key] = None
            else:
                patterned.append((position, line))
        patterns = Patterns([line.key for _, line in patterned])
        winners = {}
        used = set()
        for page_id in site.tree_pages if patterned else ():
            numbers = {*patterns.matching(page_id), *patterns.matching(plain_source(page_id))}
            # `guide/*` may match the very page that it is put under, and home; neither is meant.
            if meant := [n for n in numbers if page_id not in (patterned[n][1].place.parent, site.home)]:
                winners[page_id] = patterned[max(meant)]
                used.update(meant)
        unused = (line for number, (_, line) in enumerate(patterned) if number not in used)
        self._unknown |= dict.fromkeys((line.option, line.key) for line in unused)
        return winners | exact

    def labels(self) -> dict[str, str]:
        pages = ((self._page("titles", key), label) for key, label in self._options.titles.items())
        return {page_id: " ".join(label.split()) for page_id, label in pages if page_id and label.strip()}

    def notices(self) -> Iterator[Notice]:
        yield from (Notice(fault, level="warning") for fault in self._faults)
        unknown, pages = list(self._unknown), list(self._site.tree_pages)[:_MOST_COMPARED]
        for option, name in unknown[:_MOST_ADVISED]:
            reason = why_left_out(self._site, name)
            advice = reason or did_you_mean(name, pages, "`topictree tree` lists the pages.", "{}")
            fault = "is left out" if reason else "names no page"
            yield Notice(
                f"In the {option} option, {name} {fault}, so that line is ignored. {advice}", level="warning"
            )
        if rest := tuple(f"{option}: {name}" for option, name in unknown[_MOST_ADVISED:]):
            message = f"The same goes for {counted(len(rest), 'more line')} of the options."
            yield Notice(message, rest, "warning")

    def _lines(self) -> Iterator[_Line]:
        groups = self._options.groups
        for title, group in groups.items():
            if place := self._inside(title):
                yield from (_Line("groups", key, place) for key in group.pages)
        for key, name in self._options.parents.items():
            if name in groups and not self._site.find_page(name):
                place = self._inside(name)
            else:
                parent = self._page("parents", name)
                place = Attachment(parent, "override") if parent else None
            if place:
                yield _Line("parents", key, place)

    def _inside(self, title: str) -> Attachment | None:
        """The place of a group's members, below the groups and the page that it hangs from."""
        groups, titles = self._options.groups, [title]
        while (name := groups[titles[-1]].parent) in groups and name != titles[-1]:
            if name in titles:
                self._faults[f"The group {title} is ignored, as its parents form a cycle. Change one."] = None
                return None
            titles.append(name)
        parent = self._page("groups", name) if name else self._site.home
        return Attachment(parent, "override", tuple(titles[::-1])) if parent else None

    def _page(self, option: str, name: str) -> str | None:
        pages = self._finder.candidates(name)
        if len(pages) > 1:
            either = _either(pages, {})
            self._faults[f"In the {option} option, {name} may be {either}, so it is ignored. Name one."] = (
                None
            )
        elif not pages:
            self._unknown[option, name] = None
        return pages[0] if len(pages) == 1 else None

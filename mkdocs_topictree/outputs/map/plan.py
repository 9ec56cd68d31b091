"""The map: its pages and the files that they load."""

import json
from dataclasses import dataclass
from functools import cache, partial
from hashlib import sha256
from urllib.parse import quote

from ...markup import marks
from ...options import Options
from ...site import Site
from ...site.planned import MapOutput
from ...site.tree import Buckets, Tree
from ..descriptions import own_descriptions
from ..templating import fill_template
from ..words import language_tag, words_for
from . import contents
from .addresses import Addresses
from .backlinks import Backlinks
from .entry_pages import Start, find_starts
from .languages import translations
from .outline import MapEntry, Part, outline, split
from .shell_choice import find_shell
from .shell_links import Move
from .shell_refit import refit


@dataclass(frozen=True)
class _Sheet:
    """One page of the map."""

    file: str
    part: Part
    start: Start
    above: str | None = None  # the file of the page that it continues

    @property
    def is_placeholder(self) -> bool:
        return self.start.is_placeholder and self.above is None


def plan_map(site: Site, tree: Tree, buckets: Buckets, options: Options) -> MapOutput:
    """Raises OptionError for a faulty `map_path`, label or template."""
    addresses = Addresses(site)
    starts, notices = find_starts(site, tree, addresses, options)
    sheets = _sheets(starts, outline(tree, buckets), addresses)
    writer = _Writer(site, tree, sheets, options)
    fills = {sheet.file: writer.fill(sheet) for sheet in sheets if sheet.is_placeholder}
    pages = {sheet.file: writer.page(sheet) for sheet in sheets if not sheet.is_placeholder}
    return MapOutput(
        files={file: text.encode(errors="replace") for file, text in (pages | writer.assets).items()},
        fills=fills,
        pages=tuple(sheet.file for sheet in sheets),
        places=_places(sheets),
        notices=tuple(notices),
    )


def _sheets(starts: list[Start], entries: dict[str, MapEntry], addresses: Addresses) -> list[_Sheet]:
    """Every start, each followed by its further parts unless an earlier start has the same ones."""
    # A translation with a placeholder is one that the author keeps apart, so other maps only point to it.
    apart = {entries[start.top] for start in starts if start.is_placeholder}
    first_parts: dict[str, Part] = {}
    sheets = []
    for start in starts:
        if start.top in first_parts:
            sheets.append(_Sheet(start.file, first_parts[start.top], start))
            continue
        first, *further = split(entries[start.top], apart)
        first_parts[start.top] = first
        files = {first: start.file}
        sheets.append(_Sheet(start.file, first, start))
        for number, part in enumerate(further, 2):
            files[part] = addresses.claim_part(start.file, number)
            sheets.append(_Sheet(files[part], part, start, files[part.above or first]))
    return sheets


def _places(sheets: list[_Sheet]) -> dict[str, tuple[str, str]]:
    """A later sheet shows a node in a narrower setting: its own language, or with its children."""
    files: dict[Part, str] = {}
    for sheet in sheets:
        files.setdefault(sheet.part, sheet.file)
    return {
        row.entry.node.id: (file, quote(row.entry.anchor))
        for part, file in files.items()
        for row in part.rows
        if row.entry.node is not None
    }


class _Writer:
    """Makes the text of each sheet, and collects in `assets` the files that they load."""

    def __init__(self, site: Site, tree: Tree, sheets: list[_Sheet], options: Options) -> None:
        self.assets: dict[str, str] = {}
        self._site = site
        self._options = options
        self._sheets = sheets
        self._backlinks = Backlinks(site, tree)
        self._descriptions = own_descriptions(site)
        self._languages = translations(site, tree)
        self._script = contents.script(options.templates)
        self._shell = cache(partial(find_shell, site, tree))

    def fill(self, sheet: _Sheet) -> str:
        page = self._site.pages[sheet.file]
        lacks_heading = page.is_generated and not page.heading
        return self._map(sheet, self._words(sheet)["map_title"] if lacks_heading else None)

    def page(self, sheet: _Sheet) -> str:
        site = self._site
        title = self._words(sheet)["map_title"] + (f": {sheet.part.top.title}" if sheet.above else "")
        content = f'<div {marks.MARK}="map" {marks.MARK}-generated="page">{self._map(sheet, None)}</div>'
        language = self._language(sheet)
        if (shell := self._shell(sheet.start.top)) is not None:
            move = Move(site, shell.page, sheet.file, [other.file for other in self._sheets])
            return refit(shell.html, move, title, content, language)
        return fill_template(
            self._options.templates,
            "map_page.html",
            title=title,
            site_name=site.name or site.pages[sheet.start.top].title,
            lang=language.get("lang", "en"),
            direction=language.get("dir", ""),
            home=site.href(sheet.file, sheet.start.top),
            noindex=site.pages[site.home].noindex,
            canonical=site.base_url and site.url(sheet.file),
            style_sheet=self._style_sheet(sheet, "map_page.css"),
            map=content,
        )

    def _map(self, sheet: _Sheet, heading: str | None) -> str:
        href = cache(partial(self._site.href, sheet.file))
        words = self._words(sheet)
        links = self._backlinks.as_json((row.entry for row in sheet.part.rows), href)
        # Named by its content, so that no cache pairs one build's map with another's links.
        links_name = f"map-links-{sha256(links.encode()).hexdigest()[:10]}.js"
        onward = {other.part.top: other.file for other in reversed(self._sheets) if _follows(other, sheet)}
        above = sheet.part.above
        return fill_template(
            self._options.templates,
            "map.html",
            heading=heading,
            language=self._language(sheet),
            words=words,
            words_json=json.dumps(words, ensure_ascii=False),
            items=contents.items(
                sheet.part, href, lambda entry: href(onward[entry]), self._descriptions, self._languages
            ),
            back_title=above and above.top.title,
            back_href=sheet.above and f"{href(sheet.above)}#{quote(sheet.part.top.anchor)}",
            style_sheet=self._style_sheet(sheet, "map.css"),
            script=self._asset(sheet, "map.js", self._script),
            links=self._asset(sheet, links_name, contents.links_script(links)),
        )

    def _style_sheet(self, sheet: _Sheet, name: str) -> str:
        return self._asset(sheet, name, contents.style_sheet(self._options.templates, name))

    def _asset(self, sheet: _Sheet, name: str, text: str) -> str:
        """Has a file saved on the sheet's own domain, and returns the link to it."""
        file = self._site.mount_of(sheet.file)[1] + marks.ASSET_FOLDER + name
        self.assets[file] = text
        return self._site.href(sheet.file, file)

    def _language(self, sheet: _Sheet) -> dict[str, str]:
        """The attributes `lang` and `dir`, as far as the site's pages state them."""
        files = [sheet.file, sheet.start.top] if sheet.is_placeholder else [sheet.start.top]
        pages = [self._site.pages[file] for file in files]
        page = next((page for page in pages if page.lang), pages[0])
        stated = {"lang": language_tag(page.lang), "dir": page.direction}
        return {name: value for name, value in stated.items() if value}

    def _words(self, sheet: _Sheet) -> dict[str, str]:
        return words_for(self._language(sheet).get("lang", ""), self._options)


def _follows(other: _Sheet, sheet: _Sheet) -> bool:
    """Whether a branch that is cut on `sheet` may go on in `other`."""
    return other.part.above is sheet.part or other.is_placeholder

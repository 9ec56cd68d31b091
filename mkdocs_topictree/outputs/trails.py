"""The markup of each page's trail, made before any page is touched."""

import dataclasses
import html
import unicodedata
from collections.abc import Collection, Iterator
from functools import cache, partial
from typing import NamedTuple

from .. import urls
from ..markup import marks
from ..options import Options
from ..site import Node, Site, Tree
from ..site.planned import Insertions, MapOutput, Outcome
from .templating import as_ascii, asset_text, fill_element
from .words import language_tag, words_for

# A longer trail keeps its two ends, so that the output grows with the site and not with its square.
MOST_CRUMBS = 50
_CRUMBS_BEFORE_GAP = 10
# A home page whose title is wider than this many letters is just "Home" in trails.
_WIDEST_HOME = 20

_CHOSEN = frozenset({"override", "term", "topic"})

_STYLE = marks.ASSET_FOLDER + "trail.css"
_EXPIRY = marks.ASSET_FOLDER + "trail.js"
_ASSETS = {Outcome.NEEDS_STYLE: _STYLE, Outcome.NEEDS_EXPIRY: _EXPIRY}


class Crumb(NamedTuple):
    """What a template gets for each level. A group, and the gap in a very long trail, have no `href`."""

    title: str
    href: str | None
    current: bool


# These stand for a page's title and its place on the map, in markup that its siblings share.
_TITLE, _PLACE = "\0title\0", "\0place\0"
_GAP = Node("", "group", "…", None, None, "inferred", 0.0)


def plan_insertions(
    site: Site, tree: Tree, map_output: MapOutput, options: Options, opted_out: Collection[str]
) -> dict[str, Insertions]:
    """What goes into each page that gets something. Raises OptionError for a faulty template or label."""
    planner = _Planner(site, map_output, options)
    planned = {id_: Insertions(map_contents=planner.map_contents(id_)) for id_ in map_output.fills}
    for trail in _trails(tree):
        if (page := trail[-1]).kind == "page":
            wanted = site.pages[page.id].wants_trail and page.id not in opted_out
            planned[page.id] = planner.insertions(trail, visible=wanted and options.breadcrumbs != "never")
    return planned


def trail_assets(site: Site, options: Options) -> dict[Outcome, tuple[str, bytes]]:
    """The path and content of each file that pages may turn out to need."""
    assets = {}
    for outcome, path in _ASSETS.items():
        text = asset_text(options.templates, path.removeprefix(marks.ASSET_FOLDER))
        assets[outcome] = _on_home_domain(site, path), f"/* {marks.GENERATED_FILE} */\n{text}".encode()
    return assets


def _on_home_domain(site: Site, path: str) -> str:
    """The root of a mirror is not published anywhere."""
    return site.mount_of(site.home)[1] + path


def wants_jsonld(options: Options) -> bool:
    return options.breadcrumbs != "never" if options.jsonld is None else options.jsonld


def _trails(tree: Tree) -> Iterator[tuple[Node, ...]]:
    """`Tree.trail` for each node, shortened where it is too long, each made from its parent's."""
    trails: dict[str, tuple[Node, ...]] = {}
    for node in tree.nodes:
        above = () if node.parent is None or node.id in tree.language_homes else trails[node.parent]
        trail = (*above, node)
        if len(trail) > MOST_CRUMBS:
            trail = (*trail[:_CRUMBS_BEFORE_GAP], _GAP, *trail[_CRUMBS_BEFORE_GAP + 2 :])
        trails[node.id] = trail
        yield trail


class _Planner:
    def __init__(self, site: Site, map_output: MapOutput, options: Options) -> None:
        self._site = site
        self._map = map_output
        self._options = options
        self._words = cache(partial(words_for, options=options))
        self._first_crumb = cache(self._short_home)
        self._markups: dict[object, tuple[str, str]] = {}
        self._hrefs: dict[tuple[str, str | None, str], str] = {}

    def insertions(self, trail: tuple[Node, ...], *, visible: bool) -> Insertions:
        """Home has no trail, which would only name itself, but it too links to the map."""
        page_id, options = trail[-1].id, self._options
        first = self._first_crumb(trail[0], self._lang(page_id))
        if all(first.title != node.title for node in trail[1:2]):
            trail = (first, *trail[1:])
        listed = self._listed(trail) if (visible if options.jsonld is None else options.jsonld) else ()
        nav, map_link = self._visible(trail) if visible else ("", "")
        style = f'<link rel="stylesheet" {marks.MARK}="asset" href="{self._asset_href(page_id, _STYLE)}"/>'
        expiry = f'<script defer="" {marks.MARK}="asset" src="{self._asset_href(page_id, _EXPIRY)}"></script>'
        return Insertions(
            trail=as_ascii(nav),
            map_link=as_ascii(map_link),
            style=as_ascii(style) if visible else b"",
            listed=listed,
            expiry=as_ascii(expiry) if listed else b"",
            map_contents=self.map_contents(page_id),
            has_own_list=any(own.kind == "jsonld" for own in self._site.pages[page_id].trails),
            replace=visible and options.breadcrumbs == "replace",
            overrules_list=self._overrules_list(trail),
            selector=options.breadcrumbs_selector if visible else None,
        )

    def _overrules_list(self, trail: tuple[Node, ...]) -> bool:
        """Whether the owner's choices lead through other pages than the page's own BreadcrumbList does."""
        site, lists = (
            self._site,
            [own for own in self._site.pages[trail[-1].id].trails if own.kind == "jsonld"],
        )
        if not lists or (
            self._options.trust_breadcrumbs and _CHOSEN.isdisjoint(node.source for node in trail)
        ):
            return False
        ends = (None, trail[0].id, trail[-1].id)
        theirs = (
            [page for crumb in own.crumbs if (page := site.page_at(crumb.address)) not in ends]
            for own in lists
        )
        return [node.id for node in trail[1:-1] if node.kind == "page"] not in theirs

    def _lang(self, page_id: str) -> str:
        return self._site.pages[page_id].lang or self._site.pages[self._site.home].lang

    def _short_home(self, home: Node, lang: str) -> Node:
        """A label that the user gave stays, however long."""
        is_own_title = home.kind == "page" and home.title in (
            self._site.pages[home.id].title,
            self._site.name,
        )
        width = sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in home.title)
        is_due = is_own_title and (width > _WIDEST_HOME or "home" in self._options.labels)
        return dataclasses.replace(home, title=self._words(lang)["home"]) if is_due else home

    def map_contents(self, page_id: str) -> bytes:
        fill = self._map.fills.get(page_id)
        return b"" if fill is None else as_ascii(f'<div {marks.MARK}="map-contents">{fill}</div>')

    def _listed(self, trail: tuple[Node, ...]) -> tuple[tuple[str, str], ...]:
        items = tuple((node.title, node.url) for node in trail if node.url and urls.is_absolute(node.url))
        return items if len(items) > 1 else ()

    def _visible(self, trail: tuple[Node, ...]) -> tuple[str, str]:
        """The trail and the link to the map. Our own templates are filled once for all siblings."""
        *above, page = trail
        map_page, place = self._map.places.get(page.id, (page.id, ""))
        has_link, is_shared = self._options.map_link and map_page != page.id, self._options.templates is None
        href = self._href(page.id, map_page) if has_link else ""
        href += f"#{_PLACE if is_shared else place}" if href and above and place else ""
        crumbs = [
            (node.title, self._href(page.id, node.id) if node.kind == "page" else None) for node in above
        ]
        crumbs.append((_TITLE, None) if is_shared else (page.title, self._href(page.id, page.id)))
        lang, direction = self._lang(page.id), self._site.pages[page.id].direction
        if (key := (*crumbs, href, lang, direction)) not in self._markups:
            common = {"words": self._words(lang), "lang": language_tag(lang), "direction": direction}
            fill = partial(fill_element, self._options.templates, **common)
            link = href and fill(
                "trail_map_link.html", "a", "map-link", page.id, href=href, is_home=not above
            )
            given = [Crumb(*crumb, at == len(above)) for at, crumb in enumerate(crumbs)]
            nav = (
                fill("trail.html", "nav", "breadcrumbs", page.id, crumbs=given, map_link=link)
                if above
                else ""
            )
            self._markups[key] = nav, link
        nav, link = (markup.replace(_PLACE, place) for markup in self._markups[key])
        return nav.replace(_TITLE, html.escape(page.title)), link

    def _href(self, source: str, target: str) -> str:
        """The pages of one folder share their links."""
        key = urls.folder_of(source), self._site.pages[source].base, target
        if key not in self._hrefs:
            self._hrefs[key] = self._site.href(source, target)
        return self._hrefs[key]

    def _asset_href(self, page_id: str, path: str) -> str:
        return html.escape(self._href(page_id, _on_home_domain(self._site, path)))

"""Parsing one page, once."""

import hashlib
import re
from typing import Any

from ...layout.boxes import Boxes
from ...layout.spots import Spots, spots_in
from ...layout.templates import Layouts
from ...markup import marks
from ...markup.offsets import end_of
from ...markup.parser import Document, Element, Source, clean_text, first, parse, take_out
from ...markup.vocabulary import Vocabulary
from ...options import BLOCK_NAMES
from ...site import Detail, LinkBundle, Page, Role
from ...themes.own_trails import own_trails
from . import declared
from .bundles import body_bundles, bundle_of, furniture_bundles, plain_bundles
from .head import LONGEST_TITLE, date_in, head_fields, moves_of
from .hrefs import PageLinks
from .labels import label_of
from .outline import MenuEntry, link_entry
from .passages import passages, quotable_start
from .regions import take_furniture
from .slots import layout_of

_EXCERPT = 600
# A page with more text than this is one to read, even if it later moves on by itself.
MOST_STUB_TEXT = 300
# A mirror saves an API's answers under the names of pages.
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*+(?:\[\s*+)?\{\s*+"[^"<]*+"\s*+:')
_SRCSET_URL = re.compile(r"[\s,]*+(\S++)(?:(?<!,)[^,]*+)?")


def parse_page(page_id: str, raw: bytes, detail: Detail, layouts: Layouts) -> tuple[Page, Spots | None]:
    """The page, and its spots unless a browser that runs scripts would parse it otherwise."""
    source = Source(raw)
    document = source.document
    base_element = document.select_one("base[href]")
    base = PageLinks(page_id, None).address(base_element.attr("href")) if base_element else None
    links = PageLinks(page_id, base)
    structured = declared.structured_items(document) if document.select_one("script[type*=json i]") else []
    vocabulary = Vocabulary(document)
    fields = head_fields(document, vocabulary, links, structured)
    if _JSON.match(raw):
        fields["marked_as"] = Role.MACHINERY
    if marks.MARK.encode() in raw:
        fields["is_generated"] = document.select_one(marks.GENERATED_PAGE) is not None
        fields["has_map_placeholder"] = document.select_one(marks.MAP_PLACEHOLDER) is not None
        empty = (mark for mark in document.select(f"[{marks.MARK}]:not(:has(*))") if not mark.text.strip())
        fields["block_placeholders"] = frozenset(BLOCK_NAMES) & {mark.attr(marks.MARK) for mark in empty}
    if Detail.ANCHORS in detail:
        fields |= _anchors(document, links) | {"resources": _resources(document, links)}
    if Detail.TEXT in detail:
        fields["text"] = " ".join(
            parse(raw).remove("head, script, style, template, a[href]").stripped_strings
        )
    moves, steps = moves_of(document), declared.step_links(document, vocabulary)
    boxes, trails = layouts.boxes_of(document, vocabulary), own_trails(document, vocabulary)
    frames = [MenuEntry(frame.attr("src"), "") for frame in document.select("frame[src]")]
    is_regular = all(map(end_of, document.select("noscript")))
    spots = spots_in(source, boxes, trails, vocabulary) if is_regular else None
    # One tag at a time uses the parser's index, which the first change to the document discards.
    for element in [element for tag in ("script", "style", "template") for element in document.select(tag)]:
        take_out(element)
    fields |= _take_wayfinding(steps, trails, structured, links)
    content = _content(document, boxes, vocabulary, links, [*frames, *fields.pop("entries")], detail)
    # A builder that makes the title of the heading's text takes its icons and formula sources along.
    if (raw_heading := content.pop("raw_heading")) and content["heading"]:
        fields["head_title"] = fields["head_title"].replace(raw_heading, content["heading"])
    fields |= content | {"published": fields["published"] or content["published"] or date_in(page_id)}
    is_stub = fields["text_length"] <= MOST_STUB_TEXT
    targets = (links.resolve(href) for href, is_sure in moves if is_sure or is_stub)
    redirect, fragment = next(filter(None, targets), (None, ""))
    return Page(id=page_id, base=base, redirect=redirect, redirect_fragment=fragment, **fields), spots


def _anchors(document: Document, links: PageLinks) -> dict[str, Any]:
    names = [element.attr("id") for element in document.select("[id]")]
    names += [element.attr("name") for element in document.select("a[name]")]
    hrefs = (element.attr("href") or "" for element in document.select("a[href^='#'], area[href^='#']"))
    fragments = dict.fromkeys(href[1:].strip() for href in hrefs if links.is_local(href))
    return {"anchors": frozenset(filter(None, names)), "own_fragments": tuple(filter(None, fragments))}


def _resources(document: Document, links: PageLinks) -> tuple[str, ...]:
    written = [element.attr("src") for element in document.select("img[src], script[src]")]
    written += [element.attr("href") for element in document.select("link[rel~=stylesheet i][href]")]
    for element in document.select("img[srcset], source[srcset]"):
        written += [url.rstrip(",") for url in _SRCSET_URL.findall(element.attr("srcset") or "")]
    addresses = (links.address(href) for href in written if href and href.strip())
    return tuple(dict.fromkeys(address for address in addresses if address is not None))


def _language(document: Document, main: Element | None) -> dict[str, str]:
    """The outermost language counts: an untranslated text may stand in a translated page."""
    heading = first(main, "h1")
    inner = heading.parent if heading else main or document.root
    around = [node for node in (inner, *inner.ancestors) if isinstance(node, Element)] if inner else []
    languages = ((node.attr("lang") or node.attr("xml:lang") or "").strip() for node in reversed(around))
    directions = ((node.attr("dir") or "").strip().lower() for node in around)
    return {
        "lang": next(filter(None, languages), ""),
        "direction": next((direction for direction in directions if direction in ("rtl", "ltr")), ""),
    }


def _take_wayfinding(
    steps: list[tuple[str, Element]], shown: list[Element], structured: list[dict[str, Any]], links: PageLinks
) -> dict[str, Any]:
    """The page's trails and steps, and the entries of their links. Those are removed, so that each is in one bundle."""
    fields: dict[str, Any] = {}
    trails = list(declared.jsonld_trails(structured, links))
    entries = []
    for step, link in steps:
        href = link.attr("href") or "#"
        if not links.is_local(href) and (address := links.address(href)) is not None:
            fields.setdefault(step, address)
            if link.tag == "a" and step != "up":
                fields["shows_pager"] = True
            if link.tag == "a" and link.closest("[class*=breadcrumb i], .related") is None:
                entries.append(link_entry(link))
                take_out(link)
    for trail in shown:
        trails.append(declared.shown_trail(trail, links))
        entries += map(link_entry, trail.select("a[href]"))
        take_out(trail)
    return fields | {
        "trails": tuple(dict.fromkeys(trail for trail in trails if trail.crumbs)),
        "entries": entries,
    }


def _content(
    document: Document,
    boxes: Boxes | None,
    vocabulary: Vocabulary,
    links: PageLinks,
    wayfinding: list[MenuEntry],
    detail: Detail,
) -> dict[str, Any]:
    first_heading = first(document.root, "h1")
    main, furniture = (boxes.content, take_furniture(boxes, vocabulary)) if boxes else (None, [])
    fields: dict[str, Any] = _language(document, main)
    if main and Detail.PASSAGES in detail:
        fields |= passages(main, vocabulary, links)
    read_menus = plain_bundles if Detail.PLAIN_MENUS in detail else furniture_bundles
    bundles: list[LinkBundle | None] = [
        bundle for element in furniture for bundle in read_menus(element, links)
    ]
    bundles.append(bundle_of(wayfinding, links, in_body=False, listed=False))
    heading = first(main, "h1") or first_heading or document.select_one("h2, h3")
    text = main.text if main else ""
    # Whatever may be published of the text, such as the name of a topic, comes from this.
    start = quotable_start(main, text, vocabulary) if main else ""
    if Detail.NO_MAIN_TEXT not in detail:
        fields["main_text"] = start
    fields["fingerprint"] = _fingerprint(main, text.strip()) if main else b""
    published = _shown_date(main) if main else ""
    if main:
        bundles += body_bundles(main, links)
    return fields | {
        "bundles": tuple(bundle for bundle in bundles if bundle is not None),
        "heading": label_of(heading)[:LONGEST_TITLE] if heading else "",
        "raw_heading": clean_text(heading.text) if heading else "",
        "layout": layout_of(main) if main else (),
        "excerpt": _excerpt(start),
        "text_length": len(text if len(text) > 8 * _EXCERPT else clean_text(text)),
        "published": published,
    }


def _fingerprint(main: Element, text: str) -> bytes:
    """Copies in different folders spell the way to an image differently, so only its name counts."""
    images = [(image.attr("src") or "").rpartition("/")[2] for image in main.iter_elements(("img", "iframe"))]
    content = "\0".join([text, *images])
    return hashlib.sha256(content.encode(errors="replace")).digest()[:8] if content else b""


def _shown_date(main: Element) -> str:
    """A page with more than two dates is listing other pages."""
    stamps = [time.attr("datetime") for time in main.iter_elements("time")]
    if len(stamps) > 2:
        return ""
    return next((date_in(stamp) for stamp in stamps if stamp is not None), "")


def _excerpt(start: str) -> str:
    """The first words of a text. Cleaning is slow, so it goes only as far as they need."""
    cleaned = clean_text(start[: 2 * _EXCERPT])
    return (cleaned if len(cleaned) >= _EXCERPT else clean_text(start))[:_EXCERPT]

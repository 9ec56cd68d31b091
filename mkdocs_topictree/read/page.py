"""Parsing one page, once."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import marks, themes
from ..markup import Document, Element, clean_text, parse, refresh_of
from ..model import Block, Detail, Page
from . import declared
from .blocks import block_of, body_blocks, furniture_blocks
from .hrefs import PageLinks
from .limits import PastLimitError, page_bytes
from .outline import Entry, link_entry
from .regions import split_regions

_EXCERPT = 600
_LONGEST_TITLE = 500
# A page with more text than this is one to read, even if it later moves on by itself.
MOST_STUB_TEXT = 300
_LONGEST_STUB_DELAY = 10
_SCRIPTED_MOVE = re.compile(
    r"""^\s*(?:window\.|document\.)?location(?:\.href\s*=|\s*=|\.replace\(|\.assign\()\s*["']([^"']+)["']"""
)
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/](0[1-9]|1[0-2])[-/](0[1-9]|[12]\d|3[01])(?!\d)")
_PERMALINKS = ".headerlink, .hash-link, .header-anchor, .anchor-link, .anchorjs-link, .sr-only"
_OPTS_OUT = frozenset({"never", "off", "false", "no", "none"})


@dataclass(frozen=True)
class Unreadable:
    id: str
    reason: str


def read_page(root: Path, detail: Detail, page_id: str) -> Page | Unreadable:
    try:
        return parse_page(page_id, marks.restore(page_bytes(root / page_id)), detail)
    except OSError as error:
        return Unreadable(page_id, error.strerror or "cannot be opened")
    except PastLimitError as error:
        return Unreadable(page_id, str(error))
    except MemoryError:
        return Unreadable(page_id, "too large for the memory that is left")


def parse_page(page_id: str, raw: bytes, detail: Detail) -> Page:
    document = parse(raw)
    base_element = document.select_one("base[href]")
    base = PageLinks(page_id, None).address(base_element.attr("href")) if base_element else None
    links = PageLinks(page_id, base)
    structured = declared.structured_items(document) if document.select_one("script[type*=json i]") else []
    fields = _head(document, links, structured)
    if marks.MARK.encode() in raw:
        fields["is_generated"] = document.select_one(marks.GENERATED_PAGE) is not None
        fields["has_map_placeholder"] = document.select_one(marks.MAP_PLACEHOLDER) is not None
    if Detail.ANCHORS in detail:
        fields |= _anchors(document, links)
    if Detail.TEXT in detail:
        fields["text"] = " ".join(
            parse(raw).remove("head, script, style, template, a[href]").stripped_strings
        )
    moves = _moves(document)
    document.remove("script, style, template")
    fields |= _content(document, links, structured)
    fields["published"] = fields["published"] or fields.pop("shown_date") or _date_in(page_id)
    fields.pop("shown_date", None)
    is_stub = fields["text_length"] <= MOST_STUB_TEXT
    targets = (links.address(href) for href, is_sure in moves if is_sure or is_stub)
    redirect = next((target for target in targets if target is not None), None)
    return Page(id=page_id, base=base, redirect=redirect, **fields)


def _head(document: Document, links: PageLinks, structured: list[dict[str, Any]]) -> dict[str, Any]:
    meta: dict[str, str] = {}
    noindex = False
    for element in document.select("meta[content]"):
        name = (element.attr("name") or element.attr("property") or element.attr("itemprop") or "").lower()
        content = clean_text(element.attr("content") or "")
        meta.setdefault(name.strip(), content)
        if name.strip() in ("robots", "googlebot"):
            noindex |= not {"noindex", "none"}.isdisjoint(re.split(r"\s*[,;]\s*|(?<!:) ", content.lower()))
    title = next((title for title in document.select("title") if title.closest("svg") is None), None)
    canonical = document.select_one("head link[rel~=canonical i][href]")
    alternates = document.select("link[rel~=alternate i][hreflang][href]")
    dates = {
        key: next((item[key] for item in structured if isinstance(item.get(key), str)), "")
        for key in ("dateModified", "datePublished")
    }
    root = document.root
    return {
        "head_title": clean_text(title.text)[:_LONGEST_TITLE] if title else "",
        "description": meta.get("description") or meta.get("og:description", ""),
        "lang": ((root.attr("lang") or root.attr("xml:lang")) if root else None) or "",
        "generator": meta.get("generator", ""),
        "canonical": links.address(canonical.attr("href") or None) if canonical else None,
        "social_url": links.address(meta.get("og:url") or None),
        "parent_hint": links.address(meta.get("topictree:parent") or None),
        "wants_trail": meta.get("topictree:breadcrumbs", "").lower() not in _OPTS_OUT,
        "noindex": noindex,
        "alternates": tuple(
            (link.attr("hreflang") or "", address)
            for link in alternates
            if (address := links.address(link.attr("href"))) is not None
        ),
        "scripts": tuple(
            address
            for tag in ("script", "iframe", "frame")
            for element in document.select(f"{tag}[src]")
            if (address := links.address(element.attr("src") or None)) is not None
        ),
        "modified": meta.get("article:modified_time")
        or dates["dateModified"]
        or meta.get("datemodified", ""),
        "published": _date_in(meta.get("article:published_time") or dates["datePublished"]),
    }


def _moves(document: Document) -> list[tuple[str, bool]]:
    """Where the page sends its reader, and whether that alone makes it a redirect."""
    moves = []
    for element in document.select("meta[http-equiv=refresh i]"):
        if (refresh := refresh_of(element)) and refresh[1]:
            moves.append((refresh[1], refresh[0] <= _LONGEST_STUB_DELAY and not element.closest("noscript")))
    scripts = document.select("script:not([src])")
    return moves + [(found[1], False) for script in scripts if (found := _SCRIPTED_MOVE.match(script.text))]


def _anchors(document: Document, links: PageLinks) -> dict[str, Any]:
    names = [element.attr("id") for element in document.select("[id]")]
    names += [element.attr("name") for element in document.select("a[name]")]
    hrefs = (element.attr("href") or "" for element in document.select("a[href^='#'], area[href^='#']"))
    fragments = dict.fromkeys(href[1:].strip() for href in hrefs if links.is_local(href))
    return {"anchors": frozenset(filter(None, names)), "own_fragments": tuple(filter(None, fragments))}


def _content(document: Document, links: PageLinks, structured: list[dict[str, Any]]) -> dict[str, Any]:
    """Takes the document apart: each link is removed once it is in a block, so that it is in only one."""
    fields: dict[str, Any] = {}
    trails = list(declared.jsonld_trails(structured, links))
    wayfinding = [Entry(frame.attr("src"), "") for frame in document.select("frame[src]")]
    for step, link in declared.step_links(document):
        href = link.attr("href") or "#"
        if not links.is_local(href) and (address := links.address(href)) is not None:
            fields.setdefault(step, address)
            if link.tag == "a" and link.closest("[class*=breadcrumb i], .related") is None:
                wayfinding.append(link_entry(link))
                link.extract()
    for trail in themes.own_trails(document):
        trails.append(declared.shown_trail(trail, links))
        wayfinding += map(link_entry, trail.select("a[href]"))
        trail.extract()
    first_heading = document.select_one("h1")
    main, furniture = split_regions(document)
    blocks: list[Block | None] = [
        block for element in furniture for block in furniture_blocks(element, links)
    ]
    blocks.append(block_of(wayfinding, links, in_body=False, listed=False))
    heading = (main.select_one("h1") if main else None) or first_heading or document.select_one("h2, h3")
    text = main.text if main else ""
    time = main.select_one("time[datetime]") if main and len(main.select("time")) <= 2 else None
    if main:
        blocks += body_blocks(main, links)
    return fields | {
        "trails": tuple(dict.fromkeys(trail for trail in trails if trail.crumbs)),
        "blocks": tuple(block for block in blocks if block is not None),
        "heading": _heading_text(heading),
        "excerpt": clean_text(text.lstrip()[: 8 * _EXCERPT])[:_EXCERPT],
        "text_length": len(text) if len(text) > 8 * _EXCERPT else len(clean_text(text)),
        "shown_date": _date_in(time.attr("datetime") or "") if time else "",
        "is_document": any(document.select_one(tag) for tag in ("head title", "frameset"))
        or first_heading is not None,
    }


def _heading_text(heading: Element | None) -> str:
    if heading is None:
        return ""
    return clean_text(heading.remove(_PERMALINKS).text).strip(" ¶\u200b")[:_LONGEST_TITLE]


def _date_in(text: str) -> str:
    found = _DATE.search(text)
    return "-".join(found.groups()) if found else ""

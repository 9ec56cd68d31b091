"""Turning a borrowed page, emptied of its content, into a page at another address."""

import codecs
import re
from collections.abc import Mapping
from html import escape

from ... import urls
from ...markup.parser import Document, Element, clean_text, parse
from .shell_content import SLOT, TITLE
from .shell_links import Move

_PAGE_RELS = frozenset({"canonical", "prev", "previous", "next", "up", "amphtml", "shortlink"})
_PAGE_META = re.compile(
    r"(description|keywords|robots|googlebot|author|date|last-modified|content-type|refresh|dc\..*|dcterms\..*"
    r"|article:.*|topictree:.*|twitter:(?!site).*|og:(?!site_name|locale$).*)$",
    re.IGNORECASE,
)
# `active`, `md-nav__link--active`, `is-current-page`, `current`; not `inactive` or `current-version`.
_ACTIVE_CLASS = re.compile(r"(^|[-_])(active|current|selected)([-_](menu|page|path|item|parent|ancestor))*$")


def refit(html: str, move: Move, title: str, content: str, language: Mapping[str, str]) -> str:
    """`html` is the borrowed page as `hollow` leaves it. `language` has the `lang` and `dir` of the heading."""
    document = parse(codecs.BOM_UTF8 + html.encode(errors="replace"))
    _unmark_menus(document, move)
    _place_title(document, title, language)
    _mend_fragment_links(document)
    for picture in document.select("amp-img"):
        picture.clear()
        picture.tag = "img"
    _rebase(document, move)
    _replace_head(document, move, title)
    return document.serialize().replace(f'<div {SLOT}=""></div>', content, 1)


def _replace_head(document: Document, move: Move, title: str) -> None:
    site, (head,) = move.site, document.select("head")
    for element in filter(_is_about_the_page, document.select("head title, meta, link, base")):
        element.extract()
    full_title = f"{title} – {site.name}" if site.name else title
    head.insert_adjacent_html("afterbegin", f'<meta charset="utf-8"><title>{escape(full_title)}</title>')
    head.insert_adjacent_html("beforeend", f'<meta property="og:title" content="{escape(title)}">')
    if site.pages[site.home].noindex:  # a site that hides from search engines would not have its map found
        head.insert_adjacent_html("beforeend", '<meta name="robots" content="noindex">')
    if site.base_url:
        head.insert_adjacent_html("beforeend", f'<link rel="canonical" href="{escape(site.url(move.file))}">')


def _is_about_the_page(element: Element) -> bool:
    if element.tag == "meta":
        names = (element.attr(key) or "" for key in ("name", "property", "http-equiv"))
        return "charset" in element.attrs or any(map(_PAGE_META.match, names))
    if element.tag == "link":
        rels = set((element.attr("rel") or "").lower().split())
        return bool(rels & _PAGE_RELS) or ("alternate" in rels and "stylesheet" not in rels)
    return True


def _unmark_menus(document: Document, move: Move) -> None:
    for element in document.select("a, li, ul, label, a > span, [aria-current]"):
        classes = (element.attr("class") or "").split()
        others = [name for name in classes if not _ACTIVE_CLASS.search(name)]
        # Sphinx and MkDocs spell the menu's link to the page itself as `#`.
        if element.attr("href") in ("", "#") and (
            others != classes or clean_text(element.text) == move.page.title
        ):
            element.attrs["href"] = "./" + urls.encode_path(move.page.id.rpartition("/")[2])
        if others != classes:
            element.attrs["class"] = others
        element.attrs.pop("aria-current", None)


def _place_title(document: Document, title: str, language: Mapping[str, str]) -> None:
    if document.select_one(f":is(h1, h2, h3, h4)[{TITLE}], h1 [{TITLE}]") is None:
        document.select(f"[{SLOT}]")[0].insert_adjacent_html("beforebegin", f"<h1 {TITLE}></h1>")
    for element in document.select(f"[{TITLE}]"):
        del element.attrs[TITLE]
        element.text = title
        element.attrs.update(language)
        if link := element.closest("a[href]"):
            del link.attrs["href"]


def _mend_fragment_links(document: Document) -> None:
    """Links into the content that is gone: a skip link leads to the map, and a table of contents goes."""
    anchors = {"", "top", *document.xpath("//@id"), *document.xpath("//@name")}
    for link in document.select("a[href^='#']:not([href^='#!'], [href^='#/'])"):
        if urls.decode_path((link.attr("href") or "")[1:]) in anchors:
            continue
        if item := link.closest("li"):
            (link if item.select_one("a[href]:not([href^='#'])") else item).extract()
        else:
            link.attrs["href"] = "#topictree-map"


def _rebase(document: Document, move: Move) -> None:
    for element in document.select("*"):
        if element.tag == "a" and move.is_dead(element.attr("href") or "#"):
            del element.attrs["href"]
        for name in list(element.attrs):
            if name in ("itemscope", "itemtype", "itemprop"):
                del element.attrs[name]
            elif (value := element.attr(name)) and (moved := move.attribute(name, value)) != value:
                element.attrs[name] = moved
        if element.tag in ("style", "script"):
            element.text = (move.css if element.tag == "style" else move.script)(element.text)

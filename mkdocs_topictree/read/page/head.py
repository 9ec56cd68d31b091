"""What a page's head says of it: its title, its dates, its other addresses, and where it redirects."""

import re
from typing import Any

from ...markup.parser import Document, Element, clean_text, first, refresh_of
from ...markup.vocabulary import Selector, Vocabulary
from ...options import BLOCK_NAMES
from ...site.pages import Role
from .hrefs import PageLinks
from .terms import own_terms

LONGEST_TITLE = 500
_LONGEST_STUB_DELAY = 10
_SCRIPTED_MOVE = re.compile(
    r"(?:\s|(?:<!--|//)[^\n]*+)*+(?:(?:window|document|top|self)\.)*+location"
    r"""(?:\.href\s*=|\s*=|\.replace\(|\.assign\()\s*["'`]([^"'`]+)["'`]"""
)
_LOADERS = {"script": "src", "iframe": "src", "frame": "src", "embed": "src", "object": "data"}
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/](0[1-9]|1[0-2])[-/](0[1-9]|[12]\d|3[01])(?!\d)")
# mkdocs-encryptcontent, StatiCrypt, WordPress, and hexo-blog-encrypt.
_PASSWORD_PROMPT = Selector(
    "div#mkdocs-encrypted-content, form#staticrypt-form, form.post-password-form, div#hexo-blog-encrypt"
)
_BODY_CLASSES = {
    "error404": Role.NOT_FOUND,
    "template-404": Role.NOT_FOUND,
    "search-results": Role.SEARCH_RESULTS,
    "search-no-results": Role.SEARCH_RESULTS,
}
_WORD = re.compile(r"\w+")
_OPTS_OUT = frozenset({"never", "off", "false", "no", "none"})


def head_fields(
    document: Document, vocabulary: Vocabulary, links: PageLinks, structured: list[dict[str, Any]]
) -> dict[str, Any]:
    """Some of the fields of a `Page`, by name."""
    meta: dict[str, str] = {}
    of_article = []
    noindex = False
    for element in document.select("meta[content]"):
        name = (element.attr("name") or element.attr("property") or element.attr("itemprop") or "").lower()
        content = clean_text(element.attr("content") or "")
        meta.setdefault(name.strip(), content)
        if name.startswith("article:"):
            of_article.append((name, content))
        if name.strip() in ("robots", "googlebot"):
            noindex |= not {"noindex", "none"}.isdisjoint(re.split(r"\s*[,;]\s*|(?<!:) ", content.lower()))
    title = next((title for title in document.select("title") if title.closest("svg") is None), None)
    canonical = document.select_one(":is(head, body) > link[rel~=canonical i][href]")
    alternates = document.select("link[rel~=alternate i][hreflang][href]")
    dates = {
        key: next((item[key] for item in structured if isinstance(item.get(key), str)), "")
        for key in ("dateModified", "datePublished")
    }
    declined = set(_WORD.findall(meta.get("topictree:blocks", "").lower()))
    return {
        "is_document": title is not None or any(map(document.select_one, ("h1", "frameset"))),
        "head_title": clean_text(title.text)[:LONGEST_TITLE] if title else "",
        "description": meta.get("description") or meta.get("og:description", ""),
        "site_name": meta.get("og:site_name", "")[:LONGEST_TITLE],
        "canonical": links.address(canonical.attr("href") or None) if canonical else None,
        "social_url": links.address(meta.get("og:url") or None),
        "parent_hint": links.address(meta.get("topictree:parent") or None),
        "wants_trail": meta.get("topictree:breadcrumbs", "").lower() not in _OPTS_OUT,
        "blocks_off": frozenset(BLOCK_NAMES if declined & _OPTS_OUT else declined.intersection(BLOCK_NAMES)),
        "marked_as": _marked_role(document, vocabulary),
        "noindex": noindex,
        "terms": own_terms(document, vocabulary, of_article, structured),
        "alternates": tuple(
            (link.attr("hreflang") or "", address)
            for link in alternates
            if (address := links.address(link.attr("href"))) is not None
        ),
        "scripts": tuple(
            address
            for tag, name in _LOADERS.items()
            for element in document.select(f"{tag}[{name}]")
            if (address := links.address(element.attr(name) or None)) is not None
        ),
        "modified": meta.get("article:modified_time")
        or dates["dateModified"]
        or meta.get("datemodified", ""),
        "published": date_in(meta.get("article:published_time") or dates["datePublished"]),
    }


def _marked_role(document: Document, vocabulary: Vocabulary) -> Role | None:
    body = first(document.root, "body")
    if body is None:
        return None
    # A list of posts may show the prompt of one of them.
    prompt = next(iter(_PASSWORD_PROMPT.select(document, vocabulary)), None)
    post = prompt.closest("article") if prompt else None
    if prompt and not (
        post and post.select_one("h2 > a[href], h1 > a[href]") and len(document.select("article")) > 1
    ):
        return Role.PROTECTED
    if any(isinstance(child, Element) and child.tag in ("rss", "feed") for child in body):
        return Role.MACHINERY
    return next(filter(None, map(_BODY_CLASSES.get, (body.attr("class") or "").split())), None)


def moves_of(document: Document) -> list[tuple[str, bool]]:
    """Where the page sends its reader, and whether that alone makes it a redirect."""
    moves = []
    for element in document.select("meta[http-equiv=refresh i]"):
        if (refresh := refresh_of(element)) and refresh[1]:
            moves.append((refresh[1], refresh[0] <= _LONGEST_STUB_DELAY and not element.closest("noscript")))
    scripts = document.select("script:not([src])")
    return moves + [(found[1], False) for script in scripts if (found := _SCRIPTED_MOVE.match(script.text))]


def date_in(text: str) -> str:
    found = _DATE.search(text)
    return "-".join(found.groups()) if found else ""

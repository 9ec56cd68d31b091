"""The categories and tags that a built page says it has."""

from typing import Any

from ...markup.parser import Document, clean_text
from ...markup.vocabulary import Selector, Vocabulary
from ...site.terms import CATEGORIES, TAGS, terms_in

_KEYS = {"article:section": CATEGORIES, "article:tag": TAGS, "articleSection": CATEGORIES, "keywords": TAGS}
_LINKS = Selector("a[rel~=tag i], a[rel~=category i]")
# These hold the terms of the whole site.
_CLOUDS = "aside, nav, [class*=cloud i], [class*=widget i]"


def own_terms(
    document: Document, vocabulary: Vocabulary, meta: list[tuple[str, str]], structured: list[dict[str, Any]]
) -> tuple[tuple[str, str], ...]:
    """Each term after its key, `CATEGORIES` or `TAGS`."""
    values: list[tuple[str, Any]] = [(key, text) for name, text in meta if (key := _KEYS.get(name))]
    values += [(_KEYS[name], item[name]) for item in structured for name in _KEYS if name in item]
    links = [link for link in _LINKS.select(document, vocabulary) if not link.closest(_CLOUDS)]
    # A list of posts shows the terms of each.
    if len({post.html for link in links if (post := link.closest("article, .hentry"))}) < 2:
        for link in links:
            key = CATEGORIES if "category" in (link.attr("rel") or "").lower() else TAGS
            values.append((key, [clean_text(link.text)]))
    found = (
        (key, term)
        for key, value in values
        if isinstance(value, str | list)
        for term in terms_in(
            value if isinstance(value, str) else [own for own in value if isinstance(own, str)]
        )
    )
    return tuple(dict.fromkeys(found))

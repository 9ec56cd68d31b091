"""The few words of each page that topics are found from."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...site import Node, Page
from ...site.words import words_in
from ..papers.path_distance import has_little_text

_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")


class Summary(NamedTuple):
    id: str
    wording: str  # the title and the text, as the page spells them
    title_terms: list[str]
    terms: list[str]  # of the whole wording


def summarise(node: Node, page: Page | None) -> Summary:
    """The text of a list, such as a tag's page, is the titles of other pages, and so is left out."""
    # `GridLayout` shares `Layout` with its kin, and `JavaScript` must still be there to name a topic.
    parts = _CAMEL_HUMP.sub(" ", node.title)
    title = node.title if parts == node.title else f"{node.title} {parts}"
    wording = title if page is None or has_little_text(page) else f"{title} {page.description} {page.excerpt}"
    return Summary(node.id, wording, words_in(title), words_in(wording))


def shared_terms(pages: Sequence[Summary]) -> set[str]:
    """A rare term joins no pages, and one that most of them have is the template's or the parent's."""
    uses = Counter(term for page in pages for term in set(page.terms))
    in_titles = Counter(term for page in pages for term in set(page.title_terms))
    shared = (term for term, count in uses.items() if 3 <= count <= 0.6 * len(pages) and not term.isdigit())
    # In any language, the words that only hold sentences together are short, and far rarer in titles than in text.
    return {term for term in shared if len(term) > 4 or (len(term) > 1 and 4 * in_titles[term] >= uses[term])}

"""Terms: the categories, tags and the like under which an author files a page."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

# The terms of one page, as written, by `key_of` their front matter key.
PageTerms = Mapping[str, tuple[str, ...]]

# The two keys that built pages show too.
CATEGORIES, TAGS = "category", "tag"
_IGNORED = re.compile(r"^#+|[\s_-]+")
_PLURAL = re.compile(r"(?<=[a-z]{2})(?:(ies)|s)$")
_WIKI_LINK = re.compile(r"\[\[(?:[^\]|]*/)?([^\]|#]*)[^\]]*\]\]")
_BETWEEN_TERMS = re.compile(r"[,;，、]|\s(?=#\S)")
_LONGEST = 60
# These say how far a page has come, what sort of page it is, or that it has no term.
_STATUS = re.compile(
    r"(?:status|state|stage)(?:[/:].*)?|[\W\d]*|todo|doing|done|wip|(?:work)?inprogress|drafts?|stubs?|inbox|fixme|tbd"
    r"|to(?:read|review|process|write)|un(?:read|finished|processed|sorted|tagged|categori[sz]ed)|(?:in)?complete"
    r"|seed(?:ling)?|sapling|budding|evergreen|fleeting|permanent|archived?|publish(?:ed)?|public|private|featured"
    r"|posts?|pages?|articles?|pinned|favou?rites?|important|needs\w+|nonclassé|allgemein|sincategoría|semcategoria|безрубрики|未分[类類]"
)


def term_key(term: str) -> str:
    """What is left of a term without its case, its spacing and a leading `#`. `C++` and `C#` stay apart."""
    return _IGNORED.sub("", unicodedata.normalize("NFKC", term).strip().casefold())


def is_status(term: str) -> bool:
    return _STATUS.fullmatch(term_key(term)) is not None


def key_of(name: str) -> str:
    """One spelling of a front matter key, so that `Category` finds `categories`."""
    return _PLURAL.sub(lambda found: "y" if found[1] else "", term_key(name))


def terms_in(value: str | Iterable[str]) -> tuple[str, ...]:
    """The terms in a list or in a line, such as `a, b`, `#a #b` or `[[A]] [[B]]`."""
    if isinstance(value, str):
        value = _WIKI_LINK.findall(value) or _BETWEEN_TERMS.split(value)
    terms = (" ".join(_WIKI_LINK.sub(r"\1", term).split()).lstrip("#") for term in value)
    return tuple(dict.fromkeys(term for term in terms if term_key(term) and len(term) <= _LONGEST))

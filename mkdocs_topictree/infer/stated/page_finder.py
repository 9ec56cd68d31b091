"""The page that an author means by a path, a title or a wiki link."""

import re
import unicodedata
from functools import cached_property

from ...site import BuildFacts
from ...site.front_matter import as_typed
from ...site.sources import plain_source
from ..evidence.gather import Evidence

# `[[Note#heading|shown text]]`
_WIKI_LINK = re.compile(r"\[\[([^#|\]]*+).*\]\]")
_WORD_BREAKS = re.compile(r"[\s_-]+")


class PageFinder:
    def __init__(self, evidence: Evidence, facts: BuildFacts) -> None:
        self._site = evidence.site
        self._branches = evidence.branches
        self._facts = facts

    def candidates(self, written: str, asker: str | None = None) -> list[str]:
        """The pages that a name may mean, so several if it is ambiguous. `asker` is the page that it stands in.

        A path comes first. Then a wiki link is a file's name, as in Obsidian, and other text is a title.
        """
        link = _WIKI_LINK.fullmatch(written.strip())
        name = link[1] if link else written
        page_id = self._site.find_page(name) if name.strip() else None
        if page_id is not None and page_id != asker:
            return [page_id]
        readings = [self._by_title.get(_folded(name)), self._by_file.get(_file_key(name.removesuffix(".md")))]
        for pages in reversed(readings) if link else readings:
            if others := [other for other in pages or () if other != asker]:
                return self._in_branch_of(asker, others) or others
        return []

    def _in_branch_of(self, asker: str | None, pages: list[str]) -> list[str]:
        """The pages in the asker's language and version, since each has its own page of the same name."""
        branch = self._branches.of(asker or self._site.home)
        return [page_id for page_id in pages if self._branches.of(page_id) == branch]

    @cached_property
    def _by_title(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for page in self._site.tree_pages.values():
            titles = page.title, page.heading, self._facts.labels.get(page.id, "")
            for title in set(map(_folded, titles)) - {""}:
                found.setdefault(title, []).append(page.id)
        return found

    @cached_property
    def _by_file(self) -> dict[str, list[str]]:
        """The pages by their file's name, with any number of the folders above it."""
        found: dict[str, list[str]] = {}
        for page_id in self._site.tree_pages:
            source = self._facts.source_names.get(page_id) or plain_source(page_id)
            parts = _file_key(source.removesuffix(".md")).split("/")
            for start in range(len(parts)):
                found.setdefault("/".join(parts[start:]), []).append(page_id)
        return found


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", as_typed(text)).casefold().split())


def _file_key(path: str) -> str:
    """A path without case or word breaks, since builders turn a note's spaces into hyphens or underscores."""
    return _WORD_BREAKS.sub(" ", _folded(path)).removesuffix("/index").removesuffix("/readme")

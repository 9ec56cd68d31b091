"""A vault of Markdown notes: which notes are published, under what names, and where a link leads."""

import posixpath
import re
import unicodedata
from itertools import count
from pathlib import PurePosixPath

from .sources import Files

HOME_PAGE = "index.html"
LONGEST_SLUG = 80

FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?s:.*?)^---[ \t]*$", re.MULTILINE)
WIKI_LINK = re.compile(r"!?\[\[(?P<note>[^]|#]*?)(?P<heading>#[^]|]*?)?(?:\\?\|(?P<text>[^]]*))?\]\]")
MARKDOWN_LINK = re.compile(r"\[(?P<text>[^]\n]*)\]\(<?(?!\w+:)(?P<note>[^\n#<>]*?)\.md(?:#[^)]*)?>?\)")
DRAFT = re.compile(r"^draft: *[\"']?true", re.MULTILINE)
UNPUBLISHED_PATH = re.compile(r"(?:^|/)(?:\.|_?templates?/)|\.excalidraw\.md$", re.IGNORECASE)


def folded(name: str) -> str:
    """A name in the form in which note apps compare names."""
    return unicodedata.normalize("NFC", name).strip().casefold()


class Vault:
    def __init__(self, files: Files, home: str) -> None:
        texts = {note: _text(files[note]) for note in sorted(files)}
        self.notes = {
            note: text
            for note, text in texts.items()
            if note == home or not (UNPUBLISHED_PATH.search(note) or DRAFT.search(text))
        }
        self.page_of = _page_names(list(self.notes), home)
        self._by_path = {folded(note.removesuffix(".md")): note for note in self.page_of}
        self._by_ending: dict[str, str] = {}
        for note in sorted(self.notes, key=lambda note: note.count("/")):
            steps = folded(note.removesuffix(".md")).split("/")
            for start in range(len(steps)):
                self._by_ending.setdefault("/".join(steps[start:]), note)

    def target(self, note: str, name: str) -> str | None:
        """The page that a link in `note` names: by its path from there, or else the least deep that fits."""
        wanted = folded(name).removesuffix(".md")
        nearby = posixpath.normpath(posixpath.join(folded(posixpath.dirname(note)), wanted))
        found = self._by_path.get(nearby) or self._by_ending.get(wanted.lstrip("./"))
        return self.page_of[found] if found else None


def _text(raw: bytes) -> str:
    return re.sub(r"\r\n?", "\n", raw.decode("utf-8-sig", "replace"))


def _page_names(notes: list[str], home: str) -> dict[str, str]:
    """A name for each note's page. All lie in one folder, so that no path gives a parent away."""
    names, taken = {home: HOME_PAGE}, {HOME_PAGE}
    for note in notes:
        if note != home:
            slug = "-".join(re.findall(r"\w+", folded(PurePosixPath(note).stem)))[:LONGEST_SLUG] or "note"
            choices = (f"{slug}.html" if number == 1 else f"{slug}-{number}.html" for number in count(1))
            names[note] = next(name for name in choices if name not in taken)
            taken.add(names[note])
    return names

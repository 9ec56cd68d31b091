"""Splitting text into words, in any script."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

# The letters of the scripts that put no spaces between words.
_UNSPACED = (
    "\u0e01-\u0e30\u0e32\u0e40-\u0e46"  # Thai
    "\u0e81-\u0eb0\u0eb2\u0ebd-\u0ec6"  # Lao
    "\u1000-\u102a\u103f"  # Myanmar
    "\u1780-\u17b3"  # Khmer
    "\u3041-\u3096\u309d\u309e\u30a1-\u30fa\u30fc-\u30fe"  # kana
    "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"  # Han
)
_ASCII_WORD = re.compile("[a-z0-9]+")
_ASCII_PIECE = re.compile("(?s)[A-Za-z0-9]+|.")
_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")


def words_in(text: str) -> list[str]:
    """A text's words and numbers, in order and case-folded.

    Text without spaces gives each pair of neighbouring letters, which needs no dictionary.
    """
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    text = unicodedata.normalize("NFKC", text).casefold()
    # Latin letters with typographic signs are spared the making of the patterns, which a small build would notice.
    if all(sign < "\u0300" or unicodedata.category(sign)[0] in "PSZ" for sign in set(text)):
        return _WORD.findall(text)
    word_or_run, letter, _ = _patterns()
    found = []
    for word, run in word_or_run.findall(text):
        if word:
            found.append(word)
        else:
            found += [first + second for first, second in pairwise(letter.findall(run))] or [run]
    return found


def natural_key(title: str) -> tuple[str | int, ...]:
    """Sorts `Step 2` before `Step 10`, whatever the case and accents."""
    plain = "".join(
        c for c in unicodedata.normalize("NFKD", title.casefold()) if not unicodedata.combining(c)
    )
    return tuple(
        int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d{1,18})", plain))
    )


def parted(name: str) -> str:
    """A name, followed by its parts if it has any: `GridLayout` shares `Layout` with its kin."""
    parts = _CAMEL_HUMP.sub(" ", name)
    return name if parts == name else f"{name} {parts}"


def is_unspaced(text: str) -> bool:
    """Whether a text starts in a script that puts no spaces between words."""
    return not text.isascii() and _patterns()[1].match(text) is not None


def pieces_of(text: str) -> list[str]:
    """A text cut into words, the letters of unspaced scripts, and single signs. Joined, they are the text again."""
    return (_ASCII_PIECE if text.isascii() else _patterns()[2]).findall(text)


@cache
def _patterns() -> tuple[re.Pattern[str], ...]:
    # `\w` leaves out combining marks, and would cut a Hindi or Thai word at each vowel sign.
    marks = "".join(c for c in map(chr, range(0x300, 0x10000)) if unicodedata.category(c)[0] == "M")
    word = rf"(?:[^\W_{_UNSPACED}]+[{marks}]*)+"
    letter = f"[{_UNSPACED}][{marks}]*"
    return re.compile(f"({word})|((?:{letter})+)"), re.compile(letter), re.compile(f"(?s){word}|{letter}|.")

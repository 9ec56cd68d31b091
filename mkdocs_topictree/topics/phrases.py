"""From a word's stem to the phrase that it stands in, as the pages spell it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..site.words import is_unspaced, pieces_of, words_in
from .texts import STEM

_LONGEST = 32
_USES_IN_A_TEXT, _FEWEST_USES = 3, 30
# A phrase takes in the word beside it if this share of its uses have that one; half a word needs less.
_AGREEING, _AGREEING_IN_A_WORD = 0.65, 0.35
# Where no spaces show it, a word is known to end by this share of its uses standing at a stop.
_AT_A_STOP = 0.03


class _Use(NamedTuple):
    pieces: list[str]
    start: int
    end: int

    @property
    def text(self) -> str:
        return "".join(self.pieces[self.start : self.end])


def phrase_around(stem: str, texts: Sequence[str], common: Container[str]) -> str:
    """The word with those that it mostly stands among, or the empty string if it is no word of its own.

    A phrase neither starts nor ends with a word whose stem is `common`.
    """
    # Hiragana beside another script is a particle or an ending.
    if len(scripts := set(map(script_of, stem))) > 1 and "HIRA" in scripts:
        return ""
    found = (use for text in texts for use in islice(_uses(stem, text), _USES_IN_A_TEXT))
    uses = list(islice(found, max(_FEWEST_USES, len(texts))))
    for step in (1, -1):
        uses = _grown(uses, step, common)
    return _commonest(use.text for use in uses)[0]


@lru_cache(maxsize=4096)
def script_of(text: str) -> str:
    """The start of the name that Unicode gives the first letter, which tells its script: `LATI`, `CJK `, `KATA`."""
    return unicodedata.name((text or " ")[0], "")[:4]


def _uses(stem: str, text: str) -> Iterator[_Use]:
    # What follows a backslash is a command in a formula, and a letter after an apostrophe is an ending.
    for found in re.finditer(
        re.escape(stem)
        if is_unspaced(stem)
        else rf"(?i)(?<![\\A-Z\d])(?<![A-Z]['’](?=.\b)){re.escape(stem)}",
        text,
    ):
        before = pieces_of(text[max(0, found.start() - _LONGEST - 8) : found.start()])
        rest = pieces_of(text[found.start() :][: _LONGEST + 8])
        use = _Use(before + rest, len(before), len(before) + min(len(rest), len(pieces_of(stem))))
        if [word[:STEM] for word in words_in(use.text)] == [stem]:
            yield use


def _grown(uses: list[_Use], step: int, common: Container[str]) -> list[_Use]:
    """The uses of the longest phrase that most of them agree on, towards one end."""
    kept: list[_Use] = []
    count = len(uses)
    while uses:
        longer = [own for use in uses if (own := _extended(use, step, common))]
        edge = words_in(uses[0].text)[-1 if step > 0 else 0]
        is_whole = not is_unspaced(edge) or len(longer) <= (1 - _AT_A_STOP) * len(uses)
        if is_whole and not (kept and edge[:STEM] in common):
            kept, count = uses, count if kept else len(uses)
        phrase, agreeing = _commonest(use.text.casefold() for use in longer)
        if agreeing < max(2, (_AGREEING if kept else _AGREEING_IN_A_WORD) * count) or len(phrase) > _LONGEST:
            break
        uses = [use for use in longer if use.text.casefold() == phrase]
    return kept


def _extended(use: _Use, step: int, common: Container[str]) -> _Use | None:
    """The use with one more word, or letter of an unspaced script. None at a stop."""
    edge = use.end - 1 if step > 0 else use.start
    at = edge + step
    if is_unspaced(use.pieces[edge]):
        # A word ends where the script changes, as between kanji and kana, or where a common word starts.
        scripts = {script_of(_piece(use, own)) for own in (edge, at)}
        across, beyond = (
            _piece(use, min(own, own + step)) + _piece(use, max(own, own + step)) for own in (edge, at)
        )
        if len(scripts) > 1 or (beyond in common and across not in common):
            return None
    else:
        at += step * (_piece(use, at) in (" ", "-", "."))
        if not _piece(use, at)[:1].isalpha() or is_unspaced(use.pieces[at]):
            return None
    return use._replace(end=at + 1) if step > 0 else use._replace(start=at)


def _piece(use: _Use, at: int) -> str:
    return use.pieces[at] if 0 <= at < len(use.pieces) else ""


def _commonest(texts: Iterable[str]) -> tuple[str, int]:
    return next(iter(Counter(texts).most_common(1)), ("", 0))

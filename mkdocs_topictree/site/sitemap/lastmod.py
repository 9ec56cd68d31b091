"""Dates as `lastmod` spells them, and telling the time of a change from the time of a build."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from .entries import SitemapEntry

_WRITTEN = re.compile(
    r"(?P<day>\d{4}-\d\d-\d\d)"
    r"(?:[T ]\s*(?P<minute>\d\d:\d\d)(?P<second>:\d\d)?(?P<fraction>\.\d+)?"
    r"\s*(?:(?P<utc>Z|UTC|GMT)"
    r"|(?P<hours>[+-](?:0\d|1[0-3]|14(?=:?00))):?(?P<minutes>[0-5]\d)?(?: [A-Z]{3,5})?)?)?",
    re.ASCII | re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)", re.ASCII)
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
# Builders write year 1, 1970 or 1980 for a date that they do not know.
_EARLIEST = datetime(1990, 1, 1, tzinfo=UTC)
_LONGEST_BUILD = timedelta(hours=1)
# The newest time is the build's if so many pages share it to the second, and no other time has more.
_STAMPED_TOGETHER = 5


def lastmod(written: str | None) -> str | None:
    """A date, or a time with seconds and a zone. None if the text is no sure date, or cannot be true."""
    text = _YEAR_FIRST.sub(lambda day: "{}-{:0>2}-{:0>2}".format(*day.groups()), (written or "").strip())
    match = (_WRITTEN.fullmatch(text) or _WRITTEN.fullmatch(_from_words(text))) if text else None
    if match is None:
        return None
    spelt = match["day"]
    # A time with no zone names no moment, so only its day is kept.
    if zone := "Z" if match["utc"] else match["hours"] and f"{match['hours']}:{match['minutes'] or '00'}":
        spelt += f"T{match['minute']}{match['second'] or ':00'}{match['fraction'] or ''}{zone}"
    try:
        moment = _moment(spelt)
    except ValueError:
        return None
    return spelt if _EARLIEST <= moment <= datetime.now(UTC) + timedelta(days=1) else None


def _from_words(text: str) -> str:
    """The ISO form of a date whose month is an English word, as in `31 Jan 2024`. Else the empty string."""
    from email.utils import parsedate_to_datetime

    text = _ORDINAL.sub("", text)
    # The parser needs a time. It gives a zone only if the text has one.
    for attempt in (text, f"{text} 00:00") if re.search(r"\d{4}", text) else ():
        with suppress(ValueError, OverflowError):
            return parsedate_to_datetime(attempt).isoformat()
    return ""


def build_stamp(dates: Iterable[str]) -> str | None:
    """The time of the build, where a builder gave it to every page that has no date, as Jekyll does."""
    counts = Counter(dates)
    newest = max(counts, key=_moment, default="")
    has_time = "T" in newest and "T00:00:00" not in newest
    return newest if has_time and counts[newest] >= max(_STAMPED_TOGETHER, *counts.values()) else None


def without_build_date(entries: Sequence[SitemapEntry]) -> list[SitemapEntry]:
    """A builder's entries, with only those dates that say when a page changed."""
    dates = [lastmod(entry.lastmod) for entry in entries]
    known = [date for date in dates if date]
    # A lone date among undated entries was given on purpose.
    false = (
        set(known) if _is_one_build(known) and (len(known) > 1 or len(dates) == 1) else {build_stamp(known)}
    )
    return [
        entry._replace(lastmod=None if date in false else date)
        for entry, date in zip(entries, dates, strict=True)
    ]


def _is_one_build(dates: Sequence[str]) -> bool:
    if len({date.partition("T")[0] for date in dates}) <= 1:
        return True
    moments = [_moment(date) for date in dates]
    return max(moments) - min(moments) <= _LONGEST_BUILD


def _moment(date: str) -> datetime:
    moment = datetime.fromisoformat(date)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)

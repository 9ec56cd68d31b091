"""The few words that we put on a page, in its language."""

import json
from functools import cache

import msgspec

from ..errors import OptionError
from ..messages import did_you_mean
from ..options import Options
from .templating import asset_text

_WORDS_FILE = "words.json"
_TRADITIONAL_CHINESE = frozenset({"hant", "tw", "hk", "mo"})
_SAME_WORDS = {"no": "nb", "nn": "nb", "iw": "he", "in": "id"}


def words_for(lang: str, options: Options) -> dict[str, str]:
    """The user's labels, then the language's words, then English. Raises OptionError for an unknown label."""
    english = _languages(None)["en"]
    for key in options.labels:
        if key not in english:
            advice = did_you_mean(key.lower(), english)
            raise OptionError(f"There is no label '{key}'. {advice}")
    words = dict(english)
    for tag in ("en", *_tags(lang)):
        words |= _languages(None).get(tag, {}) | _languages(options.templates).get(tag, {})
    return words | options.labels


def language_name(tag: str, *, in_full: bool) -> str:
    """What a language calls itself: `Português`, or in full `Português (Brasil)`. Empty if it is unknown."""
    known = [own for own in _tags(tag) if own in _languages(None)]
    if not known:
        return ""
    name = _languages(None)[known[-1] if in_full else known[0]]["language"]
    region = tag.partition("-")[2]
    return f"{name} ({region})" if in_full and region and known[-1] == known[0] else name


def language_tag(lang: str) -> str:
    """A page's `lang` as browsers expect it: `pt-BR` for `pt_BR`."""
    return lang.strip().replace("_", "-")


def _tags(lang: str) -> list[str]:
    """The entries of the words file that apply to a language, the most general first."""
    tag = language_tag(lang).lower()
    language, *subtags = tag.split("-")
    is_traditional = language == "zh" and "hans" not in subtags and _TRADITIONAL_CHINESE & set(subtags)
    return [_SAME_WORDS.get(language, language), language, *(["zh-hant"] if is_traditional else []), tag]


@cache
def _languages(user_folder: str | None) -> dict[str, dict[str, str]]:
    try:
        found = msgspec.convert(json.loads(asset_text(user_folder, _WORDS_FILE)), dict[str, dict[str, str]])
    except (json.JSONDecodeError, msgspec.ValidationError) as error:
        raise OptionError(
            f"The template {_WORDS_FILE} is faulty: {error}. "
            'Write it like {"nl": {"map_title": "Kaart"}}.'
        ) from error
    return {language_tag(tag).lower(): words for tag, words in found.items()}

import json

import pytest

from mkdocs_topictree.errors import OptionError
from mkdocs_topictree.options import Options
from mkdocs_topictree.outputs.templating import asset_text
from mkdocs_topictree.outputs.words import language_name, words_for

COMMONEST = "en es de ja fr pt ru it nl pl tr zh fa vi cs id ko uk hu ar ro sv el he da fi sk th bg hr nb"


@pytest.mark.parametrize(
    ("lang", "title"),
    [
        ("", "Site map"),
        ("tlh", "Site map"),
        (" FR-ca", "Plan du site"),
        ("pt_BR", "Mapa do site"),
        ("sv-SE", "Webbplatskarta"),
        ("no", "Nettstedskart"),
        ("zh-CN", "网站地图"),
        ("zh_TW", "網站地圖"),
        ("zh-Hans-HK", "网站地图"),
    ],
)
def test_words_follow_the_language(lang, title):
    assert words_for(lang, Options())["map_title"] == title


def test_every_language_has_every_word_with_its_count():
    languages = json.loads(asset_text(None, "words.json"))
    translated = {tag: words for tag, words in languages.items() if list(words) != ["language"]}
    shapes = [{key: "{count}" in text for key, text in words.items()} for words in translated.values()]
    assert all(shape == shapes[0] for shape in shapes)
    assert translated.keys() >= set(COMMONEST.split())


@pytest.mark.parametrize(
    ("tag", "short", "full"),
    [
        ("pt-BR", "Português", "Português (Brasil)"),
        ("de-CH", "Deutsch", "Deutsch (CH)"),
        ("zh-TW", "中文", "中文 (繁體)"),
        ("et", "Eesti", "Eesti"),
        ("tlh", "", ""),
    ],
)
def test_a_language_is_named_in_its_own_words(tag, short, full):
    assert (language_name(tag, in_full=False), language_name(tag, in_full=True)) == (short, full)


def test_a_label_wins_in_every_language():
    assert words_for("de", Options(labels={"map_title": "Atlas"}))["map_title"] == "Atlas"


def test_a_misspelt_label_gets_a_suggestion():
    with pytest.raises(OptionError, match="Did you mean 'map_title'"):
        words_for("en", Options(labels={"map-titel": "Atlas"}))


def test_a_users_file_adds_a_language_and_keeps_the_rest(tmp_path):
    (tmp_path / "words.json").write_text('{"fy": {"map_title": "Kaart"}}\r\n', encoding="utf-8-sig")
    options = Options(templates=str(tmp_path))
    assert [words_for(lang, options)["map_title"] for lang in ("fy-NL", "fr")] == ["Kaart", "Plan du site"]
    assert words_for("fy", options)["list"] == "List"


@pytest.mark.parametrize("text", ["{", '{"map_title": "Kaart"}'])
def test_a_faulty_file_is_named(tmp_path, text):
    (tmp_path / "words.json").write_text(text)
    with pytest.raises(OptionError, match=r"words\.json is faulty"):
        words_for("nl", Options(templates=str(tmp_path)))

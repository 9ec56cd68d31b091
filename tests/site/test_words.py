import pytest

from mkdocs_topictree.site.words import words_in


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Open sqlite3_open(), v2!", ["open", "sqlite3", "open", "v2"]),
        ("Open sqlite3_open(), v2…", ["open", "sqlite3", "open", "v2"]),
        ("Café cafe\u0301 STRAẞE ＡＢＣ", ["café", "café", "strasse", "abc"]),
        ("网站主题。图", ["网站", "站主", "主题", "图"]),
        ("GIMP图层", ["gimp", "图层"]),
        ("サーバの設定", ["サー", "ーバ", "バの", "の設", "設定"]),
        ("กินข้าว", ["กิน", "นข้", "ข้า", "าว"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("שָׁלוֹם", ["שָׁלוֹם"]),
        ("한국어 문서", ["한국어", "문서"]),
        ("❤️ — _", []),
        ("", []),
    ],
)
def test_terms(text, expected):
    assert words_in(text) == expected

from hypothesis import given, settings
from hypothesis import strategies as st

from mkdocs_topictree.site.words import words_in
from mkdocs_topictree.topics.phrases import phrase_around
from mkdocs_topictree.topics.texts import STEM

PIECES = [
    "git",
    "Git",
    " ",
    "\n",
    "-",
    ".",
    "'s",
    "\\",
    "型",
    "の",
    "ファ",
    "ปลั๊",
    "ก",
    "İ",
    "ß",
    "ﬁ",
    "½",
    "हि",
    "e\u0301",
    "7",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.integers(1, 3))
def test_a_phrase_is_always_a_part_of_the_text(text, copies):
    for word in words_in(text):
        assert phrase_around(word[:STEM], [text] * copies, ()) in text


def test_a_phrase_does_not_run_over_the_end_of_a_line():
    assert phrase_around("linear", ["Linear algebra\nNotes"] * 3, ()) == "Linear algebra"

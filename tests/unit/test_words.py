import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dupcrawl.model.words import WORD, normalised_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don't re-enter -- 'ever'!", "don't re-enter ever"),
        ("Don’t re‑enter", "don't re-enter"),
        ("snake_case 3.14", "snake case 3 14"),
        ("STRAẞE ﬁne Ｗｉｄｅ", "strasse fine wide"),
        ("cafe\u0301 caf\u00e9", "café café"),
        ("Sil\xadben\xadtren\xadnung", "silbentrennung"),
        ("北京abc大学。コーヒー", "北 京 abc 大 学 コ ー ヒ ー"),
        ("น้ำดี", "น้ํ า ดี"),
        ("किताब की", "किताब की"),
        ("한국어 단어", "한국어 단어"),
        ("→ ★ —", ""),
    ],
)
def test_words(text, words):
    assert normalised_words(text) == words


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("aZ9'-_. ") | st.text(string.printable + "\0\x1c\x7f"))
def test_ascii_text_has_the_words_that_any_other_has(text):
    words = " ".join(WORD.findall(text.lower()))
    assert normalised_words(text) == words
    assert normalised_words(f"{text} →") == words

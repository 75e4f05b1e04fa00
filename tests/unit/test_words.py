import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dupcrawl.extract.block_words import words_of_blocks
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
    assert words_of_blocks([text]) == [words]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("aZ9'-_. ") | st.text(string.printable + "\0\x1c\x7f"))
def test_ascii_text_has_the_words_that_any_other_has(text):
    words = " ".join(WORD.findall(text.lower()))
    assert normalised_words(text) == words
    assert normalised_words(f"{text} →") == words


_AWKWARD = "aZ9'’-‑_? \xa0\xadßİ…´=\u0301\u0338\u0345αЯ北か\uff9e가\u1100\u1161ㅏน🍵𠮷\ud800"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.text(st.sampled_from(_AWKWARD), max_size=6) | st.text(st.characters(exclude_characters="\n"))))
def test_blocks_have_the_same_words_together_as_alone(blocks):
    assert words_of_blocks(blocks) == list(map(normalised_words, blocks))


def test_no_character_has_other_words_in_the_table():
    """Each stands where it could join a word, end one or combine with a letter."""
    blocks = [f"a-{one}-か{one} 가{one}b" for one in map(chr, range(2**16)) if one != "\n"]
    assert words_of_blocks(blocks) == list(map(normalised_words, blocks))

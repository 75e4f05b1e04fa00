import pytest

from dupcrawl.model.words import normalised_words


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
